"""Tracks the time up to which every press from one boot of a seat has reached the hub."""

from collections import deque
from statistics import median_high

from hub.inputs.timing.span import MS, SECOND

EDGE_FOLLOWS_IN = 1 * SECOND
"""An edge that pongs have named for this long will not come, as an earlier hub received it."""
UNKNOWN_SLACK = 5 * MS
SLACKS_KEPT = 9
CLAIMS_KEPT = 256


class Vouching:
    """Each claim says that no edge after `seq` was made by `until`.

    A claim holds once every edge up to `seq` has arrived.
    """

    def __init__(self) -> None:
        self.until: int | None = None
        """Every press up to this time on the hub's clock has arrived."""
        self._complete = 0
        self._ahead: set[int] = set()
        """Edges that have overtaken another."""
        self._claims: deque[tuple[int, int, int]] = deque(maxlen=CLAIMS_KEPT)
        self._slacks: deque[int] = deque(maxlen=SLACKS_KEPT)
        self._stated: int | None = None

    @property
    def slack(self) -> int:
        """How long a press may go unnoticed: as the last pong said, or else as is usual."""
        if self._stated is not None:
            return self._stated
        return median_high(self._slacks) if self._slacks else UNKNOWN_SLACK

    def add_slack(self, slack: int) -> None:
        self._slacks.append(slack)

    def set_stated_slack(self, slack: int | None) -> None:
        self._stated = slack

    def edge(self, seq: int, until: int, now: int) -> None:
        if self._complete < seq <= self._complete + CLAIMS_KEPT:
            self._ahead.add(seq)
        self._claims.append((seq, until, now))
        self._weigh()

    def pong(self, seq: int, until: int, sent: int, now: int) -> None:
        """Adds a pong's claim. Its ping left at `sent`, so the seat was reachable after that."""
        overdue = (named for named, _, came in self._claims if sent - came >= EDGE_FOLLOWS_IN)
        self._complete = max(self._complete, min(seq, max(overdue, default=0)))
        self._claims.append((seq, until, now))
        self._weigh()

    def _weigh(self) -> None:
        while self._complete + 1 in self._ahead:
            self._complete += 1
        if self._ahead:
            self._ahead = {seq for seq in self._ahead if seq > self._complete}
        for _ in range(len(self._claims)):
            claim = seq, until, _ = self._claims.popleft()
            if seq > self._complete:
                self._claims.append(claim)
            elif self.until is None or until > self.until:
                self.until = until
