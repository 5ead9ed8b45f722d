"""Rings that need no reading, and claims. A press may arrive late, so these check it."""

from dataclasses import replace

from hub.games.moves import Move, Refused
from hub.games.omelette.pans import read_pan
from hub.games.omelette.rules import flow
from hub.games.omelette.state import OmeletteState, Round
from hub.games.rings.ranking import TimedMove
from hub.language import ButtonText, Text
from hub.timing.span import MS

BELL_ECHO = 300 * MS
RING_FIRST = ButtonText(
    "bell",
    Text("Ring the bell first, or both at once: one hand on each."),
    keys=Text("Hit Space first, or both at once: one hand on each."),
)
TOO_LATE = Text("The pans are being checked: it is too late to ring.")


def ring(state: OmeletteState, move: Move) -> OmeletteState:
    round = state.round.restarted(move)
    if move.press:
        made = TimedMove(move.press.span, move.player)
    else:
        made = flow.unpressed(round, move.player, move.at)
    if state.takes_pans and move.args.get("pan") is not None:
        made = replace(made, carried=read_pan(move.args["pan"]))
    check(state, move, "cooking")
    if own := round.ring_of(move.player):
        if own.move.player is None or own.move.rank <= made.rank:
            raise Refused(_has_rung(move))
        others = tuple(other for other in round.ring_moves if other != own.move)
        round = replace(round, ring_moves=others)
    elif move.press and move.player is None and _echoes(round, made):
        raise Refused(Text("That was so close to the last ring that it counts as the same one."))
    elif len(round.ring_moves) >= len(state.players):
        raise Refused(Text("Everyone has rung already."))
    return flow.with_rings(state, replace(round, ring_moves=(*round.ring_moves, made)))


def claim(state: OmeletteState, move: Move) -> OmeletteState:
    check(state, move, "cooking", "checking")
    assert move.player is not None, "a claim with no player has been refused"
    if move.press is None or state.round.presses:
        if state.round.ring_of(move.player):
            raise Refused(_has_rung(move))
        if not state.round.unnamed:
            raise Refused(RING_FIRST if state.phase == "cooking" else TOO_LATE)
        return flow.with_rings(state, flow.with_answer(state.round, move.player))
    made = TimedMove(move.press.span, move.player)
    claims = {claim.player: claim for claim in state.round.claims}
    own = claims.get(move.player)
    if state.round.ring_of(move.player) and (own is None or own.rank <= made.rank):
        raise Refused(_has_rung(move))
    claims[move.player] = made
    round = replace(state.round, claims=tuple(claims.values()))
    if not round.ring_of(move.player):
        raise Refused(RING_FIRST)
    # An earlier tap can take the only ring from a later one, which then claims nothing.
    kept = tuple(claim for claim in round.claims if round.ring_of(claim.player))
    return flow.with_rings(state, replace(round, claims=kept))


def place(state: OmeletteState, move: Move) -> int | None:
    round, span = state.round, move.press and move.press.span
    if move.name == "press_seat":
        named = round.ring_of(move.player)
        return round.place(named) if named else None
    own = (r for r in round.rings if (r.move.span, r.move.player) == (span, move.player))
    return next(map(round.place, own), None)


def why_not(state: OmeletteState, move: Move) -> str | None:
    if move.name not in ("ring", "claim") or state.phase not in ("cooking", "checking"):
        return None
    if reason := _wrong_way(state, move):
        return reason
    if state.round.ring_of(move.player):
        return _has_rung(move)
    if state.phase == "checking":
        return TOO_LATE
    return RING_FIRST


def check(state: OmeletteState, move: Move, *phases: str) -> None:
    if reason := _wrong_way(state, move):
        raise Refused(reason)
    if flow.has_master_chef(state):
        raise Refused(Text("The game is over."))
    in_time = not move.press or move.press.moment.startswith(tuple(map(state.moments_of, phases)))
    if not in_time or state.phase == "memorise":  # An undo can take the cooking back.
        raise Refused(
            Text("Too late to ring: that press was not made while this order was cooking.")
        )
    if state.round.winner:
        raise Refused(Text("{player} has already won this order.", player=state.round.winner))
    if state.round.order is not None:
        raise Refused(Text("The table has set the order already."))


def _wrong_way(state: OmeletteState, move: Move) -> str | None:
    if state.by_seats and (move.name == "claim" or move.player is None):
        return ButtonText(
            "seat",
            Text("In this game each cook rings with their own seat."),
            keys=Text("In this game each cook rings with their own key."),
            without=Text("In this game each cook touches their own animal."),
        )
    if move.name == "claim" and move.player is None:
        return "A claim needs the player who rang."
    return None


def _has_rung(move: Move) -> str:
    return Text("{player} has already rung.", player=move.player)


def _echoes(round: Round, made: TimedMove) -> bool:
    slams = (other for other in round.ring_moves if other.player is None)
    return any(abs(slam.span.middle - made.span.middle) < BELL_ECHO for slam in slams)
