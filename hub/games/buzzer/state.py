"""The state of a game, and what can be read from it."""

from dataclasses import dataclass, field

from hub.games.contract import State
from hub.games.race import Ranking


@dataclass(frozen=True)
class QuizQuestion:
    """Everything that has happened since the previous question was settled."""

    number: int = 1
    ranking: Ranking = field(default_factory=Ranking)
    wrong: tuple[str, ...] = ()
    winner: str | None = None


@dataclass(frozen=True, kw_only=True)
class BuzzerState(State):
    """The phases are `ready`, `armed`, `deciding`, `claiming`, `answering` and `over`."""

    by_seats: bool
    scoring: bool
    target: int | None
    penalty: int
    answer_time: int | None
    false_starts: bool
    question: QuizQuestion = QuizQuestion()
    past: tuple[QuizQuestion, ...] = ()
    timed_out: QuizQuestion | None = None
    """The question whose time to answer ran out. It is kept while the host may still allow the
    answer."""

    @property
    def turn(self) -> str | None:
        return self.question.ranking.turn if self.phase == "answering" else None

    @property
    def was_first(self) -> str | None:
        """With no scoring, the name stays up until somebody rings again."""
        between = self.past and not self.scoring and self.phase in ("ready", "armed")
        player = self.past[-1].ranking.turn if between else None
        return player if player in self.scores else None

    @property
    def may_ring(self) -> tuple[str, ...]:
        return () if self.phase == "over" else self.question.ranking.missing(self.players)

    @property
    def locked_out(self) -> tuple[str, ...]:
        return () if self.phase == "over" else self.question.ranking.locked_out
