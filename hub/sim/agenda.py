"""Things to do at given times: in virtual time for tests and benchmarks, or by the real clock."""

import heapq
import logging
import threading
from collections.abc import Callable
from itertools import count

from hub.inputs.devices import clock
from hub.inputs.timing.span import SECOND

log = logging.getLogger(__name__)

Task = Callable[[], object]


class Agenda:
    """Virtual time, in microseconds. It moves only in `run_until`."""

    def __init__(self, now: int = 0) -> None:
        self._now = now
        self._tasks: list[tuple[int, int, Task]] = []
        self._order = count()

    @property
    def now(self) -> int:
        return self._now

    @property
    def due(self) -> int | None:
        return self._tasks[0][0] if self._tasks else None

    def at(self, time: int, task: Task) -> None:
        heapq.heappush(self._tasks, (time, next(self._order), task))

    def run_until(self, time: int) -> None:
        while self._tasks and self._tasks[0][0] <= time:
            due, _, task = heapq.heappop(self._tasks)
            self._now = max(self._now, due)
            task()
        self._now = max(self._now, time)


class LiveAgenda(Agenda):
    """The hub's own clock, and a thread that runs each task when it is due."""

    def __init__(self) -> None:
        super().__init__()
        self._changed = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="simulation", daemon=True)
        self._thread.start()

    @property
    def now(self) -> int:
        return clock.now()

    def at(self, time: int, task: Task) -> None:
        with self._changed:
            super().at(time, task)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()

    def _run(self) -> None:
        while task := self._next():
            try:
                task()
            except Exception:
                log.exception("The simulation stumbled")

    def _next(self) -> Task | None:
        with self._changed:
            while not self._closed:
                if self.due is not None and self.due <= self.now:
                    return heapq.heappop(self._tasks)[2]
                self._changed.wait(None if self.due is None else (self.due - self.now) / SECOND)
        return None
