"""An evening follows the hub's own run, whatever the date says."""

from datetime import UTC, datetime

import pytest

from hub.engine.play.entries import Stamp
from hub.store.history import History
from hub.store.history.tonight import latest_night
from tests.support.journals import Past

HOUR = 3600
FRIDAY, SLOW = "2026-03-06", "2026-02-25"


def at(hours, boot="a", run=None, is_set=False):
    return Stamp(boot, run or boot, int(hours * HOUR), is_set)


@pytest.mark.parametrize(
    ("games", "tonight"),
    [
        pytest.param(
            [(f"{SLOW} 20:00", at(1)), (f"{FRIDAY} 20:30", at(1.5, is_set=True))],
            [2, 1],
            id="nine days slow, and set between two games",
        ),
        pytest.param(
            [
                (f"{SLOW} 20:00", at(2)),
                (f"{SLOW} 20:30", at(0.5, "b")),
                (f"{SLOW} 21:00", at(1, "b")),
            ],
            [3, 2],
            id="never set, so each evening goes on from the last",
        ),
        pytest.param(
            [(f"{FRIDAY} 20:00", at(1)), (f"{SLOW} 20:00", at(25))],
            [2],
            id="left on for a day, and set back",
        ),
        pytest.param(
            [(f"{SLOW} 20:00", at(1)), (f"{SLOW} 20:30", at(1.5, run="again"))],
            [2, 1],
            id="only the hub restarted",
        ),
        pytest.param(
            [
                (f"{FRIDAY} 20:00", at(1, is_set=True)),
                (f"{FRIDAY} 20:30", at(0.2, "b", is_set=True)),
            ],
            [2, 1],
            id="the machine restarted, and knows the time",
        ),
        pytest.param(
            [(f"{FRIDAY} 20:00", None), (f"{FRIDAY} 20:30", at(1))],
            [2, 1],
            id="upgraded in mid-evening",
        ),
    ],
)
def test_which_games_are_tonights(tmp_path, games, tonight):
    with Past(tmp_path) as past:
        for date, past.stamp in games:
            past.win("Ana", "Ben", at=date)
    assert [game.number for game in History(tmp_path).page().night.games] == tonight


def test_a_game_that_goes_on_after_a_power_cut_holds_the_evening_together(tmp_path):
    with Past(tmp_path) as past:
        past.stamp = at(1)
        past.win("Ana", "Ben", at=f"{SLOW} 20:00")
        past.start("dish", "Ana", "Ben")
        past.save(f"{SLOW} 20:05")
        past.stamp = at(0.1, "b")
        past.finish()
        past.save(f"{SLOW} 20:15")
    assert [game.number for game in History(tmp_path).page().night.games] == [2, 1]


@pytest.mark.parametrize(
    ("date", "run", "over"),
    [(FRIDAY, at(2, is_set=True), False), (SLOW, at(8), True), (SLOW, at(0.1, "b"), True)],
)
def test_the_run_says_whether_the_evening_is_over(tmp_path, date, run, over):
    with Past(tmp_path) as past:
        past.stamp = at(1)
        past.win("Ana", "Ben", at=SLOW)
    now = datetime.fromisoformat(date).replace(tzinfo=UTC)
    assert latest_night(History(tmp_path).page().games, now, run).over == over


def test_the_journal_stamps_the_rows_of_one_run_alike(tmp_path):
    with Past(tmp_path) as past:
        past.win("Ana", "Ben")
        past.win("Ben", "Ana")
    second, first = (game.ended_in for game in History(tmp_path).page().games)
    assert (first.run, first.boot) == (second.run, second.boot)
    assert 0 < first.seconds <= second.seconds
