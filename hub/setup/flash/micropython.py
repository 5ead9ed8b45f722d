"""Puts MicroPython on a board, with esptool."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from hub.language import Text
from hub.setup.flash import chips, tools
from hub.setup.flash.chips import Chip
from hub.setup.flash.tools import Progress


def detect_chip(port: str) -> Chip:
    outcome = tools.run("esptool", ["--port", port, "read-mac"], 60)
    if found := re.search(r"Connected to (\S+) on", outcome.output):
        return chips.named(found[1])
    raise ValueError(
        Text(
            "No ESP32 answers on {port}. Hold its BOOT button while you plug it in, and try again. "
            "esptool said: {complaint}.",
            port=port,
            complaint=outcome.complaint,
        )
    )


def install(port: str, chip: Chip, image: bytes, progress: Progress) -> None:
    """Erases the whole board first."""
    # Over a chip's own USB port the usual reset does not read BOOT again, so a board that was
    # plugged in with it held would stay in download mode. The first ESP32 has no such port.
    after = "hard-reset" if chip.id == "esp32" else "watchdog-reset"
    options = ["--chip", chip.id, "--port", port, "--after", after]
    with TemporaryDirectory(prefix="tablebell-") as scratch:
        file = Path(scratch, "micropython.bin")
        file.write_bytes(image)
        write = ["write-flash", "--erase-all", hex(chip.offset), str(file)]
        outcome = tools.run("esptool", [*options, *write], 600, progress)
    if not outcome.ok:
        raise ValueError(
            Text(
                "MicroPython was not installed. Try again, with another cable if it fails twice. "
                "esptool said: {complaint}.",
                complaint=outcome.complaint,
            )
        )
