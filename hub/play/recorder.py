"""Keeps the progress with its clock and timeline, and writes each change down for the journal."""

from collections.abc import Sequence

from msgspec.structs import replace

from hub import games
from hub.games.moves import Move
from hub.play.clock import GameClock
from hub.play.entries import (
    Entry,
    Row,
    stored_text,
)
from hub.play.match import Match
from hub.play.progress import Progress
from hub.play.setup import Setup
from hub.play.timeline import Situation, Timeline
from hub.timing.timers import Timers


class Recorder:
    """It takes any entry. Which entries are in order is for the `Referee` to say."""

    def __init__(self, progress: Progress, now: int, timers: Timers) -> None:
        self._now = now
        self._rows: list[Row] = []
        self._timers = timers
        self.resume(progress)

    def resume(self, progress: Progress) -> None:
        self.progress = progress
        self._rows.clear()
        self._resume_clock()

    def advance(self, now: int) -> None:
        """Before each input."""
        self._now = now

    def take_rows(self) -> list[Row]:
        """Those written since the last call."""
        rows, self._rows = self._rows, []
        return rows

    @property
    def now(self) -> int:
        return self._now

    @property
    def rows(self) -> Sequence[Row]:
        return self._rows

    @property
    def setup(self) -> Setup:
        return self.progress.setup

    @property
    def match(self) -> Match | None:
        return self.progress.match

    @property
    def rev(self) -> int:
        return self.progress.rev

    @property
    def paused(self) -> bool:
        """For an interval."""
        return self.match is not None and self.match.pause is not None

    def hub_time(self, on_the_games_clock: int) -> int:
        return self._clock.hub_time(on_the_games_clock)

    def set_timers(self, timers: Timers) -> None:
        self._timers.become(timers)
        self.timeline.timers = self._timers.with_defaults(games.timers(self.setup.rules))

    def _resume_clock(self) -> None:
        self._clock = GameClock(self.now, self.match)
        self._begin_timeline()

    def _do(self, entry: Entry, label: str) -> None:
        self._keep(self.progress.after(entry), entry, label)

    def _keep(self, progress: Progress, entry: Entry, label: str) -> None:
        progress.check_can_be_shown()  # Or it would be stored, and no screen could draw it.
        result = progress.match.result if progress.match else None
        row = Row(progress.rev, progress.number, label, entry, result, text=stored_text(label))
        if progress.match and (players := progress.match.with_late_guests):
            row = replace(row, players=players)
        self._rows.append(row)
        self.progress = progress
        self._clock.follow(self.paused, self.now)

    def _begin_timeline(self) -> None:
        timers = self._timers.with_defaults(games.timers(self.setup.rules))
        self.timeline = Timeline(self._situation(), timers)

    def _situation(self, played: Move | None = None) -> Situation:
        match = self.match
        moment, offers = (match.moment, match.offers) if match else ("lobby", ())
        return Situation(self.rev, moment, offers, self.now, played=played)
