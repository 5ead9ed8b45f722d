"""How soon the buzzer names who was first, and whether it ever names the wrong one."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import cast

import msgspec

from hub.bench.findings import Figures, Finding, Target, Track, on_every_core, percentile
from hub.engine.race.deciding import LONGEST_WAIT
from hub.engine.requests import read_request
from hub.engine.table import Input
from hub.games.buzzer.state import BuzzerState
from hub.inputs.devices.inputs import WIRED_SEATS
from hub.inputs.timing.span import MS, SECOND
from hub.inputs.timing.timers import Timers
from hub.sim.networks import CABLE, NETWORKS, Network
from hub.sim.page import EVENT_DELAY, KEY, TOUCH, SimPage
from hub.sim.virtual import VirtualTable

RACES = 250
"""Each session has this many races."""
FINGER = 80 * MS
QUIET, PARTY = NETWORKS["quiet"], NETWORKS["party"]


@dataclass(frozen=True)
class Seats:
    sessions: int
    network: Network | None = None
    """The seats' network, or None for wired buttons."""
    slack: int = 1 * MS
    latency: int | None = None
    """The latency of a page's touch screen or keyboard, or None if the seats are not pages."""
    target: int | None = None
    """The target for the median wait, in milliseconds."""
    honest: bool = True
    count: int = 7
    """More than seven seats play in teams."""


ROWS = {
    "wired": Seats(80, target=5),
    "quiet": Seats(100, QUIET, target=20),
    "party": Seats(100, PARTY, target=180),
    "USB": Seats(20, CABLE),
    "quiet, 2 ms of slack": Seats(20, QUIET, slack=2 * MS),
    "party, 2 ms of slack": Seats(20, PARTY, slack=2 * MS),
    "phones on quiet": Seats(20, QUIET, latency=TOUCH),
    "phones on party": Seats(20, PARTY, latency=TOUCH),
    "keys": Seats(20, CABLE, latency=KEY),
}
CONTROL = {"Control: phones that hide their delay": Seats(4, QUIET, latency=TOUCH, honest=False)}


@dataclass
class Results:
    waits: list[int] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)


class Quiz(VirtualTable):
    """Seven players at the real table, playing the real game."""

    def __init__(self, seats: Seats, seed: int) -> None:
        self.results = Results()
        self._seats, self._rng = seats, Random(seed)
        self._names: list[tuple[int, BuzzerState]] | None = None
        """Each change of whose turn it is in this race, with its time."""
        # A race must stay open until its slowest press has arrived.
        super().__init__(seed=seed, timers=Timers(by_game={"buzzer": {"first_shown": 60}}))
        self.wait(2)
        ids = [f"seat-{n}" for n in range(seats.count)] if seats.network else list(WIRED_SEATS)
        self._teams = {ids[first]: ids[first::7] for first in range(7)}
        for id in ids if seats.network else ():
            self._add(id, seats.network or CABLE)
        self.wait(10)
        players = [{"name": name, "teammates": own} for name, own in self._teams.items()]
        options = {"ring_with": "seats", "scoring": False}
        self._request("game", game="buzzer", players=players, options=options)
        self.wait(2)

    def race(self) -> None:
        """Two or three players press within 300 ms. The hub must ping the others to rule them
        out."""
        rng, began, self._names = self._rng, self.agenda.now, []
        first, *others = rng.sample(list(self._teams), rng.choice((2, 2, 2, 3)))
        self._press(first, began)
        for other in others:
            self._press(other, began + round(100 * 3000 ** rng.random()))
        while not self._names or len(self._quiz.question.ranking.rings) <= len(others):
            self.wait(0.05)
            if self.agenda.now - began > 5 * SECOND:
                raise RuntimeError(f"A race never ended: {self._quiz.question}")
        self._judge(first, began)
        self._names = None
        self._request("move", move="pass")
        self._names = []
        self.wait(rng.uniform(0.35, 0.5))

    @property
    def _quiz(self) -> BuzzerState:
        return cast(BuzzerState, self._table.referee.table_state.under_way().state)

    def _request(self, route: str, **body: object) -> None:
        self.ask(read_request(route, msgspec.json.encode(body)))

    def step(self, input: Input | None) -> None:
        """Make no state for the screens during a race, because that would double the work."""
        self.showing = self._names is None
        super().step(input)
        if self._names is not None and self._quiz.turn != self._last_name:
            self._names.append((self.agenda.now, self._quiz))

    @property
    def _last_name(self) -> str | None:
        return self._names[-1][1].turn if self._names else None

    def _judge(self, first: str, began: int) -> None:
        (named, then), *changes = self._names or []
        self.results.waits.append(named - began)
        rings = {ring.player: ring for ring in then.question.ranking.rings}
        winner = rings[then.turn]
        close = first in rings and rings[first].overlaps(winner)
        outcomes = {
            "wrong": then.turn != first and not (close and winner.photo_finish),
            "taken back": bool(changes),
            "photo finish": winner.photo_finish,
            "second": then.turn != first and close and winner.photo_finish,
            "gave up": named - began >= LONGEST_WAIT,
        }
        self.results.counts.update(name for name, happened in outcomes.items() if happened)

    def _add(self, id: str, network: Network) -> None:
        if self._seats.latency is None:
            self.link.add(id, network)
            return
        admits = None if self._seats.honest else 0
        self.link.add(id, network, partial(SimPage, latency=self._seats.latency, admits=admits))

    def _press(self, player: str, at: int) -> None:
        """A team's members take turns."""
        own = self._teams[player]
        id = own[len(self.results.waits) % len(own)]
        rng, seat = self._rng, self.link.seats.get(id)
        if seat is None:
            bounces = sorted(rng.sample(range(1, 3 * MS), 2 * rng.randint(0, 2)))
            for number, after in enumerate((0, *bounces, FINGER)):
                self.agenda.at(at + after, partial(self.pin, id, number % 2 == 0))
        elif isinstance(seat, SimPage):
            stamped = rng.randint(0, seat.latency)
            told = stamped + rng.randint(0, EVENT_DELAY)
            self.agenda.at(at, partial(seat.touch, True, stamped, told))
            self.agenda.at(at + FINGER, partial(seat.touch, False, stamped, told))
        else:
            # A board stamps the first contact, but reports it only once the level is steady.
            self.agenda.at(at, partial(seat.press, True, self._seats.slack, steady=2 * MS))
            self.agenda.at(at + FINGER, partial(seat.press, False, self._seats.slack))


