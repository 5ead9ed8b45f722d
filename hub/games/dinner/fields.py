"""The game's own fields in the API, from which the TV and the phones draw."""

from collections.abc import Iterator

from hub.games.dinner.cards import ROLES, Card, Instruction
from hub.games.dinner.courses import COURSES
from hub.games.dinner.state import HALTED, PLAYING, REASONS, DinnerState
from hub.state import Record


class ShownCard(Record, frozen=True):
    id: str
    kind: str
    role: str
    course: int
    title: str
    picture: str
    steps: tuple[Instruction, ...]
    text: str


class Bottle(Record, frozen=True):
    id: str
    drink: str
    wedge: str | None


class ShownPenalty(Record, frozen=True):
    players: tuple[str, ...]
    why: str


class ShownReason(Record, frozen=True):
    id: str
    text: str


class DinnerFields(Record, frozen=True):
    row: int
    james: int | None
    cast: tuple[str, ...]
    pile: int
    chips_left: int
    challengers: tuple[str, ...]
    card: ShownCard | None
    unnamed: bool
    callers: tuple[str, ...]
    asks_card: bool
    put_back: int
    cut: bool
    bottle_of: str | None
    course: int
    bottles: tuple[Bottle, ...]
    penalty: ShownPenalty | None
    reasons: tuple[ShownReason, ...]


_REASONS = tuple(ShownReason(id, reason.label) for id, reason in REASONS.items())


def fields(state: DinnerState, covered: bool) -> DinnerFields:
    card = None if covered and state.shows_a_secret else state.face_up
    penalty = state.penalty
    return DinnerFields(
        row=len(state.row),
        james=state.james,
        cast=state.cast if state.phase in (*PLAYING, *HALTED) else (),
        pile=state.pile,
        chips_left=state.chips_left,
        challengers=state.challengers,
        card=_shown(card) if card else None,
        unnamed=state.unnamed,
        callers=state.callers,
        asks_card=state.asks_card,
        put_back=state.stop.put_back if state.stop else 0,
        cut=state.phase == "review" and state.cut,
        bottle_of=state.bottle,
        course=state.course,
        bottles=tuple(_bottles(state)),
        penalty=ShownPenalty(penalty.players, penalty.why.label) if penalty else None,
        reasons=_REASONS if state.phase == "verdict" and not state.bottle else (),
    )


def _shown(card: Card) -> ShownCard:
    return ShownCard(
        card.id, card.kind, card.role, card.course, card.title, card.picture, card.steps, card.text
    )


def _bottles(state: DinnerState) -> Iterator[Bottle]:
    """Yield the bottles that are wedged by now. The box's own bottles say where they go."""
    for index, course in enumerate(COURSES[: state.course]):
        wedge = state.cards[index * len(ROLES)].wedge if state.cards else None
        yield Bottle(course.id, course.drink, wedge)
