"""The journal's thread. States and answers wait for the disk here, so dings and pings need not."""

import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from queue import Empty, SimpleQueue

from hub.engine.announcements import announcements
from hub.engine.display import Update
from hub.engine.table import NotSaved, Saved
from hub.inputs.devices import clock
from hub.inputs.devices.inputs import Trouble
from hub.language import Text, reason
from hub.state import Event, State
from hub.store.journal.errors import JournalError
from hub.store.saved import SavedTable

log = logging.getLogger(__name__)

CHECK_EVERY = 2
"""While nobody moves, the journal's file is checked this often, in seconds."""


@dataclass(frozen=True)
class SaveJob:
    update: Update | None
    answer: "Future[State] | None"
    failures: int
    """How many failed saves the table knew of. If it missed one, this job builds on lost rows."""


class Saver:
    state: State
    """The latest saved state. It is set by the first job."""

    def __init__(
        self,
        saved: SavedTable,
        publish: Callable[[Event], None],
        report: Callable[[Saved | NotSaved | Trouble], None],
    ) -> None:
        self.jobs: SimpleQueue[SaveJob | None] = SimpleQueue()
        self.thread = threading.Thread(target=self._run, name="journal", daemon=True)
        self._saved = saved
        self._publish = publish
        self._report = report
        self._table_state = saved.table_state
        self._failures = 0
        self._cause = ""
        self._warned = saved.warning

    def _run(self) -> None:
        running = True
        while running:
            try:
                waiting = [self.jobs.get(timeout=CHECK_EVERY)]
            except Empty:
                self._check_journal()
                continue
            while not self.jobs.empty():  # One sync serves all that piled up behind a slow one.
                waiting.append(self.jobs.get())
            running = None not in waiting
            self._do([job for job in waiting if job])

    def _check_journal(self) -> None:
        try:
            self._saved.check_in_place()
        except JournalError as error:
            self._warn(Text("Nothing more can be saved: {cause}", cause=reason(error)))
        else:
            self._warn(self._saved.warning)

    def _warn(self, text: str | None) -> None:
        if text != self._warned:
            self._warned = text
            self._report(Trouble("journal", text))
            if text:
                log.warning("%s", text)

    def _do(self, jobs: Sequence[SaveJob]) -> None:
        updates = [job.update for job in jobs if job.update and job.failures == self._failures]
        rows = [row for update in updates for row in update.rows]
        try:
            if rows:
                self._saved.append(rows)
                self._warn(self._saved.warning)
        except JournalError as error:
            self._failures += 1
            self._cause = Text(
                "Nothing more can be saved, so that did not count: {cause}", cause=reason(error)
            )
            self._report(NotSaved(self._table_state, self._cause))
        standing = [job.update for job in jobs if job.update and job.failures == self._failures]
        shown = clock.now()
        for update in standing:
            self._table_state, self.state = update.table_state, update.state
            self._publish(self.state)
            for announcement in announcements(update):
                self._publish(announcement)
        if standing:  # This precedes the answers, or a press that follows one could seem too soon.
            self._report(Saved(self.state, shown, wrote=bool(rows)))
        for job in jobs:
            self._answer(job)

    def _answer(self, job: SaveJob) -> None:
        if job.answer and job.failures == self._failures:
            job.answer.set_result(self.state)
        elif job.answer:
            job.answer.set_exception(JournalError(self._cause))