def session(job: tuple[Seats, int, int]) -> Results:
    seats, seed, races = job
    quiz = Quiz(seats, seed)
    for _ in range(races):
        quiz.race()
    return quiz.results


def measure(rows: Mapping[str, Seats], quick: bool, track: Track) -> dict[str, Results]:
    races = 60 if quick else RACES
    sessions = [
        (row, n) for row, seats in rows.items() for n in range(1 if quick else seats.sessions)
    ]
    jobs = [(rows[row], seed, races) for seed, (row, _) in enumerate(sessions)]
    totals = {row: Results() for row in rows}
    done = track(on_every_core(session, jobs), len(jobs), "Buzzing")
    for (row, _), results in zip(sessions, done, strict=True):
        totals[row].waits += results.waits
        totals[row].counts += results.counts
    return totals


def run(quick: bool, track: Track) -> Iterator[Finding]:
    totals = measure(ROWS | CONTROL, quick, track)
    counted = ("wrong", "taken back", "photo finish", "second", "gave up")
    yield Figures(
        "Seven simulated seats: ms from the first press to the final name, and counts of races",
        (
            "Seats",
            "Races",
            "Median",
            "99th",
            "Wrong",
            "Taken back",
            "Photo finish",
            "Of those, to another",
            "Waited 1 s",
        ),
        [
            (
                row,
                f"{len(one.waits):,}",
                f"{_ms(one, 50):.1f}",
                f"{_ms(one, 99):.0f}",
                *(f"{one.counts[name]:,}" for name in counted),
            )
            for row, one in totals.items()
        ],
    )
    for row, seats in ROWS.items():
        if seats.target:
            median = _ms(totals[row], 50)
            claim = f"{row}: a median of at most {seats.target} ms"
            yield Target(claim, f"{median:.1f} ms", median <= seats.target)
    wrong = sum(totals[row].counts["wrong"] + totals[row].counts["taken back"] for row in ROWS)
    races = sum(len(totals[row].waits) for row in ROWS)
    yield Target("No name wrong or taken back", f"{wrong:,} of {races:,} races", not wrong)
    caught = sum(totals[row].counts["wrong"] for row in CONTROL)
    yield Target("The check catches the control", f"{caught:,} wrong", caught > 0)


def _ms(results: Results, rank: float) -> float:
    return percentile(results.waits, rank) / MS
