"""Makes pages that can wait take turns, so that play comes first.

Python runs one thread at a time, so every page that is being drawn delays the table's thread.
"""

import threading
import time
from collections.abc import Callable

from werkzeug.exceptions import ServiceUnavailable

from hub.language import Text

MAX_WAITING = 64
"""The number of waiting requests is limited, because each holds one of the server's threads."""
REST = 9
"""After a page is drawn, the next one waits for this many times the CPU time that it took."""
SHORTEST_REST, LONGEST_REST = 0.02, 2.0
"""These limit the rest, in seconds. Sending a page is work too, and one slow page must not hold up
the others for long."""

Page = tuple[str | bytes, int]


class Pacer:
    def __init__(self) -> None:
        self._places = threading.Semaphore(MAX_WAITING)
        self._turn = threading.Lock()
        self._next_turn = 0.0
        self._last: tuple[str, float, Page] | None = None

    def in_turn(self, address: str, draw: Callable[[], Page]) -> Page:
        """Those who wait for the same address share a page that was begun after they asked."""
        asked = time.monotonic()
        if not self._places.acquire(blocking=False):
            crowded = Text("Too many are reading at once. Try again.")
            raise ServiceUnavailable(crowded, retry_after=5)
        try:
            with self._turn:
                time.sleep(max(0, self._next_turn - time.monotonic()))
                began, worked = time.monotonic(), time.thread_time()
                if not (self._last and self._last[0] == address and self._last[1] > asked):
                    self._last = address, began, draw()
                rest = max(SHORTEST_REST, REST * (time.thread_time() - worked))
                self._next_turn = time.monotonic() + min(rest, LONGEST_REST)
                return self._last[2]
        finally:
            self._places.release()
