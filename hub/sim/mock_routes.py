"""The routes that press mock pins and simulated seats. They answer once the press has counted."""

import time
from functools import partial

from msgspec import Struct

from hub.engine.bodies import as_model, read_object
from hub.engine.loop import Loop
from hub.engine.requests import Request
from hub.engine.table import TableSettings
from hub.games.moves import Malformed
from hub.inputs.devices.pins.gpio import Gpio
from hub.sim.agenda import Agenda
from hub.sim.seat import SimLink
from hub.state import State

MARGIN = 0.002
SEAT_DELAY = 0.02


class _PinPress(Struct):
    button: str
    down: bool


class _SeatPress(Struct):
    seat: str
    down: bool


def press_pin(loop: Loop, gpio: Gpio, settings: TableSettings, body: bytes) -> State:
    pin = as_model(read_object(body), _PinPress)
    if pin.button not in settings.wired:
        raise Malformed(f"The button must be one of: {', '.join(settings.wired)}.")
    gpio.drive(pin.button, pin.down)
    # Two requests in a row can be quicker than any finger, and would be taken for bounce.
    time.sleep((settings.timers.settle if pin.down else settings.timers.rearm) + MARGIN)
    return loop.ask(Request())


def press_seat(loop: Loop, link: SimLink, agenda: Agenda, body: bytes) -> State:
    asked = as_model(read_object(body), _SeatPress)
    if asked.seat not in link.seats:
        raise Malformed(f"The seat must be one of: {', '.join(link.seats)}.")
    agenda.at(agenda.now, partial(link.seats[asked.seat].press, asked.down))
    time.sleep(SEAT_DELAY)
    return loop.ask(Request())
