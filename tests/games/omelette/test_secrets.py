"""Two games that differ only in what is hidden look the same from outside."""

from copy import copy
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from hub.games.moves import listed
from hub.games.omelette import GAME
from hub.games.omelette.orders import ORDERS
from hub.games.omelette.pans import flipped
from hub.language import ENGLISH
from hub.state import as_json
from tests.games.omelette.cooks import PHONES, Cooks

OPTIONS = st.fixed_dictionaries(
    {
        "dealer": st.sampled_from(["screen", "box"]),
        "ring_with": st.sampled_from(["seats", "bell"]),
        "hunger_memory": st.booleans(),
    }
)


def random_game(players, options, seed, moves=80):
    """A game in which moves on offer are played at random, before each of them."""
    rng, cooks = Random(seed), Cooks(players, seed=seed, **options)
    for at in range(moves):
        yield cooks
        offers = listed(cooks.match.offers)
        if not offers:
            return
        weights = [1 if offer.move.name in ("adjust", "leave") else 20 for offer in offers]
        [offer] = rng.choices(offers, weights)
        move, args = offer.move, dict(offer.move.args)
        if "pan" in offer.takes:
            right = flipped(cooks.state.order_for(move.player))
            args["pan"] = rng.choice([right, rng.choice(ORDERS), None])
        cooks.play(move.name, move.player, at * 100, **args)


def outside(state, covered):
    return GAME.view(state, covered), GAME.all_offers(state), GAME.highlights(state), state.moment


def with_other_secrets(state, covered, rng):
    """Every order and pan that the rules do not show is changed for another."""
    round = state.round
    on_show = None if covered else state.turn or round.winner
    face_up = state.phase in ("memorise", "cooking", "checking") or round.winner
    if state.hunger_memory and (covered or state.phase == "cooking"):
        face_up = False
    orders = tuple(
        order if face_up and card == state.dealt else rng.choice(ORDERS)
        for card, order in enumerate(state.orders, 1)
    )
    rings = tuple(
        structs.replace(ring, args={"pan": rng.choice(ORDERS)})
        if ring.args and ring.args["pan"] and ring.player != on_show
        else ring
        for ring in round.ranking.rings
    )
    round = replace(round, ranking=structs.replace(round.ranking, rings=rings))
    return replace(state, orders=orders, round=round)


@given(st.integers(2, 5), st.booleans(), st.integers(0, 10**6))
def test_nothing_hidden_shows_in_the_view_or_the_offers(players, hunger_memory, seed):
    rng = Random(seed)
    for cooks in random_game(players, PHONES | {"hunger_memory": hunger_memory}, seed, 40):
        state = cooks.state
        for covered in (False, True):
            twin = with_other_secrets(state, covered, rng)
            assert outside(twin, covered) == outside(state, covered)


@given(st.integers(2, 5), OPTIONS, st.integers(0, 10**6))
def test_every_move_on_offer_applies_and_no_card_is_lost(players, options, seed):
    for cooks in random_game(players, options, seed, 40):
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
