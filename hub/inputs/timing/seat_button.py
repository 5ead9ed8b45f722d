"""Turns one boot's edges from a seat into presses, even if they are repeated, late or unordered."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from hub.inputs.timing.presses import ButtonPress, OnStage, PressStages
from hub.inputs.timing.span import Span
from hub.inputs.timing.sync import Sync
from hub.inputs.timing.timers import Timers
from hub.inputs.timing.vouching import EDGE_FOLLOWS_IN, Vouching

REMEMBERED = 256


@dataclass(frozen=True)
class SeatEdge:
    """An edge as the seat reported it, and when it `arrived` by the hub's clock."""

    seq: int
    down: bool
    us: int
    slack: int
    arrived: int
    args: Mapping[str, Any] = field(default_factory=dict)


class SeatButton:
    def __init__(self, timers: Timers, not_before: int, on_stage: OnStage) -> None:
        self.sync = Sync()
        self.vouching = Vouching()
        self._timers = timers
        self._not_before = not_before
        self._on_stage = on_stage
        self._seen: dict[int, SeatEdge] = {}
        self._forgotten = -1
        self._unplaced: set[int] = set()
        """Edges that wait for a pong to say what the seat's clock reads."""
        self._doubted_since: int | None = None
        self._stages: dict[int, PressStages] = {}
        self._vouched: dict[int, int] = {}
        """For each press under way, when the seat last confirmed that it was down."""
        self._named = (0, 0)
        self._newest = 0
        self._least_slack: int | None = None

    @property
    def error(self) -> int | None:
        """How far off a press could be, either way, unless the board stalls."""
        return self.sync.error + (self._least_slack or 0) // 2 if self.sync.ready else None

    @property
    def stuck(self) -> bool:
        return self._newest in self._stages and self._stages[self._newest].stuck

    def add_slack(self, slack: int) -> None:
        self.vouching.add_slack(slack)
        if self._least_slack is None or slack < self._least_slack:
            self._least_slack = slack

    def edge(self, edge: SeatEdge) -> None:
        if edge.seq in self._seen or edge.seq <= self._forgotten:
            return
        self._seen[edge.seq] = edge
        self._newest = max(self._newest, edge.seq)
        if len(self._seen) > REMEMBERED:
            self._forgotten = min(self._seen)
            del self._seen[self._forgotten]
            self._unplaced.discard(self._forgotten)
            self._lose(self._forgotten)
        if self._synced and self._from_the_future(edge):
            self._doubted_since = edge.arrived  # The hub may have slept without noticing.
        if self._synced:
            self._place(edge, edge.arrived)
        elif edge.seq in self._seen:
            self._unplaced.add(edge.seq)

    def hub_slept(self, now: int) -> None:
        """The clocks have jumped apart, so edges wait until a fresh ping has been answered."""
        self._doubted_since = self.sync.hub_woke = now

    def pong(
        self, sent: int, rx: int, tx: int, back: int, seq: int, slack: int | None = None
    ) -> None:
        sound = self.sync.add(sent, rx, tx, back)
        if sound and self._doubted_since is not None and sent >= self._doubted_since:
            self._doubted_since = None
        if self._unplaced and self._synced:
            waiting, self._unplaced = sorted(self._unplaced), set()
            for number in waiting:
                self._place(self._seen[number], back)
        if sound:
            self.vouching.set_stated_slack(slack)
            self.vouching.pong(seq, self.sync.span(tx, self.vouching.slack).earliest, sent, back)
        if seq % 2 and seq >= self._newest and seq not in self._stages and self._uncounted(seq, tx):
            self._newest = seq
            self._stages[seq] = PressStages.found(
                Span(sent, back), tx, self._timers, self._on_stage
            )
        if seq in self._stages:
            self._vouched[seq] = back
            self._stages[seq].was_down_at(tx)

    def let_go(self, unheard_since: int | None = None) -> None:
        """Gives up the presses that the seat has not confirmed since then, or all of them."""
        for seq in list(self._stages):
            if unheard_since is None or self._vouched[seq] <= unheard_since:
                self._lose(seq)

    @property
    def _synced(self) -> bool:
        return self.sync.ready and self._doubted_since is None

    def _uncounted(self, seq: int, tx: int) -> bool:
        """Whether the edge of a press that a pong names will never come, and is not just late."""
        if self._named[0] != seq:
            self._named = (seq, tx)
        return tx - self._named[1] >= EDGE_FOLLOWS_IN

    def _place(self, edge: SeatEdge, now: int) -> None:
        # The seat's later edges came after this one, so they cannot beat it in a race.
        span = self.sync.span(edge.us, edge.slack)
        until = min(span.latest if edge.down else span.earliest, edge.arrived)
        self.vouching.edge(edge.seq, until, now)
        if edge.down:
            self._begin(edge, span, now)
        release = self._seen.get(edge.seq + 1) if edge.down else edge
        if release and not release.down:
            self._end(release)

    def _begin(self, edge: SeatEdge, span: Span, now: int) -> None:
        # An earlier hub may have counted it already.
        if span.earliest < self._not_before or self._from_the_future(edge):
            return
        self._lose(edge.seq)  # It may have been taken for `already down`.
        self._vouched[edge.seq] = now
        self.add_slack(edge.slack)
        press = ButtonPress(Span(span.earliest, min(span.latest, edge.arrived)), edge.args)
        self._stages[edge.seq] = PressStages(press, edge.us, self._timers, self._on_stage)
        self._on_stage(press, "down")

    def _end(self, release: SeatEdge) -> None:
        if self._from_the_future(release):
            self._lose(release.seq - 1)
        elif stages := self._take(release.seq - 1):
            stages.was_down_at(release.us - release.slack)
            self._on_stage(stages.press, "up")

    def _lose(self, seq: int) -> None:
        if stages := self._take(seq):
            self._on_stage(stages.press, "lost")

    def _take(self, seq: int) -> PressStages | None:
        self._vouched.pop(seq, None)
        return self._stages.pop(seq, None)

    def _from_the_future(self, edge: SeatEdge) -> bool:
        return self.sync.span(edge.us).earliest > edge.arrived
