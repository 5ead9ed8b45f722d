"""Runs Mosquitto as the hub's child: restarted if it dies, and never left behind."""

import errno
import os
import secrets
import shutil
import socket
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hub import system
from hub.inputs.devices.addresses import LOOPBACK_FOR
from hub.inputs.devices.inputs import Post, Trouble
from hub.inputs.devices.secret_file import write_secret
from hub.inputs.devices.wifi import mosquitto_faults, mosquitto_files, running_broker, seat_store
from hub.language import Text, reason, sentences
from hub.store.config.broker import BrokerAddress
from hub.text_file import BadFile

INSTALL_HINT = Text(
    "Wi-Fi seats need Mosquitto: run `{command}`.", command=system.INSTALL_MOSQUITTO
)
HUB_USER = "tablebell.hub"  # No seat's id has a dot.
POLL = 0.5
RETRY = 1.0

# Mosquitto 2.0.11 stops keeping max_connections after a reload, so the kernel keeps it too.
MOST_FILES = mosquitto_files.MAX_CONNECTIONS + 16


class _Down(Exception):
    """The broker cannot run. The message says why, and what to do."""


def find_mosquitto() -> str | None:
    folders = filter(None, [*os.get_exec_path(), *system.MOSQUITTO_FOLDERS])
    found = shutil.which("mosquitto", path=os.pathsep.join(folders))
    return found and str(Path(found).absolute())


class Mosquitto:
    def __init__(self, data: Path, host: str, port: int, post: Post) -> None:
        self._data = data.absolute()
        self._host = _numeric(host or "0.0.0.0")
        self._post = post
        self._trouble: str | None = None
        self._tried = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name="mosquitto", daemon=True)
        reach = LOOPBACK_FOR.get(self._host, self._host)
        self.address = BrokerAddress(reach, port, HUB_USER, secrets.token_hex(16))
        self.pid: int | None = None

    def start(self) -> None:
        """Returns once the broker answers, or a `Trouble` has said why it does not."""
        self._thread.start()
        self._tried.wait(10)

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join()

    def _supervise(self) -> None:
        while not self._closing.is_set():
            try:
                self._keep_running()
            except (_Down, BadFile, OSError) as cause:
                self._report(Text("Wi-Fi seats are down: {cause}", cause=reason(cause)))
                self._closing.wait(RETRY)

    def _keep_running(self) -> None:
        if not (program := find_mosquitto()):
            raise _Down(sentences(Text("there is no broker."), INSTALL_HINT))
        _check_port(self._host, self.address.port)
        folder = seat_store.broker_folder(self._data)
        config = mosquitto_files.write_config(folder, self._host, self.address.port)
        # The broker is announced first, so a `seat add` is either read below or waits.
        with running_broker.announced(self._data, self.address):
            while not self._closing.is_set():
                self._run(program, config, folder)

    def _run(self, program: str, config: Path, folder: Path) -> None:
        store = seat_store.read_or_create(self._data)
        mosquitto_files.write_logins(folder, store, self.address)
        # Only the file's name is passed, as Windows would garble a non-ASCII path.
        with _logged([program, "-c", config.name], folder / "log") as broker:
            self.pid = broker.pid
            self._await_answer(program, broker, folder / "log")
            self._reload_when_seats_change(broker, folder, store)

    def _await_answer(self, program: str, broker: subprocess.Popen[bytes], log: Path) -> None:
        while not running_broker.accepts(self.address):
            if broker.poll() is not None:
                raise _Down(mosquitto_faults.why_not(program, log, broker.returncode))
            if self._closing.wait(0.02):
                return
        self._report(None)

    def _reload_when_seats_change(
        self, broker: subprocess.Popen[bytes], folder: Path, store: seat_store.SavedLogins
    ) -> None:
        reloaded = False
        while not self._closing.wait(POLL) and broker.poll() is None:
            if reloaded and not running_broker.accepts(self.address):
                return  # A full broker cannot open its files to reload them: start afresh.
            reloaded = False
            try:
                latest = seat_store.read(self._data) or store
                if latest != store:
                    if not system.RELOAD:
                        return  # It starts afresh, and the seats come back by themselves.
                    mosquitto_files.write_logins(folder, latest, self.address)
                    broker.send_signal(system.RELOAD)  # It also drops logins that are gone.
                    store, reloaded = latest, True
                self._report(None)
            except (BadFile, OSError) as cause:  # The seats that it knows can play on.
                self._report(
                    Text("Wi-Fi seats cannot be added or removed: {cause}", cause=reason(cause))
                )

    def _report(self, text: str | None) -> None:
        if text != self._trouble:
            self._trouble = text
            self._post(Trouble("mosquitto", text))
        self._tried.set()


@contextmanager
def _logged(command: list[str], log: Path) -> Iterator[subprocess.Popen[bytes]]:
    """Runs the command in its log's folder."""
    write_secret(log, "")
    with (
        log.open("ab") as output,
        system.child_process(
            command,
            MOST_FILES,
            cwd=log.parent,
            env={name: text for name, text in os.environ.items() if name != "NOTIFY_SOCKET"},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        ) as child,
    ):
        yield child


def _numeric(host: str) -> str:
    with suppress(OSError, UnicodeError):
        return socket.gethostbyname(host)
    return host


def _check_port(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise _Down(
                Text(
                    "port {port} is in use. Stop the other hub or broker, or choose another "
                    "port with --mqtt-port.",
                    port=port,
                )
            ) from None
        raise _Down(
            Text(
                "the broker cannot listen on {host}, port {port} ({cause}). "
                "Check --host and --mqtt-port.",
                host=host,
                port=port,
                cause=str(error.strerror).partition(" (while")[0],
            )
        ) from None
