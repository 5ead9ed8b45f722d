"""Twenty phones in seven teams: how soon the hub gives a name, and what it costs while idle."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from random import Random
from statistics import median

from hub.bench import buzzer, idle
from hub.bench.buzzer import FINGER, QUIET, Seats
from hub.bench.findings import Figures, Finding, Target, Track, load, percentile
from hub.bench.phone import Phone
from hub.bench.programs import HubProcess
from hub.bench.room import Room, Screen
from hub.engine.play.setup import ANIMALS, MOST_SEATS
from hub.inputs.timing.span import MS
from hub.sim.page import EVENT_DELAY, TOUCH

MEDIAN_MS = 120
CORE_SHARE = 0.15


def run(quick: bool, track: Track) -> Iterator[Finding]:
    seats = Seats(4, QUIET, latency=TOUCH, count=MOST_SEATS)
    (simulated,) = buzzer.measure({"teams": seats}, quick, track).values()
    yield from _names("in virtual time", [wait / MS for wait in simulated.waits])
    wrong = simulated.counts["wrong"] + simulated.counts["taken back"]
    yield Target("No name wrong or taken back", f"{wrong} of {len(simulated.waits):,}", not wrong)
    waits, use = measure(*((10, 5) if quick else (300, 60)), track)
    yield from _names(f"at a real hub ({load()})", waits)
    share = f"{use.core_share:.1%}"
    yield Target(f"Idle: at most {CORE_SHARE:.0%} of a core", share, use.core_share <= CORE_SHARE)


def _names(where: str, waits: Sequence[float]) -> Iterator[Finding]:
    usual = f"{median(waits):.1f} ms"
    yield Figures(
        f"The final name with {MOST_SEATS} phones on quiet, {where}",
        ("Races", "Median", "99th percentile"),
        [(f"{len(waits):,}", usual, f"{percentile(waits, 99):.0f} ms")],
    )
    yield Target(f"A median of at most {MEDIAN_MS} ms, {where}", usual, median(waits) <= MEDIAN_MS)


def measure(races: int, seconds: int, track: Track) -> tuple[list[float], idle.Use]:
    """Returns a real hub's milliseconds from each first touch to the name, and its idle use."""
    with ExitStack() as parts:
        room, rng = Room(), Random(0)
        hub = HubProcess(parts, room, 0, QUIET)
        hub.screen("tv")
        hub.screen("host")
        phones = [Phone(parts, room, hub, number, QUIET) for number in range(MOST_SEATS)]
        room.until(lambda: hub.online() == len(phones), "the phones to come online")
        seats, teams = [phone.id for phone in phones], len(ANIMALS)
        players = [{"teammates": seats[first::teams]} for first in range(teams)]
        hub.ask("game", game="buzzer", players=players)
        room.wait(3)  # The first screens of a game compile its templates.
        use, _ = idle.watch(room, hub, seconds, track)
        stream = hub.screen()
        waits = []
        for _ in track(range(races), races, "Buzzing"):
            waits.append(_race(room, stream, phones, rng))
            hub.ask("move", move="pass")
            room.wait(rng.uniform(0.35, 0.6))
    return waits, use


def _race(room: Room, stream: Screen, phones: Sequence[Phone], rng: Random) -> float:
    """Three phones are touched within 300 ms. The hub must ping the others to rule them out."""

    def named() -> list[int]:
        return [event.at for event in stream.named("state") if event.data["game"]["turn"]]

    stream.events.clear()
    began = room.now
    delays = (0, *(round(100 * 3000 ** rng.random()) for _ in range(2)))
    for phone, delay in zip(rng.sample(phones, len(delays)), delays, strict=True):
        stamped = rng.randint(0, TOUCH)
        told = stamped + rng.randint(0, EVENT_DELAY)
        room.at(began + delay, partial(phone.touch, True, stamped, told))
        room.at(began + delay + FINGER, partial(phone.touch, False, stamped, told))
    room.wait(0.5)
    room.until(named, "a name")
    return (named()[0] - began) / MS
