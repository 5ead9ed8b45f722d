"""What each move and each ring does, from one question to the next."""

from dataclasses import replace
from typing import Any, cast

from hub.games.buzzer.state import BuzzerState, QuizQuestion
from hub.games.contract import leaders, next_round, scored, with_player, without
from hub.games.moves import Move
from hub.games.options import Options
from hub.games.race import Race, Ranking
from hub.language import Text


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


def race(state: BuzzerState) -> Race | None:
    if state.phase == "over":
        return None
    return Race(
        state.question.number,
        "early" if state.phase == "ready" else "open",
        final=True,
        bell=not state.by_seats,
        done=state.question.wrong,
        asks=state.scoring,
    )


def rang(state: BuzzerState, ranking: Ranking) -> BuzzerState:
    """Give the turn to whoever rang next, or else open the buzzers for the rest."""
    state = replace(state, question=replace(state.question, ranking=ranking))
    if state.timed_out and state.timed_out.number < state.question.number and ranking.rings:
        state = replace(state, timed_out=None)
    if state.phase == "ready":
        return state
    if ranking.turn:
        return replace(state, phase="answering")
    if ranking.waiting:
        return replace(state, phase="claiming" if ranking.asking else "deciding")
    if state.may_ring:
        return replace(state, phase="armed")
    return replace(_next_question(state), timed_out=state.timed_out)


def open_buzzers(state: BuzzerState, move: Move) -> BuzzerState:
    return replace(state, phase="armed", timed_out=None)


def correct(state: BuzzerState, move: Move) -> BuzzerState:
    player = _answering(state.question)
    state = replace(scored(state, player, 1), question=replace(state.question, winner=player))
    return _end_at_target(_next_question(state))


def wrong(state: BuzzerState, move: Move) -> BuzzerState:
    player, question = _answering(state.question), state.question
    question = replace(question, wrong=(*question.wrong, player))
    return replace(scored(state, player, -state.penalty), question=question, timed_out=None)


def time_up(state: BuzzerState, move: Move) -> BuzzerState:
    return replace(wrong(state, move), timed_out=state.question)


def allow(state: BuzzerState, move: Move) -> BuzzerState:
    """Accept an answer that came in time, although the host judged it too late.

    An undo would not do, because it would also take back the rings made since.
    """
    question = state.timed_out
    assert question is not None, "it is offered only after a time-out"
    back = scored(state, _answering(question), state.penalty)
    after = correct(replace(back, question=question, past=state.past[: question.number - 1]), move)
    begun = state.question.number == after.question.number
    return replace(after, question=state.question) if begun else after


def nobody(state: BuzzerState, move: Move) -> BuzzerState:
    return _next_question(state)


def finish(state: BuzzerState, move: Move | None = None) -> BuzzerState:
    return replace(state, phase="over", winners=leaders(state))


MOVES = {
    "open": open_buzzers,
    "correct": correct,
    "wrong": wrong,
    "time_up": time_up,
    "allow": allow,
    "pass": nobody,
    "finish": finish,
}


def adjust(state: BuzzerState, player: str, by: int) -> BuzzerState:
    return _end_at_target(scored(state, player, by))


def join(state: BuzzerState, player: str, after: str | None) -> BuzzerState:
    """A guest starts with the lowest score, and waits while a question is being answered."""
    if state.question.ranking.rings or state.question.wrong:
        raise next_round(player)
    return with_player(state, player, after, min(state.scores.values()))


def leave(state: BuzzerState, player: str) -> BuzzerState:
    return replace(without(state, player), timed_out=None)


def why_not(state: BuzzerState, move: Move) -> str | None:
    if move.name == "ring" and move.player in state.question.wrong:
        return Text("{player} has had a go at this question.", player=move.player)
    return None


def _next_question(state: BuzzerState) -> BuzzerState:
    return replace(
        state,
        phase="ready" if state.false_starts else "armed",
        question=QuizQuestion(state.question.number + 1),
        past=(*state.past, state.question),
        timed_out=None,
    )


def _end_at_target(state: BuzzerState) -> BuzzerState:
    reached = state.target is not None and max(state.scores.values()) >= state.target
    return finish(state) if reached else state


def _answering(question: QuizQuestion) -> str:
    assert question.ranking.turn is not None, "a verdict is offered only once a player is named"
    return question.ranking.turn
