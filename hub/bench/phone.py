"""A phone as the hub sees it: a seat page's stream, and a seat that speaks through it."""

import socket
from contextlib import ExitStack
from random import Random

import msgspec

from hub.bench.findings import CannotMeasure
from hub.bench.programs import HubProcess
from hub.bench.room import HOST, Event, Room
from hub.sim.networks import Network
from hub.sim.seat import SimSeat


class Phone(SimSeat):
    def __init__(
        self, parts: ExitStack, room: Room, hub: HubProcess, number: int, network: Network
    ) -> None:
        id, self._line_name, self._key = f"phone-{number}", f"benchline{number}", hub.key
        self._uplink = parts.enter_context(socket.create_connection((HOST, hub.port)))
        self._uplink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        room.readers[self._uplink] = self._read_answer
        page = hub.screen("seat", seat=id, line=self._line_name)
        super().__init__(id, room, network, Random(id), self._send_up)
        page.hear = self._hear_event

    def _hear_event(self, event: Event) -> None:
        if event.name == "seat":
            self.receive(msgspec.json.encode(event.data["message"]))

    def _send_up(self, message: bytes) -> None:
        said = [{"seat": self.id, "message": msgspec.Raw(message)}]
        body = msgspec.json.encode({"line": self._line_name, "said": said})
        head = f"POST /seat/up HTTP/1.1\r\nAuthorization: Bearer {self._key}\r\n"
        self._uplink.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)

    def _read_answer(self) -> None:
        if not self._uplink.recv(2**16):
            raise CannotMeasure("The hub hung up on a phone.")
