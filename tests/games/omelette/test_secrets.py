"""Two games that differ only in what is hidden look the same from outside."""

from copy import copy
from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from msgspec import structs

from hub.games.moves import listed
from hub.games.omelette import GAME
from hub.games.omelette.orders import ORDERS
from hub.games.omelette.pans import flipped
from hub.language import ENGLISH
from hub.state import as_json
from tests.games.omelette.cooks import PHONES, Cooks
from tests.support.random_play import random_moves
from tests.support.sampling import sample

OPTIONS = [
    {"dealer": dealer, "ring_with": ring_with, "hunger_memory": hunger_memory}
    for dealer in ("screen", "box")
    for ring_with in ("seats", "bell")
    for hunger_memory in (False, True)
]


def random_game(players, options, seed):
    """A game in which moves on offer are played at random, at the start and after each."""
    rng, cooks = Random(seed), Cooks(players, seed=seed, **options)
    chosen = random_moves(lambda: listed(cooks.match.offers), rng, {"adjust": 0.05, "leave": 0.05})
    yield cooks
    for at, move in enumerate(islice(chosen, 40)):
        args = dict(move.args)
        if "pan" in cooks.match.find(move, cooks.match.offers).takes:
            right = flipped(cooks.state.order_for(move.player))
            args["pan"] = rng.choice([right, rng.choice(ORDERS), None])
        cooks.play(move.name, move.player, at * 100, **args)
        yield cooks


def outside(state, covered):
    return GAME.view(state, covered), GAME.all_offers(state), GAME.highlights(state), state.moment


def with_other_secrets(state, covered, rng):
    """Every order and pan that the rules do not show is changed for another."""
    round = state.round
    on_show = () if covered else state.players if round.winner else (state.turn,)
    face_up = state.phase in ("memorise", "cooking", "checking") or round.winner
    if state.hunger_memory and (covered or state.phase == "cooking"):
        face_up = False
    orders = tuple(
        order if face_up and card == state.dealt else rng.choice(ORDERS)
        for card, order in enumerate(state.orders, 1)
    )
    rings = tuple(
        structs.replace(ring, args={"pan": rng.choice(ORDERS)})
        if ring.args and ring.args["pan"] and ring.player not in on_show
        else ring
        for ring in round.ranking.rings
    )
    round = replace(round, ranking=structs.replace(round.ranking, rings=rings))
    return replace(state, orders=orders, round=round)


@pytest.mark.parametrize("seed", sample(range(100), *range(8)))
def test_nothing_hidden_shows_in_the_view_or_the_offers(seed):
    rng = Random(seed)
    for cooks in random_game(2 + seed // 2 % 4, PHONES | {"hunger_memory": seed % 2 == 1}, seed):
        state = cooks.state
        for covered in (False, True):
            twin = with_other_secrets(state, covered, rng)
            assert outside(twin, covered) == outside(state, covered)


@pytest.mark.parametrize("seed", sample(range(100), *range(0, 72, 9)))
def test_every_move_on_offer_applies_and_no_card_is_lost(seed):
    for cooks in random_game(2 + seed // 8 % 4, OPTIONS[seed % 8], seed):
        state = cooks.state
        for offer in listed(cooks.match.offers):
            move = offer.move
            after = copy(cooks).play(move.name, move.player, **move.args).match
            assert (after.state, after.top.races) != (state, cooks.match.top.races)
            if offer.move.name not in ("adjust", "leave"):
                assert cards(after.state) == cards(state)
        as_json(GAME.view(state, False).fields, ENGLISH)


def cards(state):
    fields = GAME.view(state, False).fields
    return sum(state.scores.values()) + fields.deck + fields.worth - (state.phase == "ready")


@pytest.mark.parametrize("right", [True, False])
def test_a_covered_pan_is_still_judged_but_nothing_says_how_beforehand(right):
    cooks = Cooks(2, **PHONES).play("deal")
    pan = flipped(cooks.state.order_for("Ana")) if right else ORDERS[0]
    cooks.play("ring", "Ana", pan=pan).play("check")
    assert cooks.view(covered=True).fields.plate is None
    assert [offer.move.name for offer in GAME.offers(cooks.state) if offer.after] == ["judge"]
    assert cooks.play("judge").state.scores["Ana"] == right


def test_hunger_memory_shows_the_order_to_memorise_and_to_check_but_not_after_an_undo():
    cooks = Cooks(2, hunger_memory=True, **PHONES)
    shown = []
    for move in (["deal"], ["cover"], ["ring", "Ana"], ["check"]):
        shown.append(cooks.play(*move).fields["orders"] is not None)
        assert cooks.view(covered=True).fields.orders is None
    assert shown == [True, False, False, True]
    assert "from memory" in cooks.view(covered=True).detail


def test_an_undo_does_not_take_away_an_order_that_lies_face_up():
    cooks = Cooks(2, **PHONES).play("deal")
    assert cooks.view(covered=True).fields.orders["Ana"] == cooks.state.orders[0]
