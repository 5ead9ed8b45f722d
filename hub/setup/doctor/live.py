"""`doctor --live`: a line for each press and release, with the bounce that came with it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from hub.inputs.devices import clock
from hub.inputs.devices.inputs import DeviceInput, PinChanged, Trouble
from hub.inputs.timing.pin_button import BOUNCE, GRACE
from hub.inputs.timing.presses import ButtonPress, Stage
from hub.inputs.timing.span import MS, micros
from hub.setup.rig import Rig
from hub.store.config import Config

Say = Callable[[str, str], None]
"""Takes a button's name, and what it did."""


@dataclass
class _Burst:
    """A pin's edges since it was last quiet, and what the table made of them."""

    edges: list[int] = field(default_factory=list)
    stages: list[Stage] = field(default_factory=list)
    heard: int = 0

    def __str__(self) -> str:
        length = self.edges[-1] - self.edges[0]
        edges = f"{len(self.edges)} edges in {length / MS:.2f} ms"
        if not self.stages:
            return f"noise, ignored: {edges}. If nobody touched it, check its filter and cable."
        did = " and ".join(self.stages)
        if len(self.edges) == len(self.stages):
            return f"{did}, no bounce"
        worn = len(self.stages) == 1 and length > BOUNCE
        return f"{did}, {edges}{'. That is long: check its capacitor and switch.' * worn}"


class Commentary:
    def __init__(self, config: Config, say: Say) -> None:
        self._pins = config.pins
        self._quiet = micros(max(config.timers.rearm, config.timers.settle))
        self._say = say
        self._bursts: defaultdict[str, _Burst] = defaultdict(_Burst)

    def feel(self, name: str, push: ButtonPress, stage: Stage) -> None:
        if stage in ("already down", "held", "stuck", "lost"):
            self._say(name, stage)
        elif name in self._pins:
            self._bursts[name].stages.append(stage)
        elif stage == "down":
            error = (push.span.latest - push.span.earliest) / 2
            self._say(name, f"down, timed to ±{error / MS:.1f} ms")
        else:
            self._say(name, stage)

    def overhear(self, news: DeviceInput, now: int) -> None:
        """Note a device's input. Call this after the buttons have been given it."""
        match news:
            case PinChanged(name, _, at, at_start=False):
                edges = self._bursts[name].edges
                if edges and at - edges[-1] >= self._quiet:
                    self._end(name)
                self._bursts[name].edges.append(at)
                self._bursts[name].heard = now
            case Trouble(device, text):
                self._say(device, text or "is back")

    def tick(self, now: int) -> None:
        """Report the bursts that have ended. Call this after the buttons' tick, with no later
        time."""
        for name, burst in list(self._bursts.items()):
            if now - burst.heard >= self._quiet + GRACE:
                self._end(name)

    def _end(self, name: str) -> None:
        burst = self._bursts.pop(name)
        self._say(name, str(burst) if burst.edges else " and ".join(burst.stages))


def show_live(rig: Rig, say: Say) -> None:
    """Report presses and seats that come and go, until the user interrupts."""
    commentary = Commentary(rig.plan.config, say)
    rig.watch.onlooker, rig.overhear = commentary.feel, commentary.overhear
    online = {seat.id for seat in rig.seats if seat.online}
    while True:
        before = clock.now()
        rig.wait(0)
        commentary.tick(before)
        was, online = online, {seat.id for seat in rig.seats if seat.online}
        for id in sorted(was ^ online):
            say(id, "online" if id in online else "offline")
