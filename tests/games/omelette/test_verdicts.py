"""Every cook hears how their pan was, and gets something to remember the game by."""

import html
import json
import re

from hub.games.omelette.pans import flipped
from tests.games.omelette.cooks import PHONES
from tests.support.screens import Screens
from tests.support.table import Table

NAMES = ("Ana", "Ben", "Cy", "Di")


def after_the_rings(table):
    """Ana and Ben are right, and Cy has copied the order unflipped. Di never rings."""
    orders = table.play("deal")["game"]["orders"]
    for name in NAMES[:3]:
        table.wait(1)
        table.play("ring", name, pan=orders[name] if name == "Cy" else flipped(orders[name]))
    table.play("check")
    return table


def on_phones():
    table = Table()
    players = [{"name": name, "seat": f"phone-{name.lower()}"} for name in NAMES]
    table.request("game", game="omelette", players=players, options=PHONES)
    return table


def test_each_phone_shows_its_own_verdict_once_the_card_is_won_and_not_before():
    table = after_the_rings(on_phones())
    assert table.game["verdicts"] == {}
    verdicts = table.play("judge")["game"]["verdicts"]
    assert {name: one["right"] for name, one in verdicts.items()} == {
        "Ana": True,
        "Ben": True,
        "Cy": False,
    }
    assert "where the order has" in verdicts["Cy"]["text"]
    screens = Screens(table)
    assert "Yours was right too!" in screens.draw("seat", seat="phone-ben")
    assert verdicts["Cy"]["text"] in screens.draw("seat", seat="phone-cy")
    assert "Right too!" in screens.tv()
    assert table.request("undo")["game"]["verdicts"] == {}


def unsent(table):
    found = re.search("data-unsent='(.*?)'", Screens(table).draw("seat", seat="phone-di"))
    return found and json.loads(html.unescape(found[1]))


def test_the_phone_of_a_cook_who_never_rang_gets_all_it_needs_to_judge_the_pan():
    table = on_phones()
    table.request("settings", language="de")
    for _ in range(5):
        assert unsent(after_the_rings(table)) is None
        game = table.play("judge")["game"]
        facts = unsent(table)
        assert (facts["name"], facts["order"]) == (f"1 {game['deck']}", game["orders"]["Di"])
    assert table.phase == "over"
    assert re.findall("{(.*?)}", facts["wrong"]) == ["served", "wanted"]
    assert "order" not in facts["wrong"]
    assert 'data-capital="Tomate"' in Screens(table).draw("seat", seat="phone-di")


def test_the_last_order_has_verdicts_too_and_the_highlights_go_round():
    table = on_phones()
    for _ in range(5):
        after_the_rings(table).play("judge")
    told = [(one["title"], *one["players"]) for one in table.game["highlights"]]
    assert told == [
        ("Closest finish", "Ana"),
        ("Most careful cook", "Ana", "Ben"),
        ("Fastest cook", "Ana"),
    ]
    phone = Screens(table).draw("seat", seat="phone-ben")
    assert "Yours was right too!" in phone
    assert "5 right pans" in phone
    assert [(one["id"], one["value"]) for one in table.state["records"]] == [
        ("fastest-on-a-phone", 1)
    ]
