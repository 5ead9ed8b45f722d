"""Debounces the raw edges of a switch on a pin, and reports its presses.

An edge can arrive late, so silence proves nothing. The pin is known to have kept its level only if
its next edge says so, or if it still reads the same.
"""

from collections.abc import Callable

from hub.inputs.timing.catch_up import CATCH_UP, CatchUp
from hub.inputs.timing.presses import ButtonPress, OnStage, PressStages
from hub.inputs.timing.span import MS, Span, micros
from hub.inputs.timing.timers import Timers

ERROR = 200
"""The error in microseconds either way, from the input filter and from converting the stamp."""
BOUNCE = 10 * MS
"""A contact that closes again within this time belongs to the same press."""
LONGEST_BOUNCING = 20 * MS
"""No switch bounces for longer, so an older contact was noise, such as a dimmer's."""
GRACE = 1 * MS
"""The other end of a glitch may still be on its way from the kernel."""
MOST_MISREADS = 60
"""After three seconds of readings that no edge explains, that edge is taken to be lost."""


class PinButton:
    def __init__(
        self, timers: Timers, on_stage: OnStage, read: Callable[[], bool | None] = lambda: None
    ) -> None:
        """`read` returns whether the switch is down at this instant, or None if that is unknown."""
        self._timers = timers
        self._on_stage = on_stage
        self._read = read
        self._down = False
        self._changed: int | None = None
        self._first_contact = Span(0, 0)
        self._next_read = 0
        self._misreads = 0
        self._catch_up = CatchUp()
        self._stages: PressStages | None = None

    @property
    def stuck(self) -> bool:
        return self._stages is not None and self._stages.stuck

    @property
    def due(self) -> int | None:
        """When `tick` next has something to do."""
        step = self.settles if self.settles is not None else self._catch_up.due(self._next_stage)
        return None if step is None else max(step, self._next_read)

    @property
    def settles(self) -> int | None:
        """When a new level will have lasted long enough to be a press or a release."""
        if self._changed is None or self._down == (self._stages is not None):
            return None
        return self._changed + micros(self._timers.settle if self._down else self._timers.rearm)

    def in_doubt(self, time: int, now: int) -> int | None:
        """Returns when to check again if a press made by `time` may still come, or else None."""
        if self._stages is None and self._changed is not None:
            # An open contact may be between two bounces.
            known = self.due if self._down else self._changed + BOUNCE + GRACE
            if (
                known
                and self._first_contact.earliest - ERROR <= time
                and (self._down or now < known)
            ):
                return max(known, now + 1)
        return now + GRACE if not self._down and self._read() else None

    def edge(self, down: bool, at: int, now: int, slack: int = 0) -> None:
        """Takes an edge that happened between `at - slack` and `at`."""
        if down == self._down:
            return
        self.settle(at)
        self.unchanged_until(at - slack)
        quiet = self._changed is None or at - self._changed > BOUNCE
        if down and (quiet or at - self._first_contact.latest > LONGEST_BOUNCING):
            self._first_contact = Span(at - slack, at)
        self._down, self._changed = down, at
        self._next_read, self._misreads = now + GRACE, 0

    def unchanged_until(self, time: int) -> None:
        """Notes that the level did not change until `time`, which may complete a hold."""
        if self._stages and self._down:
            self._stages.was_down_at(time)

    def found_down(self, at: int) -> None:
        """Notes a switch that was already down. That is no press, but it may turn out stuck."""
        if not self._down:
            self._down, self._changed = True, at
            self._stages = PressStages.found(Span(at, at), at, self._timers, self._on_stage)

    def settle(self, time: int) -> None:
        """Reports a press or release that has settled, given that all edges to `time` are in."""
        if self.settles is None or time < self.settles:
            return
        if self._stages:
            press, self._stages = self._stages.press, None
            self._on_stage(press, "up")
        else:
            contact = self._first_contact
            press = ButtonPress(Span(contact.earliest - ERROR, contact.latest + ERROR))
            self._stages = PressStages(press, contact.latest, self._timers, self._on_stage)
            self._on_stage(press, "down")

    def tick(self, now: int) -> None:
        if self.due is None or now < self.due:
            return
        if self._read() == (not self._down):
            self._wait_for_edge(now)
            return
        self._misreads = 0
        self.settle(now)
        # It may be down for the second time, with the release in between yet to be heard.
        if self._stages and self._catch_up.passed(self._next_stage, now):
            self._stages.was_down_at(now)

    @property
    def _next_stage(self) -> int | None:
        return self._stages.due if self._stages and self._down else None

    def _wait_for_edge(self, now: int) -> None:
        self._next_read, self._misreads = now + CATCH_UP, self._misreads + 1
        if self._misreads < MOST_MISREADS:
            return
        stages, is_down = self._stages, not self._down
        self._stages, self._down, self._misreads = None, False, 0
        if stages:
            self._on_stage(stages.press, "lost")
        if is_down:
            self.found_down(now)
