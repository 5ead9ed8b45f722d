"""Flashes a WLED strip by its UDP realtime protocol. The strip goes back by itself afterwards."""

import logging
import socket
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from hub.inputs.devices import clock
from hub.inputs.devices.room.flashes import Flashes
from hub.inputs.timing.span import SECOND
from hub.state import Ding, Event, State, Win
from hub.store.config.strip import StripAddress

log = logging.getLogger(__name__)

DNRGB = 4
BACK_AFTER = 1
"""The strip returns to its own effect this many seconds after the last packet."""
LEDS = 960
"""A strip ignores LEDs that it lacks, so the hub need not know its length."""
LEDS_A_PACKET = 480
LOOK_UP_EVERY = 30


def packets(colour: str) -> list[bytes]:
    leds = bytes.fromhex(colour) * LEDS_A_PACKET
    starts = range(0, LEDS, LEDS_A_PACKET)
    return [bytes((DNRGB, BACK_AFTER)) + start.to_bytes(2, "big") + leds for start in starts]


class Strip:
    """Sends on its own thread and resolves the host on another, so the table never waits."""

    def __init__(self, address: StripAddress, state: State) -> None:
        self._address = address
        self._flashes = Flashes(state)
        self._events: SimpleQueue[Event | None] = SimpleQueue()
        self._found: Any = None
        self._closing = threading.Event()
        threading.Thread(target=self._keep_finding, name="wled address", daemon=True).start()
        threading.Thread(target=self._run, name="wled", daemon=True).start()

    def on_event(self, event: Event) -> None:
        if isinstance(event, State | Ding | Win):
            self._events.put(event)

    def close(self) -> None:
        self._closing.set()
        self._events.put(None)

    def _run(self) -> None:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            while not self._closing.is_set():
                due = self._flashes.due
                wait = None if due is None else max(0, due - clock.now()) / SECOND
                with suppress(Empty):
                    if event := self._events.get(timeout=wait):
                        self._flashes.on_event(event, clock.now())
                if (colour := self._flashes.colour(clock.now())) and self._found:
                    with suppress(OSError):  # The hub may be away from the strip's network.
                        for packet in packets(colour):
                            line.sendto(packet, self._found)

    def _keep_finding(self) -> None:
        host, port, warned = self._address.host, self._address.port, False
        while not self._closing.is_set():
            try:
                found = socket.getaddrinfo(host, port, socket.AF_INET, socket.SOCK_DGRAM)
                self._found, warned = found[0][-1], False
            except OSError as error:
                if not warned:
                    log.warning("The WLED strip %s cannot be found (%s).", host, error.strerror)
                warned = True
            self._closing.wait(LOOK_UP_EVERY)
