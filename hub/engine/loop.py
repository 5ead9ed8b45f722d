"""The one thread that owns the table. Every other thread only queues things and reads states."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue

from hub import system
from hub.engine.controls.buttons.gestures import ShowNotice
from hub.engine.display import Update
from hub.engine.play.broken import BrokenGame
from hub.engine.requests import NewGame, Request, SetLobby, StartGame
from hub.engine.saver import SaveJob, Saver
from hub.engine.table import Input, NotSaved, Table, TableSettings, Tick
from hub.games.moves import Malformed, Refused
from hub.inputs.devices import clock
from hub.inputs.devices.inputs import DeviceInput, Heard, Slept
from hub.inputs.seats.throttle import Throttle
from hub.inputs.timing.span import SECOND
from hub.language import reason
from hub.state import Event, State
from hub.store.saved import SavedTable

log = logging.getLogger(__name__)

Watcher = Callable[[Event], None]
"""A watcher gets each event on one of the table's threads, so it must not block."""
MOST_AT_ONCE = 5000
"""This is far more than a stall leaves queued. It cuts only a flood short, so timers still run."""
ANSWER_TIMEOUT = 30
"""Seconds that a request waits for the table and the disk."""


@dataclass(frozen=True)
class _Pending:
    request: Request
    answer: "Future[State]"


class Loop:
    def __init__(self, saved: SavedTable) -> None:
        self._saved = saved
        self._queue: SimpleQueue[Input | _Pending | None] = SimpleQueue()
        self._pending: deque[_Pending] = deque()
        self._closing = False
        self._throttle = Throttle()
        self._watchers: tuple[Watcher, ...] = ()
        self._saver = Saver(saved, self._publish, self._queue.put)
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)
        self._failures = 0
        self._began = clock.now()
        self._wall_clock_lead = time.time() * SECOND - self._began
        self._asleep = system.uptime() * SECOND - self._began

    @property
    def state(self) -> State:
        """The latest state that has been saved in the journal."""
        return self._saver.state

    def start(self, settings: TableSettings) -> None:
        """Starts the threads. Whatever devices posted earlier is still handled."""
        self._decks = settings.decks
        self._table = Table(self._saved.table_state, self._began, settings)
        self._saver.thread.start()
        self._thread.start()
        self.ask(Request())

    def close(self) -> None:
        if self._thread.is_alive():
            self._queue.put(None)
            self._thread.join()
            self._saver.jobs.put(None)
            self._saver.thread.join()

    def watch(self, watcher: Watcher) -> None:
        self._watchers += (watcher,)

    def post(self, news: DeviceInput) -> None:
        if not isinstance(news, Heard) or self._throttle.admits(news):
            self._queue.put(news)

    def show_notice(self, text: str) -> None:
        self._queue.put(ShowNotice(text))

    def ask(self, request: Request) -> State:
        """Runs the request on the table's thread, and returns the state once it is saved.

        Raises `Refused`, `Malformed`, `JournalError` or `TimeoutError`.
        """
        if isinstance(request, NewGame | SetLobby | StartGame):
            self._decks.refresh()  # A deck may just have been saved. The caller's thread reads it.
        pending = _Pending(request, Future())
        self._queue.put(pending)
        return pending.answer.result(ANSWER_TIMEOUT)

    def _publish(self, event: Event) -> None:
        for watcher in self._watchers:
            try:
                watcher(event)
            except Exception:  # An error here would cut a move short, or end the journal's thread.
                log.exception("A watcher missed a %s", event.event)

    def _run(self) -> None:
        while self._pending or not self._closing:
            try:
                self._turn()
            except BrokenGame as broken:
                log.exception("A move was not played")
                self.show_notice(reason(broken))
            except Exception:  # The game goes on: a change is made whole or not at all.
                log.exception("The table could not handle that")

    def _turn(self) -> None:
        """Presses come before requests, and both before timers: they were made earlier."""
        self._take_queued(
            wait=0 if self._pending else max(0, self._table.due - clock.now()) / SECOND
        )
        for _ in range(len(self._pending)):
            self._answer(self._pending.popleft())
            self._take_queued(wait=0)
        self._hand_over(self._step(Tick(), show=True), None)

    def _step(self, input: Input, show: bool = False) -> Update | None:
        update = None
        for output in self._table.step(input, self._now(), show):
            if isinstance(output, Update):
                update = output
            else:
                self._publish(output)
        return update

    def _now(self) -> int:
        """Reads the clock, and tells the table if it has stood still while the machine slept.

        Only the wall clock shows that. If it was merely set forward, the seats get a spare ping.
        """
        wall, now = time.time() * SECOND, clock.now()
        before, self._wall_clock_lead = self._wall_clock_lead, wall - now
        if self._wall_clock_lead - before > SECOND:
            asleep_before, self._asleep = self._asleep, system.uptime() * SECOND - now
            self._step(Slept(round(self._asleep - asleep_before)))
            return clock.now()
        return now

    def _take_queued(self, wait: float) -> None:
        with suppress(Empty):
            self._handle(self._queue.get(timeout=wait))
            for _ in range(MOST_AT_ONCE):
                self._handle(self._queue.get_nowait())

    def _handle(self, input: Input | _Pending | None) -> None:
        if input is None:
            self._closing = True
        elif isinstance(input, _Pending):
            self._pending.append(input)
        else:
            if isinstance(input, NotSaved):
                log.error("%s", input.cause)
                self._failures += 1
            self._step(input)

    def _answer(self, pending: _Pending) -> None:
        try:
            self._hand_over(self._step(pending.request, show=True), pending.answer)
        except (Refused, Malformed) as refusal:
            pending.answer.set_exception(refusal)
        except Exception as error:
            pending.answer.set_exception(error)
            raise

    def _hand_over(self, update: Update | None, answer: "Future[State] | None") -> None:
        if update or answer:
            self._saver.jobs.put(SaveJob(update, answer, self._failures))
