"""Pins that a chip reads at reset, or that some boards need for their memory."""

from collections.abc import Mapping

from hub.setup.flash.chips import Chip

PULLS = {"button": "high", "lamp": "low"}
"""The level to which the guide's circuit pulls each part's pin at reset. The NeoPixel's circuit
does not pull its pin."""
NO_START = "the board will not start"
NO_FLASH = "MicroPython cannot be installed"
LEVELS = {
    "esp32": {0: ("high", NO_START), 2: ("low", NO_FLASH), 12: ("low", NO_START)},
    "esp32c3": {2: ("high", NO_START), 8: ("high", NO_FLASH), 9: ("high", NO_START)},
    "esp32s3": {0: ("high", NO_START), 45: ("low", NO_START), 46: ("low", NO_FLASH)},
}
"""For each chip, the level that a pin must have at reset, and what may happen otherwise."""
PSRAM = {"esp32": (16, 17)}


def check(chip: Chip, part: str, pin: int) -> None:
    if pin in LEVELS[chip.id]:
        needed, harm = LEVELS[chip.id][pin]
        if PULLS.get(part, needed) != needed:
            raise ValueError(
                f"The {chip.name} cannot have its {part} on GPIO{pin}: the {part}'s circuit pulls "
                f"it {PULLS[part]} at reset, and then {harm}. Choose another pin."
            )


def warnings(chip: Chip, wiring: Mapping[str, int]) -> list[str]:
    found = []
    for part, pin in wiring.items():
        if pin in LEVELS[chip.id]:
            needed, harm = LEVELS[chip.id][pin]
            held = " A button that is held pulls it low." if part == "button" else ""
            found.append(f"GPIO{pin} must be {needed} at reset, or {harm}.{held}")
        elif pin in PSRAM.get(chip.id, ()):
            found.append(f"A board with PSRAM, such as a WROVER, needs GPIO{pin} for that.")
    return found
