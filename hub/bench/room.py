"""Seats and screens in real time. They share one thread, so that none waits for another's lock."""

import select
import socket
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from random import Random
from typing import Any
from urllib.parse import urlencode

import msgspec
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from hub.bench.findings import CannotMeasure
from hub.inputs.devices import clock
from hub.inputs.devices.wifi.credentials import SeatLogin
from hub.inputs.timing.span import MS, SECOND, micros
from hub.sim.agenda import Agenda
from hub.sim.networks import Network
from hub.sim.seat import SimSeat

HOST = "127.0.0.1"
TIMEOUT = 60
"""A wait gives up after this many seconds."""


class Room(Agenda):
    def __init__(self) -> None:
        super().__init__()
        self.readers: dict[Any, Callable[[], object]] = {}
        """The function to call for each socket when it can be read."""

    @property
    def now(self) -> int:
        return clock.now()

    def run_until(self, time: int) -> None:
        while (now := self.now) < time:
            wait = max(0, min(time, self.due or time) - now)
            for ready in select.select(self.readers, (), (), wait / SECOND)[0]:
                self.readers[ready]()
            super().run_until(self.now)

    def wait(self, seconds: float) -> None:
        self.run_until(self.now + micros(seconds))

    def until(self, condition: Callable[[], object], what: str) -> None:
        give_up = self.now + micros(TIMEOUT)
        while not condition():
            if self.now > give_up:
                raise CannotMeasure(f"Waited {TIMEOUT} s for {what}.")
            self.run_until(self.now + 20 * MS)


class Radio:
    """A seat's own connection to a broker."""

    def __init__(self, parts: ExitStack, room: Room, login: SeatLogin, port: int) -> None:
        self.receive: Callable[[bytes], None] = lambda message: None
        self._topic = login.topic
        client = self._client = Client(CallbackAPIVersion.VERSION2)
        client.username_pw_set(login.username, login.password)
        client.on_message = lambda _client, _data, message: self.receive(bytes(message.payload))
        client.connect(HOST, port, keepalive=3600)
        line: Any = client.socket()
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.subscribe(f"{login.topic}/down")
        room.readers[line] = self._read
        parts.callback(client.disconnect)

    def send(self, message: bytes) -> None:
        self._client.publish(f"{self._topic}/up", message)

    def _read(self) -> None:
        if self._client.loop_read():
            raise CannotMeasure("Mosquitto dropped a seat.")


class WifiSeat(SimSeat):
    """A simulated seat whose messages go through a real broker, after the model's delay."""

    def __init__(self, id: str, room: Room, radio: Radio, network: Network) -> None:
        super().__init__(id, room, network, Random(id), self._publish)
        self.published = 0
        """When its latest press first left for the broker."""
        self._radio = radio
        self._latest_press = b""
        radio.receive = self.receive

    def _publish(self, message: bytes) -> None:
        if b'"down":true' in message and message != self._latest_press:
            self._latest_press, self.published = message, clock.now()
        self._radio.send(message)


@dataclass(frozen=True)
class Event:
    name: str
    at: int
    text: bytes

    @property
    def data(self) -> Any:
        return msgspec.json.decode(self.text)


class Screen:
    """Reads an event stream, and notes when each event was complete."""

    def __init__(
        self,
        parts: ExitStack,
        room: Room,
        port: int,
        page: str | None = None,
        key: str = "",
        **query: str,
    ) -> None:
        self.page = page
        self.hear: Callable[[Event], None] = lambda event: None
        self.events: list[Event] = []
        self._unread = b""
        self._line = parts.enter_context(socket.create_connection((HOST, port)))
        path = f"/api/events?{urlencode({'page': page, **query})}" if page else "/api/events"
        self._line.sendall(f"GET {path} HTTP/1.0\r\nAuthorization: Bearer {key}\r\n\r\n".encode())
        room.readers[self._line] = self._read
        room.until(lambda: self.events, "an event stream to open")

    def named(self, name: str) -> list[Event]:
        return [event for event in self.events if event.name == name]

    def _read(self) -> None:
        more, at = self._line.recv(2**18), clock.now()
        if not more:
            raise CannotMeasure("An event stream was closed.")
        *whole, self._unread = (self._unread + more).split(b"\n\n")
        for event in whole:
            head, _, text = event.partition(b"\ndata: ")
            self.events.append(Event(head.rpartition(b" ")[2].decode(), at, text))
            self.hear(self.events[-1])
