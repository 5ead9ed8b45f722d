"""Opens the Pi's GPIO chip, or says why it cannot and what to do."""

import os
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

from hub.language import InContext, Text

MODEL = Path("/proc/device-tree/model")
DEVICES = Path("/dev")


class Unavailable(Exception):
    """The chip cannot be opened. The message says why, and what to do."""


def on_a_pi() -> bool:
    # A container hides the device tree, but not cpuinfo.
    for file in (MODEL, Path("/proc/cpuinfo")):
        try:
            if b"Raspberry Pi" in file.read_bytes():
                return True
        except OSError:
            continue
    return False


def mock() -> Any:
    from gpiozero.pins.mock import MockFactory

    return MockFactory()


def real(chip: int | None) -> Any:
    """Names the lgpio factory, as gpiozero would quietly fall back to worse ones."""
    lgpio = _import_lgpio()
    chip = _header_chip(lgpio) if chip is None else chip
    try:
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip=chip)
    except Exception as error:  # lgpio's errors share no base class with gpiozero's.
        device = DEVICES / f"gpiochip{chip}"
        if device.exists() and not os.access(device, os.R_OK | os.W_OK):
            raise Unavailable(
                Text(
                    "this user may not open {device}. "
                    "Run `sudo usermod -aG gpio $USER`, then log in again.",
                    device=device,
                )
            ) from None
        present = ", ".join(map(str, _chips())) or InContext("GPIO chips", "none")
        raise Unavailable(
            Text(
                "{device} did not open ({cause}). Set chip under [gpio] in the config file to the "
                "one that `gpiodetect` calls pinctrl (chips here: {chips}).",
                device=device,
                cause=str(error),
                chips=present,
            )
        ) from None


def _import_lgpio() -> Any:
    try:
        # The import makes and opens a pipe in the working directory, which may be read-only.
        with tempfile.TemporaryDirectory(prefix="tablebell-") as folder, chdir(folder):
            import lgpio
    except ImportError:
        lgpio = None
    except Exception as error:
        raise Unavailable(
            Text(
                "lgpio did not start ({cause}). It needs a folder that it can write in: "
                "set TMPDIR.",
                cause=str(error),
            )
        ) from None
    if not hasattr(lgpio, "gpiochip_open"):  # PyPI has an empty package of this name.
        raise Unavailable(
            Text(
                "lgpio is missing. Run `sudo apt install python3-lgpio`, and install Tablebell "
                "in a venv made with --system-site-packages."
            )
        )
    return lgpio


def _chips() -> list[int]:
    numbers = (path.name.removeprefix("gpiochip") for path in DEVICES.glob("gpiochip*"))
    return sorted(int(number) for number in numbers if number.isdecimal())


def _header_chip(lgpio: Any) -> int:
    """Finds the header's chip by its label, as kernels have renumbered the chips."""
    for chip in _chips():
        try:
            handle = lgpio.gpiochip_open(chip)
            try:
                label = lgpio.gpio_get_chip_info(handle)[-1]
            finally:
                lgpio.gpiochip_close(handle)
        except lgpio.error:
            continue
        if label.startswith("pinctrl-"):
            return chip
    return 0
