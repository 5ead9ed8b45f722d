"""The parts lists. Small parts are counted from the breadboard's layout, and prices are guesses."""

import csv
import io
import math
from collections import Counter
from typing import NamedTuple

from wiring_diagrams import layout, values
from wiring_diagrams.layout import Stage

DOMES = {"bell": 100, "challenge": 60, "seat": 45}
PLAYERS = 4
STEP_MINUTES, BUTTON_MINUTES = 3, 15
COLUMNS = [
    "part",
    "search a shop for",
    "what to check",
    "quantity for four players",
    "of which for each seat",
    "estimated price each (USD)",
]


class Part(NamedTuple):
    name: str
    search: str
    check: str
    price: float


Parts = Counter[Part]


def one(name: str, search: str, check: str, price: float) -> Parts:
    return Counter([Part(name, search, check, price)])


def times(count: int, parts: Parts) -> Parts:
    return Counter({part: count * each for part, each in parts.items()})


class Share(NamedTuple):
    """What a build takes once for the table, or once for each seat."""

    parts: Parts
    steps: int = 0
    buttons: int = 0
    other_minutes: int = 0

    @property
    def minutes(self) -> int:
        return STEP_MINUTES * self.steps + BUTTON_MINUTES * self.buttons + self.other_minutes


class Build(NamedTuple):
    """Its totals are for four players."""

    table: Share
    seat: Share

    @property
    def parts(self) -> Parts:
        return self.table.parts + times(PLAYERS, self.seat.parts)

    @property
    def steps(self) -> int:
        return self.table.steps + PLAYERS * self.seat.steps

    @property
    def hours(self) -> int:
        return math.ceil((self.table.minutes + PLAYERS * self.seat.minutes) / 60)


SMALL_PARTS = {
    "resistor": ("{} resistor 1/4 W", "through-hole, 5% or better", 0.05),
    "capacitor": ("{} ceramic capacitor through-hole", "16 V or more, legs 10 mm or longer", 0.10),
    "transistor": ("{} TO-92", "look-alikes may have their legs in another order", 0.10),
    "level shifter": ("{} DIP-14", "AHCT or HCT, not AHC or HC", 1.00),
    "wire link": ("solid hook-up wire 22 AWG", "a core of network cable will do", 0.02),
}


def small_part(kind: str, value: str) -> Parts:
    search, check, price = SMALL_PARTS[kind]
    return one(f"{value} {kind}".strip(), search.format(value), check, price)


def small_parts(*stages: Stage) -> Parts:
    each = (small_part(part.kind, part.value) for stage in stages for part in stage.parts)
    return sum(each, Counter())


def on_breadboard(stage: Stage) -> Parts:
    jumper = one("jumper wire", "dupont jumper wires male to male 20 cm", "any colours", 0.10)
    return small_parts(stage) + times(len(stage.jumpers), jumper)


def steps(*stages: Stage) -> int:
    return sum(len(stage.parts) + len(stage.jumpers) + len(stage.cores) for stage in stages)


def dome(name: str, price: float) -> Parts:
    search = f"{DOMES[name]}mm dome arcade button LED microswitch"
    check = "stands on the panel, with a threaded barrel for a 24 to 25 mm hole"
    return one(f"{name} button", search, check, price)


def cost(parts: Parts) -> int:
    return round(sum(count * part.price for part, count in parts.items()))


BELL, CHALLENGE, SEAT = dome("bell", 10.00), dome("challenge", 6.00), dome("seat", 4.00)
SPADE_LEAD = one(
    "spade lead",
    "pre-crimped female spade wire 4.8mm",
    "15 cm or more, to fit the button's tabs: some are 6.3 mm",
    0.25,
)
LEVER = one("lever connector", "Wago 221-412", "2-way, for 24 AWG", 0.45)
JOINTS = times(2, SPADE_LEAD + LEVER)
TIE = one("cable tie", "cable ties 2.5 x 100 mm", "nylon", 0.05)
ENCLOSURE = (
    one("enclosure", "PETG filament, or ABS project box", "see enclosures.md", 4.00)
    + times(4, one("rubber foot", "self-adhesive rubber feet 12 mm", "3 mm or taller", 0.15))
    + times(4, one("screw", "3 x 12 mm self-tapping screws", "countersunk", 0.05))
)
LAMP = one(
    "LED lamp",
    "T10 wedge LED 5V arcade button",
    f"with its own resistor, {values.LAMP_MA} mA or less; buttons often come with a 12 V one",
    1.00,
)
CABLE = one("network cable", "Cat5e solid copper cable by the metre", "2 m, not stranded", 1.50)
WIRED = ENCLOSURE + CABLE + JOINTS + small_part("resistor", values.SERIES) + LEVER + times(2, TIE)
WIRED_STEPS = 3  # Two cores and the resistor.
PUSH_BUTTON = one("arcade button", "30mm snap-in arcade button", "unlit, 2.8 mm tabs", 0.75)

