"""Talks to a board that has MicroPython: through mpremote, and then on its console."""

import json
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from firmware import settings, status
from hub import system
from hub.inputs.devices.usb import ports as serial_ports
from hub.language import Text
from hub.setup.flash import chips, tools
from hub.setup.flash.chips import Chip
from hub.setup.flash.port import Port
from hub.setup.flash.tools import Progress, ToolResult

OLDEST = (1, 23)  # This is the first version of MicroPython that has TCP_NODELAY.
BOOT_SECONDS = 3
SET_ASIDE = "main.old.py"

_PROBE = """import os, sys
print("found", *sys.implementation.version[:2], end=" ")
print("main.py" in os.listdir(), "seat.json" in os.listdir(), os.uname().machine)"""
_READ_SETTINGS = """import binascii
print("settings", binascii.hexlify(open("seat.json", "rb").read()).decode() + ".")"""
_FOUND = re.compile(r"found (\d+) (\d+) (True|False) (True|False) (?:.* with )?(.+)")


@dataclass(frozen=True)
class ProbedBoard:
    chip: Chip
    version: tuple[int, int]
    has_other_program: bool
    is_seat: bool


def probe(port: Port) -> ProbedBoard | None:
    """Find out what is on the board, or return None if no MicroPython answers."""
    if not (found := _FOUND.search(_mpremote(port, ["exec", _PROBE], 25).output)):
        return None
    chip = chips.named(found[5].strip())
    has_program, is_seat = found[3] == "True", found[4] == "True"
    return ProbedBoard(chip, (int(found[1]), int(found[2])), has_program and not is_seat, is_seat)


def settings_on(port: Port) -> dict[str, Any]:
    """Return a seat's settings, or nothing if they are damaged.

    They hold passwords, so no error may quote them.
    """
    outcome = _mpremote(port, ["exec", _READ_SETTINGS], 25)
    if not (found := re.search(r"settings ([0-9a-f]*)\.", outcome.output)):
        raise ValueError(Text("The seat's settings cannot be read. Replug it and try again."))
    try:
        stored = json.loads(bytes.fromhex(found[1]))
    except ValueError:
        return {}
    return stored if isinstance(stored, dict) and isinstance(stored.get("id"), str) else {}


def set_program_aside(port: Port) -> None:
    _insist(_mpremote(port, ["exec", f"import os; os.rename('main.py', {SET_ASIDE!r})"], 25))


def copy_firmware(port: Port, chosen: dict[str, object], progress: Progress) -> None:
    """Copy the firmware and settings, and restart the board.

    main.py is copied last, so that a new board never runs half of the firmware.
    """
    with tempfile.TemporaryDirectory() as private:
        stage = Path(private)
        ignore = shutil.ignore_patterns("__pycache__")
        package = shutil.copytree(str(files("firmware")), stage / "firmware", ignore=ignore)
        main = (package / "main.py").rename(stage / "main.py")
        # The file is plain UTF-8, because MicroPython misreads JSON's escapes for an emoji.
        text = json.dumps(chosen, ensure_ascii=False, indent=2)
        (stage / settings.FILE).write_text(text + "\n", encoding="utf-8")
        copy = ["cp", "-r", str(package), str(stage / settings.FILE), str(main), ":"]
        _insist(
            _mpremote(
                port, [*copy, "+", "reset"], 120, lambda line: progress(line.replace(private, ""))
            )
        )


def states(port: Port, seat: str, seconds: float) -> Iterator[str]:
    """Yield the states that the seat reports, as firmware/status.py names them, for `seconds`."""
    for line in _console(port, time.monotonic() + seconds):
        if line.startswith(status.PREFIX):
            yield line.removeprefix(status.PREFIX)
        elif line.startswith(f'{{"t":"hello","v":1,"id":"{seat}",'):
            yield status.SAYING_HELLO


def _console(port: Port, deadline: float) -> Iterator[str]:
    while time.monotonic() < deadline:
        with suppress(*system.PORT_ERRORS), serial_ports.open_port(port.name()) as line:
            line.timeout = line.write_timeout = 0.5
            partial = b""
            while time.monotonic() < deadline:
                if not (data := line.read(line.in_waiting or 1)):
                    # This asks a Wi-Fi seat for its state. At a Python prompt it is a harmless
                    # comment.
                    line.write(b"#\n")
                *whole, partial = (partial + data).split(b"\n")
                yield from (text.decode(errors="replace").strip() for text in whole)
        time.sleep(0.2)


def _mpremote(
    port: Port, commands: list[str], seconds: float, progress: Progress | None = None
) -> ToolResult:
    def run(*first: str) -> ToolResult:
        line = ["connect", f"port:{port.name()}", *first, *commands]
        return tools.run("mpremote", line, seconds, progress)

    outcome = run()
    if outcome.ok:
        return outcome
    # Try again more slowly. The port may not be back yet, and some boards reset when it is opened
    # and so miss mpremote's Ctrl-C.
    time.sleep(BOOT_SECONDS)
    return run("sleep", str(BOOT_SECONDS))


def _insist(outcome: ToolResult) -> None:
    if not outcome.ok:
        raise ValueError(
            Text(
                "The firmware was not copied. Plug the board in again, and try again. "
                "mpremote said: {complaint}.",
                complaint=outcome.complaint,
            )
        )
