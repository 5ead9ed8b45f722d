"""Puts a hub together, for `serve` and `demo`, and takes it apart again."""

import errno
import logging
import select
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from hub.commands import inviting
from hub.engine.api import Api, Route
from hub.engine.loop import Loop, Watcher
from hub.engine.requests import Request
from hub.engine.table import TableSettings
from hub.inputs.devices import systemd
from hub.inputs.devices.address_watch import AddressWatch
from hub.inputs.devices.addresses import LOOPBACK_FOR
from hub.inputs.devices.inputs import DeviceInput, Trouble
from hub.inputs.devices.pins.gpio import Gpio
from hub.inputs.devices.room.events import EventPublisher
from hub.inputs.devices.room.wled import Strip
from hub.inputs.devices.usb.links import SerialLinks
from hub.inputs.devices.web.seats import WebSeats
from hub.inputs.devices.web.table_key import table_key
from hub.inputs.devices.wifi import credentials
from hub.inputs.devices.wifi.mosquitto import INSTALL_HINT, Mosquitto, find_mosquitto
from hub.inputs.devices.wifi.mqtt import MqttLink
from hub.language import Text, reason
from hub.setup.print_apart import print_apart
from hub.setup.rig import Plan
from hub.setup.settings.changes import SetTimers, change_settings
from hub.setup.settings.config_file import ConfigFile
from hub.setup.settings.page import SettingsPage
from hub.sim.mock_routes import press_pin
from hub.state import Event, State
from hub.store.config import BadFile, Config
from hub.store.config.broker import BrokerAddress
from hub.store.decks import Decks
from hub.store.history import History
from hub.store.journal.errors import JournalError
from hub.store.saved import SavedTable
from web_dashboard import history, printing, seats, settings
from web_dashboard.app import create_app
from web_dashboard.server import Server, listen
from web_dashboard.table import Mocks

log = logging.getLogger("tablebell")


