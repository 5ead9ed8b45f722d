"""Damage to an old game costs that game alone, and reading past it takes little memory."""

import os
import shutil
import tracemalloc
from contextlib import closing, redirect_stdout
from datetime import datetime, timedelta

import pytest
from msgspec.structs import replace

from hub.commands import main
from hub.store.history import History
from hub.store.journal.format import FILE
from hub.store.saved import SavedTable
from tests.support.journals import Past, every_row, told

PAGE = 4096
COUNT = 24


def many_games(data, games):
    """Ten to an evening. The history's page holds all the games of the latest one."""

    def copied(row, number):
        date = datetime.fromisoformat(row.date) + timedelta(days=(number - 1) // 10)
        return replace(row, game=number, date=date.isoformat(), stamp=None)

    with Past(data) as past:
        past.win("Ana", "Ben")
        rows = every_row(past.journal)
        past.journal.append([copied(row, n) for n in range(2, games + 1) for row in rows])
    return data


def zero(data, page):
    with (data / FILE).open("r+b") as file:
        file.seek(page * PAGE)
        lost = file.read(PAGE)
        file.seek(page * PAGE)
        file.write(bytes(PAGE))
    return lost


def claim_more_rows(data):
    """As after a torn WAL, so that the next start salvages."""
    (data / "journal.lock").write_text("9" * 20)


def test_a_zeroed_page_costs_only_the_games_on_it_before_and_after_a_salvage(tmp_path):
    whole = many_games(tmp_path / "whole", COUNT)
    truth, spared = told(whole)[0], 0
    for page in range(2, (whole / FILE).stat().st_size // PAGE - 2):
        data = shutil.copytree(whole, tmp_path / str(page))
        lost = zero(data, page)
        hit = {n for n in range(1, COUNT + 1) if b'"game":%d,' % n in lost}
        before, trouble = told(data)
        claim_more_rows(data)
        with closing(SavedTable(data)) as saved:
            assert "damaged" in saved.warning
            assert (saved.table_state.number, saved.table_state.match.state.winners) == (
                COUNT,
                ("Ana",),
            )
        for games in (before, told(data)[0]):
            changed = {one[0].number for one, true in zip(games, truth, strict=True) if one != true}
            assert (changed, bool(trouble)) == (hit, True)
        spared += not hit
    assert spared, "no page of the index was zeroed"


def print_json(data):
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere):  # noqa: PTH123
        main(["history", "--json", "--data", str(data)], standalone_mode=False)


def read_a_damaged_game(data):
    zero(data, 4)
    assert any(History(data).story(number).trouble for number in range(1, 6))


def read_in_german(data):
    assert History(data).page(language="de").games[0].outcome == "Ana hat gewonnen"


def salvage(data):
    zero(data, 4)
    claim_more_rows(data)
    with closing(SavedTable(data)) as saved:
        assert saved.warning


@pytest.mark.slow
@pytest.mark.parametrize("work", [print_json, read_a_damaged_game, read_in_german, salvage])
def test_ten_times_the_games_take_little_more_memory(tmp_path, work):
    def peak(name, games):
        data = many_games(tmp_path / name, games)
        tracemalloc.start()
        try:
            work(data)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak("imports", 10)
    assert peak("many", 600) < peak("few", 60) + 200_000  # Their rows alone are over 1 MB.
