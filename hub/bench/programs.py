"""The programs that are measured, each in a process of its own, on loopback."""

import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from hub.bench.findings import CannotMeasure
from hub.bench.room import HOST, TIMEOUT, Radio, Room, Screen, WifiSeat
from hub.inputs.devices.web.table_key import table_key
from hub.inputs.devices.wifi import credentials
from hub.inputs.devices.wifi.mosquitto import INSTALL_HINT, find_mosquitto
from hub.sim.networks import Network
from hub.state import Json

COOKS = 5
ECHO = 0.01
"""Presses are ignored for this many seconds after a deal. The usual 1 s would only slow the run."""


def folder(parts: ExitStack) -> Path:
    return Path(parts.enter_context(TemporaryDirectory(prefix="tablebell-bench-")))


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


def need_mosquitto() -> None:
    if not find_mosquitto():
        raise CannotMeasure(INSTALL_HINT)


@contextmanager
def serving(room: Room, words: Sequence[object], port: int, log: Path) -> Iterator[int]:
    """Runs a Python module, and gives its process id once it listens on the port."""

    def listens() -> bool:
        if process.poll() is not None:
            last_words = log.read_text(errors="replace").strip().rpartition("\n")[2]
            raise CannotMeasure(f"{words[0]} did not start: {last_words}")
        with suppress(ConnectionError), socket.create_connection((HOST, port)):
            return True
        return False

    command = [sys.executable, "-m", *map(str, words)]
    with log.open("wb") as out, subprocess.Popen(command, stdout=out, stderr=out) as process:
        try:
            room.until(listens, f"{words[0]} to start")
            yield process.pid
        finally:
            process.terminate()


class HubProcess:
    """Runs `tablebell serve` with its own Mosquitto. `sync` fakes the disk's sync, in seconds."""

    def __init__(
        self,
        parts: ExitStack,
        room: Room,
        seats: int,
        network: Network,
        sync: float | None = None,
        data: Path | None = None,
    ) -> None:
        need_mosquitto()
        data, mqtt_port = data or folder(parts), free_port()
        self.port, self.key = free_port(), table_key(data)
        self._parts, self._room = parts, room
        (data / "config.toml").write_text(f"[timers]\necho = {ECHO}\n")
        logins = [credentials.add_seat(data, f"seat{number}") for number in range(seats)]
        words = (
            *(("hub",) if sync is None else ("hub.bench.disk", sync)),
            *("serve", "--data", data, "--host", HOST, "--port", self.port, "--gpio", "mock"),
            *("--broker", "auto", "--mqtt-port", mqtt_port),
        )
        self.pid = parts.enter_context(serving(room, words, self.port, data / "log"))
        if faults := self.ask("state")["faults"]:
            raise CannotMeasure(faults[0])
        self.seats = [
            WifiSeat(login.id, room, Radio(parts, room, login, mqtt_port), network)
            for login in logins
        ]
        room.until(lambda: self.online() == seats, "the seats to come online")

    @property
    def cooks(self) -> list[WifiSeat]:
        return self.seats[:COOKS]

    def screen(self, page: str | None = None, **query: str) -> Screen:
        return Screen(self._parts, self._room, self.port, page, self.key, **query)

    def ask(self, route: str, **body: Any) -> Json:
        """Call the API, with a POST if there is a body and a GET if not."""
        with closing(HTTPConnection(HOST, self.port, timeout=TIMEOUT)) as line:
            method, text = ("POST", msgspec.json.encode(body)) if body else ("GET", None)
            line.request(method, f"/api/{route}", text, {"Authorization": f"Bearer {self.key}"})
            answer: Json = msgspec.json.decode(line.getresponse().read())
        if "error" in answer:
            raise CannotMeasure(f"The hub refused /api/{route}: {answer['error']}")
        return answer

    def deal(self, dealer: str = "box") -> int:
        """Start a game, deal its first order and return the `rev`. Cooks are named after their
        seats."""
        players = [{"name": seat.id, "seat": seat.id} for seat in self.cooks]
        self.ask(
            "game",
            game="omelette",
            players=players,
            options={"ring_with": "seats", "dealer": dealer},
        )
        rev: int = self.ask("move", move="deal")["rev"]
        self._room.wait(0.15)
        return rev

    def online(self) -> int:
        return sum(seat["online"] for seat in self.ask("state")["seats"])
