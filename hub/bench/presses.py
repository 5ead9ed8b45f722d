"""From a seat's message to the screens: the hub, and in turn with it a bare relay."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field

from hub.bench.findings import Track
from hub.bench.programs import COOKS, HubProcess, folder, free_port, need_mosquitto, serving
from hub.bench.room import Event, Radio, Room, Screen
from hub.inputs.devices.protocol import Edge
from hub.inputs.devices.wifi import credentials
from hub.inputs.timing.span import MS
from hub.sim.networks import CABLE
from hub.sim.seat import SimSeat
from hub.state import Json

SEATS = 7
STREAMS = 10
"""The relay has this many streams, and so has the hub when the two are compared."""
REV = re.compile(rb'(?:^{"rev":|data-rev=\\")(\d+)')
"""Finds the revision in a state's JSON, or in a screen's HTML inside JSON."""
STEP = 0.04
"""Seconds between a press, its release and the relay's press."""


@dataclass
class Times:
    """Delays in milliseconds, one for each press. Each ends when the last screen has the event."""

    relay: list[float] = field(default_factory=list)
    ding: list[float] = field(default_factory=list)
    state: list[float] = field(default_factory=list)
    drawn: list[float] = field(default_factory=list)
    """The delay until the screens that show a page have their new HTML."""
    stamp_error: list[float] = field(default_factory=list)
    """How far each ring's measured time behind the first is from the truth."""


class Relay:
    def __init__(self, parts: ExitStack, room: Room) -> None:
        need_mosquitto()
        data, mqtt_port, port = folder(parts), free_port(), free_port()
        logins = [credentials.add_seat(data, f"seat{number}") for number in range(SEATS)]
        words = ("hub.bench.relay", data, mqtt_port, port)
        parts.enter_context(serving(room, words, port, data / "log"))
        self.radios = [Radio(parts, room, login, mqtt_port) for login in logins]
        self.screens = [Screen(parts, room, port) for _ in range(STREAMS)]


def open_pages(hub: HubProcess) -> list[Screen]:
    """A TV, a host page and a phone's page for each seat."""
    phones = [hub.screen("seat", seat=seat.id) for seat in hub.seats]
    return [hub.screen("tv"), hub.screen("host"), *phones]


def open_screens(hub: HubProcess) -> list[Screen]:
    """Open the pages, and return ten more streams, which are sent every event."""
    open_pages(hub)
    return [hub.screen() for _ in range(STREAMS)]


def measure(
    sync: float,
    rounds: int,
    track: Track,
    language: str = "en",
    listeners: int = STREAMS,
    dealer: str = "box",
) -> Times:
    """Time presses on a disk whose sync takes `sync` seconds.

    Besides the pages, `listeners` streams are open, which get the dings and the states.
    """
    times = Times()
    with ExitStack() as parts:
        room = Room()
        relay = Relay(parts, room)
        hub = HubProcess(parts, room, SEATS, CABLE, sync)
        hub.ask("settings", language=language)
        screens = [*open_pages(hub), *(hub.screen() for _ in range(listeners))]
        _round(room, hub, screens, relay, dealer, Times())  # Templates are compiled at first use.
        room.wait(1)
        for _ in track(range(rounds), rounds, f"Presses, {language}, {sync * 1000:.0f} ms disk"):
            _round(room, hub, screens, relay, dealer, times)
    return times


def tap(room: Room, seat: SimSeat) -> int:
    """Tap a seat with an exact timestamp, and return the time of the press."""
    true = room.now
    seat.press(True, slack=0, at=true)
    room.wait(STEP)
    seat.press(False, slack=0)
    room.wait(STEP)
    return true


def _round(
    room: Room, hub: HubProcess, screens: list[Screen], relay: Relay, dealer: str, times: Times
) -> None:
    first_rev = hub.deal(dealer) + 1
    for screen in (*screens, *relay.screens):
        screen.events.clear()
    true, relayed = [], []
    for seat, radio in zip(hub.cooks, relay.radios, strict=False):
        true.append(tap(room, seat))
        message = Edge("5eed5eed", 1, True, room.now, 0).encode()
        relayed.append(room.now)
        radio.send(message)
        room.wait(STEP)

    def dings(screen: Screen) -> list[Event]:
        return screen.named("ding")

    def states(screen: Screen) -> list[Event]:
        return _showing(screen, "state", first_rev)

    def pages(screen: Screen) -> list[Event]:
        return _showing(screen, "screen", first_rev)

    drawn = [screen for screen in screens if screen.page]
    listeners = [screen for screen in screens if not screen.page]
    awaited = (listeners, states), (drawn, pages), (relay.screens, dings)
    room.until(
        lambda: all(len(got(s)) == COOKS for some, got in awaited for s in some), "five rings"
    )
    published = [seat.published for seat in hub.cooks]
    times.relay += _delays(relayed, relay.screens, dings)
    times.ding += _delays(published, [drawn[0], *listeners], dings)
    times.state += _delays(published, listeners, states)
    times.drawn += _delays(published, drawn, pages)
    times.stamp_error += _errors(hub, true, states(listeners[0])[-1].data["game"]["rings"])


def _showing(screen: Screen, name: str, first_rev: int) -> list[Event]:
    """For each revision from `first_rev` on, return the first event of this name that showed it."""
    shown: list[Event] = []
    for event in screen.named(name):
        rev = int(REV.findall(event.text)[0])
        shown += [event] * (rev + 1 - first_rev - len(shown))
    return shown[:COOKS]


def _delays(
    sent: Sequence[int], screens: Sequence[Screen], events: Callable[[Screen], list[Event]]
) -> Iterator[float]:
    for began, *arrivals in zip(sent, *map(events, screens), strict=True):
        yield (max(event.at for event in arrivals) - began) / MS


def _errors(hub: HubProcess, true: Sequence[int], rings: Sequence[Json]) -> Iterator[float]:
    behind = {ring["player"]: ring["behind_ms"] for ring in rings}
    for seat, time in zip(hub.cooks[1:], true[1:], strict=True):
        yield abs(behind[seat.id] - (time - true[0]) / MS)
