"""A race as a game sees it. The hub works out who rang when, and hands the game a ranking."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import Struct

from hub.inputs.timing.span import MS, SECOND
from hub.language import Text
from hub.state import Record

RING = Text("Ring!")


@dataclass(frozen=True)
class Race:
    """What `Game.race` says about the race that is on."""

    number: int
    """Changing the number starts a new race, with no rings."""
    stage: Literal["early", "open", "closed"] = "open"
    """A press in `early` is a false start, and locks that player out for the first second.

    In `closed`, only a press that was made in time and has arrived late still counts.
    """
    final: bool = False
    """Whether the first player gets their turn while the race is still open.

    If so, the hub waits until no earlier press can still be on its way, and never changes its mind
    afterwards. If not, nobody gets a turn until the race is closed.
    """
    bell: bool = False
    """Whether everybody slams the one bell. Otherwise each rings with their own seat."""
    players: tuple[str, ...] | None = None
    """The players who may ring, or None for everybody."""
    done: tuple[str, ...] = ()
    """The players who have had their turn. It passes to the next in line who is not among them."""
    takes: tuple[str, ...] = ()
    """Optional arguments that may come with a ring. The game must check their values."""
    label: str = RING
    """What the legend calls a ring."""
    head_starts: Mapping[str, float] = field(default_factory=dict)
    """How many seconds earlier these players' rings count. A `final` race can have none.

    Nobody gets a turn while an unnamed slam may be one of theirs, even if their seconds are 0.
    """
    asks: bool = True
    """Whether an open race asks who made a slam that came with no seat. If it does not, nobody
    gets a turn, and the game must go on by itself."""

    def __post_init__(self) -> None:
        if self.final and self.head_starts:
            raise ValueError("a final race can have no head starts")


class Ring(Struct, frozen=True, omit_defaults=True):
    """One player's ring. The journal stores it, so fields may be added but never renamed."""

    player: str | None
    """The player who rang, or None for a slam whose player is not known yet."""
    earliest: int
    latest: int
    """The ring was made between `earliest` and `latest`, in microseconds since the race opened."""
    photo_finish: bool = False
    late: bool = False
    """Whether it was made before another player's ring, but arrived after they had been named."""
    restarts: int | None = 0
    """How often the hub had restarted between the race's opening and this ring. It is None if the
    players added the ring afterwards."""
    args: dict[str, Any] | None = None
    head_start: int = 0
    """It counts as this many microseconds earlier than it was made."""

    @property
    def time(self) -> int:
        """The best estimate of when the ring was made."""
        return (self.earliest + self.latest) // 2

    @property
    def counted(self) -> int:
        """The time by which the ring is ranked."""
        return self.time - self.head_start

    @property
    def seconds(self) -> float:
        return max(0, self.time) / SECOND

    @property
    def timed(self) -> bool:
        """Whether `time` was really measured. If it was not, it serves only to order the rings."""
        return self.restarts == 0

    def overlaps(self, other: "Ring") -> bool:
        lead = self.head_start - other.head_start
        return self.earliest - lead <= other.latest and other.earliest <= self.latest - lead


class Ranking(Struct, frozen=True, omit_defaults=True):
    """The order of a race so far, which `Game.rang` is handed. The journal stores it too."""

    rings: tuple[Ring, ...] = ()
    """The rings are in the order in which their players get a turn."""
    done: tuple[str, ...] = ()
    turn: str | None = None
    """The first in line who is not done, once the hub is sure enough to name them."""
    asking: bool = False
    """Whether the hub is asking who rang. Meanwhile the game's own moves are not on offer."""
    all_rang: bool = False
    may_all_have_rung: bool = False
    """Whether there are enough unnamed slams to account for everybody who has not rung."""
    locked_out: tuple[str, ...] = ()
    head_starts: dict[str, float] = {}
    """The race's head starts, which are stored so that a replay has the same."""

    @property
    def waiting(self) -> tuple[Ring, ...]:
        """The rings of those who are not done."""
        return tuple(ring for ring in self.rings if ring.player not in self.done)

    @property
    def asked_about(self) -> Ring | None:
        """The slam whose player the hub is asking for, if any."""
        unnamed = (ring for ring in self.rings if ring.player is None)
        return next(unnamed, None) if self.asking else None

    @property
    def overlooked(self) -> str | None:
        """The player, if any, who rang before the one whose turn it is, but whose ring came
        late."""
        if self.turn is None:
            return None
        up, *others = self.waiting
        return next((ring.player for ring in others if ring.late and ring.time < up.time), None)

    @property
    def too_close(self) -> bool:
        """Whether the first two in line may truly have come the other way round."""
        if len(self.waiting) < 2:
            return False
        first, second = self.waiting[:2]
        near = [ring for ring in self.rings if ring is not first and ring.overlaps(first)]
        return second in near or (first.photo_finish and second.photo_finish and not near)

    def ring_of(self, player: str | None) -> Ring | None:
        return next((ring for ring in self.rings if player and ring.player == player), None)

    def place(self, player: str | None) -> int | None:
        """Return the player's place, from 1. For None, it is the place of the first unnamed
        slam."""
        return next((n for n, ring in enumerate(self.rings, 1) if ring.player == player), None)

    def missing(self, players: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(player for player in players if not self.ring_of(player))


Verdict = Literal["checking", "correct", "wrong"]


class ShownRing(Record, frozen=True):
    """A ring as the API and the screens show it."""

    player: str | None
    ms: float
    timed: bool
    photo_finish: bool
    late: bool
    earliest_ms: float
    latest_ms: float
    behind_ms: float
    head_start_ms: float
    verdict: Verdict | None


def shown_rings(
    ranking: Ranking, players: Collection[str], turn: str | None, winner: str | None
) -> tuple[ShownRing, ...]:
    """Return the rings for a game's fields, without those of anyone who has left `players`."""
    rings = [ring for ring in ranking.rings if ring.player is None or ring.player in players]
    verdicts: dict[str | None, Verdict | None] = {turn: "checking"}
    verdicts.update((player, "wrong") for player in ranking.done)
    verdicts.update({winner: "correct", None: None})
    asked = ranking.asked_about
    return tuple(
        ShownRing(
            player=ring.player,
            ms=_ms(max(0, ring.time)),
            timed=ring.timed,
            photo_finish=ring.photo_finish,
            late=ring.late,
            earliest_ms=_ms(max(0, ring.earliest)),
            latest_ms=_ms(max(0, ring.latest)),
            behind_ms=_ms(ring.counted - rings[0].counted),
            head_start_ms=_ms(ring.head_start),
            verdict="checking" if ring is asked else verdicts.get(ring.player),
        )
        for ring in rings
    )


def margin(ranking: Ranking) -> tuple[int, str] | None:
    """Return how far the first in line is ahead of the next, in microseconds and in words."""
    if len(ranking.waiting) < 2:
        return None
    ring, other = ranking.waiting[:2]
    if ring.restarts is None or ring.restarts != other.restarts or other.late:
        return None
    gap, player = other.counted - ring.counted, other.player
    if ranking.too_close or gap <= 0:
        level = Text("a photo finish with {player}", player=player)
        return abs(gap), level if player else Text("a photo finish")
    if gap < 10 * MS:
        length = Text("{ms:.1f} ms", ms=gap / MS)
    else:
        length = Text("{seconds:.2f} s", seconds=gap / SECOND)
    ahead = Text("{gap} ahead of {player}", gap=length, player=player)
    return gap, ahead if player else Text("{gap} ahead", gap=length)


def _ms(micros: int) -> float:
    return round(micros / MS, 1)
