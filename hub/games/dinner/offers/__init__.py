"""What can be done in each phase, and with which buttons."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from hub.games.dinner.courses import COURSES
from hub.games.dinner.offers import stops, verdicts
from hub.games.dinner.rules import more_to_review
from hub.games.dinner.state import DinnerState
from hub.games.moves import BELL_TAP, Move, Offer
from hub.language import InContext, Text

REVIEW = Offer(
    Move("review"),
    Text("Review the row"),
    Text("The row was turned up after the interval"),
    echo="echo",
    after_interval=True,
)


def offers(state: DinnerState) -> tuple[Offer, ...]:
    return (*_BY_PHASE[state.phase](state), *verdicts.dropped_bottles(state))


def _next(label: str, done: str, after: str | None = None) -> Offer:
    return Offer(Move("next"), label, done, (BELL_TAP,), after=after, echo="echo")


def _drink(state: DinnerState) -> Iterator[Offer]:
    yield _next(Text("Bottles are wedged"), COURSES[state.course - 1].was_served)
    yield from stops.calls(state)
    if state.row:
        yield REVIEW


def _draw(state: DinnerState) -> Iterator[Offer]:
    done = Text("{player} added card {card} to the row", player=state.starter, card=len(state.row))
    yield _next(Text("Curtain up!"), done)
    yield from stops.calls(state)
    if len(state.row) > 1:
        yield REVIEW


def _acting(state: DinnerState) -> Iterator[Offer]:
    done = Text("The row was acted to its end")
    yield Offer(Move("row_done"), Text("Row done"), done, (BELL_TAP,), echo="echo")
    yield from stops.calls(state)
    done = Text("{player} acted card {card}", player=state.actor, card=state.james)
    yield Offer(Move("next"), Text("Scene done"), done, echo="echo")
    yield REVIEW


def _curtain(state: DinnerState) -> Iterator[Offer]:
    label = Text("Next round") if state.pile else Text("Final curtain")
    yield _next(label, Text("The curtain fell"), "curtain" if state.pile else None)
    yield from stops.calls(state)


def _review(state: DinnerState) -> Iterator[Offer]:
    if more_to_review(state):
        yield _next(Text("Next card"), Text("Card {card} was reviewed", card=state.james))
    else:
        broke_in = state.goes_on_at or state.drink_waits
        label = InContext("interval", "Play on") if broke_in else Text("Curtain up!")
        yield _next(label, Text("The row was reviewed"))
    if state.at > 1:  # A review that an interval broke into starts again by itself.
        yield replace(REVIEW, after="curtain")


_BY_PHASE: dict[str, Callable[[DinnerState], Iterator[Offer]]] = {
    "drink": _drink,
    "draw": _draw,
    "acting": _acting,
    "curtain": _curtain,
    "challenge": stops.challenge,
    "verdict": verdicts.verdict,
    "review": _review,
}
