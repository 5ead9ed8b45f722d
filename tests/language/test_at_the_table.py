import pytest
from msgspec import json

from hub.engine.play.entries import Row, encode
from hub.engine.play.table_state import replay
from hub.games.moves import Malformed
from tests.support.table import Table, start


def test_the_language_is_chosen_in_the_lobby_by_buttons_and_stays_for_the_game():
    table = Table()
    table.pick("Add a player with no seat", "Language", "Deutsch")
    assert (table.state["language"], table.state["picker"]["title"]) == ("de", "Einstellen")
    assert [(one["name"], one["label"]) for one in table.state["players"]] == [("Fox", "Fuchs")]
    assert start("dish", "Ana", "Ben", table=table).state["language"] == "de"


def test_it_changes_in_mid_game_with_the_log_and_outlasts_a_restart():
    table = Table()
    table.request("game", game="dish", players=[{}, {"name": "Cat"}, {}])
    english = table.play("leave", "Fox")
    german = table.request("settings", language="de")
    table.restart(replay(json.decode(encode(table.rows), type=list[Row])))
    for state in (german, table.state):
        assert state["undo"] == "Zurücknehmen: Fuchs stieg aus"
        assert [player["label"] for player in state["players"]] == ["Fuchs", "Cat", "Frosch"]
        assert [o["body"] for o in state["offers"]] == [o["body"] for o in english["offers"]]
        assert state["game"]["scores"] == {"Cat": 0, "Frog": 0}


def test_an_unknown_language_is_refused_with_those_that_there_are():
    with pytest.raises(Malformed, match="The languages are: en, de"):
        Table().request("settings", language="tlh")
