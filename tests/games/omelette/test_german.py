"""Random games in German, with every page drawn at every step, and no browser."""

import re
from html import unescape
from itertools import product
from random import Random

import pytest

from hub.games.omelette import GAME
from hub.games.omelette.pans import BACK_OF, flipped
from tests.support.random_play import any_offer
from tests.support.sampling import sample
from tests.support.screens import Screens
from tests.support.table import Table

SEATS = {"Fox": "phone-1", "Ben": "a2", "Cy": "a3"}
ENGLISH = re.compile(
    r"\b(?:the|order(?:ed|s)?|rang|rings?|cook(?:ing)?|cards?|pans?|omelette(?! Express)|o’clock"
    r"|Fox|wrong|right|correct|left|tomato|basil|cheese|bacon|onion|fish"
    r"|\d(?:st|nd|rd)|\d\.\d+ m?s)\b",
    re.IGNORECASE,
)
LIKING = {"adjust": 0, "leave": 0, "correct": 4, "ring": 2}
OPTIONS = [
    dict(zip((option.name for option in GAME.options), values, strict=True))
    for values in product(*([value for value, _ in option.choices] for option in GAME.options))
]


def german_game(**options):
    table = Table(SEATS.values())
    table.request("settings", language="de")
    players = [{"name": name, "seat": seat} for name, seat in SEATS.items()]
    table.request("game", game="omelette", players=players, options=options)
    return table


def words(html):
    """What a page shows, and what it tells a screen reader."""
    spoken = re.findall(r'\b(?:alt|aria-label|data-sure|data-words)="([^"]*)"', html)
    return unescape(" ".join([*re.sub(r"<[^>]*>", " ", html).split(), *spoken]))


def act(table, rng):
    roll = rng.random()
    if roll < 0.1 and table.state["undo"]:
        table.request("undo")
    elif roll < 0.3:
        table.tap(rng.choice(["bell", *SEATS.values()]))
    else:
        offer = any_offer(table.state["offers"], rng, LIKING)
        order = (table.game.get("orders") or {}).get(offer["player"], [None] * 6)
        pan = {"pan": rng.choice([flipped(order), order, None])}
        rings = offer["move"] == "ring" and offer["player"] and "tiles" in table.game
        takes_it = rings and table.game["options"]["ring_with"] == "seats"
        table.request("move", **offer["body"], **pan if takes_it else {})


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    sample(OPTIONS, OPTIONS[-1]),
    ids=lambda given: "-".join(map(str, given.values())),
)
def test_every_page_is_drawn_in_every_phase_with_no_english(options):
    rng, table, phases = Random(1), german_game(**options), set()
    screens = Screens(table)
    for step in range(300):
        phases.add(table.phase)
        for html in screens.all():
            assert ENGLISH.findall(words(html)) == []
        if table.phase == "over":
            break
        if step > 30 and table.game["turn"]:
            table.play("adjust", table.game["turn"], by=1)
        else:
            act(table, rng)
    memorise = {"memorise"} if options["hunger_memory"] else set()
    assert phases == {"ready", "cooking", "checking", "over"} | memorise


def test_times_have_decimal_commas_and_the_api_keeps_its_ids():
    table = german_game(dealer="screen", ring_with="seats")
    table.play("deal")
    order = table.game["orders"]["Fox"]
    first = next(filter(None, order))
    lacking = [None if face == first else face for face in order]
    table.wait(12.5)
    table.play("ring", "Fox", pan=flipped(lacking))
    assert "1. · 12,50 s" in words(Screens(table).tv())
    assert table.game["detail"] == "Noch am Herd: Ben und Cy."
    table.play("check")
    assert table.game["prompt"] == "Das Omelett von Fuchs"
    assert re.fullmatch(r"Nichts statt [A-Z]\w+\.", table.game["detail"])
    assert (table.game["plate"]["player"], table.game["orders"]["Fox"]) == ("Fox", order)
    assert set(order) <= {*BACK_OF, None}
