"""Which hole of the breadboard each leg and wire goes in.

Everything at 5 V stays right of the middle groove, and the filters stay left of it.
"""

from dataclasses import dataclass, replace

from wiring_diagrams import boards, values
from wiring_diagrams.boards import Button, Pin, Supply

LOGIC, LEFT_GROUND = "3.3 V rail", "left GND rail"
LAMPS, RIGHT_GROUND = "5 V rail", "right GND rail"
ANY_GROUND = "any GND"
GUARD = f"{values.SERIES} resistor"
"""With no filter, this stands between the switch's NO tab and its core."""
ROWS_EACH = 6


@dataclass(frozen=True)
class Part:
    kind: str
    value: str
    holes: tuple[str, ...]
    legs: tuple[str, ...] = ()  # Named where it matters which way round the part goes.

    def __str__(self) -> str:
        return f"{self.value} {self.kind}".strip()


@dataclass(frozen=True)
class Jumper:
    colour: str
    pin: Pin
    hole: str


@dataclass(frozen=True)
class Core:
    colour: str
    hole: str
    tab: str


@dataclass(frozen=True)
class Stage:
    """What is fitted in one go: parts, jumpers from the Pi or board, and a cable's cores."""

    name: str
    parts: list[Part]
    jumpers: list[Jumper]
    cores: list[Core]
    rail_rows: tuple[int, ...]  # Where the rails have holes free for these wires.


def link(start: str, end: str) -> Part:
    return Part("wire link", "", (start, end))


def power(supply: Supply) -> Stage:
    jumpers = [
        Jumper("orange", supply.logic, LOGIC),
        Jumper("black", supply.ground, LEFT_GROUND),
        Jumper("red", supply.lamps, LAMPS),
    ]
    return Stage("Power", [link(LEFT_GROUND, RIGHT_GROUND)], jumpers, [], (1, 2))


def first_row(button: Button) -> int:
    return 3 + ROWS_EACH * button.slot


def circuit(button: Button) -> Stage:
    """A button's input filter and its lamp driver."""
    row = first_row(button)
    parts = [
        Part("resistor", values.PULL_UP, (LOGIC, f"a{row}")),
        Part("resistor", values.SERIES, (f"c{row}", f"c{row + 4}")),
        Part("capacitor", values.SMOOTHING, (LEFT_GROUND, f"a{row + 4}")),
        Part(
            "transistor",
            values.TRANSISTOR,
            (f"h{row}", f"h{row + 1}", f"h{row + 2}"),
            ("emitter", "base", "collector"),
        ),
        Part("resistor", values.BASE, (f"f{row + 1}", f"f{row + 5}")),
        Part("resistor", values.PULL_DOWN, (f"j{row + 1}", RIGHT_GROUND)),
        link(f"j{row}", RIGHT_GROUND),
    ]
    jumpers = [
        Jumper("yellow", button.switch, f"e{row + 4}"),
        Jumper("green", button.lamp, f"j{row + 5}"),
    ]
    cores = [
        Core("orange", f"e{row}", "switch NO"),
        Core("white-orange", LEFT_GROUND, "switch COM"),
        Core("blue", LAMPS, "lamp +"),
        Core("white-blue", f"j{row + 2}", "lamp −"),
    ]
    return Stage(button.name, parts, jumpers, cores, (row + 2, row + 3))


def two_wires(button: Button) -> list[Core]:
    """With no breadboard, the switch's cores go straight to the Pi's screw terminals."""
    signal, ground = circuit(button).cores[:2]
    return [replace(signal, hole=button.switch.name), replace(ground, hole=ANY_GROUND)]


def pixel() -> Stage:
    """A seat's colour light, behind the first gate of a level shifter in rows 9 to 15."""
    parts = [
        Part("level shifter", values.LEVEL_SHIFTER, ("e9", "f15"), ("leg 1", "leg 8")),
        link("j9", LAMPS),
        # The ground leg, the enables and the spare gates' inputs, none of which may float.
        *(link(LEFT_GROUND, f"a{row}") for row in (9, 12, 13, 15)),
        *(link(f"j{row}", RIGHT_GROUND) for row in (10, 11, 13, 14)),
        Part("capacitor", values.DECOUPLING, ("i9", "i10")),
        Part("resistor", values.DATA, ("c8", "c11")),
    ]
    cores = [
        Core("red", LAMPS, "5V"),
        Core("white", "e8", "DIN"),
        Core("black", RIGHT_GROUND, "GND"),
    ]
    return Stage("Pixel", parts, [Jumper("violet", boards.PIXEL, "a10")], cores, (15, 12))


def shared_switch(column: str) -> list[tuple[str, str, str]]:
    """Returns the colour, the hub's hole and the seat's hole of each wire for a calibration."""
    signal = f"{column}{first_row(boards.BELL)}", f"d{first_row(boards.ESP32_SEAT)}"
    return [("yellow", *signal), ("black", LEFT_GROUND, LEFT_GROUND)]


CALIBRATION = {"Seat A": shared_switch("d"), "Seat B": shared_switch("b")}
TWO_WIRES = {button.name: two_wires(button) for button in boards.PI_BUTTONS}
POWER, BELL = power(boards.PI_SUPPLY), circuit(boards.BELL)
LIT_TABLE = [POWER, *map(circuit, boards.PI_BUTTONS)]
ESP32_SEAT = [power(boards.SEAT_SUPPLY), circuit(boards.ESP32_SEAT), pixel()]
