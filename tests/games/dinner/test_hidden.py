"""Two games that differ only in their face-down cards look the same."""

from dataclasses import replace
from random import Random

import pytest

from hub.games.dinner import GAME
from tests.games.dinner.party import SEVEN, Party, random_moves
from tests.support.sampling import sample

SHOWING = ("drink", "draw", "verdict", "review")


def outside(state, covered):
    return GAME.view(state, covered), GAME.all_offers(state), state.moment, GAME.highlights(state)


def with_other_cards(state, rng, keep):
    """Swaps every card but `keep` for one of any course and kind, and rewords the drinks."""
    scenes = [card for card in state.cards if card.role != "drink"]

    def other(card):
        if card is keep:
            return card
        if card.role != "drink":
            return replace(rng.choice(scenes), say="Something else")
        wedge = card.wedge if card.course <= state.course else "somewhere else"
        return replace(card, wedge=wedge, question="Who?", answer="Us!")

    return replace(state, cards=tuple(map(other, state.cards)))


@pytest.mark.slow
@pytest.mark.parametrize("seed", sample(range(18), 0, 5))
def test_only_the_card_on_show_can_be_told_from_outside_and_only_a_drink_when_covered(seed):
    rng = Random(seed)
    party = Party(*SEVEN[: 2 + seed % 6], dealer="screen")
    for move in random_moves(party, rng):
        party.state = state = GAME.play(party.state, move)
        shown = party["card"]
        assert (shown is not None) == (state.phase in SHOWING)
        keep = next((card for card in state.cards if shown and card.id == shown["id"]), None)
        assert outside(with_other_cards(state, rng, keep), False) == outside(state, False)
        drink = keep if state.phase == "drink" else None
        assert outside(with_other_cards(state, rng, drink), True) == outside(state, True)


def test_the_comparison_sees_a_card_that_is_on_show():
    state = Party(dealer="screen").next().state
    assert outside(with_other_cards(state, Random(0), None), False) != outside(state, False)


@pytest.mark.parametrize(
    ("move", "args"), [("adjust", {"by": 1}), ("leave", {})], ids=["adjust", "leave"]
)
def test_housekeeping_at_a_verdict_keeps_the_moment_and_so_the_cover(move, args):
    party = Party(dealer="screen").scene(1, of=2).challenge("Cy", "Di")
    moment = party.moment
    assert party.play(move, "Di", **args).moment == moment


def test_the_box_dealer_never_has_a_card():
    party = Party()
    for move in random_moves(party, Random(1)):
        party.state = GAME.play(party.state, move)
        assert party["card"] is None
