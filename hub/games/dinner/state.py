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
    """The parts of `DinnerState.moment`. The journal stores it with each press as "acting 12 3", so
    that form cannot change."""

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
    """A reason for which a player takes a chip."""

    label: str
    """The reason as lists and the API show it."""
    sentence: str
    """The reason as it stands under "Ana takes a chip"."""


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
"""The reasons that a verdict may name."""


@dataclass(frozen=True)
class Penalty:
    """The players who have just taken a chip each, and the reason."""

    players: tuple[str, ...]
    why: Reason


@dataclass(frozen=True)
class Stop:
    card: int
    """The card that the Stop is against, as its place in the row, counted from 1."""
    callers: tuple[str, ...] = ()
    unnamed: bool = False
    """Whether the shared button was pressed, and nobody has owned up to it yet."""
    lapsed: bool = False
    """Whether the last challenger has left the game."""
    bottle: str | None = None
    """The player who may have dropped a bottle. The table is asked about that before the
    verdict."""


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
    """The cards in the row. Each is an index into the pile as it was dealt."""
    cast: tuple[str, ...] = ()
    """The player who acts each card. It is kept until the next round starts or a mistake is
    made."""
    at: int = 1
    """The card that the acting or the review has reached; one past the row at the curtain."""
    stop: Stop | None = None
    penalty: Penalty | None = None
    beat: int = 0
    """This number goes up with each new moment."""
    open_since: int = 0
    """A Stop made before this beat is against a scene that has been settled."""
    rung_in: int | None = None
    """The latest beat that began because an actor rang to end their scene."""
    goes_on_at: int | None = None
    """The card at which acting goes on, if a review has interrupted the round."""
    drink_waits: bool = False
    """Whether a review has interrupted the serving of a drink."""
    brought: Mapping[str, int] = field(default_factory=dict)
    """The chips that late guests began with. They do not come out of the supply, because that could
    empty it and end the game."""
    tally: Tally = Tally()  # noqa: RUF009  It is frozen.

    @property
    def moment(self) -> str:
        return Moment(self.phase, self.beat, self.james or 0).written()

    def moved(self, **changes: Any) -> "DinnerState":
        """Return the state with these changes, as a new moment."""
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
        """The player whose card James stands on. There is one from `acting` until `verdict`."""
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
        """The players who pay for a false alarm, even if James was moved to the only challenger's
        card."""
        if self.challengers or self.phase != "verdict" or not self.stop or self.stop.lapsed:
            return self.challengers
        return (self.left_of(self.actor),) if len(self.players) == 2 else self.stop.callers

    @property
    def bottle(self) -> str | None:
        return self.stop.bottle if self.stop else None

    @property
    def previous(self) -> str | None:
        """The player who has just rung to end their scene, which can still be stopped for a
        while."""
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
        """The number of the course that is being served, counted from 1."""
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
        """The players who have reached the chip limit, which ends a short game."""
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
        """Whether a card that players must remember is face up. Nobody has to remember a drink."""
        return self.face_up is not None and self.phase != "drink"
