"""A whole table in virtual time, with no thread: for tests and benchmarks."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from hub.engine.announcements import announcements
from hub.engine.display import Update
from hub.engine.play.entries import Row
from hub.engine.play.table_state import TableState
from hub.engine.requests import Request
from hub.engine.table import Input, Saved, Table, TableSettings, Tick
from hub.inputs.devices.inputs import WIRED_SEATS, DeviceInput, PinChanged
from hub.inputs.timing.span import SECOND, micros
from hub.sim.agenda import Agenda
from hub.sim.seat import SimLink
from hub.state import Event, Json, State, as_json
from hub.store.saved import SavedTable


class VirtualTable:
    """`state` is the API's JSON. Without `saved`, the journal's rows are kept in `rows`."""

    typed_state: State

    def __init__(self, seed: int = 0, saved: SavedTable | None = None, **settings: Any) -> None:
        rng = Random(seed)
        self.agenda = Agenda(now=1000 * SECOND)
        self.link = SimLink(self.agenda, self.post, Random(rng.random()))
        self.rows: list[Row] = []
        self.lamps: dict[str, str] = {}
        self.state: Json = {}
        self.showing = True
        """While this is false, nothing is saved or shown, as if the disk were slow."""
        self._saved = saved
        wired = ("bell", "challenge", *WIRED_SEATS)
        usual = TableSettings(rng=rng, wired=wired, set_lamp=self.lamps.__setitem__)
        self._settings = replace(usual, **settings)
        self.restart(saved.table_state if saved else TableState())

    def restart(self, table_state: TableState) -> None:
        """A new hub takes over. The seats carry on."""
        self.table_state = table_state
        self._table = Table(table_state, self.agenda.now, self._settings)
        self.step(None)

    def signal(self, name: str, data: Mapping[str, Any]) -> None:
        """Is called with each of the table's events. A subclass can override it to look at them."""

    def _tell(self, event: Event) -> None:
        data = as_json(event, self.typed_state.language)
        if isinstance(event, State):
            self.state = data
        self.signal(event.event, data)

    def post(self, news: DeviceInput) -> None:
        self.step(news)

    def pin(self, button: str, down: bool) -> None:
        self.post(PinChanged(button, down, self.agenda.now))

    def ask(self, request: Request) -> Json:
        try:
            self.step(request)
        except Exception:
            self.step(None)  # A press that was due before the request may still have counted.
            raise
        return self.state

    def wait(self, seconds: float) -> None:
        agenda = self.agenda
        end = agenda.now + micros(seconds)
        while agenda.now < end:
            agenda.run_until(min(end, self._table.due, agenda.due or end))
            if self._table.due <= agenda.now:
                self.step(Tick())

    def step(self, input: Input | None) -> None:
        for output in self._table.step(input, self.agenda.now, self.showing):
            if isinstance(output, Update):
                self._save(output)
            else:
                self._tell(output)

    def _save(self, update: Update) -> None:
        if not self._saved:
            self.rows += update.rows
        elif update.rows:
            self._saved.append(update.rows)
        self.table_state, self.typed_state = update.table_state, update.state
        list(self._table.step(Saved(update.state, self.agenda.now), self.agenda.now, show=False))
        self._tell(update.state)
        for announcement in announcements(update):
            self._tell(announcement)
