"""A deadline that is reached late shows that the hub has stalled.

What was pressed meanwhile is then still on its way, from the kernel, a cable or the broker.
"""

from hub.inputs.timing.span import MS

LATE = 5 * MS
CATCH_UP = 50 * MS
"""How long the devices are given to hand over what they have kept."""
MOST_WAITS = 3
"""The waits are limited, so that a machine which is always late still makes progress."""


class CatchUp:
    def __init__(self) -> None:
        self._until = 0
        self._waits = 0

    def due(self, deadline: int | None) -> int | None:
        return None if deadline is None else max(deadline, self._until)

    def passed(self, deadline: int | None, now: int) -> bool:
        """Whether the deadline has passed, and what came before it has had time to arrive."""
        due = self.due(deadline)
        if due is None or now < due:
            return False
        if due > self._until:  # This is a new deadline.
            self._waits = 0
        if now - due > LATE and self._waits < MOST_WAITS:
            self._until, self._waits = now + CATCH_UP, self._waits + 1
            return False
        return True
