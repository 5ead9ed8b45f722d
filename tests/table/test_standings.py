"""Tonight's standings and the records, through undo, restarts and the end of the evening."""

from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from hub.engine.play.broken import BrokenGame
from hub.engine.play.entries import Stamp
from hub.games import GAMES
from hub.games.contract import Best, Game, State, View, leaders
from hub.games.moves import Move, Offer
from hub.inputs.devices.inputs import Slept
from hub.inputs.timing.span import SECOND
from hub.store import restore
from hub.store.journal.reading import Reader
from hub.store.saved import SavedTable
from hub.testing import Table
from tests.support.journals import Past

HOUR = 3600 * SECOND


def longest_run(state):
    (winner,) = state.winners
    run = state.scores[winner]
    return [Best("run", "Longest run", (winner,), f"{run} in a row", run)]


POINTS = Game(
    id="points",
    title="Points",
    players=range(2, 8),
    unit="point",
    start=lambda players, *_: State(scores=dict.fromkeys(players, 0), phase="on"),
    offers=lambda state: [Offer(Move("finish"), "Finish", "Finished")],
    moves={"finish": lambda state, _: replace(state, phase="over", winners=leaders(state))},
    view=lambda state, covered: View("Play"),
    records=longest_run,
)


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    monkeypatch.setitem(GAMES, "points", POINTS)


def begin(table, *names):
    table.request("game", game="points", players=[{"name": name} for name in names])


def win(table, winner, loser, run=1):
    begin(table, *sorted((winner, loser)))
    table.play("adjust", winner, by=run)
    table.play("finish")


def tonight(table):
    return [(one["name"], one["wins"], one["played"]) for one in table.state["tonight"]]


def records(table):
    return [(one["players"], one["value"], one["beat"]) for one in table.state["records"]]


def restarted(data):
    with closing(SavedTable(data)) as saved:
        return Table(saved=saved)


def test_the_best_come_first_and_only_finished_games_count():
    table = Table()
    win(table, "Ana", "Ben")
    begin(table, "Ana", "Ben")
    table.play("adjust", "Ana", by=1)
    win(table, "Ben", "Cy")
    win(table, "ben", "Cy")
    table.request("end")
    assert tonight(table) == [("ben", 2, 3), ("Ana", 1, 1), ("Cy", 0, 2)]


def test_an_undone_win_gives_back_its_crown_and_its_record():
    table = Table()
    win(table, "Ana", "Ben", run=3)
    before = tonight(table), records(table)
    assert before == ([("Ana", 1, 1), ("Ben", 0, 1)], [(["Ana"], 3, None)])
    win(table, "Ben", "Ana", run=4)
    old = {"title": "Longest run", "players": ["Ana"], "text": "3 in a row"}
    assert records(table) == [(["Ben"], 4, old)]
    assert [one["place"] for one in table.state["tonight"]] == [1, 1]
    table.request("start")
    assert records(table) == [(["Ben"], 4, None)]
    table.request("resume")
    table.request("undo")
    assert (tonight(table), records(table)) == before


def test_a_record_that_is_only_equalled_stays_with_its_holder():
    table = Table()
    win(table, "Ana", "Ben", run=3)
    win(table, "Ben", "Ana", run=3)
    assert records(table) == [(["Ana"], 3, None)]


def with_records(monkeypatch, bests):
    monkeypatch.setitem(GAMES, "points", replace(POINTS, records=bests))


def test_a_personal_record_is_shown_while_its_holder_is_at_the_table(monkeypatch):
    def bests(state):
        return [Best("x", "Least", (p,), "", n, True, True) for p, n in state.scores.items()]

    with_records(monkeypatch, bests)
    table = Table()
    win(table, "Ana", "Ben", run=2)
    win(table, "ana", "Cy")
    assert [one[:2] for one in records(table)] == [(["ana"], 1), (["Cy"], 0)]


