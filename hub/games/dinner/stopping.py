"""From a Stop to the turning of the card. A press may arrive late, so it is checked here."""

from dataclasses import replace

from hub.games.dinner import rules
from hub.games.dinner.state import HALTED, PLAYING, DinnerState, Moment, Stop
from hub.games.moves import Move, Refused
from hub.language import Text

LOCKED = Text("It is too late to call Stop: the card has been turned.")


def stop(state: DinnerState, move: Move, cards_back: int = 0) -> DinnerState:
    if move.moment:
        state, card = _when_pressed(state, move.moment)
    else:
        card = state.james or 0
    card -= cards_back
    if card < 1:
        raise Refused(Text("No scene came before this one."))
    if state.phase == "verdict":
        return _join_at_the_verdict(state, card, move.player)
    before = state.stop
    # If two Stops are against different scenes, the earlier scene counts, whichever Stop arrives
    # first.
    halt = replace(before, card=min(before.card, card)) if before else Stop(card)
    halted = replace(state, phase="challenge", stop=halt, penalty=None)
    if halted.actor not in state.scores:
        raise Refused(Text("{player} has left the game.", player=halted.actor))
    after = _called(halted, halt, move.player)
    if before and (before.card, before.unnamed) == (after.card, after.unnamed):
        # The moment stays the same, so that the timer for turning the card runs on.
        return replace(halted, stop=after)
    return halted.moved(stop=after)


def stop_previous(state: DinnerState, move: Move) -> DinnerState:
    return stop(state, move, cards_back=1)


def stop_next(state: DinnerState, move: Move) -> DinnerState:
    """The accused player owns up to the Stop, so it must be against the scene that had just
    begun."""
    return state.moved(stop=Stop(state.at, (state.actor,)))


def withdraw(state: DinnerState, move: Move) -> DinnerState:
    if state.stop and state.challengers:
        return state.moved(stop=replace(state.stop, unnamed=False))
    return rules.resume(state)


def lock(state: DinnerState, move: Move) -> DinnerState:
    assert state.stop is not None
    return state.moved(phase="verdict", stop=replace(state.stop, unnamed=False))


def lapse(state: DinnerState, move: Move) -> DinnerState:
    """Play on, because the last challenger has left.

    This is not part of `leave`, because a saved game may have a verdict after that move.
    """
    return rules.resume(state)


def move_james(state: DinnerState, move: Move) -> DinnerState:
    assert state.stop is not None
    return state.moved(stop=replace(state.stop, card=move.args["card"]))


def why_not(state: DinnerState, move: Move) -> str | None:
    if move.name in ("stop", "stop_previous") and state.phase == "verdict":
        return LOCKED
    if move.name in ("mistake", "no_mistake", "move_james") and state.bottle:
        return Text("First say whether {player} dropped a bottle.", player=state.bottle)
    if move.name == "stop" and state.phase in (*PLAYING, "challenge"):
        return _no_stop(state, move.player)
    if move.name == "lock" and state.phase == "challenge":
        return Text("First say who called Stop.")
    if move.name in ("mistake", "no_mistake", "move_james") and state.phase == "challenge":
        return Text("The challengers must be locked before the card is turned.")
    if move.name == "move_james" and state.phase == "verdict":
        return Text(
            "James can move to another card from 1 to {last} whose actor is playing.",
            last=len(state.row),
        )
    return None


def _when_pressed(state: DinnerState, moment: str) -> tuple[DinnerState, int]:
    """The state to halt, and the card that was being acted when the button went down."""
    phase, beat, card = Moment.read(moment)
    if state.too_tipsy:
        raise Refused(Text("The game is over."))
    in_time = phase in (*PLAYING, "challenge") and beat >= state.open_since
    if not in_time or not 1 <= card <= len(state.cast):
        raise Refused(Text("That Stop came too late for its scene."))
    fallen = state.phase not in (*PLAYING, *HALTED)
    return rules.before_the_draw(state) if fallen else state, card


def _join_at_the_verdict(state: DinnerState, card: int, player: str | None) -> DinnerState:
    """Add a caller who pressed before the card was turned, but whose press arrived afterwards."""
    assert state.stop is not None
    if player is None or card < state.stop.card:
        raise Refused(LOCKED)
    return replace(
        state, stop=replace(state.stop, callers=_called(state, state.stop, player).callers)
    )


def _called(state: DinnerState, halt: Stop, player: str | None) -> Stop:
    if player is None and len(state.players) == 2:
        player = state.left_of(state.actor)
    if player is None and state.bystanders and not halt.unnamed:
        return replace(halt, unnamed=True)
    if player is None or player not in state.bystanders:
        raise Refused(_no_stop(state, player))
    return Stop(halt.card, (*halt.callers, player))


def _no_stop(state: DinnerState, player: str | None) -> str:
    if player == state.actor:
        return Text("{player} is acting, and cannot call Stop.", player=player)
    if player:
        return Text("{player} has called Stop already.", player=player)
    return Text("Stop has been called already.")
