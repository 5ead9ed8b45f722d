"""Keeps a babbling seat from filling the table's queue."""

from hub.inputs.devices.inputs import Heard, Link
from hub.inputs.timing.span import SECOND

PER_SECOND = 100
"""A seat that is mashed as fast as a hand can go sends about 40 messages a second."""
BURST = 200
SENDERS = 256


class Throttle:
    def __init__(self) -> None:
        self._paid_until: dict[tuple[Link, str | None], int] = {}

    def admits(self, heard: Heard) -> bool:
        sender, cost = (heard.link, heard.seat), SECOND // PER_SECOND
        paid_until = max(self._paid_until.get(sender, 0), heard.at) + cost
        if paid_until - heard.at > BURST * cost:
            return False
        if len(self._paid_until) >= SENDERS and sender not in self._paid_until:
            self._paid_until = {}
        self._paid_until[sender] = paid_until
        return True
