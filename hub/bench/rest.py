"""What a screen costs its browser while nothing happens, on the TV and on a player's phone."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

from hub.bench.browser import FULL_HD, chromium, processes
from hub.bench.findings import Track
from hub.bench.programs import HubProcess
from hub.bench.room import HOST, Room
from hub.inputs.timing.span import SECOND
from hub.sim.networks import CABLE

LOBBY = "The lobby"
SETTLE = 8
"""A screen is at rest this many seconds after it was drawn."""
PHONE = {"viewport": {"width": 360, "height": 740}, "device_scale_factor": 3, "is_mobile": True}
AS_OVER_WIFI = "delete Navigator.prototype.wakeLock"
"""Loopback counts as secure. A real phone has no wake lock, and plays a video to stay awake."""
OWN_SEAT = "JSON.parse(localStorage.getItem('tablebell-seat-1'))"
DRAWN = """async (rev) => {
  const shown = Number(document.querySelector("[data-rev]").dataset.rev);
  await Promise.allSettled(document.getAnimations().map((animation) => animation.ready));
  return shown >= rev;
}"""


@dataclass(frozen=True)
class Scene:
    name: str
    game: str
    moves: Sequence[Mapping[str, Any]] = ()
    options: Mapping[str, Any] = field(default_factory=dict)


NEXT, DEAL, POINT = {"move": "next"}, {"move": "deal"}, {"move": "adjust", "player": "Ana", "by": 1}
RING = {"move": "ring", "player": "Ana"}
ON_SCREEN = {"dealer": "screen"}
SCENES = (
    Scene("Omelette, cooking", "omelette", [DEAL]),
    Scene("Omelette, cooking on phones", "omelette", [DEAL], ON_SCREEN),
    Scene("Omelette, checking", "omelette", [DEAL, RING, {"move": "check"}]),
    Scene("Dinner, the first turn", "dinner"),
    Scene("Dinner, acting", "dinner", [NEXT, NEXT], ON_SCREEN),
    Scene("Dish, with the box", "dish"),
    Scene("Dish, forty tiles", "dish", [], ON_SCREEN),
    Scene("Buzzer, open", "buzzer"),
    Scene("Buzzer, answering", "buzzer", [RING]),
    Scene("A win", "omelette", [POINT] * 5),
)


def measure(scenes: Sequence[Scene], seconds: int, track: Track) -> dict[str, list[float]]:
    """Return the share of one core that the TV and the phone use, in the lobby and each scene."""
    with ExitStack() as parts:
        launch, room = parts.enter_context(chromium()), Room()
        hub = HubProcess(parts, room, 3, CABLE, sync=0)
        browsers = launch(), launch()
        tv, phone = browsers[0].new_page(viewport=FULL_HD), browsers[1].new_page(**PHONE)
        phone.add_init_script(AS_OVER_WIFI)
        for page, path in ((tv, ""), (phone, "seat")):
            page.goto(f"http://{HOST}:{hub.port}/{path}?key={hub.key}")
        room.until(lambda: phone.evaluate(OWN_SEAT), "the phone's seat")
        seats = [phone.evaluate(OWN_SEAT), *(seat.id for seat in hub.seats)]
        names = ("Ana", "Ben", "Cleo", "Dev")
        players = [{"name": name, "seat": seat} for name, seat in zip(names, seats, strict=True)]
        hub.ask("lobby", players=players)
        room.wait(seconds)  # A browser that has just started has work of its own to finish.
        sessions = [browser.new_browser_cdp_session() for browser in browsers]
        shares = {LOBBY: _watch(room, sessions, seconds)}
        for scene in track(scenes, len(scenes), "Screens at rest"):
            hub.ask("game", game=scene.game, players=players, options=scene.options)
            for move in scene.moves:
                hub.ask("move", **move)
            _catch_up(room, (tv, phone), hub.ask("state")["rev"])
            shares[scene.name] = _watch(room, sessions, seconds)
    return shares


def _catch_up(room: Room, pages: Sequence[Any], rev: int) -> None:
    """Wait until every page has drawn this revision, as that is when its animations start."""
    room.until(lambda: all(page.evaluate(DRAWN, rev) for page in pages), "a new screen")


def _watch(room: Room, sessions: Sequence[Any], seconds: int) -> list[float]:
    room.wait(SETTLE)
    began, before = room.now, [_cpu_seconds(session) for session in sessions]
    room.wait(seconds)
    after, took = [_cpu_seconds(session) for session in sessions], (room.now - began) / SECOND
    return [
        sum(used - earlier.get(pid, 0) for pid, used in later.items()) / took
        for earlier, later in zip(before, after, strict=True)
    ]


def _cpu_seconds(session: Any) -> dict[int, float]:
    """Return what each of a browser's processes has used so far, by its id."""
    return {process["id"]: process["cpuTime"] for process in processes(session)}
