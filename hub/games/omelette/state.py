"""The state of a game, and what can be read from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hub.games.contract import State
from hub.games.omelette.pans import Pan, first_difference, flipped, read_pan, seen_from
from hub.games.race import Ranking, Ring

CARDS = 36
TARGET = 5


@dataclass(frozen=True)
class Round:
    """All that has happened since the last deal."""

    cooks: tuple[str, ...] = ()
    ranking: Ranking = field(default_factory=Ranking)
    last_call: bool = False
    wrong: tuple[str, ...] = ()
    winner: str | None = None
    paid: int = 0


@dataclass(frozen=True)
class Plate:
    """A pan that the hub has flipped and judged."""

    player: str
    pan: Pan
    wanted: Pan

    @property
    def served(self) -> Pan:
        return flipped(self.pan)

    @property
    def difference(self) -> int | None:
        return first_difference(self.served, self.wanted)


@dataclass(frozen=True, kw_only=True)
class OmeletteState(State):
    by_seats: bool
    hunger_memory: bool
    orders: tuple[Pan, ...]
    """The shuffled deck. Empty when the cards come from the box."""
    sides: Mapping[str, int]
    """Each cook's place round the table. Nobody moves when another cook leaves."""
    dealt: int = 0
    counting_down: bool = False
    """Whether the countdown to the next deal is running. The phase is still `ready` meanwhile."""
    round: Round = Round()
    won: tuple[Round, ...] = ()

    @property
    def moment(self) -> str:
        return f"{'countdown' if self.counting_down else self.phase} {self.dealt}"

    @property
    def stack(self) -> int:
        """The cards on the table that nobody has won."""
        return self.dealt - sum(round.paid for round in self.won)

    @property
    def worth(self) -> int:
        return self.stack + (self.phase == "ready")

    @property
    def turn(self) -> str | None:
        """Whose pan is being checked."""
        return self.round.ranking.turn if self.phase == "checking" else None

    @property
    def photo_finish_decides(self) -> bool:
        """Whether the pan that is being checked is right, and may not have been first."""
        plate, ranking = self.plate_of(self.turn), self.round.ranking
        in_doubt = ranking.too_close and ranking.waiting[0].photo_finish
        return in_doubt and plate is not None and plate.difference is None

    @property
    def has_master_chef(self) -> bool:
        return max(self.scores.values()) >= TARGET

    def order_for(self, player: str) -> Pan:
        return seen_from(self.orders[self.dealt - 1], self.sides[player])

    def plate_of(self, player: str | None) -> Plate | None:
        """The pan that came with this cook's ring, if one did."""
        ring = self.round.ranking.ring_of(player)
        pan = pan_of(ring) if ring else None
        return Plate(player, pan, self.order_for(player)) if player and pan else None


def pan_of(ring: Ring) -> Pan | None:
    """Raises `Malformed` if what came with the ring is no pan."""
    given = ring.args.get("pan") if ring.args else None
    return None if given is None else read_pan(given)
