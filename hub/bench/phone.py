"""A phone as the hub sees it: a seat page's stream, and a seat that speaks through it."""

import socket
from contextlib import ExitStack
from random import Random

import msgspec

from hub.bench.findings import CannotMeasure
from hub.bench.programs import HubProcess
from hub.bench.room import HOST, Event, Room
from hub.sim.networks import Network
from hub.sim.page import TOUCH, SimPage

BROWSER = (
    "Connection: keep-alive",
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/120.0 Mobile",
    "Content-Type: text/plain;charset=UTF-8",
    "Accept: */*",
    "Accept-Encoding: gzip, deflate",
    "Accept-Language: en-GB,en;q=0.9",
)
"""Reading headers is much of what a request costs the hub, so a phone sends a browser's."""


class Phone(SimPage):
    def __init__(
        self, parts: ExitStack, room: Room, hub: HubProcess, number: int, network: Network
    ) -> None:
        id, self._line_name, site = f"phone-{number}", f"benchline{number}", f"{HOST}:{hub.port}"
        self._head = (
            "POST /seat/up HTTP/1.1",
            f"Host: {site}",
            f"Origin: http://{site}",
            f"Referer: http://{site}/seat",
            f"Cookie: tablebell_{hub.port}={hub.key}",
            *BROWSER,
        )
        self._uplink = parts.enter_context(socket.create_connection((HOST, hub.port)))
        self._uplink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        room.readers[self._uplink] = self._read_answer
        page = hub.screen("seat", seat=id, line=self._line_name)
        super().__init__(id, room, network, Random(id), self._send_up, TOUCH)
        page.hear = self._hear_event

    def _hear_event(self, event: Event) -> None:
        if event.name == "seat":
            self.receive(msgspec.json.encode(event.data["message"]))

    def _send_up(self, message: bytes) -> None:
        said = [{"seat": self.id, "message": msgspec.Raw(message)}]
        body = msgspec.json.encode({"line": self._line_name, "said": said})
        head = "\r\n".join((*self._head, f"Content-Length: {len(body)}", "", ""))
        self._uplink.sendall(head.encode() + body)

    def _read_answer(self) -> None:
        if not self._uplink.recv(2**16):
            raise CannotMeasure("The hub hung up on a phone.")
