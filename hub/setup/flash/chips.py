"""The chips that a seat can be made of."""

import re
from dataclasses import dataclass

from hub.language import Text


@dataclass(frozen=True)
class Chip:
    id: str  # This is how esptool and firmware/pins.py spell it.
    name: str
    download: str  # This is how MicroPython's files spell it.
    offset: int
    image_id: int
    # These pins have a pull-up, and are not used by the flash, the console or USB.
    pins: frozenset[int]


_ESP32_PINS = frozenset([0, 2, 4, 5, *range(12, 20), 21, 22, 23, 25, 26, 27, 32, 33])
_S3_PINS = frozenset([*range(19), 21, *range(38, 43), *range(45, 49)])

CHIPS = (
    Chip("esp32", "ESP32", "ESP32_GENERIC", 0x1000, 0, _ESP32_PINS),
    Chip("esp32c3", "ESP32-C3", "ESP32_GENERIC_C3", 0, 5, frozenset(range(11))),
    Chip("esp32s3", "ESP32-S3", "ESP32_GENERIC_S3", 0, 9, _S3_PINS),
)


def named(name: str) -> Chip:
    """Find a chip by the name that esptool or MicroPython gives it, such as ESP32-S3-FN8."""
    if family := re.match(r"esp32(?:[cehps]\d+)?", name.lower().replace("-", "")):
        for chip in CHIPS:
            if chip.id == family[0]:
                return chip
    raise ValueError(
        Text("This board's chip is {chip}. A seat needs an ESP32, ESP32-C3 or ESP32-S3.", chip=name)
    )
