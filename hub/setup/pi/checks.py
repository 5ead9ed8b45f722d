"""What pi-setup settles before it changes anything."""

import os
import re
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from hub.inputs.devices.pins import gpio_chip
from hub.setup.pi.files import Wishes
from hub.setup.pi.machine import Machine, SetupError
from hub.store import config

_APT_PYTHON = "/usr/lib/python3/dist-packages"


def program() -> Path:
    beside_python = Path(sys.executable).with_name("tablebell")
    found = beside_python if beside_python.exists() else shutil.which("tablebell")
    if not found:
        raise SetupError("The tablebell command is not on the PATH, so systemd could not run it.")
    return Path(found).absolute()


def account(name: str | None, *, must_exist: bool) -> tuple[str, Path]:
    """Return the name and home of the user who runs the hub. A dry run may invent them."""
    import pwd  # Windows has no pwd, and `tablebell --help` imports this module there too.

    if name is None:
        callers = (user.pw_name for user in pwd.getpwall() if user.pw_uid == os.getuid())
        name = os.environ.get("SUDO_USER") or next(callers, "root")
        name = "pi" if name == "root" and not must_exist else name
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_.-]*", name):
        raise SetupError(f"{name!r} is not a user's name.")
    try:
        user = pwd.getpwnam(name)
    except KeyError:
        if must_exist:
            raise SetupError(f"There is no user {name}. Name one with --user.") from None
        return name, Path("/home", name)
    if user.pw_uid == 0:
        raise SetupError("The hub must run as an ordinary user, not root. Name one with --user.")
    return name, Path(user.pw_dir)


def check_may_change_this_machine() -> None:
    if not (gpio_chip.on_a_pi() and shutil.which("raspi-config")):
        raise SetupError(
            "pi-setup is for Raspberry Pi OS, and this is not it. To rehearse, add --dry-run."
        )
    if os.geteuid() != 0:
        raise SetupError(f"This needs root: run `sudo {program()} pi-setup`, or add --dry-run.")


def check_wishes(wishes: Wishes) -> None:
    for text in (str(wishes.program), str(wishes.data), *wishes.serial, wishes.hotspot or ""):
        if not text.isprintable():
            raise SetupError(f"{text!r} has a control character in it.")
    if wishes.hotspot is not None and not 1 <= len(wishes.hotspot.encode()) <= 32:
        raise SetupError("A hotspot's name must be 1 to 32 bytes long.")


def check_hub_would_work(machine: Machine, wishes: Wishes) -> None:
    config.load(None, machine.path(wishes.data))
    if not find_spec("lgpio") and _APT_PYTHON not in sys.path:
        raise SetupError(
            "This Python cannot see apt's lgpio, so the bell would not work. Run "
            f"`/usr/bin/python3 -m venv --system-site-packages {sys.prefix}`, then pi-setup again."
        )
    if wishes.hotspot and not machine.ask("raspi-config", "nonint", "get_wifi_country"):
        raise SetupError(
            "Wi-Fi stays off until it has a country. Set yours, as in "
            "`sudo raspi-config nonint do_wifi_country GB`."
        )
