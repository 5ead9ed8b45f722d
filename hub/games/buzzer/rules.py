"""What each move and each ring does, from one question to the next."""

from dataclasses import replace
from typing import Any, cast

from msgspec import convert, structs

from hub.games.buzzer.state import BuzzerState, Card, QuizQuestion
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
        cards=convert(dealt or (), tuple[Card, ...]),
    )


def race(state: BuzzerState) -> Race | None:
    if not state.racing:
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
    return replace(_settled(state), timed_out=state.timed_out)


def open_buzzers(state: BuzzerState, move: Move) -> BuzzerState:
    return replace(state, phase="armed", timed_out=None)


def correct(state: BuzzerState, move: Move) -> BuzzerState:
    player = _answering(state.question)
    question = replace(state.question, winner=player)
    return _settled(replace(scored(state, player, state.points), question=question))


def wrong(state: BuzzerState, move: Move) -> BuzzerState:
    """The turn passes on, unless everybody can read the answer or only it is left to choose."""
    player, question, card = _answering(state.question), state.question, state.card
    question = replace(question, wrong=(*question.wrong, player))
    state = replace(scored(state, player, -state.penalty), question=question, timed_out=None)
    only_one_left = card is not None and len(card.choices) - len(question.ruled_out) == 1
    return _settled(state) if state.answer_shown or only_one_left else state


def answer(state: BuzzerState, move: Move) -> BuzzerState:
    card, choice = state.card, move.args["choice"]
    assert card is not None, "it is offered only for a card's choices"
    if card.choices[choice] == card.answer:
        return correct(state, move)
    question = replace(state.question, ruled_out=(*state.question.ruled_out, choice))
    return wrong(replace(state, question=question), move)


def reveal(state: BuzzerState, move: Move) -> BuzzerState:
    return replace(state, phase="judging")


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
    return _settled(state)


def next_question(state: BuzzerState, move: Move | None = None) -> BuzzerState:
    state = replace(
        state,
        phase="ready" if state.false_starts else "armed",
        question=QuizQuestion(state.question.number + 1),
        past=(*state.past, state.question),
        timed_out=None,
    )
    return finish(state) if len(state.past) == len(state.cards) else _end_at_target(state)


def finish(state: BuzzerState, move: Move | None = None) -> BuzzerState:
    return replace(state, phase="over", winners=leaders(state))


MOVES = {
    "open": open_buzzers,
    "correct": correct,
    "wrong": wrong,
    "answer": answer,
    "reveal": reveal,
    "next": next_question,
    "time_up": time_up,
    "allow": allow,
    "pass": nobody,
    "finish": finish,
}


def adjust(state: BuzzerState, player: str, by: int) -> BuzzerState:
    state = _end_at_target(changed := scored(state, player, by))
    # A question whose answer is up has been had, even if this ends the game.
    return next_question(changed) if state.phase == "over" and changed.answer_shown else state


def join(state: BuzzerState, player: str, after: str | None) -> BuzzerState:
    """A guest starts with the lowest score, and waits while a question is being answered."""
    if state.question.ranking.rings or state.question.wrong:
        raise next_round(player)
    return with_player(state, player, after, min(state.scores.values()))


def leave(state: BuzzerState, player: str) -> BuzzerState:
    if state.phase == "judging" and state.turn == player:
        state = _settled(state)
    return replace(without(state, player), timed_out=None)


def had(state: BuzzerState) -> list[str]:
    return [card.text for card in state.cards[: len(state.past) + (state.phase != "over")]]


def why_not(state: BuzzerState, move: Move) -> str | None:
    if move.name in ("ring", "press_seat") and state.answer_shown:
        return Text("The answer has been shown, so wait for the next question.")
    if move.name == "answer" and state.turn and move.args.get("choice") in state.question.ruled_out:
        return Text("That answer has been tried already.")
    if move.name == "ring" and move.player in state.question.wrong:
        return Text("{player} has had a go at this question.", player=move.player)
    return None


def _settled(state: BuzzerState) -> BuzzerState:
    """Ends the question. A card's answer is shown before the next one comes."""
    if state.card is None:
        return next_question(state)
    # The race is over, so no new ranking will bring the last wrong answer.
    ranking = structs.replace(state.question.ranking, done=state.question.wrong)
    return replace(state, phase="revealed", question=replace(state.question, ranking=ranking))


def _end_at_target(state: BuzzerState) -> BuzzerState:
    reached = state.target is not None and max(state.scores.values()) >= state.target
    return finish(state) if reached else state


def _answering(question: QuizQuestion) -> str:
    assert question.ranking.turn is not None, "a verdict is offered only once a player is named"
    return question.ranking.turn
