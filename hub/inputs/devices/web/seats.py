"""Seats in a browser: phones, and the keys of a TV page.

A page has one line to the hub. Messages come up it in batches and go down it one by one.
"""

import re
import secrets
import threading
from dataclasses import dataclass
from typing import Annotated, Protocol

import msgspec

from hub.inputs.devices import clock, seat_ids
from hub.inputs.devices.inputs import Heard, Post
from hub.inputs.devices.protocol import Edge, read_up
from hub.inputs.timing.span import SECOND

MOST_SEATS = 40
"""This covers twenty phones, nine keys and some onlookers, and leaves room for other seats."""
MOST_MESSAGES = 16
SILENT_AFTER = 3 * SECOND


class PageLine(Protocol):
    """The connection on which the hub sends to one page."""

    def gone(self) -> bool: ...

    def send(self, seat: str, message: bytes) -> None:
        """Never blocks or raises."""


class _Said(msgspec.Struct):
    seat: Annotated[str, msgspec.Meta(pattern=seat_ids.WEB)]
    message: msgspec.Raw


class _Batch(msgspec.Struct):
    line: Annotated[str, msgspec.Meta(max_length=64)]
    said: Annotated[list[_Said], msgspec.Meta(max_length=MOST_MESSAGES)]


@dataclass(frozen=True)
class _Speaker:
    line: str
    heard: int


class WebSeats:
    kind = "web"
    byte_us = 0

    def __init__(self, post: Post) -> None:
        self._post = post
        self._lines: dict[str, PageLine] = {}
        self._speakers: dict[str, _Speaker] = {}
        self._lock = threading.Lock()

    def phone_id(self, kept: str) -> str:
        """Returns the id that a phone has kept if it is valid, or else a new one."""
        fits = kept.startswith("phone-") and re.match(seat_ids.WEB, kept)
        return kept if fits else f"phone-{secrets.token_hex(3)}"

    def connect(self, name: str, line: PageLine) -> None:
        with self._lock:
            self._lines[name] = line

    def disconnect(self, name: str, line: PageLine) -> None:
        with self._lock:
            if self._lines.get(name) is line:  # The page may be back already.
                del self._lines[name]

    def receive(self, body: bytes) -> None:
        """Takes a page's batch of messages, and skips bad ones. A bad batch raises `ValueError`."""
        now = clock.now()
        try:
            batch = msgspec.json.decode(body, type=_Batch)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise ValueError(f"The request is malformed: {error}.") from None
        for said in batch.said:
            message = bytes(said.message)
            up = read_up(message)
            if up and self._may_speak(said.seat, _Speaker(batch.line, now), isinstance(up, Edge)):
                self._post(Heard(self, said.seat, message, now))

    def send(self, seat: str, message: bytes) -> None:
        with self._lock:
            speaker = self._speakers.get(seat)
            line = self._lines.get(speaker.line) if speaker else None
        if line:
            line.send(seat, message)

    def _may_speak(self, seat: str, new: _Speaker, pressed: bool) -> bool:
        """Of two pages with the same seat, the one that was last pressed has it."""
        with self._lock:
            if len(self._speakers) >= MOST_SEATS:
                speakers = self._speakers.items()
                self._speakers = {id: one for id, one in speakers if not _silent(one, new.heard)}
            old = self._speakers.get(seat)
            if old is None:
                allowed = len(self._speakers) < MOST_SEATS
            else:
                allowed = pressed or old.line == new.line or self._has_left(old, new.heard)
            if allowed:
                self._speakers[seat] = new
            return allowed

    def _has_left(self, speaker: _Speaker, now: int) -> bool:
        line = self._lines.get(speaker.line)
        return line is None or line.gone() or _silent(speaker, now)


def _silent(speaker: _Speaker, now: int) -> bool:
    return now - speaker.heard >= SILENT_AFTER
