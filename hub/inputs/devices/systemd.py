"""Telling systemd that the hub is alive, and asking it to power the Pi off."""

import os
import socket
import subprocess
from contextlib import suppress

from hub.language import Text

# The unit that pi-setup writes sets this, beside the polkit rule that grants it.
MAY_POWER_OFF = "TABLEBELL_MAY_POWER_OFF"


def notify(text: str) -> None:
    """Sends `READY=1`, `WATCHDOG=1` or the like. Does nothing outside systemd; never blocks."""
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.setblocking(False)
        line.sendto(text.encode(), "\0" + address[1:] if address[0] == "@" else address)


def watchdog_seconds() -> float | None:
    """How long systemd waits for `WATCHDOG=1` before it restarts the hub."""
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    meant_for_us = os.environ.get("WATCHDOG_PID") in (None, str(os.getpid()))
    if not (meant_for_us and microseconds.isdecimal()):
        return None
    return int(microseconds) / 1e6 or None


def can_power_off() -> bool:
    return os.environ.get(MAY_POWER_OFF) == "1"


def power_off() -> None:
    """Starts a clean shutdown, or raises OSError with the reason why not."""
    if not can_power_off():
        raise OSError(Text("Only a hub that `tablebell pi-setup` installed can shut the Pi down."))
    command = ["systemctl", "--no-ask-password", "--no-block", "poweroff"]
    try:
        # The request may first have to start polkit.
        result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    except subprocess.TimeoutExpired:
        raise OSError(Text("The Pi did not answer the request to shut down.")) from None
    if result.returncode:
        said = " ".join(result.stderr.split())
        raise OSError(Text("The Pi refused to shut down: {cause}", cause=said))
