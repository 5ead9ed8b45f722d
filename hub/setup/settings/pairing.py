"""Flashes the board that is plugged in and makes it one of this hub's seats, on its own thread."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from firmware import settings as firmware_settings
from hub.engine.requests import Request
from hub.games.moves import Malformed, Refused
from hub.inputs.devices import seat_ids
from hub.inputs.devices.addresses import LOOPBACK_FOR
from hub.inputs.devices.hotspot import of_this_hub
from hub.inputs.devices.usb.links import SerialLinks
from hub.inputs.devices.wifi import running_broker
from hub.language import Text, reason
from hub.setup.flash import board, image, steps, tools
from hub.setup.flash import settings as flash_settings
from hub.setup.flash.chips import Chip
from hub.setup.flash.image import Image
from hub.setup.flash.port import Port, find_port
from hub.setup.flash.tools import Progress
from hub.setup.rig import Plan, wifi_seats
from hub.setup.settings.config_file import ConfigFile
from hub.state import Record, State
from hub.store.config.broker import BrokerAddress

log = logging.getLogger(__name__)

HELLO_SECONDS = 30


class SetUpSeat(Request, frozen=True, forbid_unknown_fields=True):
    port: str | None = None
    link: Literal["same", "cable", "wifi"] = "same"
    wifi_name: str = ""
    wifi_password: str = ""
    micropython: bytes = b""
    fetch: Literal["no", "yes"] = "no"
    """Whether to fetch MicroPython for a board that needs it, if no file is given."""


class PairingJob(Record, frozen=True):
    running: bool = True
    steps: tuple[str, ...] = ()
    detail: str = ""
    """The latest line of the tool that is at work."""
    outcome: str | None = None
    failed: bool = False
    download: str | None = None
    """The address of MicroPython's file, for as long as the board lacks it."""


