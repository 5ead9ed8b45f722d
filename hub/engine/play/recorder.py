"""Keeps the table's state, clock and timeline, and makes a journal row for each change."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from hub.engine.play.clock import GameClock
from hub.engine.play.entries import (
    Entry,
    InLobby,
    Played,
    Redo,
    Resume,
    Row,
    Start,
    Undo,
    Withdraw,
    stored_text,
)
from hub.engine.play.match import Match
from hub.engine.play.setup import Setup
from hub.engine.play.standings import BREAK
from hub.engine.play.table_state import TableState
from hub.engine.play.timeline import Situation, Timeline
from hub.games.moves import Move, Offer
from hub.inputs.timing.span import SECOND, micros
from hub.inputs.timing.timers import Timers


class Recorder:
    """Records any entry. The `Referee` and the `Lobby` decide which entries are allowed."""

    def __init__(self, table_state: TableState, now: int, timers: Timers) -> None:
        self.now = now
        """The time of the input that is being handled."""
        self.rows: list[Row] = []
        """The rows that have not been handed to the journal yet."""
        self._timers = timers
        self._last_move = now - table_state.idle * SECOND
        self.resume(table_state)

    def resume(self, table_state: TableState) -> None:
        self.table_state = table_state
        self.rows.clear()
        self.clock = GameClock(self.now, self.match)
        self._begin_timeline()

    def take_rows(self) -> Sequence[Row]:
        rows, self.rows = self.rows, []
        return rows

    @property
    def setup(self) -> Setup:
        return self.table_state.setup

    @property
    def match(self) -> Match | None:
        return self.table_state.match

    @property
    def rev(self) -> int:
        return self.table_state.rev

    @property
    def paused(self) -> bool:
        """Whether it is the interval."""
        return self.match is not None and self.match.pause is not None

    def set_timers(self, timers: Timers) -> None:
        self._timers.update(timers)
        self.timeline.timers = self._timers.for_game(self.setup.game, self.setup.rules.timers)

    def end_evening_if_idle(self, slept: int = 0) -> bool:
        """Returns whether it has ended just now. `slept` is time that the clock did not count."""
        self._last_move -= slept
        idle = (self.now - self._last_move) / SECOND
        ends = self.table_state.idle <= BREAK < idle
        if ends:
            self.table_state = dataclasses.replace(self.table_state, idle=idle)
        return ends

    def record(self, entry: Entry, label: str) -> None:
        """If this raises `Refused`, `Malformed` or `BrokenGame`, nothing has changed."""
        self._keep(self.table_state.after(entry), entry, label)

    def _keep(
        self, after: TableState, entry: Entry, label: str, played: Offer | None = None
    ) -> None:
        after.check_can_be_shown()  # A state that no screen can draw must not be stored.
        result = after.match.result if after.match else None
        row = Row(after.rev, after.number, label, entry, result, text=stored_text(label))
        if after.match and (players := after.match.with_late_guests):
            row = replace(row, players=players)
        if after.match and not result and after.match.bests:
            row = replace(row, bests=after.match.bests)
        if isinstance(entry, Played):
            self._last_move = self.now
            if not self.table_state.played or after.settled is not self.table_state.settled:
                row = replace(row, standings=after.settled)
        self.rows.append(row)
        was_playing, self.table_state = self.match is not None, after
        self.clock.set_paused(self.paused, self.now)
        match entry:
            case Start() | Resume():
                self.clock = GameClock(self.now, self.match if isinstance(entry, Resume) else None)
                self._begin_timeline()
            case InLobby() if was_playing:
                self._begin_timeline()
            case Undo():
                self.timeline.go_back(self._situation(), after.under_way().top.rev)
            case Redo():
                self.timeline.go_back(self._situation(), self.rev)
            case Withdraw():
                self.timeline.withdraw(self._situation())
            case _:
                echo = micros(self.timeline.timers.seconds(played.echo if played else None))
                self.timeline.add(self._situation(played.move if played else None), echo)

    def _begin_timeline(self) -> None:
        timers = self._timers.for_game(self.setup.game, self.setup.rules.timers)
        self.timeline = Timeline(self._situation(), timers)

    def _situation(self, played: Move | None = None) -> Situation:
        match = self.match
        moment, offers = (match.moment, match.offers) if match else ("lobby", ())
        return Situation(self.rev, moment, offers, self.now, played=played)
