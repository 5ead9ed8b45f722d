"""How often two presses are ranked in their true order, by the hub and by its rivals."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from random import Random
from statistics import stdev

from hub.bench import rivals
from hub.bench.findings import Figures, Finding, Target, Track, on_every_core, percent
from hub.bench.races import Press, Racer, await_rulings, judge
from hub.inputs.timing.span import MS, SECOND
from hub.sim.agenda import Agenda
from hub.sim.networks import NETWORKS, Network
from hub.sim.seat import CRYSTAL_PPM

GAPS = (0.5, 1, 2, 5, 10, 20, 50)
OURS, PHOTO_FINISH, MISLED = "Tablebell", "Photo finish", "Wrong without one"
METHODS = (OURS, *rivals.METHODS)
RACES = 100
SYNC = 60 * SECOND
TARGETS = (("party", 1, 0.99), ("party", 2, 0.999), ("awful", 5, 0.995))


@dataclass(frozen=True)
class Model:
    about: str
    networks: Sequence[Network]
    """The seats are given these networks in turn."""
    crystal_ppm: float = CRYSTAL_PPM
    slack: tuple[int, int] = (0, 1 * MS)
    charted: bool = True


QUIET, PARTY, AWFUL = (NETWORKS[name] for name in ("quiet", "party", "awful"))
MODELS = {
    "quiet": Model("good Wi-Fi", [QUIET]),
    "party": Model("busy Wi-Fi", [PARTY]),
    "awful": Model("barely usable Wi-Fi", [AWFUL]),
    "mixed": Model("quiet, party and awful seats at one table", [QUIET, PARTY, AWFUL]),
    "one-way": Model("party, half the seats 10 ms slower up", [PARTY, replace(PARTY, up=12.5)]),
    "bursty": Model(
        "quiet, with freezes of 1 to 2.5 s", [Network(1.5, 1.8, 1, 0.6, 0.03, (1000, 2500))]
    ),
    "drifting": Model("party, crystals off by up to 100 ppm", [PARTY], crystal_ppm=100),
    "polling": Model("party, every stamp unsure by a full 1 ms", [PARTY], slack=(1 * MS, 1 * MS)),
    "slow-loop": Model(
        "party, stamps unsure by up to 2 ms", [PARTY], slack=(0, 2 * MS), charted=False
    ),
    "slow-polling": Model(
        "party, every stamp unsure by a full 2 ms", [PARTY], slack=(2 * MS, 2 * MS), charted=False
    ),
}

Tally = Counter[tuple[float, str]]
"""Counts pairs by gap and result: a method that ranked them right, `PHOTO_FINISH` or `MISLED`."""


@dataclass(frozen=True)
class Trial:
    sessions: Sequence[Tally]

    @property
    def pairs(self) -> int:
        """The number of pairs at each gap."""
        return len(self.sessions) * RACES

    def count(self, gap: float, what: str) -> int:
        return sum(tally[gap, what] for tally in self.sessions)

    def share(self, gap: float, what: str) -> float:
        return self.count(gap, what) / self.pairs

    def percent(self, gap: float, what: str) -> str:
        return percent(self.count(gap, what), self.pairs)

    def margin(self, gap: float, what: str) -> float:
        """Return two standard errors between sessions, as one session's pairs are not
        independent."""
        shares = [tally[gap, what] / RACES for tally in self.sessions]
        return float(2 * stdev(shares) / len(shares) ** 0.5)


def session(job: tuple[str, int]) -> Tally:
    """Sync new seats, then race them. Each race has a new order, and uses each gap once."""
    model, rng, agenda = MODELS[job[0]], Random(repr(job)), Agenda(now=SECOND)
    cooks = []
    for number in range(len(GAPS) + 1):
        network = model.networks[number % len(model.networks)]
        ppm = rng.uniform(-model.crystal_ppm, model.crystal_ppm)
        cooks.append(Racer(f"seat{number}", agenda, network, ppm, rng))
    agenda.run_until(agenda.now + SYNC)
    tally: Tally = Counter()
    for _ in range(RACES):
        gaps = rng.sample(GAPS, len(GAPS))
        times = accumulate((round(gap * MS) for gap in gaps), initial=agenda.now)
        order = zip(rng.sample(cooks, len(cooks)), times, strict=True)
        presses = [cook.press(time, rng.randint(*model.slack)) for cook, time in order]
        await_rulings(agenda, presses)
        for gap, pair in zip(gaps, pairwise(presses), strict=True):
            tally.update((gap, what) for what in _outcomes(*pair))
        agenda.run_until(agenda.now + rng.randint(1 * SECOND, 2 * SECOND))
    return tally


def _outcomes(first: Press, second: Press) -> Iterator[str]:
    right, photo_finish = judge(first, second)
    if right:
        yield OURS
    if photo_finish:
        yield PHOTO_FINISH
    elif not right:
        yield MISLED
    for method, one, other in zip(rivals.METHODS, first.rivals, second.rivals, strict=True):
        if one < other:
            yield method


def measure(quick: bool, track: Track) -> dict[str, Trial]:
    each = 3 if quick else 200
    jobs = [(name, seed) for name in MODELS for seed in range(each)]
    tallies = list(track(on_every_core(session, jobs), len(jobs), "Fairness"))
    return {name: Trial(tallies[at * each : (at + 1) * each]) for at, name in enumerate(MODELS)}


def findings(trials: Mapping[str, Trial]) -> Iterator[Finding]:
    for name, trial in trials.items():
        yield Figures(
            f"Ranked right on {name} ({MODELS[name].about}), {trial.pairs:,} simulated pairs a gap",
            ("Gap, ms", *map(str, GAPS)),
            [(row, *(trial.percent(gap, row) for gap in GAPS)) for row in (*METHODS, PHOTO_FINISH)],
        )
    for name, gap, least in TARGETS:
        trial = trials[name]
        yield Target(
            f"{name}, {gap} ms apart: at least {least:.1%} ranked right",
            f"{trial.percent(gap, OURS)} ± {trial.margin(gap, OURS):.2%}",
            trial.share(gap, OURS) >= least,
        )
    party = trials["party"]
    yield Target(
        "party, 20 ms apart: at most 1% photo finishes",
        party.percent(20, PHOTO_FINISH),
        party.share(20, PHOTO_FINISH) <= 0.01,
    )
    misled = sum(trial.count(gap, MISLED) for trial in trials.values() for gap in GAPS)
    pairs = sum(trial.pairs for trial in trials.values()) * len(GAPS)
    yield Target(
        "Every model: none wrong without a photo finish", f"{misled} of {pairs:,}", not misled
    )
