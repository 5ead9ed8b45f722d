"""The Pi's own Wi-Fi network, as a NetworkManager profile."""

import secrets

from hub.inputs.devices.addresses import HOTSPOT
from hub.inputs.devices.hotspot import Hotspot, from_profile
from hub.setup.pi.files import NOTICE, PROFILE, File
from hub.setup.pi.machine import Machine

ID = "tablebell-hotspot"
USUAL_NAME = "Tablebell"

_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


def password(machine: Machine) -> str:
    """Return the password in use, so that flashed seats keep working, or else a new one."""
    found = _present(machine)
    return found.password if found else "".join(secrets.choice(_UNMISTAKABLE) for _ in range(14))


def name(machine: Machine) -> str | None:
    found = _present(machine)
    return found.name if found else None


def _present(machine: Machine) -> Hotspot | None:
    file = machine.read(PROFILE)
    return from_profile(file.text) if isinstance(file, File) else None


def profile(name: str, password: str) -> File:
    """The hotspot uses 2.4 GHz and plain WPA2, which every ESP32 can join.

    Its name is written as bytes, so that it needs no escaping.
    """
    text = f"""\
# {NOTICE}
[connection]
id={ID}
uuid=6f1d6c0e-5a53-4d0b-9c57-7ab1ebe11001
type=wifi
interface-name=wlan0
autoconnect-priority=100

[wifi]
mode=ap
band=bg
channel=6
ssid={"".join(f"{byte};" for byte in name.encode())}

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1
psk={password}

[ipv4]
method=shared
address1={HOTSPOT}/24

[ipv6]
method=disabled
"""
    return File(text, 0o600)


def cut_warning(machine: Machine, *, wanted: bool) -> str | None:
    """Return a warning if adding or removing the hotspot will cut the Wi-Fi connection in use."""
    in_use = machine.ask("nmcli", "-g", "GENERAL.CONNECTION", "device", "show", "wlan0")
    if in_use == ID and not wanted:
        return "The hotspot is in use. Removing it cuts off all who are on it, SSH included."
    if wanted and in_use not in ("", ID) and not machine.read(PROFILE):
        network = f"the Wi-Fi network {in_use!r}" if in_use else "any other Wi-Fi network"
        return (
            f"From the next boot the hotspot cuts the Pi off from {network}, SSH and internet "
            f"included. To reach the Pi, join the hotspot and use {HOTSPOT}."
        )
    return None
