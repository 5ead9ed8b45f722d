"""The moves from a Stop until the card is turned. A press may be late, so it is checked here."""

from dataclasses import replace

from hub.games.dinner import rules
from hub.games.dinner.state import HALTED, PLAYING, DinnerState, Stop
from hub.games.moves import Malformed, Move, Refused
from hub.language import Text

LOCKED = Text("It is too late to call Stop: the card has been turned.")


def stop(state: DinnerState, move: Move) -> DinnerState:
    if move.moment is not None:
        state = _when_pressed(state, move.moment)
    if state.phase == "verdict":
        return _join_at_the_verdict(state, move.player)
    before, halt = state.stop, _halted(state)
    if "card" in move.args:
        halt = _against(halt, _card(halt, move.args["card"]))
    halt = replace(halt, stop=_called(halt, move.player))
    if move.player in state.challengers or halt.actors == {move.player} or halt.stop == before:
        raise Refused(_no_stop(state, move.player))
    if before and halt.stop == replace(before, callers=_stop(halt).callers):
        return halt  # One more challenger changes no question, so the moment stays the same.
    return halt.moved()


def halt_for_bottle(state: DinnerState, player: str) -> DinnerState:
    """The row is cut at the card during which the bottle fell, so the table is asked for that."""
    halt = _halted(state)
    return halt.moved(stop=replace(_stop(halt), dropped_by=player, unnamed=False))


def move_james(state: DinnerState, move: Move) -> DinnerState:
    return _answered(state, move.args["card"]).moved()


def withdraw(state: DinnerState, move: Move) -> DinnerState:
    if state.unnamed and (state.challengers or state.dropped_by):
        return state.moved(stop=replace(_stop(state), unnamed=False))
    return rules.resume(state)


def lock(state: DinnerState, move: Move) -> DinnerState:
    return state.moved(phase="verdict", stop=replace(_stop(state), answered=True, unnamed=False))


def lapse(state: DinnerState, move: Move) -> DinnerState:
    """Play on, because the last challenger has left."""
    return rules.resume(state)


def why_not(state: DinnerState, move: Move) -> str | None:
    if move.name == "stop" and state.phase == "verdict":
        return LOCKED
    if move.name in ("mistake", "no_mistake", "move_james") and state.bottle:
        return Text("First say whether {player} dropped a bottle.", player=state.bottle)
    if move.name == "stop" and state.phase in (*PLAYING, "challenge"):
        return _no_stop(state, move.player)
    if move.name in ("lock", "move_james") and state.unnamed:
        return Text("First say who called Stop.")
    if move.name in ("lock", "mistake", "no_mistake") and state.asks_card:
        return Text("First say which card it was.")
    if move.name in ("mistake", "no_mistake") and state.phase == "challenge":
        return Text("The card has not been turned yet.")
    if move.name == "move_james" and state.phase in HALTED:
        return _no_such_card(state)
    return None


def _stop(state: DinnerState) -> Stop:
    assert state.stop is not None, "play has not been halted"
    return state.stop


def _when_pressed(state: DinnerState, moment: str) -> DinnerState:
    """Return the state in which a Stop that was made in this moment takes effect."""
    if state.too_tipsy:
        raise Refused(Text("The game is over."))
    draw = state.laid_down
    if draw and draw.moment == moment and draw.scores == state.scores:
        state = replace(draw, beat=state.beat)
    if state.is_settled(moment) or state.phase == "review" or not state.stoppable:
        raise Refused(Text("That Stop came too late for its scene."))
    return state


def _halted(state: DinnerState) -> DinnerState:
    if state.stop:
        return state
    drawn, cards = state.drawn, state.stoppable
    if state.phase not in PLAYING:
        state = rules.before_the_draw(state)
    card = state.at if state.at in cards else cards[-1]
    halt = Stop(card, answered=len(cards) == 1, put_back=drawn - state.drawn)
    return replace(state, phase="challenge", stop=halt, penalty=None)


def _card(state: DinnerState, card: object) -> int:
    if type(card) is not int:
        raise Malformed("The card must be a whole number, or be left out.")
    if card not in state.stoppable:
        raise Refused(_no_such_card(state))
    return card


def _against(state: DinnerState, card: int) -> DinnerState:
    return replace(state, stop=replace(_stop(state), card=card, answered=True))


def _answered(state: DinnerState, card: int) -> DinnerState:
    """Between two players, the card also tells who pressed the shared button."""
    state = _against(state, card)
    if len(state.players) == 2 and not (_stop(state).callers or state.dropped_by):
        return replace(state, stop=_called(state, None))
    return state


def _called(state: DinnerState, player: str | None) -> Stop:
    """Return the Stop with one more caller. No player means the shared button."""
    halt = _stop(state)
    if player is None and len(state.players) == 2:
        if not state.knows_card:
            return halt
        player = state.left_of(state.actor)
    if player is None:
        return replace(halt, unnamed=halt.unnamed or bool(state.bystanders))
    return replace(halt, callers=tuple(dict.fromkeys((*halt.callers, player))), unnamed=False)


def _join_at_the_verdict(state: DinnerState, player: str | None) -> DinnerState:
    """Add a caller who pressed before the card was turned, but whose press arrived afterwards."""
    if player is None:
        raise Refused(LOCKED)
    if player not in state.bystanders:
        raise Refused(_no_stop(state, player))
    return replace(state, stop=_called(state, player))


def _no_stop(state: DinnerState, player: str | None) -> str:
    if player is None:
        return Text("Stop has been called already.")
    if player in state.challengers:
        return Text("{player} has called Stop already.", player=player)
    return Text("{player} is acting, and cannot call Stop.", player=player)


def _no_such_card(state: DinnerState) -> str:
    return Text(
        "James can move to another card from 1 to {last} whose actor is playing.",
        last=len(state.row),
    )
