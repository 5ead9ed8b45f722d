"""From a seat's message to the frame in which Chromium has painted it on the TV page."""

import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from hub.bench.findings import CannotMeasure, Track
from hub.bench.presses import SEATS, open_pages, tap
from hub.bench.programs import HubProcess
from hub.bench.room import HOST, Room
from hub.inputs.devices import clock
from hub.inputs.timing.span import MS
from hub.sim.networks import CABLE

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = ("--disable-background-networking", "--disable-component-update", "--no-proxy-server")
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


def measure(rounds: int, track: Track) -> tuple[list[float], list[float]]:
    """Return the milliseconds until each ding, and each new screen, was painted on a second TV."""
    dings, screens = [], []
    with ExitStack() as parts:
        page, room = parts.enter_context(_tv()), Room()
        hub = HubProcess(parts, room, SEATS, CABLE, sync=0)
        open_pages(hub)
        page.goto(f"http://{HOST}:{hub.port}/?key={hub.key}")
        room.until(lambda: page.evaluate("painted.length"), "the TV page")
        for _ in track(range(rounds), rounds, "Painted frames"):
            for ding, screen in _round(room, hub, page):
                dings.append(ding)
                screens.append(screen)
    return dings, screens


def _round(room: Room, hub: HubProcess, page: Any) -> Iterator[tuple[float, float]]:
    def painted() -> Any:
        return page.evaluate(PAINTED, [seat.id, rev])

    rev = hub.deal()
    for seat in hub.cooks:
        room.wait(0.4)
        page.evaluate("painted.length = 0")
        tap(room, seat)
        rev += 1
        room.until(lambda: all(painted()), "a painted frame")
        published = time.time() * 1000 - (clock.now() - seat.published) / MS
        ding, screen = painted()
        yield ding - published, screen - published


@contextmanager
def _tv() -> Iterator[Any]:
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        raise CannotMeasure("It needs Playwright: run `pip install playwright`.") from None
    if not (program := next(filter(None, map(shutil.which, BROWSERS)), None)):
        raise CannotMeasure("It needs Chromium: run `sudo apt install chromium`.")
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.add_init_script(WATCH)
            yield page
    except Error as error:
        raise CannotMeasure(f"Chromium failed: {error.message.splitlines()[0]}") from None
