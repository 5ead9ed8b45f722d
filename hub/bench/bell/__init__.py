"""Whether the one shared bell gives first place to the right cook. The hands are invented."""

from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random

from hub.bench.bell.hands import ROUNDS_A_GAME, Hands, game
from hub.bench.bell.rounds import at_the_table
from hub.bench.findings import Figures, Finding, Target, Track, on_every_core, percent

USUAL = {
    "two-handed": Hands(1),
    "half and half": Hands(0.5),
    "one-handed": Hands(0),
    "two-handed, with brushed seats": Hands(1, brushes=0.1),
    "obeying the TV": Hands(0, obeys=True),
}
OTHERS = {
    "two-handed, rearm 10 ms": Hands(1, rearm=0.01),
    "sloppy two-handed": Hands(1, other_hand=(0.03, 0.12)),
    "slow one-handed": Hands(0, tap=(1.2, 0.5)),
    "quick one-handed": Hands(0, tap=(0.35, 0.35)),
    "fickle": Hands(0.5, fickle=0.25),
    "wild": Hands(0.5, doubled=0.25, forgets=0.3),
    "far apart": Hands(0.5, gaps=(0.5, 12)),
    "no seats": Hands(0, seats=False),
}
LIMITS: dict[str, tuple[float | None, ...]] = {
    "two-handed": (1.5, 0.5, 15),
    "half and half": (11, 2.5, 33),
    "one-handed": (17, 2, 50),
    "two-handed, with brushed seats": (None, 0.5, 20),
    "obeying the TV": (None, 0.5, 40),
}
"""These are the most that each of the first three columns may be, in percent."""
COLUMNS = {
    "wrong": "First place wrong",
    "unflagged": "Wrong with no photo finish",
    "photo_finish": "First place a photo finish",
    "hand_on_hand": "Of which hand on hand",
    "early": "Check began early",
    "left_out": "A cook left out",
}
JOB = 20 * ROUNDS_A_GAME

Counts = Counter[str]
"""How many rounds had each of the flags of `RoundResult` set."""


def run(quick: bool, track: Track) -> Iterator[Finding]:
    usual, others = (240, 60) if quick else (20_000, 1_200)
    counts = measure(USUAL, usual, track)
    yield _figures("The usual invented hands", counts, usual)
    yield _figures("Other invented hands", measure(OTHERS, others, track), others)
    for row, limits in LIMITS.items():
        for (column, title), limit in zip(COLUMNS.items(), limits, strict=False):
            if limit is not None:
                count, claim = counts[row][column], f"{title}, {row}: at most {limit}%"
                yield Target(claim, percent(count, usual), 100 * count <= limit * usual)


def measure(rows: Mapping[str, Hands], rounds: int, track: Track) -> dict[str, Counts]:
    jobs = [
        (row, hands, start, min(JOB, rounds - start))
        for row, hands in rows.items()
        for start in range(0, rounds, JOB)
    ]
    totals: dict[str, Counts] = {row: Counter() for row in rows}
    done = track(on_every_core(count, jobs), len(jobs), "Slamming")
    for (row, *_), counts in zip(jobs, done, strict=True):
        totals[row].update(counts)
    return totals


def count(job: tuple[str, Hands, int, int]) -> Counts:
    row, hands, start, rounds = job
    rng = Random(f"{row} {start}")
    counts: Counts = Counter()
    for played in range(0, rounds, ROUNDS_A_GAME):
        cooks, races = game(hands, rng)
        for outcome in at_the_table(cooks, races[: rounds - played], hands, rng):
            counts.update(column for column in COLUMNS if getattr(outcome, column))
    return counts


def _figures(title: str, counts: Mapping[str, Counts], rounds: int) -> Figures:
    rows = [(row, *(percent(counts[row][column], rounds) for column in COLUMNS)) for row in counts]
    title = f"{title}: shares of {rounds:,} rounds a row, before any correction"
    return Figures(title, ("Cooks", *COLUMNS.values()), rows)
