"""The report that an owner can send us. It repeats no text that came from outside the hub."""

import platform
import re
from collections.abc import Sequence
from contextlib import suppress
from importlib import metadata
from typing import Any

import msgspec

from hub.inputs.devices.pins import gpio_chip
from hub.inputs.timing.timers import Timers
from hub.language import ENGLISH, Text
from hub.setup.findings import Finding
from hub.state import Seat
from hub.store.history import History, races

PACKAGES = ("tablebell", "gpiozero", "lgpio", "paho-mqtt", "pyserial", "esptool", "mpremote")
LEFT_OUT = "…"


def write(
    findings: Sequence[Finding], seats: Sequence[Seat], timers: Timers, history: History
) -> bytes:
    named = {f"seat {seat.id}": f"seat {number}" for number, seat in enumerate(seats, 1)}
    with history.open() as archive:
        past = list(races.latest_races(archive))
    report = {
        "format": races.FORMAT,
        "versions": _versions(),
        "doctor": [
            {
                "verdict": one.verdict,
                "about": named.get(one.about, one.about.partition(" ")[0]),
                "text": _own_words(one.text),
            }
            for one in findings
        ],
        "seats": [_timing(number, seat) for number, seat in enumerate(seats, 1)],
        "timers": {"settle": timers.settle, "rearm": timers.rearm},
        "races": past,
    }
    return msgspec.json.format(msgspec.json.encode(report), indent=1)


def _versions() -> dict[str, str]:
    found = {
        "python": platform.python_version(),
        "system": f"{platform.system()} {_version_in(platform.release())} {platform.machine()}",
    }
    with suppress(OSError):
        found["model"] = gpio_chip.MODEL.read_text().rstrip("\0")
    for package in PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            found[package] = metadata.version(package)
    return found


def _timing(number: int, seat: Seat) -> dict[str, Any]:
    return {
        "seat": number,
        "link": seat.link,
        "online": seat.online,
        "error_ms": seat.error_ms,
        "firmware": _version_in(seat.firmware) if seat.firmware else None,
    }


def _version_in(text: str) -> str:
    """Whoever builds a kernel or a seat can add any words to its version."""
    found = re.match(r"[0-9]{1,3}(\.[0-9]{1,3}){0,2}(?![.0-9])", text)
    return found[0] if found else LEFT_OUT


def _own_words(said: object) -> object:
    """Keeps the hub's sentences and numbers, and blanks whatever was filled into them as text."""
    if not isinstance(said, Text):
        return said if isinstance(said, int | float) else LEFT_OUT
    args = {name: _own_words(one) for name, one in said.args.items()}
    return ENGLISH.fill(said.message, args) if args else said.message
