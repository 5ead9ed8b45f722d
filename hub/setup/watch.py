"""Follows the buttons with no game behind them, for `doctor` and `calibrate`."""

from collections.abc import Collection
from random import Random
from typing import Protocol

from hub.games.moves import Button
from hub.inputs.devices.inputs import DeviceInput, Heard, PinChanged, Trouble
from hub.inputs.devices.protocol import Hello, read_up
from hub.inputs.devices.usb.links import SerialLink
from hub.inputs.seats.buttons import Buttons, Health, ReadPin
from hub.inputs.timing.presses import ButtonPress, Stage
from hub.inputs.timing.timers import Timers


class Onlooker(Protocol):
    def __call__(self, name: str, push: ButtonPress, stage: Stage) -> None:
        """`name` is `bell`, `challenge` or a seat's id."""


class Watch:
    def __init__(
        self,
        timers: Timers,
        wired: Collection[str],
        now: int,
        rng: Random,
        read_pin: ReadPin = lambda button: None,
    ) -> None:
        self.troubles: dict[str, str] = {}
        """The current fault of each device that has one."""
        self.cables: dict[str, str] = {}
        """The id of the seat that said hello on each port."""
        self.down: dict[str, ButtonPress] = {}
        self.onlooker: Onlooker = lambda name, push, stage: None
        self.buttons = Buttons(timers, wired, now, rng, self._feel, read_pin)

    def hear(self, news: DeviceInput, now: int) -> None:
        match news:
            case PinChanged():
                self.buttons.pin_changed(news, now)
            case Heard(link, _, message):
                self.buttons.receive(news, now)
                if isinstance(link, SerialLink) and isinstance(hello := read_up(message), Hello):
                    self.cables[link.name] = hello.id
            case Trouble(device, None):
                self.troubles.pop(device, None)
            case Trouble(device, str(text)):
                self.troubles[device] = text

    def seats(self, now: int) -> list[Health]:
        """Return the seats that have a clock of their own, which wired seats do not."""
        return [seat for seat in self.buttons.health((), now) if seat.link != "gpio"]

    def _feel(self, button: Button, seat: str | None, push: ButtonPress, stage: Stage) -> None:
        name = seat or button
        if stage in ("down", "already down"):
            self.down[name] = push
        elif stage in ("up", "lost"):
            self.down.pop(name, None)
        self.onlooker(name, push, stage)
