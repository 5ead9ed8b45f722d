"""What is known of a race. The journal stores it, so fields may be added but never renamed.

All times are microseconds on the game's clock.
"""

from typing import Any

from msgspec import Struct

from hub.games.race import Ranking


class Hit(Struct, frozen=True, omit_defaults=True):
    """The bell going down, or a ring that came with a name."""

    earliest: int
    latest: int
    player: str | None = None
    request: int = 0
    """This is 0 for a press. API requests count up from 1, so simultaneous ones keep their order.
    """
    args: dict[str, Any] | None = None

    @property
    def time(self) -> int:
        return (self.earliest + self.latest) // 2

    @property
    def rank(self) -> tuple[int, int, int, str]:
        """It depends only on when the hit was made, so the order of arrival cannot matter."""
        return self.time, self.earliest, self.request, self.player or ""

    def overlaps(self, other: "Hit") -> bool:
        return self.earliest <= other.latest and other.earliest <= self.latest


class WhoRang(Struct, frozen=True, array_like=True):
    """The TV asks who made the slam at `edge`, which is in this place."""

    since: int
    place: int
    edge: int


class SeatPress(Struct, frozen=True, array_like=True):
    """A seat that was pressed to go with the one bell."""

    player: str
    time: int
    question: WhoRang | None = None
    """What the TV was asking then."""


class Place(Struct, frozen=True, omit_defaults=True):
    """A place in the line."""

    hit: Hit
    player: str | None
    photo_finish: bool = False
    by_table: bool = False
    """The table set the whole order."""
    timed: bool = True
    """If this is false, only the players knew of the ring, so it borrows a neighbour's time."""


class Evidence(Struct, frozen=True, omit_defaults=True):
    number: int
    players: tuple[str, ...]
    began: int = 0
    opened: int | None = None
    closed: int | None = None
    restarts: tuple[int, ...] = ()
    """The times at which the game's clock restarted after a gap of unknown length."""
    seated: tuple[str, ...] = ()

    rings: tuple[Hit, ...] = ()
    """The rings that came with a player's name."""
    edges: tuple[Hit, ...] = ()
    """This has one hit for each time that the bell went down."""
    seats: tuple[SeatPress, ...] = ()
    early: tuple[str, ...] = ()
    """The players who made a false start."""
    unlocked: bool = False
    late: tuple[str, ...] = ()

    question: WhoRang | None = None
    asked: Hit | None = None
    """The slam for which the TV has put up the list of names, while the race is open."""
    answers: tuple[tuple[Hit, str], ...] = ()
    """What the table said when it was asked who rang."""
    head: tuple[Place, ...] = ()
    """The start of the line, which no press can change: the hub has named it, or the table has."""
    picked: tuple[str, ...] | None = None
    """The players picked so far, while the table is setting the order."""
    ordered: int | None = None
    """When the table last set the order. Earlier presses no longer count."""


class Decision(Struct, frozen=True):
    """What the hub handed a game, with the evidence for it."""

    evidence: Evidence
    ranking: Ranking
