"""The Pi's own Wi-Fi network, as NetworkManager's profile describes it."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

CREDENTIAL = "hotspot"
"""Only root may read the profile, so systemd hands the hub a copy of this name."""


@dataclass(frozen=True)
class Hotspot:
    name: str
    password: str = field(repr=False)


def from_profile(text: str) -> Hotspot | None:
    lines = dict(re.findall(r"(?m)^(ssid|psk)=(.+)$", text))
    if len(lines) < 2:
        return None
    name = lines["ssid"]
    if re.fullmatch(r"(\d+;)+", name):  # NetworkManager writes it as text if it saves the file.
        name = bytes(int(byte) % 256 for byte in name.split(";")[:-1]).decode(errors="replace")
    return Hotspot(name, lines["psk"])


def of_this_hub() -> Hotspot | None:
    try:
        profile = Path(os.environ["CREDENTIALS_DIRECTORY"], CREDENTIAL)
        return from_profile(profile.read_text("utf-8"))
    except (KeyError, OSError):
        return None
