"""Chooses the likeliest reading of the bell's edges, and marks the places that are in doubt."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from hub.engine.race import odds
from hub.engine.race.readings import BellEdge, Entrant, Reading, Slam, readings

PLAUSIBLE = 0.1
"""A ring is a photo finish if the chance that its place is wrong is higher than this."""


class Slams(NamedTuple):
    slams: tuple[Slam, ...] = ()
    in_doubt: frozenset[Slam] = frozenset()
    ding_dings: int = 0
    """How many edges were taken for doubles, though each may be a player with no seat."""


@lru_cache(maxsize=8)  # Most moves leave the presses as they were.
def read(edges: tuple[BellEdge, ...], entrants: tuple[Entrant, ...], closed: bool) -> Slams:
    found = readings(edges, entrants, closed)
    fair = [reading for reading in found if _is_fair(reading, edges, entrants)]
    best = (fair or found)[0]
    missing = [
        entrant for entrant in entrants if all(entrant.name != slam.entrant for slam in best.slams)
    ]
    unfair = [] if fair else list(_without_a_hand_on_the_bell(best, edges, entrants))
    if strays := {entrant.name for entrant in missing if entrant.presses}.union(unfair):
        # Their presses were no rings, so a slam that has no name may still be theirs.
        silent = tuple(c._replace(presses=()) if c.name in strays else c for c in entrants)
        again = read(edges, silent, closed)
        # A tap may still have been for a slam that another tap has named.
        doubted = (
            one for one in _in_doubt(again.slams, found) if _tapped_for(one, edges, entrants)
        )
        return again._replace(in_doubt=again.in_doubt.union(doubted))

    doubles = list(_ding_dings(best.slams, edges, entrants))
    others = best.unnamed - len(doubles)
    spare = doubles[: max(0, sum(not entrant.seated for entrant in missing) - others)]
    # A player who waits to be asked will never claim a double unasked, so the TV must ask.
    asked = doubles[: max(0, sum(entrant.habit.waits > 0 for entrant in missing) - others)]
    counted = [*asked, *(spare if closed else ())]
    slams = tuple(one for one in best.slams if one not in doubles or one in counted)
    # A single ring is not in doubt until the race has closed without the others.
    rivals = found if closed else (fair or found) if len(slams) > 1 else []
    return Slams(slams, frozenset(_in_doubt(slams, rivals)), len(set(spare) - set(asked)))


def _is_fair(reading: Reading, edges: Sequence[BellEdge], entrants: Sequence[Entrant]) -> bool:
    """Whether the hub may give these places. Other readings can only put them in doubt.

    Players who share an edge are placed in the order of their seats' presses, unless the later one
    is known for tapping late. So if there is one edge and one seat's press, the edge is that
    player's, though their hand may have landed on that of someone who pressed no seat.
    """
    by_name = {entrant.name: entrant for entrant in entrants}
    for first, second in pairwise(reading.slams):
        if second.entrant and second.hidden and first.edge == second.edge:
            if first.entrant is None:
                return False
            entrant = by_name[first.entrant]
            if entrant.habit.hands >= 0 and entrant.times[:1] > by_name[second.entrant].times[-1:]:
                return False
    return not any(_without_a_hand_on_the_bell(reading, edges, entrants))


def _without_a_hand_on_the_bell(
    reading: Reading, edges: Sequence[BellEdge], entrants: Sequence[Entrant]
) -> Iterator[str]:
    """Yields the players who would get a ring from a seat's press while the bell was up."""
    hidden = {slam.entrant: edges[slam.edge].time for slam in reading.slams if slam.hidden}
    for entrant in entrants:
        known_to_tap = entrant.habit.hands < 0 and entrant.habit.waits <= 0
        delays = (time - hidden[entrant.name] for time in entrant.times)
        if entrant.name in hidden and not known_to_tap and not any(map(odds.bell_was_down, delays)):
            yield entrant.name


def _ding_dings(
    slams: Sequence[Slam], edges: Sequence[BellEdge], entrants: Sequence[Entrant]
) -> Iterator[Slam]:
    """Yields the unnamed slams that count as a double of their neighbour until claimed."""

    def close(index: int) -> bool:
        return index > 0 and edges[index].time - edges[index - 1].time <= odds.DING_DING

    for slam in slams:
        if slam.entrant is None and not edges[slam.edge].certain:
            following = (other for other in slams if other.edge == slam.edge + 1)
            if close(slam.edge) or any(
                close(o.edge) and _tapped_for(o, edges, entrants) for o in following
            ):
                yield slam


def _tapped_for(slam: Slam, edges: Sequence[BellEdge], entrants: Sequence[Entrant]) -> bool:
    """Whether its player named it by a later tap, and not with their other hand."""
    times = [time for entrant in entrants if entrant.name == slam.entrant for time in entrant.times]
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
            who = slam.entrant or slam.edge
            against[slam] += weight * (others.get(who) != places[who])
    return [slam for slam, weight in against.items() if weight > PLAUSIBLE * total]


def _places(slams: Sequence[Slam]) -> dict[str | int, set[str | None]]:
    """Maps each player, and each unnamed edge, to the players who are ahead of it."""
    order = [slam.entrant for slam in slams]
    return {slam.entrant or slam.edge: set(order[:place]) for place, slam in enumerate(slams)}
