"""The state of a game, and what can be read from it."""

from dataclasses import dataclass, field

from msgspec import Struct

from hub.games.contract import State
from hub.games.race import Ranking


class Card(Struct, frozen=True, omit_defaults=True):
    """A question from a deck. The journal stores it, so fields may be added but never renamed."""

    text: str
    answer: str
    choices: tuple[str, ...] = ()
    """The answer and the wrong ones, or none if the table judges. The deal shuffles them."""
    points: int = 1
    note: str = ""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class QuizQuestion:
    """Everything that has happened since the previous question was settled."""

    number: int = 1
    ranking: Ranking = field(default_factory=Ranking)
    wrong: tuple[str, ...] = ()
    winner: str | None = None
    ruled_out: tuple[int, ...] = ()
    """The card's choices that were picked and are wrong."""


@dataclass(frozen=True, kw_only=True)
class BuzzerState(State):
    """The phases are `ready`, `armed`, `deciding`, `claiming`, `answering` and `over`.

    With a deck there are also `judging` and `revealed`, in which everybody can read the answer.
    """

    by_seats: bool
    scoring: bool
    target: int | None
    penalty: int
    answer_time: int | None
    false_starts: bool
    cards: tuple[Card, ...] = ()
    """All the cards that were dealt, in order. There are none if a host asks."""
    question: QuizQuestion = QuizQuestion()
    past: tuple[QuizQuestion, ...] = ()
    timed_out: QuizQuestion | None = None
    """The question whose time to answer ran out. It is kept while the host may still allow the
    answer."""

    @property
    def card(self) -> Card | None:
        return self.cards[len(self.past)] if self.cards and self.phase != "over" else None

    @property
    def points(self) -> int:
        """What a right answer scores."""
        return self.card.points if self.card else 1

    @property
    def answer_shown(self) -> bool:
        return self.phase in ("judging", "revealed")

    @property
    def racing(self) -> bool:
        return self.phase != "over" and not self.answer_shown

    @property
    def turn(self) -> str | None:
        return self.question.ranking.turn if self.phase in ("answering", "judging") else None

    @property
    def was_first(self) -> str | None:
        """With no scoring, the name stays up until somebody rings again."""
        between = self.past and not self.scoring and self.phase in ("ready", "armed")
        player = self.past[-1].ranking.turn if between else None
        return player if player in self.scores else None

    @property
    def may_ring(self) -> tuple[str, ...]:
        return self.question.ranking.missing(self.players) if self.racing else ()

    @property
    def locked_out(self) -> tuple[str, ...]:
        return self.question.ranking.locked_out if self.racing else ()
