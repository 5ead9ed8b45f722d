"""The game's clock, which stands still for an interval."""

from hub.engine.play.match import Match
from hub.inputs.timing.span import SECOND


class GameClock:
    def __init__(self, now: int, match: Match | None = None) -> None:
        """Starts at zero, or continues `match` after a restart or when it is taken up again."""
        self.resumed = 0
        """The game time at which the clock last restarted after a gap of unknown length."""
        self.stopped: int | None = None
        """When the interval began, on the hub's clock."""
        self._began = now
        if match and match.pause:
            self.resumed, self.stopped = match.pause.resumed, now
            self._began = now - match.clock
        elif match:
            # Nobody knows how long the game stood still, only that what comes now came later.
            self.resumed = match.clock + SECOND
            self._began = now - self.resumed
        self._before_interval = now, self._began
        """The end of the stretch before the last interval, and the start that applied to it."""

    def at(self, time: int) -> int:
        until, began = self._before_interval
        if time < until:  # The network held this press up for a whole interval.
            return time - began
        return min(time, time if self.stopped is None else self.stopped) - self._began

    def hub_time(self, time: int) -> int:
        return self._began + time

    def set_paused(self, paused: bool, now: int) -> None:
        if paused and self.stopped is None:
            self.stopped = now
        elif not paused and self.stopped is not None:
            self._before_interval = self.stopped, self._began
            self._began, self.stopped = self._began + now - self.stopped, None
