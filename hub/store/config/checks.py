"""Turns the file's tables into a `Config`. msgspec checks their names, types and ranges."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Struct

from hub.games import GAMES
from hub.inputs.timing.timers import NAMES
from hub.language import Text
from hub.store.config.broker import BrokerAddress
from hub.store.config.settings import BUTTONS, Config
from hub.store.config.strip import StripAddress
from hub.store.config.timers import RETIRED, allowed_seconds, read_timers

FORMAT = 1
GPIO = range(2, 28)


class Mistake(Exception):
    pass


def _section(types: Mapping[str, Any]) -> type[Struct]:
    """A table in which each of these keys may be left out, and no other is allowed."""
    # The fields are numbered, as a key such as `wired-1` is no identifier.
    keys = {f"field{number}": key for number, key in enumerate(types)}
    fields = [(field, types[key], UNSET) for field, key in keys.items()]
    return msgspec.defstruct("Section", fields, rename=keys, forbid_unknown_fields=True)


def _seconds(timer: str, game: str | None = None) -> Any:
    least, most = allowed_seconds(timer, game)
    return Annotated[float, Meta(ge=least, le=most)]


def _timers() -> type[Struct]:
    of_games = [name for game in GAMES.values() for name in game.timers]
    types = {name: _seconds(name) for name in (*NAMES, RETIRED, *of_games)}
    # A game that fails to load today must not stop the hub, so its table is not checked.
    tables: dict[str, Any] = dict.fromkeys(GAMES.found.set_aside, dict[str, float])
    for id, game in GAMES.items():
        tables[id] = _section({name: _seconds(name, id) for name in game.timers})
    for id, table in tables.items():
        types[id] = types[id] | table if id in types else table  # A game may be called "echo".
    return _section(types)


_PINS = _section(dict.fromkeys(BUTTONS, Annotated[int, Meta(ge=GPIO[0], le=GPIO[-1])] | bool))
_KEYS = {
    "format": Annotated[int, Meta(ge=1)],
    "broker": str,
    "wled": str,
    "serial": Literal["auto", "off"],
    "address": str,
    "pins": _PINS,
    "lamps": _PINS,
    "gpio": _section(
        {
            "chip": Annotated[int, Meta(ge=0, lt=1000)],
            "normally_closed": list[Literal[BUTTONS]],  # type: ignore[valid-type]
        }
    ),
}


def read(file: dict[str, Any]) -> Config:
    # This comes first, as a newer format may have keys that are unknown here.
    if type(format := file.get("format")) is int and format > FORMAT:
        raise Mistake(f"format {format} needs a newer Tablebell")
    try:
        checked = msgspec.convert(file, _section({**_KEYS, "timers": _timers()}))
        return _config(msgspec.to_builtins(checked))
    except (msgspec.ValidationError, ValueError) as error:
        raise Mistake(*error.args) from None


def _config(file: dict[str, Any]) -> Config:
    defaults, gpio = Config(), file.get("gpio", {})
    config = Config(
        pins=_pins("pins", file, defaults.pins),
        lamps=_pins("lamps", file, defaults.lamps),
        chip=gpio.get("chip"),
        normally_closed=frozenset(gpio.get("normally_closed", ())),
        timers=read_timers(file.get("timers", {})),
        broker=file.get("broker"),
        wled=StripAddress.parse(file["wled"]) if "wled" in file else None,
        address=_address(file.get("address", "auto")),
        serial=("auto",) if file.get("serial") == "auto" else (),
    )
    if config.broker not in (None, "auto", "off"):
        BrokerAddress.parse(config.broker)
    if (timers := config.timers).stuck <= timers.hold:
        raise Mistake(f"stuck ({timers.stuck:g} s) must be longer than hold ({timers.hold:g} s)")
    _check_each_pin_once(config, file)
    return config


def _address(text: str) -> str | None:
    if not re.fullmatch(r"([\w.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?", text):
        raise Mistake(Text('address must be "auto", or like "192.168.1.20" or "hub.local:80"'))
    return None if text == "auto" else text


def _pins(section: str, file: dict[str, Any], defaults: Mapping[str, int]) -> dict[str, int]:
    chosen = {**defaults, **file.get(section, {})}
    for button, pin in chosen.items():
        if pin is True:
            raise Mistake(f"{section}.{button} must be a GPIO (BCM) number from 2 to 27, or false")
    return {button: pin for button, pin in chosen.items() if pin is not False}


def _check_each_pin_once(config: Config, file: dict[str, Any]) -> None:
    uses = [("pins", *use) for use in config.pins.items()]
    uses += [("lamps", *use) for use in config.lamps.items()]
    owners: dict[int, tuple[str, str]] = {}
    # Defaults come first, so that the error names a line that is in the file.
    for section, button, pin in sorted(uses, key=lambda use: use[1] in file.get(use[0], {})):
        if pin in owners:
            home, owner = owners[pin]
            text = f"GPIO {pin} is used twice, by {section}.{button} and {home}.{owner}"
            if owner not in file.get(home, {}):
                text += f" (its default): move one, or write {owner} = false under [{home}]"
            raise Mistake(text)
        owners[pin] = section, button
