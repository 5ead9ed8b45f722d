"""The races of an owner's report, and what `bench bell --from` makes of them."""

import json
from contextlib import closing

import msgspec
import pytest
from click.testing import CliRunner

from hub.bench.bell import owners
from hub.commands import bench
from hub.store.history import History
from hub.store.history.races import latest_races
from hub.store.journal.format import FILE
from hub.store.journal.writing import Journal
from tests.games.omelette.sloppy import both, cooking, hands, next_order, say_right, say_wrong
from tests.support.table import start


def races_of(table, data):
    with closing(Journal(data / FILE)) as journal:
        journal.prepare()
        journal.append(table.rows)
    with History(data).open() as archive:
        return list(latest_races(archive))


def slams(table):
    return hands(table, *both("Ana", 0), *both("Ben", 1.5), then=2)


def photo_finish(table):
    return hands(table, *both("Ana", 0), ("Ben", 0.1), then=2)


def test_a_race_has_its_presses_and_corrections_with_numbers_for_names(tmp_path):
    table = slams(cooking("Ana", "Ben"))
    table.play("swap")
    (race,) = races_of(table, tmp_path)
    assert (race.game, race.rules, race.players) == (1, "omelette", 2)
    presses = sorted((step.press_us[0], step.player) for step in race.steps if step.press_us)
    assert [player for _, player in presses] == [1, None, 2, None]
    gaps = [us - presses[0][0] for us, _ in presses]
    assert gaps == pytest.approx([0, 20_000, 1_500_000, 1_520_000], abs=3000)
    before, swap = race.steps[-2:]
    orders = [[place.player for place in step.order] for step in (before, swap)]
    assert (swap.move, orders) == ("swap", [[1, 2], [2, 1]])


def test_only_a_change_of_first_place_that_stands_is_a_disagreement(tmp_path):
    table = slams(cooking("Ana", "Ben"))
    say_wrong(table)
    say_right(table)
    slams(next_order(table)).play("swap")
    say_right(table)
    slams(next_order(table)).play("swap")
    table.request("undo")
    say_right(table)
    photo_finish(next_order(table)).play("reorder", order=["Ben", "Ana"])
    assert list(map(owners.judge, races_of(table, tmp_path))) == [
        ("One bell, clear", "Agreed"),
        ("One bell, clear", "Corrected"),
        ("One bell, clear", "Agreed"),
        ("One bell, photo finish", "Corrected"),
    ]


@pytest.mark.parametrize("answer", ["by the list", "by a seat"])
def test_an_answer_to_who_rang_is_neither_agreement_nor_correction(tmp_path, answer):
    table = hands(cooking("Ana", "Ben", "Cy"), ("bell", 0), then=5)
    table.play("check")
    table.wait(2)
    table.play("claim", "Ben") if answer == "by the list" else table.tap("Ben")
    assert list(map(owners.judge, races_of(table, tmp_path))) == [
        ("One bell, one ring", "Had to ask")
    ]


def test_a_ring_that_only_began_the_menus_chord_or_had_no_press_makes_no_race(tmp_path):
    table = cooking("Ana", "Ben")
    table.chord()
    table.play("ring", "Ana")
    assert any(type(row.entry).__name__ == "Withdraw" for row in table.rows)
    assert races_of(table, tmp_path) == []


def run_bench(*words):
    return CliRunner().invoke(bench.command, list(map(str, words)), catch_exceptions=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_benchmark_counts_how_often_the_hub_agreed(tmp_path, encoding):
    table = start("buzzer", "Ana", "Ben", ring_with="seats")
    for overruled in (False, True, False, False):
        hands(table, ("Ana", 0), ("Ben", 0.05), then=1)
        if overruled:
            table.play("overrule", "Ben")
        table.play("correct")
        table.wait(2)
    report = {"format": 1, "races": msgspec.to_builtins(races_of(table, tmp_path))}
    (tmp_path / "report.json").write_text(json.dumps(report), encoding)
    said = " ".join(run_bench("bell", "--from", tmp_path / "report.json").output.split())
    assert "A seat each, clear 4 3 (75.00%) 1 (25.00%) 0 (0%) All 4" in said


@pytest.mark.parametrize(
    ("content", "part", "cause"),
    [
        (b'{"format": 1, "races": [', "bell", "not a whole report"),
        (b"\xff\xd8\xff\xe0", "bell", "not a whole report"),
        (b'{"format": 2}', "bell", "newer Tablebell"),
        (b'{"format": 1, "races": []}', "bell", "no race"),
        (b'{"format": 1, "races": []}', "speed", "only with the part bell"),
    ],
)
def test_a_file_that_cannot_be_counted_gets_its_cause(tmp_path, content, part, cause):
    (tmp_path / "report.json").write_bytes(content)
    result = run_bench(part, "--from", tmp_path / "report.json")
    assert result.exit_code != 0
    assert cause in result.stderr
