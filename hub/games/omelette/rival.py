"""The robot, whom a lone cook races. It belongs to the game, and is no player at the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import median
from typing import Literal

from hub.games.omelette.pans import BACK_OF, Pan, flipped

FIRST_PACE = 45.0
"""The robot takes about this many seconds until it has seen the cook finish a pan."""
RECENT = 5
QUICKEST, SLOWEST = 0.8, 1.3
"""The robot's time lies between these multiples of the cook's pace."""
WRONG = 0.2


@dataclass(frozen=True)
class Rival:
    """The robot's part in one order."""

    seconds: float
    """How long it means to take."""
    pan: Pan
    rang: int | None = None
    """When it rang, in microseconds since the cooking began."""
    verdict: Literal["correct", "wrong"] | None = None


def rival_for(order: Pan, another: Pan, times: Sequence[float]) -> Rival:
    """`times` are the cook's, ending with the latest.

    Its luck comes from the order and `another` card of the shuffled deck, so a replay has the same
    pan. Changing how the pan is drawn would change saved games.
    """
    luck = Random(repr((order, another))).random
    served = list(order)
    if luck() < WRONG:  # It leaves one tile the wrong way up.
        tiles = [(place, face) for place, face in enumerate(order) if face]
        place, face = tiles[int(luck() * len(tiles))]
        served[place] = BACK_OF[face]
    pace = median(times[-RECENT:]) if times else FIRST_PACE
    seconds = pace * (QUICKEST + luck() * (SLOWEST - QUICKEST))
    return Rival(round(seconds, 1), flipped(tuple(served)))
