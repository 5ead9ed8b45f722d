"""Makes the sections of the settings file that goes on a seat."""

import ipaddress
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from firmware import pins
from hub.inputs.devices.addresses import MQTT_PORT, own_address
from hub.inputs.devices.wifi import running_broker
from hub.language import Text
from hub.setup.flash import boot_pins
from hub.setup.flash.chips import Chip
from hub.store.config.broker import BrokerAddress


def wiring(
    chip: Chip,
    button: int | None,
    lamp: int | None,
    pixel: int | None,
    before: Mapping[str, Any] = {},
) -> dict[str, Any]:
    """A pin that is not given stays as the seat had it `before`, or else is the chip's default."""
    given = {"button": button, "lamp": lamp, "pixel": pixel}
    defaults = {"button": pins.BUTTON, "lamp": pins.LAMP[chip.id], "pixel": pins.PIXEL[chip.id]}
    chosen = {
        part: before.get(part, defaults[part]) if pin is None else pin
        for part, pin in given.items()
    }
    for part, pin in chosen.items():
        if part in before and given[part] is None:
            continue
        if pin not in chip.pins:
            usable = ", ".join(map(str, sorted(chip.pins)))
            raise ValueError(f"The {chip.name} cannot have its {part} on GPIO{pin}. Use {usable}.")
        boot_pins.check(chip, part, pin)
        if len(sharing := [name for name in chosen if chosen[name] == pin]) > 1:
            raise ValueError(f"The {' and the '.join(sharing)} cannot share GPIO{pin}.")
    return chosen


def wifi(name: str, password: str, power: float | None) -> dict[str, object]:
    try:
        name_bytes, password_bytes = len(name.encode()), len(password.encode())
    except UnicodeEncodeError:
        raise ValueError("The Wi-Fi name and password must be typed in UTF-8.") from None
    if not 1 <= name_bytes <= 32:
        raise ValueError(
            Text("A Wi-Fi name has 1 to 32 bytes, and this one has {length}.", length=name_bytes)
        )
    if password and not 8 <= password_bytes <= 63 and not re.fullmatch("[0-9a-fA-F]{64}", password):
        raise ValueError(
            Text("A Wi-Fi password has 8 to 63 characters, or none for an open network.")
        )
    return {"name": name, "password": password, "power": power}


def network(
    given: dict[str, object] | None, address: BrokerAddress | None, before: Mapping[str, Any]
) -> tuple[dict[str, object] | None, BrokerAddress | None]:
    """The Wi-Fi and the hub's address as given, or else as the seat had them `before`."""
    match before:
        case {"wifi": dict(had), "broker": {"host": str(host), "port": int(port)}} if not given:
            return had, BrokerAddress(host, port)
        case {"wifi": {"power": power}} if given and given["power"] is None:
            # A board that needed a lower power needs it on any network.
            return given | {"power": power}, address
    return given, address


def broker(given: str | None, chosen: BrokerAddress | str, data: Path) -> BrokerAddress:
    """Where the seat finds the broker: as given, or else where the hub has it.

    `chosen` is what `Config.choose_broker` gives.
    """
    if isinstance(chosen, BrokerAddress):
        hubs = chosen
    else:
        hubs = running_broker.find(data) or BrokerAddress("localhost", MQTT_PORT)
    if given is None:
        return BrokerAddress(own_address() if _is_local(hubs.host) else hubs.host, hubs.port)
    parts = re.fullmatch(r"([A-Za-z0-9][A-Za-z0-9._-]{0,252})(?::([0-9]{1,5}))?", given)
    if not parts or not 0 < (port := int(parts[2] or hubs.port)) < 65536:
        raise ValueError("--broker takes HOST or HOST:PORT, such as 192.168.1.20:1884.")
    return BrokerAddress(parts[1], port)


def _is_local(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
