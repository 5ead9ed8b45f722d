"""What the screens say of the buttons, with no browser."""

import re
from functools import partial
from itertools import product
from random import Random

import pytest

from hub.games import GAMES
from hub.inputs.seats.buttons import SHARED_KEYS
from hub.sim.networks import CABLE
from tests.support.button_words import missing_buttons
from tests.support.sampling import sample
from tests.support.screens import Screens
from tests.support.table import Table, start
from web_dashboard import screens as drawing
from web_dashboard.streams import Snapshot

ASIDES = ("adjust", "leave", "redeal", "finish")
KITS = {
    "phones": ["phone-a", "phone-b", "phone-c"],
    "keys": ["key-1", "key-2", "key-3"],
    "a tablet": [None, None, None],
}
WAYS = [
    ("omelette", True, {"hunger_memory": True}),
    ("omelette", False, {}),
    ("dinner", True, {"chip_limit": 2}),
    ("dinner", False, {"chip_limit": 2}),
    ("dish", True, {"target": 3}),
    ("dish", True, {"cooperative": True}),
    ("dish", False, {"checks": 3, "target": 1}),
    ("buzzer", None, {"target": 2, "false_starts": True}),
]


def test_the_legend_says_once_what_two_buttons_both_do():
    table = start("dinner", "Ana", "Ben", "Cy")
    while table.game["phase"] != "acting":
        table.play("next")
    legend = Screens(table).tv().partition('class="legend"')[2]
    assert re.findall("<b>(.*)</b>", legend) == ["Row done", "Stop!", "Menu"]
    stop = legend.split("<li")[2]
    assert re.findall(r"(\w+)\.svg", stop)[:2] == ["challenge", "seat"]


def laptop(*seats):
    """A hub with no pins."""
    table = Table(wired=())
    table.link.kind = "web"
    for seat in filter(None, seats):
        table.link.add(seat, CABLE)
    table.wait(2)
    table.request("lobby", players=[{"seat": one} for one in seats if one not in SHARED_KEYS])
    return table


def test_a_phone_at_a_table_with_keys_is_not_told_to_hit_one():
    table = laptop("key-1", "phone-a")
    table.request("lobby", game="buzzer")
    table.request("start")
    latest = Snapshot(table.typed_state, partial(drawing.Screens, Screens(table).app))
    assert "Hit your own key." in latest.screens.screen(drawing.Viewer("tv"))
    phone = latest.phone_screens.screen(drawing.Viewer("seat", "phone-a"))
    assert ("Touch your animal." in phone, "your own key" in phone) == (True, False)


def an_evening(table, game, box, options):
    """Yields at each kind of screen."""
    table.request("lobby", game=game, box=box, options=options)
    for page in (*range(1, len(GAMES[game].how_to) + 1), None):
        yield table.request("how-to", page=page)
    table.request("start")
    for route, name in (("pause", "paused"), ("menu", "open")):
        yield table.request(route, **{name: True})
        table.request(route, **{name: False})
    rng, seen = Random(1), set()
    for _ in range(150):
        offers = [one for one in table.state["offers"] if one["move"] not in ASIDES]
        kind = (table.phase, table.state["picker"] is None, len(offers) > 3)
        if kind not in seen:
            seen.add(kind)
            yield table.state
            table.wait(0.5)
            for seat in list(table.link.seats)[:1] * (table.phase != "over"):
                table.tap(seat)  # If it does nothing, it brings a hint.
                if table.notice:
                    yield table.state
        elif offers:
            table.request("move", **rng.choice(offers)["body"])


@pytest.mark.parametrize(
    ("kit", "language"), sample(product(KITS, ["en", "de"]), ("phones", "en"), ("a tablet", "de"))
)
def test_no_screen_names_a_button_that_the_table_lacks(kit, language):
    named = set()
    for game, box, options in WAYS:
        table = laptop(*KITS[kit])
        table.request("settings", language=language)
        screens = Screens(table)
        for _ in an_evening(table, game, box, options):
            pages = [screens.tablet() if kit == "a tablet" else screens.tv(), screens.host()]
            pages += [screens.draw("seat", seat="phone-a")] * (kit == "phones")
            named |= missing_buttons("".join(pages), has_keys=kit == "keys")
    assert named == set()


@pytest.mark.parametrize("game", GAMES)
def test_how_to_play_names_the_buttons_at_a_table_that_has_them(game):
    table = Table(("Ana", "Ben"))
    table.request("lobby", game=game)
    pages = range(1, len(GAMES[game].how_to) + 1)
    assert any("bell" in table.request("how-to", page=n)["how_to"]["text"] for n in pages)


def test_the_legend_names_the_keys_all_through_the_game():
    table = laptop(*KITS["keys"])
    table.request("lobby", game="dinner", box=True)
    table.request("start")
    while table.phase != "acting":
        table.play("next")
    legend = Screens(table).tv().partition('class="legend"')[2]
    assert re.findall("<kbd>(.*?)</kbd>", legend) == ["Space", "Enter", "1–7", "M"]


def test_a_keyboard_counts_from_its_first_press():
    table = laptop(None, None)
    assert table.state["buttons"] == {"bell": None, "challenge": None, "seat": None}
    table.link.add("key-bell", CABLE)
    table.wait(2)
    assert table.state["buttons"] == {"bell": "key", "challenge": "key", "seat": "key"}
    assert "Hold Space to start!" in Screens(table).tv()


def test_a_tablet_with_no_bell_asks_about_the_box():
    assert "Start without it" in Screens(laptop(None, None)).tablet()


@pytest.mark.parametrize(
    ("kit", "wanders"), [("phones", False), ("a tablet", False), ("keys", True)]
)
def test_the_highlight_wanders_only_where_a_button_can_stop_it(kit, wanders):
    table = laptop(*KITS[kit])
    table.request("lobby", game="dish", box=False, options={"little": True})
    table.request("start")
    table.wait(4)
    assert (table.state["picker"]["cursor"] > 0) == wanders
    assert ('aria-current="true"></button>' in Screens(table).tv()) == wanders
