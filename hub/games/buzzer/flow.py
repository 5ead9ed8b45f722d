"""From one question to the next: every move but a ring."""

from dataclasses import replace
from typing import Any, cast

from hub.games.buzzer.state import BuzzerState, Question
from hub.games.contract import leaders, next_round, scored, with_player, without
from hub.games.moves import Move
from hub.games.options import Options
from hub.games.rings import Ring
from hub.timing.span import SECOND

LONGEST_WAIT = 1 * SECOND
"""The table waits no longer for a silent seat, so an older ring needs no waiting at all."""


def start(players: tuple[str, ...], options: Options, dealt: Any) -> BuzzerState:
    scoring = bool(options["scoring"])
    return BuzzerState(
        scores=dict.fromkeys(players, 0),
        phase="ready" if options["false_starts"] else "armed",
        by_seats=options["ring_with"] == "seats",
        scoring=scoring,
        target=cast(int | None, options["target"]) if scoring else None,
        penalty=cast(int, options["penalty"]),
        answer_time=cast(int | None, options["answer_time"]),
        false_starts=bool(options["false_starts"]),
    )


def open_buzzers(state: BuzzerState, move: Move) -> BuzzerState:
    question = replace(state.question, opened=move.at)
    return replace(state, phase="armed", question=question, timed_out=None)


def unlock(state: BuzzerState, move: Move) -> BuzzerState:
    return replace(state, question=replace(state.question, unlocked=True))


def name(state: BuzzerState, move: Move) -> BuzzerState:
    return answering(state, state.question.waiting[0])


def ask_who(state: BuzzerState, move: Move) -> BuzzerState:
    return replace(state, phase="claiming")


def dismiss(state: BuzzerState, move: Move) -> BuzzerState:
    question = state.question
    dismissed = (*question.dismissed, question.waiting[0].move)
    return next_in_line(replace(state, question=replace(question, dismissed=dismissed)), move.at)


def overrule(state: BuzzerState, move: Move) -> BuzzerState:
    """Whoever was answering goes back into the line."""
    question = state.question
    ring = next(ring for ring in question.waiting if ring.player == move.player)
    return answering(replace(state, question=replace(question, named=question.named[:-1])), ring)


def correct(state: BuzzerState, move: Move) -> BuzzerState:
    player = _last_named(state.question)
    state = replace(scored(state, player, 1), question=replace(state.question, winner=player))
    return _end_at_target(next_question(state, move.at))


def wrong(state: BuzzerState, move: Move) -> BuzzerState:
    player, question = _last_named(state.question), state.question
    question = replace(question, wrong=(*question.wrong, player))
    state = replace(scored(state, player, -state.penalty), question=question, timed_out=None)
    return next_in_line(state, move.at)


def time_up(state: BuzzerState, move: Move) -> BuzzerState:
    return replace(wrong(state, move), timed_out=state.question)


def allow(state: BuzzerState, move: Move) -> BuzzerState:
    """The answer was in time, and only the host was not. An undo would take the rings back too."""
    question = state.timed_out
    assert question is not None, "it is offered only after a time-out"
    state = scored(state, _last_named(question), state.penalty)
    return correct(replace(state, question=question, past=state.past[: question.number - 1]), move)


def nobody(state: BuzzerState, move: Move) -> BuzzerState:
    return next_question(state, move.at)


def finish(state: BuzzerState, move: Move | None = None) -> BuzzerState:
    return replace(state, phase="over", winners=leaders(state))


def adjust(state: BuzzerState, player: str, by: int) -> BuzzerState:
    return _end_at_target(scored(state, player, by))


def join(state: BuzzerState, player: str, after: str | None) -> BuzzerState:
    """Level with the last, and not while a question is being answered."""
    if state.question.rings or state.question.wrong:
        raise next_round(player)
    return with_player(state, player, after, min(state.scores.values()))


def leave(state: BuzzerState, player: str) -> BuzzerState:
    old = state.question
    question = replace(
        old,
        ring_moves=tuple(made for made in old.ring_moves if made.player != player),
        presses=old.presses and old.presses.without(player, old.heard),
        named=tuple(ring for ring in old.named if ring.player != player),
        early=tuple(other for other in old.early if other != player),
    )
    undisturbed = state.phase == "ready" or state.turn not in (None, player)
    state = replace(without(state, player), question=question, timed_out=None)
    return state if undisturbed else next_in_line(state, None)


def answering(state: BuzzerState, ring: Ring) -> BuzzerState:
    question = replace(state.question, named=(*state.question.named, ring), unlocked=True)
    return replace(state, phase="answering", question=question)


def next_in_line(state: BuzzerState, now: int | None) -> BuzzerState:
    """Turn to whoever rang next, or else open the buzzers for the rest."""
    question = state.question
    ring = next(iter(question.waiting), None)
    if ring and ring.player:
        # A request or a claim is the table's own word, which no press can overtake.
        claimed = question.presses and (ring.move, ring.player) in question.presses.answers
        old = now is not None and now > question.decided_by + LONGEST_WAIT
        sure = ring.move.queued or claimed or old
        return answering(state, ring) if sure else replace(state, phase="deciding")
    if ring and state.may_ring:
        return replace(state, phase="deciding")
    if ring:
        dismissed = (*question.dismissed, ring.move)
        return next_in_line(replace(state, question=replace(question, dismissed=dismissed)), now)
    if state.may_ring:
        return replace(state, phase="armed", question=replace(question, presses=None))
    return next_question(state, now)


def next_question(state: BuzzerState, now: int | None) -> BuzzerState:
    """A leaver can end a question at an unknown time. The next one's rings are then not timed."""
    last = state.question
    opened = last.opened if now is None else now
    return replace(
        state,
        phase="ready" if state.false_starts else "armed",
        question=Question(last.number + 1, opened, restarted=opened + 1 if now is None else 0),
        past=(*state.past, last),
        timed_out=None,
    )


def _end_at_target(state: BuzzerState) -> BuzzerState:
    reached = state.target is not None and max(state.scores.values()) >= state.target
    return finish(state) if reached else state


def _last_named(question: Question) -> str:
    player = question.named[-1].player
    assert player is not None, "only a ring with a name is asked for its answer"
    return player
