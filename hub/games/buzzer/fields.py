"""The game's own fields in the API, from which the TV and the phones draw."""

from hub.games.buzzer.state import BuzzerState, Question
from hub.games.race import ShownRing, shown_rings
from hub.state import Record


class Fields(Record, frozen=True):
    question: int
    rings: tuple[ShownRing, ...]
    previous: tuple[ShownRing, ...]
    target: int | None
    locked_out: tuple[str, ...]
    may_ring: tuple[str, ...]


def fields(state: BuzzerState) -> Fields:
    def rings(question: Question, turn: str | None) -> tuple[ShownRing, ...]:
        return shown_rings(question.ranking, state.players, turn, question.winner)

    return Fields(
        question=state.question.number,
        rings=rings(state.question, state.turn),
        previous=rings(state.past[-1], None) if state.past else (),
        target=state.target,
        locked_out=state.locked_out,
        may_ring=state.may_ring,
    )
