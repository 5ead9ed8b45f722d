"""The short codes by which someone who has the key lets a locked screen in.

A locked browser keeps a random ticket in a cookie, and its code is worked out from that ticket
and the time. The hub stores nothing for it, so strangers have nothing to fill or use up. When
someone enters a code, it is open for a few seconds, to the first ticket that fits it.
"""

import hmac
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""Without vowels a code spells no word, and has no O or I to be taken for a digit."""
LENGTH = 6
CHANGE_SECONDS = 300
"""A screen's code changes this often. The one before it still works, as it may be half typed."""
OPEN_SECONDS = 4.0
"""A locked page asks every second whether it has been let in."""
TRIES_A_MINUTE = 5
TICKETS_AN_ADDRESS = 10
"""While a code is open, one address may try this many tickets on it."""


class TooManyTries(Exception):
    pass


@dataclass
class _Entered:
    code: str
    at: float
    claimed: threading.Event = field(default_factory=threading.Event)
    tickets: dict[str, set[str]] = field(default_factory=dict)
    """The tickets that have been tried on this code, by the address that they came from."""


class ScreenCodes:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._secret = secrets.token_bytes(32)
        self._entered: list[_Entered] = []
        self._lock = threading.Lock()

    def code_of(self, ticket: str, seconds_ago: float = 0) -> str:
        period = (self._clock() - seconds_ago) // CHANGE_SECONDS
        digest = hmac.digest(self._secret, f"{period} {ticket}".encode(errors="replace"), "sha256")
        number, base = int.from_bytes(digest), len(LETTERS)
        return "".join(LETTERS[number // base**place % base] for place in range(LENGTH))

    def enter(self, code: str) -> threading.Event:
        """Opens the code, and gives an event that is set when its screen has come in."""
        with self._lock:
            now = self._clock()
            self._entered = [one for one in self._entered if now - one.at < 60]
            for one in self._entered:
                if one.code == code and now - one.at < OPEN_SECONDS:
                    return one.claimed  # This is a double tap.
            if sum(not one.claimed.is_set() for one in self._entered) >= TRIES_A_MINUTE:
                raise TooManyTries
            self._entered.append(_Entered(code, now))
            return self._entered[-1].claimed

    def claim(self, ticket: str, address: str) -> bool:
        """Return whether this ticket's code is open, and close it so that only one screen gets
        in."""
        with self._lock:
            for one in self._entered:
                if one.claimed.is_set() or self._clock() - one.at >= OPEN_SECONDS:
                    continue
                tried = one.tickets.setdefault(address, set())
                if len(tried) < TICKETS_AN_ADDRESS:
                    tried.add(ticket)
                codes = self.code_of(ticket), self.code_of(ticket, CHANGE_SECONDS)
                if ticket in tried and one.code in codes:
                    one.claimed.set()
                    return True
            return False
