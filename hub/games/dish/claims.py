"""With little ones and the box, a child only claims a tip, and a grown-up confirms it."""

from collections.abc import Iterator
from dataclasses import replace

from hub.games.dish import rules
from hub.games.dish.state import DishState
from hub.games.moves import BELL_HOLD, CHALLENGE_HOLD, CHALLENGE_TAP, Move, Offer, guarded
from hub.language import Text

_DECLINE = Offer(
    Move("decline"),
    Text("Not yet"),
    Text("It was no tip yet"),
    (CHALLENGE_TAP, CHALLENGE_HOLD),
    echo="echo",
)


def as_claim(state: DishState, offer: Offer) -> Offer:
    """Turn an offer that pays a tip into one that only claims it. Other offers are unchanged."""
    name, player = offer.move.name, offer.move.player
    if name == "served":
        done = (
            Text("{player} showed a check", player=player)
            if player
            else Text("A community check was shown")
        )
        return replace(offer, move=Move("claim_check", player), done=done)
    if name == "mitt" and not state.cooperative:
        done = Text("{player} showed Matt and a mitt", player=player)
        return replace(offer, move=Move("claim_mitt", player), done=done)
    return offer


def offers(state: DishState) -> Iterator[Offer]:
    assert state.claim
    feat, player = state.claim
    if feat == "mitt":
        done = Text("{player} found Matt's mitt", player=player)
    elif player:
        done = Text("{player} served a check", player=player)
    else:
        done = Text("A community check was served")
    # Only a hold of the bell confirms, so that a child who leans on a seat or bangs the bell earns
    # nothing.
    yes = guarded(BELL_HOLD)
    yield Offer(Move("confirm"), Text("Yes, well done!"), done, yes, joins=state.claimed_by)
    yield _DECLINE


def question(state: DishState) -> str:
    assert state.claim
    feat, player = state.claim
    if feat == "mitt":
        return Text("Did {player} find the mitt?", player=player)
    if player:
        return Text("Is {player}'s check full?", player=player)
    return Text("Is the community check full?")


def claim_check(state: DishState, move: Move) -> DishState:
    return _waiting(replace(state, claim=("check", move.player)), move.name)


def claim_mitt(state: DishState, move: Move) -> DishState:
    began = "ask_mitt" if state.asking else move.name
    return _waiting(replace(state, claim=("mitt", move.player)), began)


def _waiting(state: DishState, began: str) -> DishState:
    return replace(state, claimed_by=began, news=None, asking=False)


def confirm(state: DishState, move: Move) -> DishState:
    assert state.claim
    feat, player = state.claim
    pay = rules.mitt if feat == "mitt" else rules.served
    return pay(replace(state, claim=None), replace(move, player=player))


def decline(state: DishState, move: Move) -> DishState:
    return replace(state, claim=None)