def test_a_record_that_is_no_number_is_refused_before_it_is_saved(monkeypatch):
    with_records(monkeypatch, lambda state: [Best("x", "Most", (), "", float("nan"))])
    with pytest.raises(BrokenGame, match="value"):
        win(Table(), "Ana", "Ben")


@pytest.mark.parametrize("then", [(), ("end",), ("start",), ("undo",), ("start", "resume", "undo")])
def test_a_restart_changes_nothing(tmp_path, then):
    with closing(SavedTable(tmp_path)) as saved:
        table = Table(saved=saved)
        win(table, "Ana", "Ben", run=3)
        win(table, "Ben", "Cy", run=4)
        for route in then:
            table.request(route)
    again = restarted(tmp_path).state
    assert (again["tonight"], again["records"]) == (table.state["tonight"], table.state["records"])


def test_six_hours_without_a_move_end_the_evening_but_not_its_records(tmp_path):
    with closing(SavedTable(tmp_path)) as saved:
        table = Table(saved=saved)
        win(table, "Ana", "Ben", run=3)
        begin(table, "Ben", "Cy")
        table.play("adjust", "Cy", by=1)
        table.post(Slept(6 * HOUR - 2 * SECOND))
        assert tonight(table)
        table.wait(3)
        assert tonight(table) == []
        table.play("finish")
    for one in (table, restarted(tmp_path)):
        assert (tonight(one), records(one)) == ([("Cy", 1, 1), ("Ben", 0, 1)], [(["Ana"], 3, None)])


@pytest.mark.parametrize(("hours", "leaders"), [(5, ["Ana"]), (7, [])])
def test_a_hub_that_starts_again_goes_by_the_date(tmp_path, hours, leaders):
    with Past(tmp_path) as past:
        past.win("Ana", "Ben", at=(datetime.now(UTC) - timedelta(hours=hours)).isoformat())
    assert [name for name, *_ in tonight(restarted(tmp_path))[:1]] == leaders


@pytest.mark.parametrize("mid_game", [True, False])
def test_with_no_date_only_a_power_cut_in_mid_game_keeps_the_evening(
    tmp_path, monkeypatch, mid_game
):
    with Past(tmp_path) as past:
        past.win("Ana", "Ben")
        if mid_game:
            past.start("dish", "Ana", "Ben")
    monkeypatch.setattr(restore, "stamp", lambda: Stamp("another", "run", 9, date_is_set=False))
    assert bool(tonight(restarted(tmp_path))) == mid_game


def test_a_start_up_reads_no_more_rows_after_many_games(tmp_path, monkeypatch):
    read, body = [], Reader.body
    monkeypatch.setattr(Reader, "body", lambda self, id: read.append(id) or body(self, id))
    counts = []
    for games in (2, 8):
        with closing(SavedTable(tmp_path)) as saved:
            table = Table(saved=saved)
            for _ in range(games):
                win(table, "Ana", "Ben")
        read.clear()
        table = restarted(tmp_path)
        counts.append(len(read))
    assert (tonight(table)[0], counts[1]) == (("Ana", 10, 10), counts[0])


def test_a_lost_row_loses_no_earlier_win_or_record(tmp_path, monkeypatch):
    with closing(SavedTable(tmp_path)) as saved:
        table = Table(saved=saved)
        win(table, "Ana", "Ben", run=3)
        win(table, "Ben", "Cy")
        table.request("end")
    body = Reader.body

    def damaged(self, id):
        found = body(self, id)
        return None if found and b'"tonight":[{' in found else found

    monkeypatch.setattr(Reader, "body", damaged)
    again = restarted(tmp_path)
    assert (tonight(again), records(again)) == (tonight(table), records(table))


def test_a_game_that_was_uninstalled_keeps_its_win(tmp_path, monkeypatch):
    with closing(SavedTable(tmp_path)) as saved:
        win(Table(saved=saved), "Ana", "Ben")
    monkeypatch.delitem(GAMES, "points")
    assert tonight(restarted(tmp_path)) == [("Ana", 1, 1), ("Ben", 0, 1)]
