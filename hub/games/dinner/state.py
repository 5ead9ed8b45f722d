"""The state of a game, and what can be read from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from hub.games.contract import State
from hub.games.dinner.cards import CARDS, ROLES, Card
from hub.games.dinner.tally import Tally
from hub.language import Text

CHIPS = 15
PLAYING = ("acting", "curtain")
HALTED = ("challenge", "verdict")
DRAWING = ("drink", "draw")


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
    answered: bool = False
    """Whether the table has said which card it was. Until then, `card` is where James stood."""
    callers: tuple[str, ...] = ()
    unnamed: bool = False
    """Whether the shared button was pressed, and nobody has owned up to it yet."""
    lapsed: bool = False
    """Whether the last challenger has left the game."""
    bottle: str | None = None
    """The player who may have dropped a bottle. The table is asked about that before the
    verdict."""
    dropped_by: str | None = None
    """The player whose dropped bottle has halted the row. There is nothing to judge then."""
    put_back: int = 0
    """How many cards had been drawn since the row ended, and have gone back on the pile."""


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
    """The card that the acting or the review is known to have reached. At the curtain it is one
    past the row."""
    followed: bool = True
    """Whether the last row was marked scene by scene. If it was not, `at` may lag behind."""
    ended_by: str | None = None
    """The player who ended the last round, by acting last or by taking a chip."""
    stop: Stop | None = None
    penalty: Penalty | None = None
    beat: int = 0
    """This number goes up with each new moment."""
    open_since: int = 0
    """A Stop made before this beat is against a scene that has been settled."""
    laid_down: "DinnerState | None" = None
    """The draw that the last bell ended, for a Stop that was made before it and arrives after."""
    cut: bool = False
    """Whether the review follows a mistake, and not an interval."""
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
        return _moment(self.beat)

    def is_settled(self, moment: str) -> bool:
        return moment in map(_moment, range(self.open_since))

    def moved(self, **changes: Any) -> "DinnerState":
        """Return the state with these changes, as a new moment."""
        return replace(self, beat=self.beat + 1, laid_down=None, **changes)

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
    def stoppable(self) -> tuple[int, ...]:
        """The cards that a Stop can be against, which are those whose actor is still playing."""
        return tuple(card for card, player in enumerate(self.cast, 1) if player in self.scores)

    @property
    def asks_card(self) -> bool:
        return self.stop is not None and not self.stop.answered

    @property
    def knows_card(self) -> bool:
        """Whether James can be trusted to stand on the card that the table means."""
        if self.followed or len(self.stoppable) == 1:
            return True
        return self.stop.answered if self.stop else self.phase == "curtain"

    @property
    def accused(self) -> str | None:
        return self.actor if self.stop and self.stop.answered else None

    @property
    def actors(self) -> set[str]:
        """The players whom a Stop could be against."""
        return {self.accused} if self.accused else self.scores.keys() & self.cast

    @property
    def challengers(self) -> tuple[str, ...]:
        return tuple(p for p in self.stop.callers if p != self.accused) if self.stop else ()

    @property
    def callers(self) -> tuple[str, ...]:
        """The players who pay for a false alarm, even if the card was the only challenger's own."""
        if self.challengers or not self.stop or not self.stop.callers or self.stop.lapsed:
            return self.challengers
        return (self.left_of(self.actor),) if len(self.players) == 2 else self.stop.callers

    @property
    def bottle(self) -> str | None:
        return self.stop.bottle if self.stop else None

    @property
    def dropped_by(self) -> str | None:
        return self.stop.dropped_by if self.stop else None

    @property
    def unnamed(self) -> bool:
        return self.stop is not None and self.stop.unnamed

    @property
    def bystanders(self) -> tuple[str, ...]:
        """The players who can still call Stop, as it could be against someone else's card."""
        actors = self.actors
        return tuple(p for p in self.players if actors - {p} and p not in self.challengers)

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
    def whole_tally(self) -> Tally:
        """The tally with the scenes of the round under way, which it otherwise lacks."""
        return self.tally.acted(min((self.goes_on_at or self.at) - 1, len(self.cast)))

    @property
    def face_up(self) -> Card | None:
        """The one card that the screen may show now."""
        if self.cards and self.phase in DRAWING:
            return self.cards[self.drawn - 1]
        if self.cards and self.james and self.phase in ("verdict", "review"):
            return self.cards[self.row[self.james - 1]]
        return None

    @property
    def shows_a_secret(self) -> bool:
        """Whether a card that players must remember is face up. Nobody has to remember a drink."""
        return self.face_up is not None and self.phase != "drink"


def _moment(beat: int) -> str:
    return f"beat {beat}"
