"""What the players and the host can do in each phase. The race adds the rings."""

from collections.abc import Iterator

from hub.games.buzzer.state import BuzzerState, Card
from hub.games.moves import (
    BELL_HOLD,
    BELL_PRESS,
    BELL_TAP,
    CHALLENGE_HOLD,
    CHALLENGE_TAP,
    PICK,
    Gesture,
    Move,
    Offer,
    guarded,
)
from hub.language import Text

READING_SPEED = 14
"""About this many characters are read out in a second."""

FINISH = Offer(
    Move("finish"), Text("Finish: the best score wins"), Text("The quiz was finished"), drastic=True
)
NEXT_ROUND = Offer(
    Move("pass"),
    Text("Next round"),
    Text("The next round began"),
    (CHALLENGE_TAP,),
    after="first_shown",
)


def offers(state: BuzzerState) -> list[Offer]:
    own = _PHASES[state.phase](state) if state.phase in _PHASES else ()
    return [*own, *_allow(state)]


def _ready(state: BuzzerState) -> Iterator[Offer]:
    # The buzzers open as the bell goes down, because the players go by its ding.
    gesture = BELL_PRESS if state.by_seats else CHALLENGE_TAP
    label, done = Text("Open the buzzers"), Text("The buzzers opened")
    # With a deck there may be no host, so they also open once the question has been read.
    seconds = _time_to_read(state.card) if state.card else None
    yield Offer(Move("open"), label, done, (gesture,), after=seconds)
    yield from _finish(state)


def _armed(state: BuzzerState) -> Iterator[Offer]:
    if state.scoring:
        yield _nobody(CHALLENGE_HOLD)
    yield from _finish(state)


def _deciding(state: BuzzerState) -> Iterator[Offer]:
    if not state.scoring and state.question.ranking.waiting[0].player is None:
        yield NEXT_ROUND


def _answering(state: BuzzerState) -> Iterator[Offer]:
    if not state.scoring:
        yield NEXT_ROUND
        return
    player, card = state.turn, state.card
    if card is None:
        yield from _verdicts(player)
    elif card.choices:
        yield from _choices(state, card)
    else:
        label, done = Text("Show the answer"), Text("The answer was shown")
        yield Offer(Move("reveal"), label, done, guarded(BELL_TAP))
    yield _nobody(*() if state.question.ranking.overlooked else guarded(CHALLENGE_HOLD))
    if state.answer_time:
        label, done = Text("Time to answer"), Text("{player} ran out of time", player=player)
        yield Offer(Move("time_up", player), label, done, after=state.answer_time, listed=False)


def _judging(state: BuzzerState) -> Iterator[Offer]:
    return _verdicts(state.turn)


def _revealed(state: BuzzerState) -> Iterator[Offer]:
    number, winner = state.question.number, state.question.winner
    if winner:
        done = Text("{player} got question {number}", player=winner, number=number)
    else:
        done = Text("Nobody got question {number}", number=number)
    timer = "note_shown" if state.card and state.card.note else "answer_shown"
    yield Offer(Move("next"), Text("Go on"), done, guarded(BELL_TAP), after=timer, echo="echo")


_PHASES = {
    "ready": _ready,
    "armed": _armed,
    "deciding": _deciding,
    "answering": _answering,
    "judging": _judging,
    "revealed": _revealed,
}


def _time_to_read(card: Card) -> int:
    return 2 + sum(map(len, (card.text, *card.choices))) // READING_SPEED


def _choices(state: BuzzerState, card: Card) -> Iterator[Offer]:
    # A late slam must not pick, and nor must a second tap by whoever was wrong.
    gestures = (PICK,) if state.by_seats and not state.question.wrong else guarded(PICK)
    # The log and the history keep these words after an undo, so they name no choice.
    done = Text("{player} answered", player=state.turn)
    for choice, words in enumerate(card.choices):
        if choice not in state.question.ruled_out:
            move = Move("answer", state.turn, {"choice": choice})
            yield Offer(move, words, done, gestures, implied=True)


def _verdicts(player: str | None) -> Iterator[Offer]:
    yield Offer(
        Move("correct", player),
        Text("{player} is right", player=player),
        Text("{player} was right", player=player),
        guarded(BELL_HOLD),
        legend=Text("Right"),
        echo="echo",
        implied=True,
    )
    yield Offer(
        Move("wrong", player),
        Text("{player} is wrong", player=player),
        Text("{player} was wrong", player=player),
        guarded(CHALLENGE_TAP),
        legend=Text("Wrong"),
        implied=True,
    )


def _nobody(*gestures: Gesture) -> Offer:
    label, done = Text("Nobody gets it"), Text("Nobody got it")
    return Offer(Move("pass"), label, done, gestures, echo="echo")


def _allow(state: BuzzerState) -> Iterator[Offer]:
    if state.timed_out and not state.cards:
        player = state.timed_out.ranking.turn
        label = Text("{player} was right in time", player=player)
        yield Offer(Move("allow", player), label, label, echo="echo")


def _finish(state: BuzzerState) -> Iterator[Offer]:
    if state.scoring and (state.past or state.target is None):
        yield FINISH
