"""The bell's benchmark: that its hands are as described, and that it counts what happened."""

from random import Random
from statistics import mean, median, stdev

import pytest
from click.testing import CliRunner

from hub.bench import bell
from hub.bench.bell.hands import FIRST_FINISH, Hands, InventedRace, game
from hub.bench.bell.rounds import at_the_table
from hub.commands import main


def races(hands):
    rng = Random(1)
    return [race for _ in range(300) for race in game(hands, rng)[1]]


def first_seats(found):
    """After the first cook's slam."""
    seats = ((time, cook == race.order[0]) for race in found for time, cook in race.seats)
    return [time - FIRST_FINISH for time, first in seats if first]


def test_the_invented_hands_are_those_of_the_manual():
    two, one = first_seats(races(Hands(1))), first_seats(found := races(Hands(0)))
    assert (mean(two), stdev(two)) == pytest.approx((-0.02, 0.06), abs=0.004)
    assert (median(one), len(one) / len(found)) == pytest.approx((0.7, 0.9), abs=0.02)
    assert {len(race.order) for race in found} == {2, 3, 4, 5}
    apart = races(Hands(0, gaps=(1, 8)))
    edges = sum(len(race.bell) for race in apart) / sum(len(race.order) for race in apart)
    assert edges == pytest.approx(1.05, abs=0.01)


@pytest.mark.parametrize(
    ("race", "hands", "expected"),
    [
        (
            InventedRace(
                ("Ana", "Ben"), [(3, 3.1), (3.2, 3.3)], [(3.7, "Ben"), (3.9, "Ana")], (3, 3.2)
            ),
            Hands(0),
            {"wrong", "photo_finish"},
        ),
        (
            InventedRace(
                ("Ana", "Ben"),
                [(3, 3.1), (3.35, 3.45), (9, 9.1)],
                [(3.7, "Ana"), (9, "Ben")],
                (3, 9),
            ),
            Hands(0),
            set(),
        ),
        (
            InventedRace(("Ben", "Ana"), [(3, 3.1), (9, 9.1)], [], (3, 9)),
            Hands(0, obeys=True),
            set(),
        ),
        (
            InventedRace(("Ben", "Ana"), [(3, 3.2)], [], (3, 3.1)),
            Hands(0, obeys=True),
            {"left_out"},
        ),
    ],
)
def test_a_race_is_counted_as_it_went(race, hands, expected):
    (outcome,) = at_the_table(("Ana", "Ben"), [race], hands, Random(0))
    assert {name for name, happened in outcome._asdict().items() if happened} == expected


def test_one_round_in_ten_has_a_brushed_seat():
    found = races(Hands(1, brushes=0.1))
    brushed = sum(len(race.seats) - len(race.order) for race in found)
    assert brushed / len(found) == pytest.approx(0.1, abs=0.015)


@pytest.mark.long
def test_the_command_says_that_the_hands_are_invented_and_judges_each_target(monkeypatch):
    monkeypatch.setattr(bell, "USUAL", {"two-handed": Hands(1)})
    monkeypatch.setattr(bell, "OTHERS", {"no seats": Hands(0, seats=False)})
    monkeypatch.setattr(bell, "LIMITS", {"two-handed": (5, 2, 1)})
    result = CliRunner().invoke(main, ["bench", "bell", "--quick"], env={"COLUMNS": "160"})
    assert result.exit_code == 0, result.output
    assert "invented hands" in result.stdout
    targets = [line.split()[-1] for line in result.stdout.splitlines() if "at most" in line]
    assert targets == ["met", "met", "MISSED"]
