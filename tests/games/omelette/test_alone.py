"""One cook against the robot."""

from contextlib import closing
from statistics import mean

import pytest

from hub.engine.play.table_state import replay
from hub.games.moves import Malformed, Refused
from hub.games.omelette.orders import ORDERS
from hub.games.omelette.pans import flipped
from hub.games.omelette.rival import FIRST_PACE, rival_for
from hub.store.saved import SavedTable
from tests.support.journals import history_client
from tests.support.screens import Screens
from tests.support.table import Table, start


def alone(table=None, **options):
    return start("omelette", "Ana", table=table or Table(), dealer="screen", **options)


def robot(table):
    return table.table_state.match.state.round.rival


def robot_is_right(table):
    return table.table_state.match.state.rival_plate.difference is None


def cook(table, seconds, right=True):
    order = table.play("deal")["game"]["orders"]["Ana"]
    table.wait(seconds)
    table.play("ring", "Ana", pan=flipped(order) if right else order)


def test_the_robot_cooks_at_the_cooks_recent_pace_and_is_wrong_one_time_in_five():
    times = [60] * 9 + [9, 10, 30, 10, 11]
    pairs = [(one, other) for one in ORDERS for other in ORDERS[:12]]
    robots = [(one, rival_for(one, other, times)) for one, other in pairs]
    assert all(8 <= robot.seconds <= 13 for _, robot in robots)
    assert 0.15 < mean(flipped(robot.pan) != order for order, robot in robots) < 0.25
    assert rival_for(*pairs[0], []).seconds >= 0.8 * FIRST_PACE


def test_a_quicker_right_pan_takes_the_card_and_the_robot_learns():
    table = alone()
    cook(table, 3)
    table.wait(4.1)
    assert (table.game["scores"], table.game["rival"]["cards"]) == ({"Ana": 1}, 0)
    table.play("deal")
    assert 2.4 <= robot(table).seconds <= 3.9
    assert table.state["timer"] is None
    table.wait(4)
    assert (table.phase, table.game["rival"]["ms"]) == (
        "cooking",
        pytest.approx(robot(table).seconds * 1000, abs=50),
    )


def test_the_robot_is_checked_first_if_it_rang_first_and_can_win_through_restarts_and_undo():
    table, outcomes = alone(Table(seed=2)), set()
    cook(table, 1, right=False)
    table.play("judge")
    assert table.game["prompt"] == "The robot's omelette"
    table.play("judge_rival")
    while table.phase != "over":
        order = table.play("deal")["game"]["orders"]["Ana"]
        table.wait(robot(table).seconds + 0.1)
        table.play("ring", "Ana", pan=flipped(order))
        assert (table.game["turn"], table.game["plate"]["player"]) == (None, None)
        outcomes.add(right := robot_is_right(table))
        table.play("judge_rival")
        if right:
            assert table.game["verdicts"]["Ana"]["text"] == "Yours was right too!"
        else:
            assert table.game["turn"] == "Ana"
            table.play("judge")
    shown = table.game
    assert outcomes == {True, False}
    assert (shown["prompt"], shown["winners"]) == ("The robot wins!", [])
    table.restart(replay(table.rows))
    assert table.game == shown
    assert table.request("undo")["game"]["rival"]["verdict"] == "checking"


def test_the_best_time_is_there_to_beat_in_the_next_game():
    table = alone()
    for seconds in (3, 2, 1.5, 1.4, 1.1):
        cook(table, seconds)
        table.play("judge")
    assert table.game["winners"] == ["Ana"]
    table.restart(replay(table.rows))
    table.request("start")
    assert "Your best: 1.1 s" in Screens(table).tv()
    cook(table, 0.5, right=False)
    table.play("judge")
    table.play("judge_rival")
    assert "Your best: 1.1 s" in Screens(table).tv()
    cook(table, 0.6)
    table.play("judge")
    assert "New best: 0.6 s" in Screens(table).tv()


def test_the_best_time_counts_though_the_cook_stops_early_unless_it_is_undone(tmp_path):
    with closing(SavedTable(tmp_path)) as saved:
        table = alone(Table(saved=saved))
        for seconds in (3, 1.5):
            cook(table, seconds)
            table.play("judge")
        assert [one["value"] for one in table.request("end")["records"]] == [1.5]
        table.request("resume")
        table.request("undo")
        table.request("end")
        table.request("start")
        table.play("deal")
    with closing(SavedTable(tmp_path)) as saved:
        table = Table()
        table.restart(saved.table_state)
        assert "Your best: 3.0 s" in Screens(table).tv()
        page = history_client(tmp_path).get("/history").text
    assert "Best time alone" in page
    assert "3.0 s" in page


def test_the_lobby_says_that_one_can_play():
    table = Table()
    table.request("lobby", game="omelette")
    assert "1 to 5 players" in Screens(table).tv()


def test_buttons_and_printed_tiles_are_enough():
    table = alone(Table(["Ana"]))
    table.slam()
    table.wait(6)
    table.tap("Ana")
    table.wait(2)
    table.hold("Ana")
    assert (table.game["scores"], table.game["rival"]["cards"]) == ({"Ana": 1}, 0)


def test_play_alone_seats_a_player_and_leaves_the_familys_options_as_they_were():
    table = Table()
    assert "Play alone" in Screens(table).tv()
    table.request("start", alone=True)
    assert (table.game["scores"], table.game["options"]["dealer"]) == ({"Fox": 0}, "screen")
    assert table.request("end")["lobby"]["options"]["dealer"] == "box"
    table.request("start", alone=True)
    assert table.request("join", name="Ben")["players"][1]["waiting"]
    table.play("adjust", "Fox", by=5)
    lobby = table.request("start")["lobby"]
    assert (table.phase, lobby["options"]["dealer"]) == ("lobby", "box")
    with pytest.raises(Refused, match="Somebody else"):
        table.request("start", alone=True)


def test_one_cook_cannot_play_with_the_box():
    with pytest.raises(Malformed, match="To play alone"):
        start("omelette", "Ana")
