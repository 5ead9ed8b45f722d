"""Buzzer with no scoring, as the bell for a game of snap."""

from contextlib import closing

import pytest

from hub.store.history import History
from hub.store.saved import SavedTable
from tests.games.buzzer.quiz import NAMES, order, quiz, slam, turns
from tests.support.screens import Screens
from tests.support.table import Table


def test_it_has_a_line_of_its_own_among_the_games():
    table = Table(NAMES)
    table.request("lobby", players=[{"name": "Ana", "seat": "ana"}, {"name": "Ben"}])
    table.pick("Game", "Just the bell")
    lobby = table.state["lobby"]
    assert (lobby["game"], lobby["title"]) == ("buzzer", "Just the bell")
    assert (lobby["options"]["scoring"], lobby["options"]["ring_with"]) == (False, "seats")
    assert "Scoring" not in table.labels
    table.pick("Game", "Buzzer")
    lobby = table.state["lobby"]
    assert (lobby["title"], lobby["options"]["scoring"]) == ("Buzzer", True)


def test_the_name_stays_up_and_the_next_race_opens_after_a_second():
    table = quiz(scoring=False)
    table.tap("Cy")
    table.tap("Ana")
    assert (table.game["turn"], order(table)) == ("Cy", ["Cy", "Ana"])
    assert not {"correct", "wrong", "finish"} & {one["move"] for one in table.state["offers"]}
    table.wait(0.9)
    assert (table.phase, table.game["prompt"]) == ("armed", "Cy was first")
    assert [player["light"] for player in table.state["players"]] == ["off", "off", "on"]
    assert 'class="lectern frog"' in Screens(table).tv()
    table.tap("Ana")
    assert (table.game["prompt"], order(table)) == ("Ana was first", ["Ana"])
    table.tap("challenge")
    assert (table.game["question"], set(table.game["scores"].values())) == (3, {0})


@pytest.mark.parametrize("gap", [0.3, 0.8, 1.5, 2.5])
def test_a_slam_names_nobody_and_each_snap_is_its_own_race(gap):
    table = quiz(scoring=False, ring_with="bell")
    table.slam()
    table.wait(gap)
    table.slam()
    table.wait(3)
    assert turns(table) == []
    slam(table, "Cy")
    table.wait(0.3)
    assert (table.game["turn"], order(table)) == ("Cy", ["Cy"])
    states = [state for name, state in table.signals if name == "state" and state["game"]]
    assert not any(state["picker"] for state in states)
    assert not any("?" in state["game"]["prompt"] + state["game"]["detail"] for state in states)


def test_it_is_not_unfinished_and_is_in_no_standings(tmp_path):
    with closing(SavedTable(tmp_path)) as saved:
        table = quiz(table=Table(NAMES, saved=saved), scoring=False)
        table.tap("Ana")
        assert table.game["title"] == "Just the bell"
        table.request("end")
    page = History(tmp_path).page()
    (game,) = page.games
    assert (game.title, game.status, game.outcome) == (
        "Just the bell",
        "played",
        "No score was kept",
    )
    assert not page.night.standings
    assert not table.state["tonight"]
