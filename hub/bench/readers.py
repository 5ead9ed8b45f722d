"""Whether play comes first: the same rounds with a crowd reading the history, and without.

`python -m hub.bench.readers PORT` is the crowd. It prints a dot for each page that it is sent.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from statistics import median

from hub.bench.disk import syncing_in
from hub.bench.findings import Figures, Finding, Target, Track, load, percentile
from hub.bench.history import script, write_games
from hub.bench.presses import SEATS, open_screens, tap
from hub.bench.programs import HubProcess, folder
from hub.bench.room import HOST, Room, Screen
from hub.inputs.timing.span import MS
from hub.sim.networks import CABLE

READERS = 60
MOST = 1.5

Times = dict[str, list[float]]


def run(quick: bool, track: Track) -> Iterator[Finding]:
    alone, read, pages = measure(200, 2 if quick else 20, track)
    ratios = {what: median(read[what]) / median(alone[what]) for what in alone}
    yield Figures(
        f"Play while {READERS} clients read {pages:,} history pages ({load()})",
        ("Median and 99th percentile, ms", "Alone", "With readers", "Ratio of medians"),
        [(what, _ms(alone[what]), _ms(read[what]), f"{ratios[what]:.2f}") for what in alone],
    )
    worst = max(ratios.values())
    yield Target(
        f"{READERS} readers: play takes at most {MOST} times as long",
        f"at most {worst:.2f} times",
        worst <= MOST,
    )


def measure(games: int, rounds: int, track: Track) -> tuple[Times, Times, int]:
    alone: Times = {}
    read: Times = {}
    pages: list[int] = []
    with ExitStack() as parts:
        with syncing_in(0):
            data = write_games(folder(parts), script("omelette")[1], games)
        room = Room()
        hub = HubProcess(parts, room, SEATS, CABLE, 0, data)
        screens = open_screens(hub)
        _round(room, hub, screens, {})  # Templates are compiled at their first use.
        for _ in track(range(rounds), rounds, "Readers"):
            _round(room, hub, screens, alone)
            with _crowd(room, hub, pages):
                _round(room, hub, screens, read)
    return alone, read, sum(pages)


def _round(room: Room, hub: HubProcess, screens: list[Screen], times: Times) -> None:
    hub.deal()
    for seat in hub.cooks:
        for screen in screens:
            screen.events.clear()
        asked = room.now
        hub.ask("how-to", page=None)
        times.setdefault("A request", []).append((room.now - asked) / MS)
        tap(room, seat)
        room.until(lambda: all(screen.named("ding") for screen in screens), "a ding")
        heard = max(screen.named("ding")[0].at for screen in screens)
        times.setdefault("Press to ding", []).append((heard - seat.published) / MS)


@contextmanager
def _crowd(room: Room, hub: HubProcess, pages: list[int]) -> Iterator[None]:
    command = [sys.executable, "-m", "hub.bench.readers", str(hub.port), hub.key]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as crowd:
        assert crowd.stdout
        try:
            first = crowd.stdout.read(1)
            room.wait(0.5)
            yield
        finally:
            crowd.kill()
        pages.append(len(first + crowd.stdout.read()))
    room.wait(2)  # This lets the hub finish the requests of the readers that have gone.


def _read_on(port: int, key: str) -> None:
    with closing(HTTPConnection(HOST, port)) as line:
        while True:
            line.request("GET", "/history", headers={"Authorization": f"Bearer {key}"})
            response = line.getresponse()
            if response.read() and response.status == 200:
                os.write(sys.stdout.fileno(), b".")


def _ms(times: list[float]) -> str:
    return f"{median(times):.2f}, {percentile(times, 99):.2f}"


if __name__ == "__main__":
    for _ in range(READERS):
        threading.Thread(target=_read_on, args=[int(sys.argv[1]), sys.argv[2]]).start()
