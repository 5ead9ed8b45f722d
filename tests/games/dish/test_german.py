"""Random games at a German table, with every page drawn strictly."""

import re
from html import unescape
from random import Random

import pytest

from hub.games.dish.menu import CHECKS, CRANK, MATT, MITT
from hub.games.moves import Refused
from tests.support.random_play import any_offer, never
from tests.support.screens import Screens
from tests.support.table import Table
from web_dashboard import words

NAMES = ("Fox", "Ana", "Ben")
ENGLISH_WORDS = re.compile(r"\b(tiles?|checks?|mitts?|tips?|cranks?|served|turn|row|fox)\b", re.I)
SMALL = {"checks": 4, "matts": 1, "cranks": 2}


class GermanTable(Table):
    def __init__(self, **options):
        super().__init__()
        self.request("settings", language="de")
        players = [{"name": name, "seat": f"phone-{n}"} for n, name in enumerate(NAMES)]
        self.request("game", game="dish", players=players, options=options)
        self.screens = Screens(self)
        self.app = self.screens.app

    def pages(self):
        return [
            self.screens.draw(page, *seat)
            for page, *seat in (("tv",), ("host",), ("seat", "phone-0"))
        ]


def read_out(html):
    """What a page shows, and what it tells a screen reader."""
    labels = re.findall(r'(?:alt|aria-label)="([^"]*)"', html)
    return unescape(" ".join([re.sub(r"<[^>]*>", " ", html), *labels]))


def step(table, rng):
    roll = rng.random()
    if roll < 0.1 and table.state["undo"]:
        table.request("undo")
    elif roll < 0.25:
        table.wait(1)
        table.hold(rng.choice(("bell", "challenge")))
    else:
        offer = any_offer(table.state["offers"], rng, never("adjust", "leave"))
        table.request("move", **offer["body"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "phases"),
    [
        ({"dealer": "box", "target": 3}, {"playing", "shuffle"}),
        ({"dealer": "box", "cooperative": True}, {"playing", "shuffle"}),
        pytest.param(
            {"dealer": "screen", "target": 3},
            {"playing", "showing", "shuffle"},
            marks=pytest.mark.long,
        ),
        ({"dealer": "screen", "cooperative": True}, {"playing", "showing"}),
    ],
    ids=["box", "box together", "screen", "screen together"],
)
def test_every_kind_of_screen_is_drawn_in_german(options, phases):
    table, rng, seen = GermanTable(**SMALL, **options), Random(1), set()
    if options["dealer"] == "box":
        table.play("redeal")
    while True:
        game, picker = table.game, table.state["picker"]
        face_up = set(game.get("tiles", ())) - {"down", "gone"}
        kind = (table.phase, game.get("result"), game["asking"], bool(picker), len(face_up))
        if kind not in seen:
            seen.add(kind)
            drawn = table.pages()
            assert re.search(f"{re.escape(game['prompt'])}|Wer war’s", read_out(drawn[0]))
            assert [ENGLISH_WORDS.findall(read_out(page)) for page in drawn] == [[]] * len(drawn)
        if table.phase == "over":
            break
        step(table, rng)
    assert {kind[0] for kind in seen} == {*phases, "over"}


def test_every_picture_has_a_name_of_its_own():
    table = GermanTable()
    words.speak(table.typed_state.language)
    name = table.app.jinja_env.get_template("games/dish/names.html").module.picture
    pictures = {MATT, MITT, CRANK}.union(*CHECKS)
    assert len({name(picture) for picture in pictures} - {""}) == len(pictures)
    assert name("icecream") == "Eis"


def test_money_plurals_and_refusals_are_german():
    table = GermanTable(checks=3)
    table.play("served", "Fox")
    assert table.game["prompt"] == "Fuchs hat alles serviert!"
    assert table.game["detail"] == "Alles mischen, je 1 Bestellung verteilen, klingeln!"
    assert table.game["units"] == {"Fox": "Trinkgeld", "Ana": "Trinkgelder", "Ben": "Trinkgelder"}
    assert "von 5 $" in read_out(table.pages()[0])
    with pytest.raises(Refused) as refusal:
        table.play("served", "Ana")
    said = table.typed_state.language(refusal.value.args[0])
    assert said == "Die Runde ist vorbei. Startet erst die nächste."
