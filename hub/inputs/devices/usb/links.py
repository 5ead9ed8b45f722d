"""The links to USB seats: each port has a thread that reads and reopens it, and one that writes."""

import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue

import serial

from hub import system
from hub.inputs.devices import clock
from hub.inputs.devices.inputs import Heard, Post, Trouble
from hub.inputs.devices.protocol import MAX_MESSAGE, Hello, read_up
from hub.inputs.devices.usb import ports as serial_ports

log = logging.getLogger(__name__)

RETRY = 0.5
SCAN = 2.0
MOST_UNSENT = 256
"""Messages that may wait for one port. Later ones are lost."""

_Unsent = SimpleQueue[bytes | None]


class Lines:
    """Cuts a port's bytes into messages, whatever noise lies between them.

    A message runs from a line's first `{` to its end. One that is too long is dropped.
    """

    def __init__(self) -> None:
        self._partial = b""

    def feed(self, chunk: bytes) -> list[bytes]:
        *lines, rest = (self._partial + chunk).replace(b"\r", b"\n").split(b"\n")
        self._partial = _from_brace(rest)[: MAX_MESSAGE + 1]
        return [message for message in map(_from_brace, lines) if 0 < len(message) <= MAX_MESSAGE]


def _from_brace(line: bytes) -> bytes:
    _noise, brace, rest = line.partition(b"{")
    return brace + rest


class SerialLink:
    kind = "serial"

    def __init__(self, name: str, post: Post, *, expected: bool) -> None:
        """Only an `expected` port reports `Trouble` when it is unplugged."""
        self.name = name
        self.byte_us = 0
        self.seat: str | None = None
        """The seat that last said hello on this port."""
        self._post = post
        self.expected = expected
        self._trouble: str | None = None
        self._unsent: _Unsent | None = None
        self._closing = threading.Event()
        self.thread = threading.Thread(target=self._run, name=f"serial {name}", daemon=True)

    @property
    def is_open(self) -> bool:
        return self._unsent is not None

    def send(self, seat: str, message: bytes) -> None:
        """Never waits. If the port is full or unplugged, the message is lost."""
        if (unsent := self._unsent) and unsent.qsize() < MOST_UNSENT:
            unsent.put(message)

    def stop(self) -> None:
        self._closing.set()

    def give_up(self) -> None:
        """Returns once the port is free."""
        self.stop()
        self.thread.join()
        self._report(None)

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                port = serial_ports.open_port(self.name)
            except system.PORT_ERRORS as error:
                missed = self.expected or serial_ports.is_plugged_in(self.name)
                self._report(serial_ports.why_not(self.name, error) if missed else None)
            else:
                self._report(None)
                with suppress(*system.PORT_ERRORS), port:  # Unplugged: the next open says so.
                    self._listen(port)
            self._closing.wait(RETRY)

    def _listen(self, port: serial.Serial) -> None:
        self.byte_us = serial_ports.byte_us(self.name)
        unsent = self._unsent = _Unsent()
        writer = threading.Thread(target=self._write, args=[port, unsent], daemon=True)
        writer.start()
        lines = Lines()
        try:
            while not self._closing.is_set():
                chunk, at = serial_ports.read_some(port), clock.now()
                self._deliver(lines.feed(chunk), at)
        finally:
            self._unsent, self.seat = None, None
            unsent.put(None)
            writer.join()

    def _write(self, port: serial.Serial, unsent: _Unsent) -> None:
        torn = True
        while self._unsent is unsent and (message := unsent.get()) is not None:
            try:
                # End any half-written line, or it would take this one with it.
                port.write(b"\n" * torn + message + b"\n")
                torn = False
            except system.PORT_ERRORS:
                torn = True
                while not unsent.empty():
                    unsent.get()
                self._closing.wait(RETRY)  # pyserial spins while it waits for a full port.

    def _deliver(self, messages: list[bytes], at: int) -> None:
        for message in messages:
            if b'"hello"' in message and isinstance(hello := read_up(message), Hello):
                self.seat = hello.id
            try:
                self._post(Heard(self, None, message, at))
            except Exception:
                log.exception("A seat's message was lost")

    def _report(self, text: str | None) -> None:
        if text != self._trouble:
            self._trouble = text
            self._post(Trouble(f"serial {self.name}", text))


class SerialLinks:
    def __init__(self, ports: Iterable[str], post: Post) -> None:
        self._ports = list(ports)
        self._post = post
        self._links: list[SerialLink] = []
        self._lending = False
        self._changing = threading.RLock()
        self._closing = threading.Event()
        self._scanner = threading.Thread(target=self._scan, name="serial scan", daemon=True)

    def start(self) -> None:
        for name in self._ports:
            if name != "auto":
                self._add(name, expected=True)
        if "auto" in self._ports:
            self.scan()

    def scan(self) -> None:
        """From now on, it listens on every port that may be a seat."""
        if not self._scanner.is_alive() and not self._closing.is_set():
            self._scanner.start()

    def close(self) -> None:
        with self._changing:
            self._closing.set()
        if self._scanner.is_alive():
            self._scanner.join()
        for link in self._links:
            link.stop()
        for link in self._links:
            link.thread.join()

    def listens_on(self, name: str) -> bool:
        return self._scanner.is_alive() or self._link_on(name) is not None

    def boards(self) -> dict[str, str | None]:
        """The ports that have a board in them, each with its seat if that is known."""
        named = filter(serial_ports.is_plugged_in, (name for name in self._ports if name != "auto"))
        ports = {system.port_identity(one): one for one in (*serial_ports.likely_seats(), *named)}
        return {
            name: link.seat if (link := self._link_on(name)) else None for name in ports.values()
        }

    @contextmanager
    def lent(self, name: str) -> Iterator[None]:
        """Frees the port for another program until the block ends.

        No other port is opened meanwhile, as the board may come back under a new name.
        """
        with self._changing:
            self._lending, own = True, self._link_on(name)
            resting = [link for link in self._links if link is own or not link.is_open]
            self._links = [link for link in self._links if link not in resting]
        try:
            for link in resting:
                link.give_up()
            yield
        finally:
            with self._changing:
                self._lending = False
                for link in resting:
                    self._add(link.name, expected=link.expected)

    def _scan(self) -> None:
        while not self._closing.is_set():
            for name in serial_ports.likely_seats():
                self._add(name, expected=False)
            self._closing.wait(SCAN)

    def _link_on(self, name: str) -> SerialLink | None:
        path = system.port_identity(name)
        return next((link for link in self._links if system.port_identity(link.name) == path), None)

    def _add(self, name: str, *, expected: bool) -> None:
        with self._changing:
            if self._closing.is_set() or self._lending or self._link_on(name):
                return
            link = SerialLink(name, self._post, expected=expected)
            self._links.append(link)
            link.thread.start()
