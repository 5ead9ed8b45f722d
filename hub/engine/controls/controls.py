"""The buttons, the pages, the overlay and the timer, kept in step with the game."""

from collections.abc import Callable

from hub.engine.controls.button_test import ButtonTest
from hub.engine.controls.buttons.button_map import ButtonMap
from hub.engine.controls.buttons.gestures import Gestures
from hub.engine.controls.countdown import Countdown
from hub.engine.controls.guard import Guard
from hub.engine.controls.overlay import Overlay
from hub.engine.controls.taps import Taps
from hub.engine.lobby import Lobby
from hub.inputs.timing.timers import Timers


class Controls:
    def __init__(self, lobby: Lobby, timers: Timers, shut_down: Callable[[], None] | None) -> None:
        self.lobby = lobby
        self.referee = referee = lobby.referee
        self.overlay = Overlay(lobby, shut_down)
        self.countdown = Countdown(referee)
        self.button_map = ButtonMap(lobby, self.overlay, self.countdown)
        self.button_test = ButtonTest(referee)
        guard = Guard(timers)
        self.gestures = Gestures(
            lobby, self.overlay, self.button_map, guard, timers, self.button_test
        )
        self.taps = Taps(referee, self.overlay, guard)

    def refresh(self) -> None:
        """Call this after each change to the game, the lobby or the overlay."""
        match = self.referee.match
        self.overlay.refresh(self.referee.now)
        # After an undo, a timed move would rule out Redo, and might reveal a hidden card.
        undone = match is not None and match.redo_label is not None
        testing = self.button_test.tried is not None  # During a test, no press can beat the timer.
        self.countdown.refresh(paused=self.overlay.paused or undone or testing)

    def tick(self) -> bool:
        """Whether time alone has closed a question, moved a highlight or ended the button test."""
        self.gestures.give_up()
        return any((self.overlay.tick(self.referee.now), self.button_test.tick()))
