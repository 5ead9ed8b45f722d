"""Converts a time on a seat's clock to a span on the hub's, whatever the network does.

A ping cannot arrive before it was sent, nor a pong. So each exchange gives a least and a most
for the offset between the clocks, and both loosen with age as fast as two crystals can drift.
"""

from collections import deque
from copy import copy

from hub.inputs.timing.span import Span

DRIFT_PPM = 100
KEPT = 256


def drift(elapsed: int) -> int:
    return -(-abs(elapsed) * DRIFT_PPM // 1_000_000)


class _Floor:
    """The highest of many lower limits. It keeps only those that are the highest somewhere."""

    def __init__(self) -> None:
        self._limits: deque[tuple[int, int]] = deque(maxlen=KEPT)

    def add(self, when: int, limit: int) -> None:
        limits = self._limits
        if limits and limit <= self.at(when):
            return
        while limits and limits[-1][1] <= limit - drift(when - limits[-1][0]):
            limits.pop()
        limits.append((when, limit))

    def at(self, when: int) -> int:
        # No limit hides another, so the highest is one of the two on either side of `when`.
        near = []
        for made, limit in reversed(self._limits):
            near.append(limit - drift(when - made))
            if made <= when:
                break
        return max(near)


class Sync:
    """One seat's clock, from one boot."""

    def __init__(self) -> None:
        self.hub_woke: int | None = None
        """When the hub's clock last went on after standing still."""
        self._before_jump: Sync | None = None
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._least = _Floor()
        self._most = _Floor()  # Negated, so that it is a floor too.
        self._newest: int | None = None

    @property
    def ready(self) -> bool:
        return self._newest is not None

    @property
    def error(self) -> int:
        """How far off an estimate could be at the newest pong, either way."""
        span = self._span(self._newest or 0)
        return (span.latest - span.earliest) // 2

    def add(self, sent: int, rx: int, tx: int, back: int) -> bool:
        """Adds one ping and its pong, and returns whether their times are possible.

        `sent` and `back` are on the hub's clock, and `rx` and `tx` on the seat's.
        """
        if tx < rx or tx - rx - drift(tx - rx) > back - sent:
            return False  # The seat took longer than the round trip: its clock jumped in between.
        if self.ready and (sent > self._span(rx).latest or back < self._span(tx).earliest):
            self._before_jump = None  # Only the last jump is remembered.
            self._before_jump = copy(self)
            self._start_afresh()
        self._least.add(rx, sent - rx)
        self._most.add(tx, tx - back)
        self._newest = tx
        return True

    def span(self, us: int, slack: int = 0) -> Span:
        """When something happened that the seat puts between `us - slack` and `us`."""
        span, before = self._span(us, slack), self._before_jump
        if before is None:
            return span
        last_pong = before._span(before._newest or 0).earliest
        if span.earliest >= last_pong:
            return span
        # It happened before the clocks jumped apart, or while the hub's stood still.
        old = before._span(us, slack)
        woke = self.hub_woke if self.hub_woke and self.hub_woke >= last_pong else old.latest
        return Span(min(old.earliest, last_pong), max(min(old.latest, woke), span.latest))

    def _span(self, us: int, slack: int = 0) -> Span:
        first = us - slack
        return Span(first + self._least.at(first), us - self._most.at(us))
