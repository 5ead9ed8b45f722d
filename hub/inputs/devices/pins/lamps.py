"""Button lamps. One thread does the writing, so they blink in step and no caller waits."""

import logging
import threading
import time
from contextlib import suppress
from typing import Any

log = logging.getLogger(__name__)

BLINK = 0.25  # Seconds on, then as long off.


class Lamps:
    def __init__(self) -> None:
        self._outputs: dict[str, Any] = {}
        self._modes: dict[str, str] = {}
        self._changed = threading.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="lamps", daemon=True)
        self._thread.start()

    def add(self, button: str, output: Any) -> None:
        self._outputs[button] = output

    def set(self, button: str, mode: str) -> None:
        if button in self._outputs and self._modes.get(button) != mode:
            self._modes[button] = mode
            self._changed.set()

    def close(self) -> None:
        self._closed = True
        self._changed.set()
        self._thread.join()
        while self._outputs:
            with suppress(Exception), self._outputs.popitem()[1] as output:
                output.off()

    def _run(self) -> None:
        while not self._closed:
            beat, into_beat = divmod(time.monotonic(), BLINK)
            modes = self._modes.copy()
            for button, mode in modes.items():
                self._show(button, mode == "on" or (mode == "blink" and beat % 2 == 0))
            self._changed.wait(BLINK - into_beat if "blink" in modes.values() else None)
            self._changed.clear()

    def _show(self, button: str, lit: bool) -> None:
        if output := self._outputs.get(button):
            try:
                output.value = lit
            except Exception:  # lgpio's errors share no base class with gpiozero's.
                log.exception("The %s lamp has failed", button)
                del self._outputs[button]
            if hasattr(output.pin, "clear_states"):  # A mock pin would remember every blink.
                output.pin.clear_states()
