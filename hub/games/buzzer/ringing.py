"""Rings, by a seat or with the two-handed slam. A press may arrive late, so these check it."""

from dataclasses import replace

from hub.games.buzzer import flow
from hub.games.buzzer.state import LOCKOUT, BuzzerState, Question
from hub.games.moves import Move, NotYet, Refused
from hub.games.rings import HELD, TOGETHER, Presses, TimedMove, no_presses
from hub.language import ButtonText, Text
from hub.timing.span import Span

OWN_SEATS = ButtonText(
    "seat",
    Text("In this game everyone rings with their own seat."),
    keys=Text("In this game everyone rings with their own key."),
    without=Text("In this game everyone touches their own animal."),
)
BOTH_HANDS = ButtonText(
    "bell",
    Text("Ring with both hands: one on your seat, one on the bell."),
    keys=Text("Ring with both hands: one on your key, one on Space."),
)
OTHER_HAND = HELD + TOGETHER
"""A seat this near an edge of the bell was half of a slam, if need be on another's hand."""


def ring(state: BuzzerState, move: Move) -> BuzzerState:
    if _too_early(state, move):
        return _false_start(state, move)
    _check(state, move)
    question = state.question
    if move.player is None:
        presses = _presses(state, move).with_edge(TimedMove(_span(move), None))
        return _heard(state, replace(question, presses=presses), move)
    queued = 0 if move.press else len(question.ring_moves) + 1
    made = TimedMove(_span(move), move.player, queued)
    return _heard(state, replace(question, ring_moves=(*question.ring_moves, made)), move)


def press_seat(state: BuzzerState, move: Move) -> BuzzerState:
    """The seat's half of a slam."""
    _check(state, move)
    assert move.player is not None, "each offer names a player"
    question, time = state.question, _span(move).middle
    if state.phase == "claiming":
        return claim(state, move)
    presses = _presses(state, move)
    slammed = any(abs(edge.span.middle - time) <= OTHER_HAND for edge in presses.edges)
    nameless = any(not one.player and one.move.span.middle < time for one in question.waiting)
    pressed = replace(question, presses=presses.with_press(move.player, time))
    if (slammed or nameless) and pressed.place(move.player):
        return _heard(state, pressed, move)
    if state.phase != "answering":
        raise NotYet(BOTH_HANDS)
    if move.at < time + TOGETHER:
        raise NotYet(BOTH_HANDS, decides_after=TOGETHER)
    return ring(state, move)  # The bell is the host's by now, so the seat alone joins the line.


def claim(state: BuzzerState, move: Move) -> BuzzerState:
    question = state.question
    assert question.presses is not None, "only a slam can lack a name"
    assert move.player is not None, "each offer names a player"
    slam = question.waiting[0]
    presses = replace(
        question.presses, answers=(*question.presses.answers, (slam.move, move.player))
    )
    state = replace(state, question=replace(question, presses=presses))
    return flow.answering(state, replace(slam, player=move.player))


def why_not(state: BuzzerState, move: Move) -> str | None:
    if move.name != "ring" or state.phase == "over":
        return None
    if move.player is None:
        return OWN_SEATS if state.by_seats else None
    if move.player in state.locked_out:
        return _locked_out(move.player)
    return _has_rung(state, move.player)


def _has_rung(state: BuzzerState, player: str) -> str | None:
    question = state.question
    if player in question.wrong:
        return Text("{player} has had a go at this question.", player=player)
    if question.place(player):
        return Text("{player} has rung already.", player=player)
    return None


def _check(state: BuzzerState, move: Move) -> None:
    question = state.question
    if state.phase == "over":
        raise Refused(Text("The game is over."))
    in_time = not move.press or move.press.moment.startswith(state.moments_of_question)
    if not in_time or state.phase == "ready":  # An undo can close the buzzers again.
        raise Refused(Text("That press was for another question."))
    if move.player and (reason := _has_rung(state, move.player)):
        raise Refused(reason)
    soon = move.press and move.press.span.middle < question.opened + LOCKOUT
    if soon and move.player in question.early:
        raise Refused(_locked_out(move.player))


def _too_early(state: BuzzerState, move: Move) -> bool:
    if move.press is None:
        return state.phase == "ready"
    return state.phase != "over" and move.press.moment.startswith(
        f"{state.moments_of_question}ready"
    )


def _false_start(state: BuzzerState, move: Move) -> BuzzerState:
    question = state.question
    if move.player is None or move.player in question.early:
        raise Refused(_locked_out(move.player))
    return replace(state, question=replace(question, early=(*question.early, move.player)))


def _locked_out(player: str | None) -> str:
    return Text("{player} pressed too early, and is locked out for a second.", player=player)


def _heard(state: BuzzerState, question: Question, move: Move) -> BuzzerState:
    if move.resumed > question.opened:
        question = replace(question, restarted=move.resumed)
    timed_out = state.timed_out if question.named else None
    state = replace(state, question=question, timed_out=timed_out)
    if state.phase == "claiming" and question.waiting and not question.waiting[0].player:
        return state
    if state.phase != "answering":
        return flow.next_in_line(state, None)
    if move.player and any(one.player == move.player for one in state.ahead_of_turn):
        return replace(state, question=replace(question, late=(*question.late, move.player)))
    return state


def _presses(state: BuzzerState, move: Move) -> Presses:
    presses = state.question.presses or no_presses(state.players, {})
    return presses.with_seats(move.press.seated or ()) if move.press else presses


def _span(move: Move) -> Span:
    return move.press.span if move.press else Span(move.at, move.at)