ENCODER = Build(
    Share(
        one(
            "USB arcade encoder",
            "zero delay USB arcade encoder 2.8mm",
            "a kit with its USB cable and nine or more leads",
            7.00,
        )
        + BELL
        + ENCLOSURE
        + one("two-core wire", "speaker wire 22 AWG", "1 m, stranded", 0.30)
        + JOINTS
        + times(2, LEVER + TIE)
        + PUSH_BUTTON
        + one("box", "cardboard shoe box", "with a stiff lid, 50 mm deep or more", 0.50),
        steps=3,  # The bell's two wires, and the challenge button's lead.
        buttons=2,
        other_minutes=15,
    ),
    Share(PUSH_BUTTON, steps=1, other_minutes=5),
)
PI = Build(
    Share(
        one("Raspberry Pi", "Raspberry Pi 4 2GB", "a 4 or a 5, with 2 GB or more", 55.00)
        + one("power supply", "official Raspberry Pi USB-C power supply", "for that Pi", 12.00)
        + one("microSD card", "microSD 32GB A1", "class A1 or A2", 9.00)
        + one("HDMI cable", "micro HDMI to HDMI cable", "to reach from the table to the TV", 7.00)
        + one(
            "terminal board",
            "Raspberry Pi GPIO screw terminal block breakout",
            "for all 40 pins, marked with GPIO (BCM) numbers, with four screw holes and no LEDs",
            10.00,
        )
        + times(8, one("standoff", "M2.5 nylon standoff kit", "with screws and nuts", 0.25))
        + one("mounting board", "craft plywood 4 mm", "about 200 x 200 mm", 2.00)
        + BELL
        + CHALLENGE
        + times(2, WIRED),
        steps=1 + 2 * WIRED_STEPS,
        buttons=2,
        other_minutes=45,
    ),
    Share(SEAT + WIRED, steps=WIRED_STEPS, buttons=1),
)
# One lever connector comes free with the resistor, so a lamp needs only one more.
LIT = LAMP + times(2, SPADE_LEAD) + LEVER + TIE + on_breadboard(layout.BELL)
LIT_STEPS = steps(layout.BELL)
LAMPS = Build(
    Share(
        one("breadboard", "830 point solderless breadboard", "rails unbroken end to end", 5.00)
        + one("foam tape", "double-sided foam tape", "a roll", 3.00)
        + on_breadboard(layout.POWER)
        + times(2, LIT),
        steps=steps(layout.POWER) + 2 * LIT_STEPS,
        buttons=2,
    ),
    Share(LIT, steps=LIT_STEPS, buttons=1),
)
ESP32_SEAT = Share(
    one(
        "ESP32 board",
        "ESP32 development board USB unsoldered",
        "ESP32, C3 or S3, with no header pins, up to 28 x 64 mm",
        7.00,
    )
    + one(
        "solderable breadboard",
        "quarter size solderable breadboard",
        "15 rows and 4 rails, up to 44 x 51 mm",
        3.00,
    )
    + one("hook-up wire", "stranded hook-up wire 26 AWG", "1 m", 0.50)
    + one("USB cable", "USB data cable", "to fit the board, with a plug up to 13 x 8 mm", 3.00)
    + one("USB supply", "5V USB charger", "or a power bank, or a powered USB hub's port", 7.00)
    + SEAT
    + LAMP
    + times(4, SPADE_LEAD)
    + ENCLOSURE
    + small_parts(*layout.ESP32_SEAT[:2]),
    steps=steps(*layout.ESP32_SEAT[:2]),
    buttons=1,
    other_minutes=15,
)
ESP32 = Build(PI.table, ESP32_SEAT)
PIXEL = one("pixel", "single WS2812B LED module", "with its own capacitor", 1.00)
PIXELS = Build(Share(Counter()), Share(PIXEL + small_parts(layout.pixel())))
LISTS = {"build-0": ENCODER, "build-1": PI, "build-2": LAMPS, "build-3": ESP32, "pixel": PIXELS}


def as_csv(build: Build) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    for part, count in build.parts.items():
        writer.writerow([*part[:3], count, build.seat.parts[part], f"{part.price:.2f}"])
    # Spreadsheets misread an omega in a file that does not name its encoding.
    return text.getvalue().replace("Ω", "ohm")
