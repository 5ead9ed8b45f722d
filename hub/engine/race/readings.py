"""Lists the likely explanations of the bell's edges, best first. Each is called a reading.

An edge is the bell going down. A slam is one player's hand landing on it. They differ, as a hand
can make two edges, and a slam that lands on another hand makes none.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hub.engine.race import odds
from hub.engine.race.evidence import SeatPress

KEPT = 24
"""Only this many readings are followed at once, so that mashing the bell stays cheap."""
MARGIN = 330
"""A reading that costs this much more than the best so far is given up."""


class BellEdge(NamedTuple):
    time: int
    certain: bool = False
    """It is known to be a ring, and no double."""
    entrant: str | None = None
    """The player whose edge the table said it was."""
    asked: int | None = None
    """When the TV began to ask whose edge it is."""


class Entrant(NamedTuple):
    name: str
    seated: bool
    habit: odds.Habit
    presses: tuple[SeatPress, ...]
    """The presses are sorted by time."""

    @property
    def times(self) -> list[int]:
        return [press.time for press in self.presses]


class Slam(NamedTuple):
    edge: int
    """The index of the edge that it made, or that it was hidden under."""
    entrant: str | None
    hidden: bool = False


class Reading(NamedTuple):
    cost: int
    slams: tuple[Slam, ...] = ()
    named: int = 0
    """This has a bit set for each player who has a slam."""
    unnamed: int = 0


def readings(edges: Sequence[BellEdge], entrants: Sequence[Entrant], closed: bool) -> list[Reading]:
    """`closed` says whether the race is closed. Both sequences must be in a fixed order."""
    return _Search(edges, entrants, closed).run()


class _Search:
    """Tries for each edge in turn who made it, if anyone, and who slammed while it was down."""

    def __init__(
        self, edges: Sequence[BellEdge], entrants: Sequence[Entrant], closed: bool
    ) -> None:
        said = {edge.entrant for edge in edges}
        free = [entrant for entrant in entrants if entrant.name not in said]
        self._edges = edges
        times = [
            *(edge.time for edge in edges),
            *(t for entrant in entrants for t in entrant.times),
        ]
        # Once the race is closed, every tap that was going to come has had its time.
        self._now = max(times, default=0) + odds.NEAR * closed
        self._closed = closed
        self._again = [time for entrant in entrants for time in entrant.times[1:]]
        self._silent = [entrant for entrant in free if not entrant.presses]
        self._pressed = sorted((c for c in free if c.presses), key=lambda entrant: entrant.times)
        pressed = [(entrant, _insists_on(entrant)) for entrant in self._pressed]
        self._own = [
            [
                _own(entrant, edge) + odds.IGNORED * (own not in (None, edge.time))
                for entrant, own in pressed
            ]
            for edge in edges
        ]
        self._hidden = [
            [_hidden(entrant, edge) + odds.IGNORED * (own is not None) for entrant, own in pressed]
            for edge in edges
        ]

    def run(self) -> list[Reading]:
        found = [Reading(0)]
        for index, least in enumerate(self._least_after()):
            no_ring, unnamed = self._no_ring(index), self._unnamed(self._edges[index])
            found = [new for old in found for new in self._made(old, index, no_ring, unnamed)]
            for bit, cost in enumerate(self._hidden[index]):
                slam = Slam(index, self._pressed[bit].name, hidden=True)
                if cost < least[bit] + MARGIN:
                    free = [one for one in found if not one.named >> bit & 1 and one.slams]
                    found += [_with(one, cost, slam, 1 << bit) for one in free]
            ranked = _ranked(found, least)
            found = [one for _, one in ranked]
        return [one._replace(cost=cost) for cost, one in ranked] if self._edges else found

    def _least_after(self) -> list[list[int]]:
        """For each edge, the lowest cost still to come for each player who has no slam by then."""
        least = [[_stray(entrant) for entrant in self._pressed]]
        for own, hidden in zip(self._own[:0:-1], self._hidden[:0:-1], strict=True):
            least.append(list(map(min, least[-1], own, hidden)))
        return least[::-1][: len(self._edges)]

    def _made(
        self, old: Reading, index: int, no_ring: int, unnamed: list[int]
    ) -> Iterator[Reading]:
        edge = self._edges[index]
        ring = odds.new_ring(edge.time - self._edges[old.slams[-1].edge].time) if old.slams else 0
        if edge.entrant:
            yield _with(old, ring, Slam(index, edge.entrant))
            return
        yield Reading(old.cost + no_ring, *old[1:])
        for bit, cost in enumerate(self._own[index]):
            if not old.named >> bit & 1:
                yield _with(old, ring + cost, Slam(index, self._pressed[bit].name), 1 << bit)
        if old.unnamed < len(unnamed):
            yield _with(old, ring + unnamed[old.unnamed], Slam(index, None))

    def _unnamed(self, edge: BellEdge) -> list[int]:
        """The cost of giving this edge to each player who has not pressed, lowest first."""
        since = self._now - edge.time
        asked_for = 0 if edge.asked is None else self._now - edge.asked
        costs = (odds.no_press(c.habit, since, asked_for) if c.seated else 0 for c in self._silent)
        return sorted(cost - odds.NEVER_RANG * self._closed for cost in costs)

    def _no_ring(self, index: int) -> int:
        edge = self._edges[index]
        cost = odds.STRAY_EDGE
        if index and not edge.certain:
            cost = min(cost, odds.double(edge.time - self._edges[index - 1].time))
        if any(abs(time - edge.time) <= odds.TOGETHER for time in self._again):
            cost = min(cost, odds.RANG_AGAIN)
        return cost


def _with(old: Reading, cost: int, slam: Slam, bit: int = 0) -> Reading:
    unnamed = old.unnamed + (slam.entrant is None)
    return Reading(old.cost + cost, (*old.slams, slam), old.named | bit, unnamed)


def _ranked(found: list[Reading], least: list[int]) -> list[tuple[int, Reading]]:
    """Sorts readings by their lowest possible final cost, and drops the unlikely ones."""
    to_come = {
        named: sum(cost for bit, cost in enumerate(least) if not named >> bit & 1)
        for named in {one.named for one in found}
    }
    ranked = sorted(((one.cost + to_come[one.named], one) for one in found), key=lambda it: it[0])
    return [each for each in ranked[:KEPT] if each[0] <= ranked[0][0] + MARGIN]


def _insists_on(entrant: Entrant) -> int | None:
    """The edge that the TV was asking about at both of the player's last two presses."""
    asked = [press.question.edge if press.question else None for press in entrant.presses]
    return asked[-1] if len(asked) > 1 and asked[-2] == asked[-1] else None


def _stray(entrant: Entrant) -> int:
    answered = any(press.question for press in entrant.presses)
    return odds.STRAY_PRESS + odds.IGNORED * answered


def _own(entrant: Entrant, edge: BellEdge) -> int:
    costs = [odds.LAST_RESORT]
    for nth, press in enumerate(entrant.presses):
        asked, asked_for = press.question, None
        if asked and asked.edge == edge.time:
            # A player who has pressed before needs time to see that the TV is still asking.
            asked_for = press.time - max(asked.since, *entrant.times[:nth], edge.time)
        if press.time >= edge.time - odds.HELD - odds.TOGETHER:
            cost = odds.own_slam(entrant.habit, press.time - edge.time, asked_for)
            costs.append(cost + odds.SECOND_PRESS * bool(nth))
    return min(costs)


def _hidden(entrant: Entrant, edge: BellEdge) -> int:
    return min(
        odds.hidden_slam(entrant.habit, time - edge.time) + odds.SECOND_PRESS * bool(nth)
        if -odds.TOGETHER <= time - edge.time <= odds.NEAR
        else 2 * odds.LAST_RESORT
        for nth, time in enumerate(entrant.times)
    )
