"""Chooses the likeliest reading of the bell's edges, and marks the places that are in doubt."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from hub.engine.race import odds
from hub.engine.race.readings import BellEdge, Racer, Reading, Slam, readings

PLAUSIBLE = 0.1
"""A ring is a photo finish if the chance that its place is wrong is higher than this."""


class Slams(NamedTuple):
    slams: tuple[Slam, ...] = ()
    in_doubt: frozenset[Slam] = frozenset()
    ding_dings: int = 0
    """How many edges were taken for doubles, though each may be a player with no seat."""


@lru_cache(maxsize=8)  # Most moves leave the presses as they were.
def read(edges: tuple[BellEdge, ...], racers: tuple[Racer, ...], closed: bool) -> Slams:
    found = readings(edges, racers, closed)
    fair = [reading for reading in found if _is_fair(reading, edges, racers)]
    best = (fair or found)[0]
    missing = [racer for racer in racers if all(racer.name != slam.racer for slam in best.slams)]
    unfair = [] if fair else list(_without_a_hand_on_the_bell(best, edges, racers))
    if strays := {racer.name for racer in missing if racer.presses}.union(unfair):
        # Their presses were no rings, so a slam that has no name may still be theirs.
        silent = tuple(c._replace(presses=()) if c.name in strays else c for c in racers)
        again = read(edges, silent, closed)
        # A tap may still have been for a slam that another tap has named.
        doubted = (one for one in _in_doubt(again.slams, found) if _tapped_for(one, edges, racers))
        return again._replace(in_doubt=again.in_doubt.union(doubted))

    doubles = list(_ding_dings(best.slams, edges, racers))
    others = best.unnamed - len(doubles)
    spare = doubles[: max(0, sum(not racer.seated for racer in missing) - others)]
    # A player who waits to be asked will never claim a double unasked, so the TV must ask.
    asked = doubles[: max(0, sum(racer.habit.waits > 0 for racer in missing) - others)]
    counted = [*asked, *(spare if closed else ())]
    slams = tuple(one for one in best.slams if one not in doubles or one in counted)
    # A single ring is not in doubt until the race has closed without the others.
    rivals = found if closed else (fair or found) if len(slams) > 1 else []
    return Slams(slams, frozenset(_in_doubt(slams, rivals)), len(set(spare) - set(asked)))


def _is_fair(reading: Reading, edges: Sequence[BellEdge], racers: Sequence[Racer]) -> bool:
    """Whether the hub may give these places. Other readings can only put them in doubt.

    Players who share an edge are placed in the order of their seats' presses, unless the later one
    is known for tapping late. So if there is one edge and one seat's press, the edge is that
    player's, though their hand may have landed on that of someone who pressed no seat.
    """
    by_name = {racer.name: racer for racer in racers}
    for first, second in pairwise(reading.slams):
        if second.racer and second.hidden and first.edge == second.edge:
            if first.racer is None:
                return False
            racer = by_name[first.racer]
            if racer.habit.hands >= 0 and racer.times[:1] > by_name[second.racer].times[-1:]:
                return False
    return not any(_without_a_hand_on_the_bell(reading, edges, racers))


def _without_a_hand_on_the_bell(
    reading: Reading, edges: Sequence[BellEdge], racers: Sequence[Racer]
) -> Iterator[str]:
    """Yields the players who would get a ring from a seat's press while the bell was up."""
    hidden = {slam.racer: edges[slam.edge].time for slam in reading.slams if slam.hidden}
    for racer in racers:
        known_to_tap = racer.habit.hands < 0 and racer.habit.waits <= 0
        delays = (time - hidden[racer.name] for time in racer.times)
        if racer.name in hidden and not known_to_tap and not any(map(odds.bell_was_down, delays)):
            yield racer.name


def _ding_dings(
    slams: Sequence[Slam], edges: Sequence[BellEdge], racers: Sequence[Racer]
) -> Iterator[Slam]:
    """Yields the unnamed slams that count as a double of their neighbour until claimed."""

    def close(index: int) -> bool:
        return index > 0 and edges[index].time - edges[index - 1].time <= odds.DING_DING

    for slam in slams:
        if slam.racer is None and not edges[slam.edge].certain:
            following = (other for other in slams if other.edge == slam.edge + 1)
            if close(slam.edge) or any(
                close(o.edge) and _tapped_for(o, edges, racers) for o in following
            ):
                yield slam


def _tapped_for(slam: Slam, edges: Sequence[BellEdge], racers: Sequence[Racer]) -> bool:
    """Whether its player named it by a later tap, and not with their other hand."""
    times = [time for racer in racers if racer.name == slam.racer for time in racer.times]
    return bool(times) and all(abs(time - edges[slam.edge].time) > odds.TOGETHER for time in times)


def _in_doubt(slams: Sequence[Slam], found: Sequence[Reading]) -> list[Slam]:
    """The slams that other plausible readings would place elsewhere."""
    places = _places(slams)
    against = dict.fromkeys(slams, 0.0)
    total = 0.0
    for reading in found:
        weight = 10 ** ((found[0].cost - reading.cost) / 100)
        total += weight
        others = _places(reading.slams)
        for slam in slams:
            who = slam.racer or slam.edge
            against[slam] += weight * (others.get(who) != places[who])
    return [slam for slam, weight in against.items() if weight > PLAUSIBLE * total]


def _places(slams: Sequence[Slam]) -> dict[str | int, set[str | None]]:
    """Maps each player, and each unnamed edge, to the players who are ahead of it."""
    order = [slam.racer for slam in slams]
    return {slam.racer or slam.edge: set(order[:place]) for place, slam in enumerate(slams)}
