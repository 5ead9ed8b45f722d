"""The state of a game, and what can be read from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from hub.games.contract import State
from hub.games.dinner.cards import CARDS, ROLES, Card
from hub.games.dinner.tally import Tally
from hub.language import Text

CHIPS = 15
PLAYING = ("acting", "curtain")
HALTED = ("challenge", "verdict")


class Moment(NamedTuple):
    """The journal stores it with each press as "acting 12 3", so that form cannot change."""

    phase: str
    beat: int
    card: int

    def written(self) -> str:
        return f"{self.phase} {self.beat} {self.card}"

    @classmethod
    def read(cls, written: str) -> "Moment":
        phase, beat, card = written.split()
        return cls(phase, int(beat), int(card))


@dataclass(frozen=True)
class Reason:
    """What a chip can be taken for."""

    label: str
    """In a list, and in the API."""
    sentence: str
    """Under "Ana takes a chip"."""


MISTAKE = Reason(Text("a mistake"), Text("For a mistake."))
FALSE_ALARM = Reason(Text("a false alarm"), Text("For a false alarm."))
DROPPED = Reason(Text("a dropped bottle"), Text("For a dropped bottle."))
REASONS = {
    "wrong_guest": Reason(Text("the wrong guest"), Text("For the wrong guest.")),
    "wrong_actions": Reason(Text("a muddled scene"), Text("For a muddled scene.")),
    "left_hand": Reason(Text("the left hand"), Text("For the left hand.")),
    "wrong_dish": Reason(Text("the wrong dish"), Text("For the wrong dish.")),
    "no_stumble": Reason(Text("missing the tiger"), Text("For missing the tiger.")),
    "anticlockwise": Reason(Text("going anticlockwise"), Text("For going anticlockwise.")),
    "stalling": Reason(Text("stalling"), Text("For stalling.")),
    "dropped_bottle": DROPPED,
}
"""Those that a verdict may name."""


@dataclass(frozen=True)
class Penalty:
    """Who has just taken a chip each, and what for."""

    players: tuple[str, ...]
    why: Reason


@dataclass(frozen=True)
class Stop:
    card: int
    """The place in the row that it is against, from 1."""
    callers: tuple[str, ...] = ()
    unnamed: bool = False
    """The shared button was pressed, and nobody has owned up yet."""
    lapsed: bool = False
    """The last challenger has left the game."""
    bottle: str | None = None
    """Who may have dropped one: the table is asked that before the verdict."""


@dataclass(frozen=True, kw_only=True)
class DinnerState(State):
    cards: tuple[Card, ...]
    """The pile as it was dealt, top first. Empty when the cards come from the box."""
    chip_limit: int | None
    seating: tuple[str, ...]
    """Everyone who has played, so that a player who has left still has a left-hand neighbour."""
    starter: str
    drawn: int = 1
    row: tuple[int, ...] = ()
    """Each card by its place in the pile as it was dealt, from 0."""
    cast: tuple[str, ...] = ()
    """Who acts each card. It stays from curtain-up until the next one, or a mistake."""
    at: int = 1
    """The card that the acting or the review has reached; one past the row at the curtain."""
    stop: Stop | None = None
    penalty: Penalty | None = None
    beat: int = 0
    """Counts the moments."""
    open_since: int = 0
    """A Stop made before this beat is against a scene that has been settled."""
    rung_in: int | None = None
    """The last beat that began with the bell of the scene before."""
    goes_on_at: int | None = None
    """In a review that has broken into a round, the card that was being acted."""
    drink_waits: bool = False
    """A review has broken into the serving of a drink."""
    brought: Mapping[str, int] = field(default_factory=dict)
    """The chips that late guests began with. They are not the supply's, or it might run out."""
    tally: Tally = Tally()  # noqa: RUF009  It is frozen.

    @property
    def moment(self) -> str:
        return Moment(self.phase, self.beat, self.james or 0).written()

    def moved(self, **changes: Any) -> "DinnerState":
        """The next moment."""
        return replace(self, beat=self.beat + 1, **changes)

    def left_of(self, player: str) -> str:
        place = self.seating.index(player) + 1
        return next(p for p in self.seating[place:] + self.seating[:place] if p in self.scores)

    @property
    def james(self) -> int | None:
        if self.stop:
            return self.stop.card
        return min(self.at, len(self.row)) if self.phase in (*PLAYING, "review") else None

    @property
    def actor(self) -> str:
        """Whose card James stands on, from `acting` to `verdict`."""
        assert self.james is not None, "nobody acts in this phase"
        return self.cast[self.james - 1]

    @property
    def turn(self) -> str | None:
        if self.phase == "over":
            return None
        return self.actor if self.phase in (*PLAYING, *HALTED) else self.starter

    @property
    def challengers(self) -> tuple[str, ...]:
        return tuple(p for p in self.stop.callers if p != self.actor) if self.stop else ()

    @property
    def callers(self) -> tuple[str, ...]:
        """Who pays for a false alarm, even when James has been moved onto the only challenger."""
        if self.challengers or self.phase != "verdict" or not self.stop or self.stop.lapsed:
            return self.challengers
        return (self.left_of(self.actor),) if len(self.players) == 2 else self.stop.callers

    @property
    def bottle(self) -> str | None:
        return self.stop.bottle if self.stop else None

    @property
    def previous(self) -> str | None:
        """Whose bell began this scene. Their own can be stopped a little longer."""
        player = self.cast[self.at - 2] if self.phase == "acting" and self.at > 1 else None
        return player if self.rung_in == self.beat and player in self.scores else None

    @property
    def unnamed(self) -> bool:
        return self.stop is not None and self.stop.unnamed

    @property
    def bystanders(self) -> tuple[str, ...]:
        return tuple(p for p in self.players if p != self.actor and p not in self.challengers)

    @property
    def course(self) -> int:
        """The one being served, from 1."""
        return (self.drawn - 1) // len(ROLES) + 1

    @property
    def pile(self) -> int:
        return CARDS - self.drawn

    @property
    def chips_left(self) -> int:
        taken = (max(0, chips - self.brought.get(p, 0)) for p, chips in self.scores.items())
        return max(0, CHIPS - sum(taken))

    @property
    def at_limit(self) -> tuple[str, ...]:
        """Who has ended the short game."""
        limit = self.chip_limit
        return tuple(p for p, chips in self.scores.items() if limit and chips >= limit)

    @property
    def too_tipsy(self) -> bool:
        return bool(self.at_limit) or not self.chips_left

    @property
    def face_up(self) -> Card | None:
        """The one card that the screen may show now."""
        if self.cards and self.phase in ("drink", "draw"):
            return self.cards[self.drawn - 1]
        if self.cards and self.james and self.phase in ("verdict", "review"):
            return self.cards[self.row[self.james - 1]]
        return None

    @property
    def shows_a_secret(self) -> bool:
        """A drink is none: nobody has to remember it."""
        return self.face_up is not None and self.phase != "drink"
