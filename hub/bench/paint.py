"""Times a seat's message until Chromium has painted it on the TV page."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from hub.bench.browser import FULL_HD, chromium, processes
from hub.bench.findings import Track
from hub.bench.presses import SEATS, open_pages, tap
from hub.bench.programs import HubProcess
from hub.bench.room import HOST, Room
from hub.inputs.devices import clock
from hub.inputs.timing.span import MS
from hub.sim.networks import CABLE

QUIET = 0.4
"""Seconds for which the page is left alone after each move."""
# A task that is posted from an animation frame runs once that frame has been painted.
WATCH = """
window.painted = [];
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    for (const name of ["ding", "screen"]) {
      this.addEventListener(name, ({ data }) => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => painted.push([name, JSON.parse(data), Date.now()]);
        port2.postMessage(null);
      }));
    }
  }
};
"""
PAINTED = """([player, rev]) => [
  painted.findLast(([name, data]) => name === "ding" && data.player === player),
  painted.find(([name, data]) => name === "screen" && data.includes(`data-rev="${rev}"`)),
].map((found) => found?.[2])"""


def measure(rounds: int, track: Track, slowed: int = 1) -> tuple[list[float], list[float]]:
    """Return the milliseconds until each ding, and each new screen, was painted on a second TV.

    The page's own thread runs `slowed` times slower. Rastering and compositing keep their speed.
    """
    dings, screens = [], []
    with ExitStack() as parts:
        give_spare_core = parts.enter_context(_spare_core())
        browser, room = parts.enter_context(chromium())(), Room()
        page = browser.new_page(viewport=FULL_HD)
        page.add_init_script(WATCH)
        hub = HubProcess(parts, room, SEATS, CABLE, sync=0)
        open_pages(hub)
        page.goto(f"http://{HOST}:{hub.port}/?key={hub.key}")
        room.until(lambda: page.evaluate("painted.length"), "the TV page")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowed})
        for process in processes(browser.new_browser_cdp_session()):
            if process["type"] == "renderer":
                give_spare_core(process["id"])
        for _ in track(range(rounds), rounds, "Painted frames"):
            for ding, screen in _round(room, hub, page):
                dings.append(ding)
                screens.append(screen)
    return dings, screens


@contextmanager
def _spare_core() -> Iterator[Callable[[int], None]]:
    """Keep new processes off one core, and give a function that moves a main thread there.

    Chromium slows a thread by the wall clock, so each wait for a core would count six times.
    """
    if sys.platform != "linux" or len(cores := sorted(os.sched_getaffinity(0))) < 2:
        yield lambda _: None
        return
    os.sched_setaffinity(0, cores[:-1])
    try:
        yield lambda thread: os.sched_setaffinity(thread, cores[-1:])
    finally:
        os.sched_setaffinity(0, cores)


def _round(room: Room, hub: HubProcess, page: Any) -> Iterator[tuple[float, float]]:
    def painted() -> Any:
        return page.evaluate(PAINTED, [seat.id, rev])

    rev = hub.deal()
    room.wait(QUIET)
    for seat in hub.cooks:
        page.evaluate("painted.length = 0")
        tap(room, seat)
        rev += 1
        room.wait(QUIET)  # Asking the page any sooner would take its time while it draws.
        room.until(lambda: all(painted()), "a painted frame")
        published = time.time() * 1000 - (clock.now() - seat.published) / MS
        ding, screen = painted()
        yield ding - published, screen - published
