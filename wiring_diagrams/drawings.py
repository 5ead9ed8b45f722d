"""Every drawing, by its file's name."""

from collections.abc import Callable
from functools import partial

from wiring_diagrams import breadboard, button, encoder, harnesses, header, layout, schematics

BUILDS = {
    "build-2": ("Build 2: a lamp in every button", 57, layout.LIT_TABLE),
    "build-3": ("Build 3: one ESP32 seat", 15, layout.ESP32_SEAT),
}
DRAWINGS: dict[str, Callable[[], str]] = {
    "pi-header.svg": header.picture,
    "input-filter.svg": schematics.input_filter,
    "lamp-driver.svg": schematics.lamp_driver,
    "seat.svg": schematics.seat,
    "build-0.svg": encoder.picture,
    "button.svg": button.picture,
    "build-1.svg": harnesses.two_wires,
    "calibrate.svg": harnesses.calibrate,
}
for name, (title, rows, stages) in BUILDS.items():
    DRAWINGS[f"{name}.svg"] = partial(harnesses.build, title, stages)
    DRAWINGS[f"{name}-breadboard.svg"] = partial(breadboard.picture, title, rows, stages)
