"""What the players and the host can do in each phase. The race adds the rings."""

from collections.abc import Iterator

from hub.games.buzzer.state import BuzzerState
from hub.games.moves import (
    BELL_HOLD,
    BELL_PRESS,
    CHALLENGE_HOLD,
    CHALLENGE_TAP,
    Gesture,
    Move,
    Offer,
    guarded,
)
from hub.language import Text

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
    yield Offer(Move("open"), Text("Open the buzzers"), Text("The buzzers opened"), (gesture,))
    yield from _finish(state)


def _armed(state: BuzzerState) -> Iterator[Offer]:
    if state.scoring:
        yield _nobody(CHALLENGE_HOLD)
    yield from _finish(state)


def _deciding(state: BuzzerState) -> Iterator[Offer]:
    if not state.scoring and state.question.ranking.waiting[0].player is None:
        yield NEXT_ROUND


def _answering(state: BuzzerState) -> Iterator[Offer]:
    player, overlooked = state.turn, state.question.ranking.overlooked
    if state.scoring:
        yield from _verdicts(player)
        yield _nobody(*() if overlooked else guarded(CHALLENGE_HOLD))
    else:
        yield NEXT_ROUND
    if state.scoring and state.answer_time:
        label, done = Text("Time to answer"), Text("{player} ran out of time", player=player)
        yield Offer(Move("time_up", player), label, done, after=state.answer_time, listed=False)


_PHASES = {"ready": _ready, "armed": _armed, "deciding": _deciding, "answering": _answering}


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
    if state.timed_out:
        player = state.timed_out.ranking.turn
        label = Text("{player} was right in time", player=player)
        yield Offer(Move("allow", player), label, label, echo="echo")


def _finish(state: BuzzerState) -> Iterator[Offer]:
    if state.scoring and (state.past or state.target is None):
        yield FINISH
