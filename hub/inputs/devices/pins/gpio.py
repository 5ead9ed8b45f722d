"""Buttons and lamps on the Pi's header, or on gpiozero's mock pins."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from hub.inputs.devices import clock
from hub.inputs.devices.inputs import PinChanged, Post, Trouble
from hub.inputs.devices.pins import gpio_chip
from hub.inputs.devices.pins.lamps import Lamps
from hub.language import Text, reason
from hub.store.config import Config

log = logging.getLogger(__name__)


class Gpio:
    def __init__(self, mode: str, config: Config, post: Post) -> None:
        self._mode = mode
        self._config = config
        self._post = post
        self._factory: Any = None
        self._inputs: dict[str, Any] = {}
        self._handlers: list[Callable[[float, int], None]] = []  # gpiozero holds them weakly.
        self._lamps = Lamps()
        self._driving = threading.Lock()
        self._doubted_stamp = False
        self._opened = clock.now()
        self.mocked = mode == "mock" or (mode == "auto" and not gpio_chip.on_a_pi())
        self.chosen = "GPIO is off." if mode == "off" else self._open(mode)

    @property
    def buttons(self) -> tuple[str, ...]:
        """The buttons that can be pressed. Mock pins count only if they were asked for."""
        return () if self.mocked and self._mode != "mock" else tuple(self._inputs)

    def set_lamp(self, button: str, mode: str) -> None:
        """Sets a lamp to `on`, `off` or `blink`. A button without a lamp ignores this."""
        self._lamps.set(button, mode)

    def read(self, button: str) -> bool | None:
        """Whether it is down at this instant, whatever edges are on their way. None if unknown."""
        try:
            level = self._inputs[button].pin.state
        except Exception:  # It has no pin, or the pin has failed.
            return None
        return bool(level) == (button in self._config.normally_closed)

    def drive(self, button: str, down: bool) -> None:
        """Moves a mock pin as its switch would. A button that the config turns off has none."""
        if not self.mocked:
            raise ValueError("Only mock pins can be driven.")
        with self._driving:
            if device := self._inputs.get(button):
                high = down == (button in self._config.normally_closed)
                (device.pin.drive_high if high else device.pin.drive_low)()
                device.pin.clear_states()  # A mock pin would remember every edge for ever.

    def close(self) -> None:
        self._lamps.close()
        with self._driving:
            inputs, self._inputs = self._inputs, {}
        for part in filter(None, (*inputs.values(), self._factory)):
            with suppress(Exception):  # A pin that has failed must not keep the others claimed.
                part.close()
        self._factory = None

    def _open(self, mode: str) -> str:
        try:
            self._factory = gpio_chip.mock() if self.mocked else gpio_chip.real(self._config.chip)
        except gpio_chip.Unavailable as cause:
            text = Text("The bell and the wired buttons are down: {cause}", cause=reason(cause))
            self._post(Trouble("gpio", text))
            return f"GPIO is down: {cause}"
        for button, pin in self._config.pins.items():
            self._claim(self._watch, button, pin, _button(button))
        for button, pin in self._config.lamps.items():
            self._claim(self._light, button, pin, _lamp(button))
        if not self.mocked:
            return f"GPIO uses the Pi's pins, on /dev/gpiochip{self._factory.chip}."
        why = ", as this is not a Raspberry Pi" if mode == "auto" else ""
        return f"GPIO uses mock pins{why}."

    def _claim(self, claim: Callable[[str, int], None], button: str, pin: int, part: str) -> None:
        try:
            claim(button, pin)
        except Exception as error:  # lgpio's errors share no base class with gpiozero's.
            text = Text(
                "{part} is down: GPIO {pin} cannot be used ({cause}). Stop the program or "
                "overlay that holds it, or choose another pin in the config file.",
                part=part,
                pin=pin,
                cause=str(error),
            )
            self._post(Trouble(f"gpio {pin}", text))

    def _watch(self, button: str, pin: int) -> None:
        from gpiozero import InputDevice

        pressed = button in self._config.normally_closed  # The level of a pressed switch.

        def on_edge(ticks: float, state: int) -> None:
            try:
                self._post(PinChanged(button, state == pressed, *self._hub_time(ticks)))
            except Exception:  # It would end lgpio's one thread, and with it every button.
                log.exception("An edge of %s was lost", button)

        device = self._inputs[button] = InputDevice(pin, pull_up=True, pin_factory=self._factory)
        if self.mocked:
            self.drive(button, down=False)
        device.pin.bounce = None  # lgpio's debounce would move the stamp to the last bounce.
        device.pin.edges = "both"
        self._handlers.append(on_edge)
        device.pin.when_changed = on_edge
        if self.read(button):  # A jammed or miswired switch must show as stuck.
            self._post(PinChanged(button, True, clock.now(), at_start=True))

    def _light(self, button: str, pin: int) -> None:
        from gpiozero import OutputDevice

        self._lamps.add(button, OutputDevice(pin, pin_factory=self._factory))

    def _hub_time(self, ticks: float) -> tuple[int, bool]:
        """When the edge came, and whether that is in doubt."""
        # Losing the processor between two clocks' readings would move the press, so the
        # tightest of a few tries is taken.
        _, now, age = min(self._read_clocks(ticks) for _ in range(3))
        # After a stall, a stamp can be as old as the pin's setup. An older or future one is from a
        # different clock.
        if age >= 0 and (at := now - round(age * 1e6)) >= self._opened:
            return at, False
        if not self._doubted_stamp:
            self._doubted_stamp = True
            log.warning("A GPIO edge is stamped %.1f s ago: using its arrival time instead.", age)
        return now, True

    def _read_clocks(self, ticks: float) -> tuple[int, int, float]:
        before = clock.now()
        present = self._factory.ticks()
        took = clock.now() - before
        return took, before, self._factory.ticks_diff(present, ticks)


def _button(name: str) -> Text:
    shared = {"bell": Text("The bell button"), "challenge": Text("The challenge button")}
    return shared.get(name, Text("The {seat} button", seat=name))


def _lamp(name: str) -> Text:
    shared = {"bell": Text("The bell lamp"), "challenge": Text("The challenge lamp")}
    return shared.get(name, Text("The {seat} lamp", seat=name))