class Pairing:
    def __init__(
        self,
        plan: Plan,
        state: Callable[[], State],
        usb: SerialLinks,
        config: ConfigFile,
    ) -> None:
        self.job: PairingJob | None = None
        """The set-up that is under way, or else the last one."""
        self.hotspot = of_this_hub()
        self._plan, self._state, self._usb, self._config = plan, state, usb, config
        self._starting = threading.Lock()

    def why_not(self) -> str | None:
        game = self._state().game
        if game and game.phase != "over":
            return Text("Seats are set up between games. Finish or end this one first.")
        return None

    def start(self, asked: SetUpSeat) -> None:
        with self._starting:
            if self.job and self.job.running:
                raise Refused(Text("A seat is being set up already."))
            if why_not := self.why_not():
                raise Refused(why_not)
            try:
                tools.require()
                port, wifi = self._port(asked.port), self._typed_wifi(asked)
            except ValueError as error:
                raise Malformed(reason(error)) from None
            self.job = PairingJob()
        threading.Thread(
            target=self._run, args=(port, asked, wifi), name="seat set-up", daemon=True
        ).start()

    def _port(self, asked: str | None) -> str:
        """Accept only a port that the page could list, so that a request cannot name a file to
        open."""
        boards = [port for port in self._usb.boards() if asked in (None, port)]
        if not boards:
            raise Refused(Text("No board is plugged in. Check the cable: some carry only power."))
        if len(boards) > 1:
            raise Refused(Text("Several boards are plugged in. Choose one."))
        return boards[0]

    def _typed_wifi(self, asked: SetUpSeat) -> dict[str, object] | None:
        if asked.link != "wifi":
            return None
        if self.hotspot and asked.wifi_name == self.hotspot.name and not asked.wifi_password:
            return self._hotspot_wifi()
        return flash_settings.wifi(asked.wifi_name, asked.wifi_password, None)

    def _run(self, name: str, asked: SetUpSeat, wifi: dict[str, object] | None) -> None:
        ending: dict[str, Any] = {"failed": True}
        try:
            with self._usb.lent(name):
                port = find_port(name)
                id, on_cable = self._flash(port, asked, wifi)
            if on_cable:
                self._listen_on(port.name())
            self._await_seat(id)
            ending = {"outcome": Text("Seat {seat} is ready. Tap it to sit down.", seat=id)}
        except (ValueError, OSError, Refused) as error:
            ending["outcome"] = reason(error)
        except Exception:
            log.exception("A seat was not set up")
            ending["outcome"] = Text("That did not work. The hub's log says why.")
        self._tell(running=False, detail="", **ending)

    def _flash(
        self, port: Port, asked: SetUpSeat, wifi: dict[str, object] | None
    ) -> tuple[str, bool]:
        found = steps.with_micropython(port, partial(self._micropython, asked), self._step)
        self._tell(download=None)
        # A seat that is only updated keeps its id, its wiring and its network.
        before = board.settings_on(port) if found.is_seat else {}
        id = before.get("id") or self._new_id()
        seat_ids.check_login(id)
        chosen: dict[str, object] = {"format": firmware_settings.FORMAT, "id": id}
        chosen |= flash_settings.wiring(found.chip, None, None, None, before)
        chosen["pixels"] = before.get("pixels", 1)
        if wifi and isinstance(before.get("wifi"), dict):
            wifi["power"] = before["wifi"].get("power")
        if asked.link == "same":
            wifi = before.get("wifi") if before else self._hotspot_wifi()
        address = self._broker() if wifi else None
        if address:
            chosen |= {"wifi": wifi, "broker": steps.enrol(self._plan.data, id, address)}
        steps.copy(port, found, chosen, self._step)
        steps.await_hello(port, id, address, HELLO_SECONDS, self._step)
        return id, address is None

    def _micropython(self, asked: SetUpSeat, chip: Chip) -> Image:
        self._tell(download=image.address(chip))
        if asked.micropython:
            return Image("micropython.bin", asked.micropython)
        if asked.fetch == "no":
            raise ValueError(steps.lacks_micropython(chip))
        return steps.fetch(chip, self._step)

    def _new_id(self) -> str:
        taken = {seat.id for seat in self._state().seats} | set(wifi_seats(self._plan.data))
        # The id is random, because counting up could repeat that of a USB seat that is unplugged.
        while (id := secrets.token_hex(2)) in taken:
            pass
        return id

    def _hotspot_wifi(self) -> dict[str, object] | None:
        own = self.hotspot
        return flash_settings.wifi(own.name, own.password, None) if own else None

    def _broker(self) -> BrokerAddress:
        plan = self._plan
        if isinstance(plan.broker, BrokerAddress):
            return flash_settings.broker(None, plan.broker, plan.data)
        if not (own := running_broker.find(plan.data)):
            raise ValueError(
                Text("This hub runs no Mosquitto, which Wi-Fi seats need. Set it up by cable.")
            )
        everywhere = plan.host in LOOPBACK_FOR
        return flash_settings.broker(None, plan.broker, plan.data) if everywhere else own

    def _listen_on(self, port: str) -> None:
        """Make the hub listen on the port, now and after a restart."""
        if not self._usb.listens_on(port):
            self._config.change({"serial": "auto"})
            self._usb.scan()

    def _await_seat(self, id: str) -> None:
        deadline = time.monotonic() + HELLO_SECONDS
        with self._step(Text("Waiting for the hub to hear it")):
            while not any(seat.id == id and seat.online for seat in self._state().seats):
                if time.monotonic() > deadline:
                    raise ValueError(
                        Text("Seat {seat} is flashed, but the hub does not hear it.", seat=id)
                    )
                time.sleep(0.1)

    @contextmanager
    def _step(self, title: str) -> Iterator[Progress]:
        self._tell(steps=(*(self.job or PairingJob()).steps, title), detail="")
        yield lambda line: self._tell(detail=line)

    def _tell(self, **news: Any) -> None:
        self.job = replace(self.job or PairingJob(), **news)
