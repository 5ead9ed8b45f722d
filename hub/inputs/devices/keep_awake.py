"""Keeps this machine from sleeping while people play."""

import logging
import threading

from wakepy import keep

from hub.inputs.devices import clock
from hub.inputs.timing.span import SECOND
from hub.state import Event, State

QUIET = 20 * 60 * SECOND
CHECK_EVERY = 5.0
"""The check for recent play runs this often, in seconds."""


class KeepAwake:
    """Keeps the machine awake from the start too, while people are still setting up."""

    def __init__(self, state: State) -> None:
        # Where the system refuses, as a Pi without a desktop does, the hub runs on in silence.
        logging.getLogger("wakepy").setLevel(logging.CRITICAL)
        self._rev = state.rev
        self._played_at = clock.now()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="keep awake", daemon=True)
        self._thread.start()

    def on_event(self, event: Event) -> None:
        """Presses and moves are play. A seat that comes or goes by itself is not."""
        if isinstance(event, State):
            if event.rev == self._rev:
                return
            self._rev = event.rev
        self._played_at = clock.now()

    def close(self) -> None:
        self._closing.set()
        self._thread.join(2)

    def _run(self) -> None:
        while not self._closing.is_set():
            with keep.running(on_fail="pass"):
                self._wait_until(quiet=True)
            self._wait_until(quiet=False)

    def _wait_until(self, *, quiet: bool) -> None:
        while not self._closing.wait(CHECK_EVERY):
            if (clock.now() - self._played_at >= QUIET) == quiet:
                return