class Hub:
    """A running hub. Its parts are put on the stack `parts`, which closes them in reverse order."""

    def __init__(
        self,
        parts: ExitStack,
        data: Path,
        config: Config,
        gpio: str,
        config_file: Path | None = None,
    ) -> None:
        self._parts = parts
        self._data = data
        saved = parts.enter_context(closing(SavedTable(data)))
        self.loop = Loop(saved)
        self.gpio = parts.enter_context(closing(Gpio(gpio, config, self.post)))
        log.info("%s", self.gpio.chosen)
        decks = parts.enter_context(closing(Decks(data / "decks")))
        self._decks = decks
        self._usb: SerialLinks | None = None
        self._plan = Plan(data, config, gpio, "off", "", 0, (), ())
        decks.refresh()
        self.loop.watch(decks.on_event)
        table_settings = TableSettings(
            config.timers,
            decks,
            wired=self.gpio.buttons,
            set_lamp=self.gpio.set_lamp,
            read_pin=self.gpio.read,
            shut_down=self._shut_down if systemd.can_power_off() else None,
        )
        self._config = ConfigFile(config_file, data, config)
        self._config.watch(lambda new: self.loop.ask(SetTimers(new.timers)))
        self._routes: dict[str, Route] = {
            "settings": partial(change_settings, self.loop, self._config)
        }
        if gpio == "mock":
            self._routes["mock/pin"] = partial(press_pin, self.loop, self.gpio, table_settings)
        if saved.warning:
            self.post(Trouble("journal", saved.warning))
        if saved.set_aside:
            self._warn_until_a_game_begins(saved.set_aside)
        parts.callback(self.loop.close)
        self.loop.start(table_settings)
        self._room: list[Watcher] = []
        if config.wled:
            strip = parts.enter_context(closing(Strip(config.wled, self.loop.state)))
            self._room.append(strip.on_event)

    def post(self, news: DeviceInput) -> None:
        if isinstance(news, Trouble) and news.text:
            log.warning("%s", news.text)
        self.loop.post(news)

    def run_broker(self, host: str, port: int) -> None:
        with suppress(BadFile):  # If the seats' file is damaged, `Mosquitto` reports that below.
            if not find_mosquitto() and not credentials.list_seats(self._data):
                # There are no Wi-Fi seats, so the hint goes to the log and not to the TV.
                log.info("%s", INSTALL_HINT)
                return
        mosquitto = self._parts.enter_context(closing(Mosquitto(self._data, host, port, self.post)))
        mosquitto.start()
        self.join_broker(mosquitto.address)
        self._plan = replace(self._plan, broker="auto", mqtt_port=port)

    def join_broker(self, address: BrokerAddress) -> None:
        self._plan = replace(self._plan, broker=address)
        try:
            link = MqttLink(address, credentials.table_name(self._data), self.post)
        except BadFile as cause:
            self.post(Trouble("mqtt", Text("Wi-Fi seats are down: {cause}", cause=reason(cause))))
            return
        self._parts.enter_context(closing(link)).start()
        self._room.append(EventPublisher(self.loop.state, link.publish_event).on_event)

    def open_serial(self, ports: Sequence[str]) -> SerialLinks:
        self._plan = replace(self._plan, serial=ports)
        self._usb = self._parts.enter_context(closing(SerialLinks(ports, self.post)))
        self._usb.start()
        return self._usb

    def show(
        self,
        listener: socket.socket,
        *,
        new_key: bool = False,
        mocks: Mocks | None = None,
        routes: Mapping[str, Route] | None = None,
    ) -> tuple[str, str]:
        """Start the dashboard, and return its address on this machine and the table key."""
        key = table_key(self._data, new=new_key)
        host, port = listener.getsockname()[:2]
        named = f"[{host}]" if ":" in host else host
        everywhere = host in LOOPBACK_FOR
        watch = self._parts.enter_context(closing(AddressWatch())) if everywhere else None
        access = inviting.access(
            key,
            lambda: watch.address if watch else named,
            port,
            lambda: self._config.config.address,
        )
        plan, usb = replace(self._plan, host=host), self._usb or self.open_serial(())
        page = SettingsPage(self.loop, plan, self._config, self._decks, usb)
        api = Api(self.loop, {**self._routes, **page.routes, **(routes or {})})
        app = create_app(api, access, mocks)
        self._config.watch(lambda _: app.extensions["streams"].redraw())
        if watch:
            watch.start(app.extensions["streams"].redraw)
        settings.add_to(app, page)
        seats.add_to(app, WebSeats(self.post))
        history.add_to(app, History(self._data))
        printing.add_to(app, print_apart)
        # These are added after the screens, so that the screens get each ding first.
        for watcher in self._room:
            self.loop.watch(watcher)
        self._parts.enter_context(closing(Server(app, listener)))
        return f"http://{'localhost' if everywhere else named}:{port}/", key

    def _warn_until_a_game_begins(self, text: str) -> None:
        def watch(event: Event) -> None:
            if isinstance(event, State) and event.game and not cleared.is_set():
                cleared.set()
                self.post(Trouble("rules", None))

        cleared = threading.Event()
        self.post(Trouble("rules", text))
        self.loop.watch(watch)

    def _shut_down(self) -> None:
        def power_off() -> None:
            try:
                systemd.power_off()
                self.loop.show_notice(
                    Text("Shutting down. Unplug the Pi when the TV has gone dark.")
                )
            except OSError as error:
                self.loop.show_notice(reason(error))

        threading.Thread(target=power_off, name="power off", daemon=True).start()


@contextmanager
def running() -> Iterator[tuple[ExitStack, Callable[[Hub], None]]]:
    """Yield the stack for a hub's parts, and a function that blocks until a signal to stop."""
    logging.basicConfig(format="%(message)s", level=logging.INFO, stream=sys.stderr)
    try:
        with _stop_signals() as signals, ExitStack() as parts:
            yield parts, partial(_until_stopped, signals)
    except (JournalError, ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None


def listening(parts: ExitStack, host: str, port: int) -> socket.socket:
    try:
        return parts.enter_context(listen(host, port))
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            cause = "Address already in use"  # Windows' own message for this is hard to understand.
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --host or --port."
        ) from None


def announce(address: str, key: str, data: Path) -> None:
    if sys.stdout.isatty():
        click.echo(f"The TV is at {address}?key={key}")
    else:
        click.echo(f"The TV is at {address}?key=KEY, with the key that is in {data / 'key'}")


@contextmanager
def _stop_signals() -> Iterator[socket.socket]:
    """Yield a socket that receives a byte for each signal to stop.

    It is a socket because on Windows Ctrl-C does not interrupt a wait on a queue or an event.
    """
    ours, theirs = socket.socketpair()
    with ours, theirs:
        theirs.setblocking(False)
        before = signal.set_wakeup_fd(theirs.fileno())
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: None)
        try:
            yield ours
        finally:
            signal.set_wakeup_fd(before)


def _until_stopped(signals: socket.socket, hub: Hub) -> None:
    systemd.notify("READY=1")
    watchdog = systemd.watchdog_seconds()
    while not select.select([signals], [], [], watchdog and watchdog / 3)[0]:
        with suppress(TimeoutError, JournalError):
            # The hub counts as alive only if the table and the journal both answer.
            hub.loop.ask(Request())
            systemd.notify("WATCHDOG=1")
