"""The hub's real devices while no hub runs. Nothing in the data folder is written."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random
from tempfile import TemporaryDirectory

from hub import system
from hub.inputs.devices import clock
from hub.inputs.devices.inputs import DeviceInput
from hub.inputs.devices.pins.gpio import Gpio
from hub.inputs.devices.usb import ports as serial_ports
from hub.inputs.devices.usb.links import SerialLinks
from hub.inputs.devices.wifi import credentials, seat_store
from hub.inputs.devices.wifi.mosquitto import Mosquitto, find_mosquitto
from hub.inputs.devices.wifi.mqtt import MqttLink
from hub.inputs.seats.buttons import Health
from hub.inputs.timing.span import MS, SECOND, micros
from hub.setup.watch import Watch
from hub.store.config import Config
from hub.store.config.broker import BrokerAddress

LOOK_EVERY = 50 * MS
STOP_THE_HUB = "Stop it first: on a Pi, `sudo systemctl stop tablebell`."


@dataclass(frozen=True)
class Plan:
    """The options that `serve` would be given."""

    data: Path
    config: Config
    gpio: str
    broker: BrokerAddress | str
    """The address of an outside broker, or else `auto` or `off`."""
    host: str
    mqtt_port: int
    serial: Sequence[str]
    wifi_seats: Sequence[str]

    @property
    def named_ports(self) -> list[str]:
        return [port for port in self.serial if port != "auto"]


def wifi_seats(data: Path) -> list[str]:
    return [login.id for login in credentials.list_seats(data)]


class Rig:
    """Opens the devices, which `parts` closes. Their input is handled only during `wait`."""

    def __init__(self, parts: ExitStack, plan: Plan) -> None:
        self.plan = plan
        began, config = clock.now(), plan.config
        self.overhear: Callable[[DeviceInput, int], None] = lambda news, now: None
        self._queue: SimpleQueue[DeviceInput] = SimpleQueue()
        self.gpio = parts.enter_context(closing(Gpio(plan.gpio, config, self._queue.put)))
        self.watch = Watch(config.timers, tuple(config.pins), began, Random(), self.gpio.read)
        self.mqtt = self._open_broker(parts)
        parts.enter_context(closing(SerialLinks(plan.serial, self._queue.put))).start()
        self.found_ports = serial_ports.likely_seats() if "auto" in plan.serial else []

    @property
    def seats(self) -> list[Health]:
        return self.watch.seats(clock.now())

    @property
    def silent_ports(self) -> list[str]:
        """The ports that have no known fault, but on which no seat has spoken."""
        watch = self.watch
        failed = [device.removeprefix("serial ") for device in watch.troubles]
        known = {system.port_identity(port) for port in (*watch.cables, *failed)}
        ports = dict.fromkeys((*self.plan.named_ports, *self.found_ports))
        return [port for port in ports if system.port_identity(port) not in known]

    def wait(self, seconds: float, until: Callable[[], object] = lambda: False) -> None:
        end = clock.now() + micros(seconds)
        while True:
            self._turn()
            if until() or clock.now() >= end:
                return

    def _turn(self) -> None:
        now = clock.now()
        pause = min(LOOK_EVERY, max(0, (self.watch.buttons.due or now + LOOK_EVERY) - now))
        with suppress(Empty):
            self._hear(self._queue.get(timeout=pause / SECOND))
        # All waiting input is handled before the tick, or a glitch would count as a press.
        for _ in range(self._queue.qsize()):
            self._hear(self._queue.get())
        self.watch.buttons.tick(clock.now())

    def _hear(self, news: DeviceInput) -> None:
        now = clock.now()
        self.watch.hear(news, now)
        self.overhear(news, now)

    def _open_broker(self, parts: ExitStack) -> MqttLink | None:
        plan, post = self.plan, self._queue.put
        if plan.broker == "off" or (
            plan.broker == "auto" and not plan.wifi_seats and not find_mosquitto()
        ):
            return None
        # A broker rewrites its files as it starts, so it is given a folder of its own.
        scratch = Path(parts.enter_context(TemporaryDirectory(prefix="tablebell-")))
        with suppress(FileNotFoundError, NotADirectoryError):
            shutil.copy(plan.data / seat_store.FILE, scratch)
        address = plan.broker
        if not isinstance(address, BrokerAddress):
            ours = parts.enter_context(closing(Mosquitto(scratch, plan.host, plan.mqtt_port, post)))
            ours.start()
            self._turn()
            # Another program may have the port, and we must not connect to that.
            if "mosquitto" in self.watch.troubles:
                return None
            address = ours.address
        link = MqttLink(address, credentials.table_name(scratch), post)
        parts.enter_context(closing(link)).start()
        return link
