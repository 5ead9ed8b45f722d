"""Collects presses from real devices, and says how it is going."""

from collections.abc import Iterator

from hub.inputs.devices import clock
from hub.inputs.timing.span import SECOND
from hub.setup.calibrate.samples import PressLog
from hub.setup.doctor.devices import LEAST_LISTEN, await_seats
from hub.setup.doctor.seats import UNSTICK
from hub.setup.rig import Rig

LAST_STRAGGLER = 3
"""A seat's report of a press may take this many seconds to arrive."""
WARM_UP = 1
"""A new seat needs this many seconds of pings before its clock is synced as well as in play."""


def ready_seats(rig: Rig, seconds: float) -> list[str]:
    """Return the ids of the seats that are online. Raises `ValueError` if it cannot measure."""
    rig.wait(LEAST_LISTEN)
    troubles = rig.watch.troubles
    if down := troubles.get("gpio") or troubles.get(f"gpio {rig.plan.config.pins['bell']}"):
        raise ValueError(down)
    await_seats(rig, seconds)
    rig.wait(WARM_UP)
    if "bell" in rig.watch.down:
        raise ValueError(f"The bell is down: a seat with no power drags it down. {UNSTICK}")
    if not (seats := sorted(seat.id for seat in rig.seats if seat.online)):
        cure = "Switch them on, give --serial for USB seats, and run `tablebell doctor`."
        raise ValueError(f"No seat answers. {' '.join(troubles.values()) or cure}")
    return seats


def collect(rig: Rig, press_log: PressLog, presses: int) -> Iterator[str]:
    """Record presses, and yield a line for each one that counts, or a hint while none does."""
    rig.watch.onlooker = press_log.feel
    counted, hinted = 0, ""
    while counted < presses:
        _await_press(rig, press_log)
        samples = press_log.samples()
        while counted < min(len(samples), presses):
            counted += 1
            yield f"Press {counted} of {presses}"
        hint = "" if samples else _hint(press_log)
        if hint and hint != hinted:
            yield (hinted := hint)
    everyone = {seat for sample in press_log.samples() for seat in sample}
    rig.wait(LAST_STRAGGLER, lambda: set(press_log.samples()[presses - 1]) >= everyone)


def _await_press(rig: Rig, press_log: PressLog) -> None:
    before = press_log.felt
    rig.wait(LAST_STRAGGLER, lambda: press_log.felt != before)


def _hint(press_log: PressLog) -> str:
    """Say which side is not wired, once it has had enough time to report the first press."""
    long_ago = clock.now() - LAST_STRAGGLER * SECOND
    if press_log.bell and press_log.bell[0] < long_ago:
        return "The bell's pin feels it, but no seat does. Check the wires to the seats."
    if any(spans[0].latest < long_ago for spans in press_log.seats.values()):
        return "A seat feels it, but the bell's pin does not. Check the wires to the hub."
    return ""
