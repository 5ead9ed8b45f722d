"""Races in real time: five simulated seats on the `party` model, a real Mosquitto, a real hub."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import pairwise
from random import Random

from hub.bench.findings import Figures, Finding, Target, Track, load, percent
from hub.bench.programs import COOKS, HubProcess
from hub.bench.room import Room, Screen
from hub.inputs.timing.span import MS
from hub.sim.networks import NETWORKS
from hub.state import Json

CLOSE, CLEAR = 5, 20
"""The gaps between the presses, in milliseconds."""
FINGER = 80 * MS


def run(quick: bool, track: Track) -> Iterator[Finding]:
    races, sync = (3, 3) if quick else (250, 60)
    tallies: dict[int, Counter[str]] = {CLOSE: Counter(), CLEAR: Counter()}
    with ExitStack() as parts:
        room, rng = Room(), Random(0)
        hub = HubProcess(parts, room, COOKS, NETWORKS["party"])
        screen = hub.screen()
        for _ in track(range(sync), sync, "Syncing the seats"):
            room.wait(1)
        for gap in track([CLOSE, CLEAR] * races, 2 * races, "Races through Mosquitto"):
            tallies[gap] += _race(room, hub, screen, gap, rng)
    yield from _findings(tallies)


def _race(room: Room, hub: HubProcess, screen: Screen, gap: int, rng: Random) -> Counter[str]:
    hub.deal()
    screen.events.clear()
    seats, start = rng.sample(hub.cooks, COOKS), room.now
    for place, seat in enumerate(seats):
        true = start + place * gap * MS
        room.at(true, partial(seat.press, True, rng.randint(0, 1 * MS), true))
        room.at(true + FINGER, partial(seat.press, False))
    room.run_until(true + FINGER)
    room.until(lambda: len(screen.named("ding")) == COOKS, "five rings")
    arrived = [ding.data["player"] for ding in screen.named("ding")]
    room.until(lambda: len(_rings(hub)) == COOKS, "five rings to be saved")
    return tally([seat.id for seat in seats], _rings(hub), arrived)


def _rings(hub: HubProcess) -> list[Json]:
    return list(hub.ask("state")["game"]["rings"])


def tally(true: Sequence[str], rings: Sequence[Json], arrived: Sequence[str]) -> Counter[str]:
    """Count the results for each pair of presses that were next to each other in the true order."""
    ranked = [ring["player"] for ring in rings]
    flagged = {ring["player"] for ring in rings if ring["photo_finish"]}
    counts: Counter[str] = Counter()
    for first, second in pairwise(true):
        right = ranked.index(first) < ranked.index(second)
        photo_finish = {first, second} <= flagged
        counts["pairs"] += 1
        counts["right"] += right
        counts["photo finish"] += photo_finish
        counts["misled"] += not (right or photo_finish)
        counts["arrived right"] += arrived.index(first) < arrived.index(second)
    return counts


def _findings(tallies: dict[int, Counter[str]]) -> Iterator[Finding]:
    def share(gap: int, what: str) -> str:
        return percent(tallies[gap][what], tallies[gap]["pairs"])

    yield Figures(
        f"Five simulated seats on party, through Mosquitto to a real hub ({load()})",
        ("", *(f"{gap} ms apart" for gap in tallies)),
        [
            ("Neighbouring pairs", *(f"{counts['pairs']:,}" for counts in tallies.values())),
            ("Ranked right", *(share(gap, "right") for gap in tallies)),
            ("Right by arrival order", *(share(gap, "arrived right") for gap in tallies)),
            ("Photo finishes", *(share(gap, "photo finish") for gap in tallies)),
        ],
    )
    close, clear = tallies[CLOSE], tallies[CLEAR]
    yield Target(
        f"{CLOSE} ms apart: at least 98% ranked right",
        share(CLOSE, "right"),
        close["right"] >= 0.98 * close["pairs"],
    )
    yield Target(
        f"{CLEAR} ms apart: at most 1% photo finishes",
        share(CLEAR, "photo finish"),
        clear["photo finish"] <= 0.01 * clear["pairs"],
    )
    both = close + clear
    yield Target(
        "None wrong without a photo finish",
        f"{both['misled']} of {both['pairs']:,} pairs",
        not both["misled"],
    )
