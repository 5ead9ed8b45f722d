"""How another process finds the hub's own broker, and learns what it accepts.

The hub holds a lock beside the address, so one left by a killed hub is seen to be stale.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import lock_descriptor
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from hub.inputs.devices.secret_file import locked, write_secret
from hub.store.config.broker import BrokerAddress

FILE = "broker/address"
LOCK = "broker/address.lock"
RELOAD_TIMEOUT = 15.0


@contextmanager
def announced(data: Path, address: BrokerAddress) -> Iterator[None]:
    write_secret(data / FILE, f"mqtt://{address}\n")
    with locked(data / LOCK):
        yield


def find(data: Path) -> BrokerAddress | None:
    """The address, without a login, of the broker that a hub is running on this folder."""
    with suppress(FileNotFoundError), (data / LOCK).open("rb") as lock:
        if not lock_descriptor(lock.fileno(), blocking=False):
            return BrokerAddress.parse((data / FILE).read_text("utf-8").strip())
    return None


def accepts(address: BrokerAddress) -> bool | None:
    """Whether a broker takes this login; None if none answers."""
    answers: list[bool] = []
    client = Client(CallbackAPIVersion.VERSION2, reconnect_on_failure=False)
    client.username_pw_set(address.username, address.password)
    client.connect_timeout = 2
    client.on_connect = lambda _c, _d, _f, why, _p: answers.append(not why.is_failure)
    with suppress(OSError):
        client.connect(address.host, address.port)
        deadline = time.monotonic() + 2
        while not answers and time.monotonic() < deadline and not client.loop(0.1):
            pass
        client.disconnect()
    return answers[0] if answers else None


def wait_until(data: Path, username: str, password: str, *, accepted: bool) -> None:
    """Returns at once if no broker runs: it reads the seats when it starts."""
    deadline = time.monotonic() + RELOAD_TIMEOUT
    while broker := find(data):
        if accepts(BrokerAddress(broker.host, broker.port, username, password)) is accepted:
            return
        if time.monotonic() > deadline:
            raise TimeoutError("The change is saved, but the hub has not taken it up: restart it.")
        time.sleep(0.05)
