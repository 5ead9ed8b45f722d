"""Makes this machine a Pi 5, with lgpio and the kernel faked under gpiozero's real factory."""

import sys
from contextlib import contextmanager

from gpiozero.pins import local

from hub.inputs.devices.pins import gpio_chip
from tests.support.programs import ROOT

PI_5 = 0xC04170


@contextmanager
def a_pi(monkeypatch, folder):
    folder.mkdir()
    (folder / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    (folder / "gpiochip0").touch()
    monkeypatch.setattr(gpio_chip, "MODEL", folder / "model")
    monkeypatch.setattr(gpio_chip, "DEVICES", folder)
    monkeypatch.setattr(local, "get_pi_revision", lambda: PI_5)
    monkeypatch.syspath_prepend(ROOT / "tests/devices/pins/fake_pi")
    monkeypatch.chdir(folder)
    try:
        yield __import__("lgpio")
    finally:
        for name in ("lgpio", "gpiozero.pins.lgpio"):
            sys.modules.pop(name, None)
