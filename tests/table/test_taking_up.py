"""A game that was ended, or left for a rematch, is not lost until another is played in."""

import pytest

from hub.engine.play.table_state import replay
from hub.games.moves import Refused
from tests.support.table import start

TAKE_UP = "Take up Dish It Up! again"


def won():
    table = start("dish", "Ana", "Ben", target=2)
    for player in ("Ben", "Ana", "Ana"):
        table.play("served", player)
    table.wait(2)
    return table


def test_an_ended_game_is_taken_up_from_the_lobbys_menu_even_after_a_restart():
    table = start("dish", "Ana", "Ben")
    table.hold("Ben")
    game = table.game
    table.menu("End the game")
    table.restart(replay(table.rows))
    table.menu(TAKE_UP)
    assert (table.game, table.state["resume"]) == (game, None)


def test_after_a_hasty_rematch_undo_keeps_its_meaning_and_the_win_can_still_be_undone():
    table = won()
    table.hold("bell")
    assert (table.phase, table.state["undo"]) == ("playing", None)
    table.menu(TAKE_UP)
    assert table.game["winners"] == ["Ana"]
    assert table.request("undo")["game"]["scores"] == {"Ana": 1, "Ben": 1}


def test_a_move_in_the_next_game_ends_the_chance():
    table = won()
    assert table.request("start")["resume"] == TAKE_UP
    assert table.play("next")["resume"] is None
    with pytest.raises(Refused, match="no game to take up"):
        table.request("resume")


def test_a_ring_after_taking_up_comes_after_those_from_before():
    table = start("omelette", "Ana", "Ben", "Cy", ring_with="seats")
    table.slam()
    table.wait(30)
    table.tap("Ben")
    table.request("end")
    start("dish", "Ana", "Ben", table=table)
    table.request("resume")
    table.wait(2)
    table.tap("Ana")
    assert [ring["player"] for ring in table.game["rings"]] == ["Ben", "Ana"]
