"""Invented cooks: when they finish, and what their hands then do to the bell and their seats."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from hub.inputs.timing.timers import Timers

NAMES = ("Ana", "Ben", "Cy", "Di", "Ed")
ROUNDS_A_GAME = 12
FIRST_FINISH = 3.0
COOKING_FROM = 1.0
"""Before this many seconds, the hub ignores a press as an echo of the deal."""
ANSWER = (1.0, 3.0)
"""The least and most seconds that a cook takes to answer the TV."""
FINGER = 0.08
"""A seat is held down for this many seconds."""


@dataclass(frozen=True)
class Hands:
    """The habits of a table's cooks. Times are in seconds."""

    two_handed: float
    """The chance that a cook usually slams the bell and their seat together."""
    doubled: float = 0.05
    other_hand: tuple[float, float] = (-0.02, 0.06)
    """The mean and deviation of the time from a two-handed cook's slam to their seat's press."""
    tap: tuple[float, float] = (0.7, 0.35)
    """The median and sigma of the lognormal time from a one-handed cook's slam to their tap."""
    forgets: float = 0.1
    fickle: float = 0.0
    """The chance that a cook rings the other way for one round."""
    gaps: tuple[float, float] = (0.1, 8.0)
    brushes: float = 0.0
    """The chance that, in a round, one cook touches their seat while still cooking."""
    obeys: bool = False
    """If true, cooks only slam, and tap their seat when the TV asks who took their place."""
    seats: bool = True
    rearm: float = Timers.rearm
    """The table's timer: a slam this soon after a release is taken for its bounce."""


@dataclass(frozen=True)
class InventedRace:
    order: Sequence[str]
    """The order in which the cooks really finished."""
    bell: Sequence[tuple[float, float]]
    """The times at which the bell went down and came up again."""
    seats: Sequence[tuple[float, str]]
    finishes: Sequence[float]
    """When each cook truly slammed, in their order."""


def game(hands: Hands, rng: Random) -> tuple[Sequence[str], list[InventedRace]]:
    cooks = NAMES[: rng.randint(2, len(NAMES))]
    habits = {cook: rng.random() < hands.two_handed for cook in cooks}
    return cooks, [_race(hands, habits, rng) for _ in range(ROUNDS_A_GAME)]


def _race(hands: Hands, habits: dict[str, bool], rng: Random) -> InventedRace:
    order = rng.sample(list(habits), len(habits))
    slams: list[tuple[float, float]] = []
    seats, finishes = [], []
    time = FIRST_FINISH
    for place, cook in enumerate(order):
        if place:
            time += math.exp(rng.uniform(*map(math.log, hands.gaps)))
        slams += _slams(hands, time, rng)
        finishes.append((time, cook))
        if hands.obeys:
            continue
        if habits[cook] != (rng.random() < hands.fickle):
            seats.append((time + rng.gauss(*hands.other_hand), cook))
        elif rng.random() >= hands.forgets:
            median, sigma = hands.tap
            seats.append((time + rng.lognormvariate(math.log(median), sigma), cook))
    if hands.brushes and rng.random() < hands.brushes:
        finish, cook = rng.choice(finishes)
        seats.append((rng.uniform(COOKING_FROM, finish - 2 * FINGER), cook))
    return InventedRace(
        order, _felt(slams), sorted(seats) if hands.seats else [], [at for at, _ in finishes]
    )


def _slams(hands: Hands, time: float, rng: Random) -> Iterator[tuple[float, float]]:
    up = time + rng.uniform(0.08, 0.25)
    yield time, up
    if rng.random() < hands.doubled:
        again = up + rng.uniform(0.1, 0.25)
        yield again, again + rng.uniform(0.08, 0.25)


def _felt(slams: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Merge slams that overlap, because a slam on a bell that is down only keeps it down."""
    felt: list[tuple[float, float]] = []
    for down, up in sorted(slams):
        if felt and down <= felt[-1][1]:
            felt[-1] = felt[-1][0], max(up, felt[-1][1])
        else:
            felt.append((down, up))
    return felt
