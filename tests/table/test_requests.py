import pytest

from hub.engine.requests import ROUTES
from hub.games.moves import Malformed, Refused
from tests.support.table import start


def test_of_two_phones_that_take_one_place_in_mid_game_one_does():
    table = start("dish", "Ana", "Ben")
    rev = table.state["rev"]
    table.request("seat", player="Ana", seat="phone-one", rev=rev)
    with pytest.raises(Refused, match="moved on"):
        table.request("seat", player="Ana", seat="phone-two", rev=rev)
    assert table.state["players"][0]["seat"] == "phone-one"


def test_a_new_game_keeps_the_other_games_options_and_starts_from_its_own_defaults():
    table = start("dish", "Ana", "Ben", cranks=1)
    start("omelette", "Ana", "Ben", table=table, hunger_memory=True)
    start("omelette", "Ana", "Ben", table=table)
    assert table.game["options"]["hunger_memory"] is False
    table.request("end")
    assert table.request("lobby", game="dish")["lobby"]["options"]["cranks"] == 1


@pytest.mark.parametrize("route", ROUTES)
def test_every_route_names_a_field_that_it_does_not_know(route):
    table = start("dish", "Ana", "Ben")
    rows, move = len(table.rows), {"move": "next"} if route == "move" else {}
    with pytest.raises(Malformed, match="optoins"):
        table.request(route, optoins={}, **move)
    assert len(table.rows) == rows


def test_a_players_misspelt_field_is_named():
    players = [{"name": "Ana", "seet": "wired-1"}, {"name": "Ben"}]
    with pytest.raises(Malformed, match="seet"):
        start("dish", "Ana", "Ben").request("game", game="dish", players=players)
