"""Whether any network or board can make the hub name a wrong winner without a photo finish."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random

from hub.bench.findings import Figures, Finding, Target, Track, on_every_core
from hub.bench.races import Press, Racer, await_rulings, judge
from hub.inputs.timing.span import MS, SECOND
from hub.inputs.timing.sync import DRIFT_PPM
from hub.sim.agenda import Agenda
from hub.sim.networks import CABLE, NETWORKS, Network

COOKS = 5
PAIRS = 1000
"""Each session has at least this many pairs of presses."""
ROUTES = (
    *NETWORKS.values(),
    CABLE,
    # With next to no delay one way, the truth lies at the very end of the span.
    *(Network(slow, 0.01) for slow in (1, 20, 400)),
    *(Network(0.01, slow) for slow in (1, 20, 400)),
)
COUNTS = {
    "pairs": "Pairs",
    "clear": "Pairs called without a photo finish",
    "misled": "Pairs wrong without a photo finish",
    "presses": "Presses",
    "stalled": "  on a stalled board",
    "rebooted": "  within a second of a reboot",
    "joined": "  on a seat that had only just joined",
    "lost": "  never ruled on",
    "outside": "  made outside their span",
}


@dataclass(frozen=True)
class Boards:
    name: str
    crystal_ppm: float = DRIFT_PPM
    admit_stalls: bool = True


HONEST = Boards("Within the protocol")
CONTROLS = (
    Boards("Control: stalls are hidden", admit_stalls=False),
    Boards("Control: crystals 3 times too far off", crystal_ppm=3 * DRIFT_PPM),
)


class _Session:
    def __init__(self, boards: Boards, seed: int) -> None:
        self.tally: Counter[str] = Counter()
        self._boards = boards
        self._rng = Random(seed)
        self._agenda = Agenda(now=10 * SECOND)
        self._cooks = [self._newcomer(f"seat{number}") for number in range(COOKS)]

    def race(self) -> None:
        """All press within a window of 0.1 ms to 1 s, so that many pairs are only just clear."""
        rng, agenda = self._rng, self._agenda
        window = round(10 ** rng.uniform(2, 6))
        times = sorted(rng.sample(range(agenda.now, agenda.now + window), COOKS))
        order = zip(rng.sample(range(COOKS), COOKS), times, strict=True)
        presses = [self._press(place, time) for place, time in order]
        await_rulings(agenda, presses)
        self._count(presses)
        awake = max(agenda.now, *(cook.board.stalled_until for cook in self._cooks))
        agenda.run_until(awake + rng.randint(100 * MS, 600 * MS))

    def _newcomer(self, name: str) -> Racer:
        rng, most = self._rng, self._boards.crystal_ppm
        ppm = rng.choice((-most, most, rng.uniform(-most, most)))
        return Racer(name, self._agenda, rng.choice(ROUTES), ppm, rng)

    def _press(self, place: int, time: int) -> Press:
        rng, cook = self._rng, self._cooks[place]
        board, slack = cook.board, rng.randint(0, 1 * MS)
        board.lag = 0
        match rng.choices(
            ("usual", "stalled", "rebooted", "joined", "rerouted"), (80, 10, 3, 3, 4)
        ):
            case ["stalled"]:
                self.tally["stalled"] += 1
                stall = round(10 ** rng.uniform(3.3, 5.7))
                board.stalled_until = time + stall
                slack, board.lag = (stall, 0) if self._boards.admit_stalls else (slack, stall)
            case ["rebooted"]:
                self.tally["rebooted"] += 1
                board.reboot()
            case ["joined"]:
                self.tally["joined"] += 1
                board.connected = False
                cook = self._cooks[place] = self._newcomer(cook.name)
            case ["rerouted"]:
                board.up.network = board.down.network = rng.choice(ROUTES)
        return cook.press(time, slack)

    def _count(self, presses: Sequence[Press]) -> None:
        tally = self.tally
        for press in presses:
            span = press.span
            tally["presses"] += 1
            tally["lost"] += span is None
            tally["outside"] += span is not None and not span.earliest <= press.true <= span.latest
        for pair in combinations((press for press in presses if press.span), 2):
            right, photo_finish = judge(*pair)
            tally["pairs"] += 1
            tally["clear"] += not photo_finish
            tally["misled"] += not (right or photo_finish)


def session(job: tuple[Boards, int]) -> Counter[str]:
    table = _Session(*job)
    while table.tally["pairs"] < PAIRS:
        table.race()
    return table.tally


def run(quick: bool, track: Track) -> Iterator[Finding]:
    sessions = {HONEST: 20 if quick else 1000} | dict.fromkeys(CONTROLS, 5 if quick else 20)
    jobs = [(boards, seed) for boards, count in sessions.items() for seed in range(count)]
    totals: dict[Boards, Counter[str]] = {boards: Counter() for boards in sessions}
    tallies = track(on_every_core(session, jobs), len(jobs), "Honesty")
    for tally, (boards, _) in zip(tallies, jobs, strict=True):
        totals[boards] += tally
    yield Figures(
        "Simulated one-way delays, stalls, reboots and newcomers",
        ("", *(boards.name for boards in totals)),
        [(label, *(f"{t[key]:,}" for t in totals.values())) for key, label in COUNTS.items()],
    )
    honest, caught = totals[HONEST], [totals[boards]["misled"] for boards in CONTROLS]
    yield Target(
        "None wrong without a photo finish",
        f"{honest['misled']:,} of {honest['pairs']:,} pairs",
        not honest["misled"],
    )
    yield Target(
        "Every press was made within its span",
        f"{honest['outside']:,} of {honest['presses'] - honest['lost']:,} outside",
        not honest["outside"],
    )
    yield Target(
        "The check catches both controls, which break the protocol",
        f"{' and '.join(map(str, caught))} wrong",
        all(caught),
    )
