"""The state of a game, and what can be read from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from hub.games.contract import State
from hub.games.omelette.head_starts import Times, head_starts
from hub.games.omelette.pans import Pan, first_difference, flipped, read_pan, seen_from
from hub.games.omelette.rival import Rival
from hub.games.race import Ranking, Ring

CARDS = 36
TARGET = 5
SECOND = 1_000_000
FEWEST_TILES = 4
"""No order has fewer, so a pan with fewer says nothing about its cook's pace."""


@dataclass(frozen=True)
class Round:
    """All that has happened since the last deal."""

    cooks: tuple[str, ...] = ()
    ranking: Ranking = field(default_factory=Ranking)
    last_call: bool = False
    wrong: tuple[str, ...] = ()
    winner: str | None = None
    paid: int = 0
    """How many cards the winner or the robot took."""
    right: tuple[str, ...] = ()
    """Once the order is over, all whose pans are known to be right, checked or not."""
    head_starts: Mapping[str, float] = field(default_factory=dict)
    head_start_ended: bool = False
    began: int = 0
    """When the cooking began, on the game's clock."""
    cut_off: int | None = None
    """How long it had lasted, if the check began before everybody had rung."""
    rival: Rival | None = None

    @cached_property
    def times(self) -> Times:
        times = {
            ring.player: round(ring.seconds, 1)
            for ring in self.ranking.rings
            if ring.player and ring.timed and _was_cooked(pan_of(ring))
        }
        if not times or self.cut_off is None:
            return times
        # They would have taken at least this long. Otherwise a child who is always cut off would
        # never get a head start.
        unfinished = self.ranking.missing(tuple(self.head_starts))
        return times | dict.fromkeys(unfinished, round(self.cut_off / SECOND, 1))

    @property
    def catching_up(self) -> str | None:
        """The cook who has not rung, and whose head start can still put them first."""
        ranking = self.ranking
        if not self.head_starts or not ranking.rings:
            return None
        if self.head_start_ended or ranking.may_all_have_rung:
            return None
        cooking = ranking.missing(tuple(self.head_starts))
        cook = max(cooking, key=self.head_starts.__getitem__, default=None)
        return cook if cook and self.head_start_left(cook) > 0 else None

    def head_start_left(self, cook: str) -> float:
        """Returns for how many seconds after the latest ring this cook can still be first."""
        rings = self.ranking.rings
        first, latest = min(ring.counted for ring in rings), max(ring.time for ring in rings)
        return self.head_starts[cook] - (latest - first) / SECOND


@dataclass(frozen=True)
class Plate:
    """A pan that the hub has flipped and judged."""

    player: str | None
    """This is None for the robot."""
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
    past: tuple[Round, ...] = ()
    alone: bool = False
    """Whether one cook plays against the robot."""
    helped: tuple[str, ...] = ()
    """The players who were given a head start in the lobby."""
    earlier: tuple[Times, ...] = ()
    """The times from the evening's earlier games."""

    @property
    def moment(self) -> str:
        step = "countdown" if self.counting_down else "robot" if self.rival_is_up else self.phase
        return f"{step} {self.dealt}"

    @property
    def rounds(self) -> tuple[Round, ...]:
        return (*self.past, self.round)

    @property
    def times(self) -> list[Times]:
        """The times of the evening's orders so far, oldest first."""
        return [*self.earlier, *(round.times for round in self.rounds if round.times)]

    @cached_property
    def next_head_starts(self) -> dict[str, float]:
        return head_starts(self.times, self.players, self.helped) if self.helped else {}

    @property
    def stack(self) -> int:
        """The cards on the table that nobody has won."""
        return self.dealt - sum(round.paid for round in self.rounds)

    @property
    def worth(self) -> int:
        return self.stack + (self.phase == "ready")

    @property
    def turn(self) -> str | None:
        """Whose pan is being checked."""
        checking = self.phase == "checking" and not self.rival_is_up
        return self.round.ranking.turn if checking else None

    @property
    def rival_is_up(self) -> bool:
        """Whether the robot's pan is being checked."""
        rival = self.round.rival
        if self.phase != "checking" or rival is None or rival.verdict:
            return False
        waiting = self.round.ranking.waiting
        return not waiting or (rival.rang is not None and rival.rang < waiting[0].time)

    @property
    def rival_cards(self) -> int:
        return sum(round.paid for round in self.rounds if not round.winner)

    @property
    def rival_plate(self) -> Plate:
        assert self.round.rival is not None, "only a lone cook has a rival"
        return Plate(None, self.round.rival.pan, self.order_for(self.players[0]))

    @property
    def photo_finish_decides(self) -> bool:
        """Whether the pan that is being checked is right, and may not have been first."""
        plate, ranking = self.plate_of(self.turn), self.round.ranking
        in_doubt = ranking.too_close and ranking.waiting[0].photo_finish
        return in_doubt and plate is not None and plate.difference is None

    @property
    def has_master_chef(self) -> bool:
        return max(self.scores.values()) >= TARGET or (self.alone and self.rival_cards >= TARGET)

    def order_for(self, player: str) -> Pan:
        return seen_from(self.orders[self.dealt - 1], self.sides[player])

    def plate_of(self, player: str | None) -> Plate | None:
        """The pan that came with this cook's ring, if one did."""
        ring = self.round.ranking.ring_of(player)
        pan = pan_of(ring) if ring else None
        return Plate(player, pan, self.order_for(player)) if player and pan else None

    def shown_plate(self, covered: bool) -> Plate | None:
        """The pan that is being checked, or the one that has just won."""
        if covered:
            return None
        if self.rival_is_up or (self.round.paid and not self.round.winner):
            return self.rival_plate
        player = self.turn or self.round.winner
        return self.plate_of(player) if player in self.scores else None

    def best_time(self, cook: str) -> float | None:
        """The seconds of the cook's quickest right pan in this game."""
        right = (one.ranking.ring_of(cook) for one in self.rounds if cook in one.right)
        return min((round(ring.seconds, 1) for ring in right if ring and ring.timed), default=None)


def pan_of(ring: Ring) -> Pan | None:
    """Raises `Malformed` if what came with the ring is no pan."""
    given = ring.args.get("pan") if ring.args else None
    return None if given is None else read_pan(given)


def _was_cooked(pan: Pan | None) -> bool:
    return pan is None or len(pan) - pan.count(None) >= FEWEST_TILES
