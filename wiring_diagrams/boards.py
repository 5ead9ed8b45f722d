"""Names the pins of the Pi and of a seat's board as a builder sees them."""

from dataclasses import dataclass

from gpiozero.pins.mock import MockFactory

from firmware import pins as seat_pins
from hub import pins

CHIPS = {"esp32": "ESP32", "esp32c3": "C3", "esp32s3": "S3"}

# Every 40-pin Pi has the same header, so the mock's serves for all.
HEADER: dict[int, str] = {
    number: pin.name.replace("GPIO", "GPIO ")
    for number, pin in MockFactory().board_info.headers["J8"].pins.items()
}


@dataclass(frozen=True)
class Pin:
    name: str
    place: int | None = None  # Only the Pi's header needs this, as its pins are unlabelled.

    def __str__(self) -> str:
        return f"Pi pin {self.place} ({self.name})" if self.place else f"board {self.name}"


@dataclass(frozen=True)
class Button:
    """A switch and its lamp. The slot says which rows of the breadboard serve it."""

    name: str
    slot: int
    switch: Pin
    lamp: Pin


@dataclass(frozen=True)
class Supply:
    logic: Pin
    ground: Pin
    lamps: Pin


def on_header(name: str) -> Pin:
    return Pin(name, min(place for place, found in HEADER.items() if found == name))


def on_pi(name: str, slot: int, switch: int, lamp: int) -> Button:
    return Button(name, slot, on_header(f"GPIO {switch}"), on_header(f"GPIO {lamp}"))


def by_chip(numbers: dict[str, int]) -> Pin:
    chips: dict[int, list[str]] = {}
    for chip, number in numbers.items():
        chips.setdefault(number, []).append(CHIPS[chip])
    return Pin(" or ".join(f"GPIO {n} ({', '.join(names)})" for n, names in chips.items()))


PI_SUPPLY = Supply(on_header("3V3"), on_header("GND"), on_header("5V"))
BELL = on_pi("Bell", 0, pins.BELL, pins.BELL_LAMP)
CHALLENGE = on_pi("Challenge", 1, pins.CHALLENGE, pins.CHALLENGE_LAMP)
WIRED_SEATS = [
    on_pi(f"Seat {number}", number + 1, switch, lamp)
    for number, (switch, lamp) in enumerate(zip(pins.SEATS, pins.SEAT_LAMPS, strict=True), 1)
]
PI_BUTTONS = [BELL, CHALLENGE, *WIRED_SEATS]

SEAT_SUPPLY = Supply(Pin("3V3"), Pin("GND"), Pin("5V"))
ESP32_SEAT = Button("Seat", 0, Pin(f"GPIO {seat_pins.BUTTON}"), by_chip(seat_pins.LAMP))
PIXEL = by_chip(seat_pins.PIXEL)
