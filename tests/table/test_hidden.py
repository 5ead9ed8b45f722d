"""Two games that differ only in what is hidden look the same from outside, undo and all."""

from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from hub.games import GAMES
from hub.games.omelette.orders import ORDERS
from tests.support.random_play import any_offer, never
from tests.support.sampling import sample
from tests.support.screens import Screens
from tests.support.table import Table, start

NAMES = ("Ana", "Ben", "Cy")
GAMES_AND_STEPS = sample([(0, 24), *((seed, 60) for seed in range(4))], (0, 24))
LIKING = never("adjust", "leave", "dropped")


class Outside:
    """All that a table tells the world: events, lights, and each page with and without the key."""

    def __init__(self, game, options, dealt, monkeypatch):
        with monkeypatch.context() as patch:
            patch.setitem(GAMES, game, replace(GAMES[game], shuffle=lambda *_: deepcopy(dealt)))
            self.table = start(game, *NAMES, table=Table(NAMES), dealer="screen", **options)
        self.screens = Screens(self.table)

    def look(self):
        table, screens = self.table, self.screens.all()
        signals, table.signals = table.signals, []
        lights = [seat.light for seat in table.link.seats.values()]
        return signals, screens, lights, table.lamps, [row.label for row in table.rows]


def wander(one, other, rng, steps, pan=lambda twin: None):
    """Does the same at both tables, and yields after each step."""
    for _ in range(steps):
        state, roll = one.table.state, rng.random()
        if roll < 0.15 and state["undo"]:
            route, body = "undo", {}
        elif roll < 0.25 and state["redo"]:
            route, body = "redo", {}
        elif offer := any_offer(state["offers"], rng, LIKING):
            route, body = "move", offer["body"]
        else:
            return
        for twin in (one, other):
            twin.table.request(
                route, **body, **{"pan": pan(twin)} if body.get("move") == "ring" else {}
            )
        yield route


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "steps"), GAMES_AND_STEPS)
def test_dinner_shows_a_card_only_at_its_draw_its_verdict_and_its_review(seed, steps, monkeypatch):
    rng = Random(seed)
    piles = [
        GAMES["dinner"].shuffle({"dealer": "screen", "deck": None}, Random(n), None) for n in (1, 2)
    ]
    one, other = (Outside("dinner", {}, pile, monkeypatch) for pile in piles)
    compared = 0
    for route in wander(one, other, rng, steps):
        looks = one.look(), other.look()
        if route == "move" and one.table.phase in ("draw", "verdict", "review"):
            continue
        if one.table.phase == "drink":  # It is no secret, and is the same in every pile.
            assert looks[0][1:] == looks[1][1:]
            continue
        assert one.table.game["card"] is None
        assert looks[0][1:] == looks[1][1:]
        assert looks[0][0][-1] == looks[1][0][-1]
        compared += 1
    assert compared > steps / 6


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "steps"), GAMES_AND_STEPS)
def test_dish_gives_away_no_tile_that_has_not_been_turned(seed, steps, monkeypatch):
    rng = Random(seed)
    options = {option.name: option.choices[0][0] for option in GAMES["dish"].options}
    dealt = GAMES["dish"].shuffle(options | {"dealer": "screen"}, rng, None)
    rehearsal = [Outside("dish", {}, dealt, monkeypatch) for _ in range(2)]
    list(wander(*rehearsal, Random(seed), steps))
    plays = [row.entry for row in rehearsal[0].table.rows]
    turned = {play.args["tile"] for play in plays if getattr(play, "name", "") == "flip"}
    places, tiles = [n for n in range(40) if n not in turned], list(dealt["tiles"])
    for place, source in zip(places, places[1:] + places[:1], strict=True):
        tiles[place] = dealt["tiles"][source]
    assert tiles != dealt["tiles"]
    one, other = (Outside("dish", {}, d, monkeypatch) for d in (dealt, dealt | {"tiles": tiles}))
    for route in wander(one, other, Random(seed), steps):
        assert one.look() == other.look()
        if route != "move":
            assert set(one.table.game["tiles"]) <= {"down", "gone"}


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "steps"), GAMES_AND_STEPS)
def test_omelette_gives_away_no_covered_order_and_no_pan_but_the_one_checked(
    seed, steps, monkeypatch
):
    options = {"ring_with": "seats", "hunger_memory": True}
    decks = [[list(order) for order in orders] for orders in (ORDERS, ORDERS[::-1])]
    one, other = (Outside("omelette", options, deck, monkeypatch) for deck in decks)
    pans = {one: decks[0][3], other: decks[0][9]}
    compared = 0
    for route in wander(one, other, Random(seed), steps, pans.get):
        looks = one.look(), other.look()
        if route != "move" or one.table.phase == "cooking":
            assert looks[0][1:] == looks[1][1:]
            assert looks[0][0][-1] == looks[1][0][-1]
            compared += 1
    assert compared > steps / 6


@pytest.mark.parametrize("moves", [("deal",), ("deal", "ring"), ("deal", "ring", "check")])
def test_an_interval_gives_away_no_order_and_no_pan(moves, monkeypatch):
    looks = []
    for orders in (ORDERS, ORDERS[::-1]):
        deck = [list(order) for order in orders]
        outside = Outside("omelette", {"ring_with": "seats"}, deck, monkeypatch)
        for move in moves:
            outside.table.play(move, **{"player": "Ana", "pan": deck[3]} if move == "ring" else {})
        assert outside.table.game["orders"]
        outside.table.signals.clear()
        outside.table.request("pause", paused=True)
        looks.append(outside.look())
    assert looks[0] == looks[1]
