"""The buttons, the pages, the overlay and the timer, kept in step with the game."""

from collections.abc import Callable

from hub.controls.button_test import ButtonTest
from hub.controls.buttons.dings import Signal
from hub.controls.buttons.gestures import Gestures
from hub.controls.buttons.meanings import Meanings
from hub.controls.countdown import Countdown
from hub.controls.guard import Guard
from hub.controls.overlay import Overlay
from hub.controls.taps import Taps
from hub.play.referee import Referee
from hub.timing.timers import Timers


class Controls:
    def __init__(
        self,
        referee: Referee,
        timers: Timers,
        signal: Signal,
        say: Callable[[str], None],
        shut_down: Callable[[], None] | None,
    ) -> None:
        guard = Guard(timers)
        self.overlay = Overlay(referee, shut_down)
        self.countdown = Countdown()
        self.meanings = Meanings(referee, self.overlay, self.countdown, timers)
        self.button_test = ButtonTest(referee, say)
        self.gestures = Gestures(
            referee, self.overlay, self.meanings, guard, timers, signal, say, self.button_test
        )
        self.taps = Taps(referee, self.overlay, guard)
        self._referee = referee

    def follow(self, now: int) -> None:
        """After every input."""
        self.gestures.retry()
        self.overlay.follow(now)
        self._run_or_stop_the_timer(now)

    def _run_or_stop_the_timer(self, now: int) -> None:
        # A timer that played after an undo would end Redo, and might turn up a hidden card.
        match = self._referee.match
        paused = self.overlay.paused or (match is not None and match.redo_label is not None)
        testing = self.button_test.tried is not None  # No press could beat the timer then.
        self.countdown.follow(self._referee.timeline, paused or testing, now)

    def play_if_due(self, now: int) -> bool:
        offer, due = self.countdown.offer, self.countdown.due
        if offer is None or due is None or due > now:
            return False
        self.countdown.offer = None  # Should the move fail, it is not tried for ever.
        self._referee.play(offer, timed=True)
        return True

    def look(self, now: int) -> bool:
        """Whether time alone may have changed what the screens show."""
        self.gestures.give_up(now)
        changed = (self.overlay.tick(now), self.meanings.shift.tick(now), self.button_test.tick())
        if any(changed):
            self._run_or_stop_the_timer(now)
        return any(changed) or self.countdown.due is not None
