"""The parts lists. Small parts are counted from the breadboard's layout, and prices are guesses."""

import csv
import io
from collections import Counter
from typing import NamedTuple

from wiring_diagrams import layout, values
from wiring_diagrams.layout import Stage

DOMES = {"bell": 100, "challenge": 60, "seat": 45}
COLUMNS = ["part", "specification", "quantity", "per", "estimated price each (USD)"]


class Item(NamedTuple):
    part: str
    specification: str
    quantity: int
    price: float


SMALL_PARTS = {
    "resistor": ("through-hole, 1/4 W, 5% or better", 0.05),
    "capacitor": ("through-hole, ceramic, 16 V or more, legs 10 mm or longer", 0.10),
    "transistor": ("NPN, TO-92; look-alikes may have their legs in another order", 0.10),
    "level shifter": ("14-pin DIP; AHCT or HCT, not AHC or HC", 1.00),
    "wire link": ("insulated solid wire, 22 to 24 AWG; a core of network cable will do", 0.02),
}


def small_parts(*stages: Stage) -> list[Item]:
    counts = Counter((str(part), part.kind) for stage in stages for part in stage.parts)
    return [
        Item(name, SMALL_PARTS[kind][0], count, SMALL_PARTS[kind][1])
        for (name, kind), count in counts.items()
    ]


def jumpers(count: int) -> Item:
    return Item("jumper wire", "female to male, 2.54 mm, 20 cm", count, 0.10)


def dome(name: str, price: float) -> Item:
    fitting = "lit, with microswitch and lamp holder; threaded barrel for a 24 to 25 mm hole"
    return Item(f"{name} button", f"{DOMES[name]} mm arcade dome, {fitting}", 1, price)


def lamps(buttons: int) -> Item:
    lamp = f"T10 wedge, for 5 V, with its own resistor, {values.LAMP_MA} mA or less"
    return Item("LED lamp", f"{lamp}; buttons often come with a 12 V one", buttons, 1.00)


def spade_leads(count: int) -> Item:
    lead = "15 cm, with a ready-crimped female spade to fit the button's tabs (4.8 or 6.3 mm)"
    return Item("spade lead", lead, count, 0.25)


def levers(count: int) -> Item:
    return Item("lever connector", "2-way, for 24 AWG, such as Wago 221-412", count, 0.45)


def enclosures(buttons: int) -> list[Item]:
    return [
        Item("enclosure", "printed in PETG or PLA, or any stiff box", buttons, 4.00),
        Item("rubber foot", "stick-on, 12 to 13 mm across, 3 mm or taller", 4 * buttons, 0.15),
        Item("screw", "3 x 12 mm, countersunk, self-tapping", 4 * buttons, 0.05),
    ]


def cable_ties(count: int) -> Item:
    return Item("cable tie", "2.5 x 100 mm", count, 0.05)


def cabling(buttons: int) -> list[Item]:
    cable = "2 m of solid-core Cat5e, 24 AWG, without plugs; stranded will not enter a breadboard"
    return [
        Item("network cable", cable, buttons, 1.50),
        levers(4 * buttons),
        cable_ties(2 * buttons),
    ]


def push_buttons(count: int) -> Item:
    return Item("arcade button", "30 mm, snap-in, unlit, with two 2.8 mm tabs", count, 0.75)


ENCODER = [
    Item(
        "USB arcade encoder",
        "the zero delay kind: a kit with its USB cable and nine or more leads with 2.8 mm spades",
        1,
        7.00,
    ),
    push_buttons(2),
    Item("box", "a shoe box or any other with a stiff lid, 50 mm deep or more", 1, 0.50),
]
ENCODER_SEAT = [push_buttons(1)]
FAR_SEAT = [
    Item("two-core wire", "2 m, stranded, 20 to 24 AWG, such as thin speaker wire", 1, 0.60),
    levers(4),
    Item("tub", "a small plastic tub with a lid, 50 mm deep or more", 1, 0.30),
]
TABLE = [
    Item("Raspberry Pi", "4 or 5, 2 GB or more", 1, 55.00),
    Item("power supply", "the official one for that Pi", 1, 12.00),
    Item("microSD card", "32 GB, class A1 or A2", 1, 9.00),
    Item("HDMI cable", "micro-HDMI to HDMI, long enough to reach the TV", 1, 7.00),
    Item("mounting board", "plywood or stiff card, about 200 x 250 mm", 1, 2.00),
    dome("bell", 10.00),
    dome("challenge", 6.00),
    spade_leads(4),
    *enclosures(2),
    *cabling(2),
    jumpers(sum(map(len, layout.TWO_WIRES.values()))),
]
# The lever connectors at the Pi's end come free for the lamps.
LAMPS = [
    Item("breadboard", "solderless, 830 holes, with rails unbroken from end to end", 1, 5.00),
    Item("foam tape", "double-sided, a roll", 1, 3.00),
    lamps(2),
    spade_leads(4),
    cable_ties(2),
    *small_parts(*layout.BUILD_1),
    jumpers(sum(len(stage.jumpers) for stage in layout.BUILD_1)),
]
LIT_SEAT = [dome("seat", 4.00), lamps(1), spade_leads(4), *enclosures(1)]
WIRED_SEAT = [
    *LIT_SEAT,
    *cabling(1),
    *small_parts(layout.WIRED_SEATS[0]),
    jumpers(len(layout.WIRED_SEATS[0].jumpers)),
]
ESP32_SEAT = [
    Item("ESP32 board", "ESP32, C3 or S3, with USB, no header pins, up to 28 x 64 mm", 1, 7.00),
    Item("solderable breadboard", "quarter size: 15 rows and 4 rails, up to 44 x 51 mm", 1, 3.00),
    Item("hook-up wire", "1 m, stranded, 24 to 26 AWG", 1, 0.50),
    Item("USB cable", "with data wires, to fit the board; plug up to 13 x 8 mm", 1, 3.00),
    Item("USB supply", "5 V: a charger, a power bank or a port of a powered USB hub", 1, 7.00),
    *LIT_SEAT,
    *small_parts(*layout.ESP32_SEAT[:2]),
]
PIXEL = [
    Item("pixel", "one WS2812B on a small board with its own capacitor", 1, 1.00),
    *small_parts(layout.pixel()),
]
PI = {"table": TABLE, "table with lamps": LAMPS}
BUILDS = {
    0: {"table": ENCODER, "seat": ENCODER_SEAT, "seat in its own tub": FAR_SEAT},
    1: PI,
    2: PI | {"seat": WIRED_SEAT},
    3: PI | {"seat": ESP32_SEAT, "seat with a pixel": PIXEL},
}


def cost(items: list[Item]) -> int:
    return round(sum(item.quantity * item.price for item in items))


def as_csv(build: int) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    for per, items in BUILDS[build].items():
        for part, specification, quantity, price in items:
            # Spreadsheets misread an omega in a file that does not name its encoding.
            name = part.replace("Ω", "ohm")
            writer.writerow([name, specification, quantity, per, f"{price:.2f}"])
    return text.getvalue()
