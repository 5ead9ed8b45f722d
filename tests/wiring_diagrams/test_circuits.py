"""Builds what the guides say, on the pins that the code uses, and presses every button."""

import numpy as np
import pytest

from firmware import pins as seat_pins
from hub.store.config import Config
from tests.wiring_diagrams import guides
from tests.wiring_diagrams.spice import Board, Circuit, pulse
from wiring_diagrams import values

# Levels that the Pi and the ESP32 both read as low and as high, and the Pi 4's limit for a pin.
LOW, HIGH, PIN_LIMIT = 0.8, 2.5, 0.008
CEILING = 3.31  # 3.3 V, and the few millivolts that the ground wires drop.
PULL_UP, DRIVER = "33k", 25
TURN, HELD = 0.005, 0.001
BELL = Config().pins["bell"]
BUILDS = [(2, None), *((3, chip) for chip in seat_pins.LAMP)]


def buttons(chip=None):
    """The pins that the code watches and lights, by the guide's name for the button."""
    if chip:
        return {"Seat": (seat_pins.BUTTON, seat_pins.LAMP[chip])}
    config = Config()
    return {
        name.replace("wired-", "seat ").title(): (pin, config.lamps[name])
        for name, pin in config.pins.items()
    }


def start(turn):
    return 0.001 + turn * TURN


def delay(readings, pin, since, crossed):
    after = (readings["time"] > since) & crossed(readings[pin])
    assert after.any(), f"{pin} never gets there"
    return readings["time"][after][0] - since


def fall(readings, pin, since=0.001):
    return delay(readings, pin, since, lambda volts: volts < LOW)


def at(readings, name, time):
    return np.interp(time, readings["time"], readings[name])


@pytest.fixture(scope="module", params=BUILDS, ids=str)
def table(request, tmp_path_factory):
    """Each button in turn is pressed for a millisecond, and then has its lamp lit for another."""
    build, chip = request.param
    circuit, used = Circuit(), buttons(chip)
    board = Board(circuit, guides.whole(build), chip=chip)
    for turn, (name, (switch, lamp)) in enumerate(used.items()):
        board.button(name, pulse(start(turn), HELD))
        board.pin(switch, PULL_UP, 3.3)
        board.pin(lamp, DRIVER, pulse(start(turn) + 2 * HELD, HELD, 3.3))
    if chip:
        board.pin(seat_pins.PIXEL[chip], DRIVER, pulse(start(0), HELD, 3.3))
    return used, circuit.run(len(used) * TURN, tmp_path_factory.mktemp("spice"))


def bell(folder, press, pin=(PULL_UP, 3.3), steps=None, error=(1, 1)):
    circuit = Circuit()
    board = Board(circuit, steps or guides.steps(2, "power", "bell"), error=error)
    board.button("Bell", press)
    board.pin(BELL, *pin)
    board.pin(Config().lamps["bell"], DRIVER, 0)
    return circuit.run(TURN, folder)


def test_a_press_reaches_its_own_pin_and_no_other(table):
    used, readings = table
    for turn, pressed in enumerate(used):
        for name, (pin, _) in used.items():
            volts = at(readings, f"GPIO {pin}", start(turn) + 0.9 * HELD)
            assert volts < 0.2 if name == pressed else volts > 3.2, (pressed, name)


def test_two_wires_a_button_are_enough_with_the_pins_own_pull_up(tmp_path):
    circuit, used = Circuit(), buttons()
    board = Board(circuit, guides.whole(1))
    for turn, (name, (switch, _)) in enumerate(used.items()):
        board.button(name, pulse(start(turn), HELD))
        board.pin(switch, "73k", 3.3)  # A weak one.
    readings = circuit.run(len(used) * TURN, tmp_path)
    for turn, pressed in enumerate(used):
        for name, (pin, _) in used.items():
            held, after = (at(readings, f"GPIO {pin}", start(turn) + n * HELD) for n in (0.1, 1.1))
            assert (held < LOW, after > HIGH) == (name == pressed, True), (pressed, name)


def test_the_filter_delays_every_button_briefly_and_alike(table):
    used, readings = table
    falls, rises = [], []
    for turn, (pin, _) in enumerate(used.values()):
        falls.append(fall(readings, f"GPIO {pin}", start(turn)))
        rises.append(delay(readings, f"GPIO {pin}", start(turn) + HELD, lambda v: v > HIGH))
    print(f"\npress {max(falls) * 1e3:.2f} ms, release {max(rises) * 1e3:.2f} ms")
    assert max(falls) < 0.2e-3
    assert max(falls) - min(falls) < 5e-6
    assert max(rises) < 1e-3


def test_a_lamp_pin_lights_its_own_lamp_and_no_other(table):
    used, readings = table
    for turn, lit in enumerate(used):
        for name in used:
            milliamps = 1000 * at(readings, f"{name} lamp", start(turn) + 2.5 * HELD)
            wanted = values.LAMP_MA if name == lit else 0
            assert milliamps == pytest.approx(wanted, rel=0.1, abs=0.01), (lit, name)


def test_no_pin_goes_over_its_voltage_or_current(table):
    used, readings = table
    pins = [name.removesuffix(" current") for name in readings if name.endswith(" current")]
    assert len(pins) >= 2 * len(used)
    volts = np.concatenate([readings[pin] for pin in pins])
    peaks = [abs(readings[f"{pin} current"]).max() for pin in pins]
    print(
        f"\n{volts.max():.2f} V, {max(peaks) * 1e3:.1f} mA a pin, {sum(peaks) * 1e3:.0f} mA in all"
    )
    assert -0.05 < volts.min() < volts.max() < CEILING
    assert max(peaks) < PIN_LIMIT
    assert sum(peaks) < 0.05


@pytest.mark.parametrize("chip", seat_pins.PIXEL)
def test_the_pixel_gets_5_volt_data_and_no_input_of_the_shifter_floats(chip, tmp_path):
    circuit = Circuit()
    board = Board(circuit, guides.steps(3, "esp32 power", "esp32 pixel"), chip=chip)
    board.pin(seat_pins.PIXEL[chip], DRIVER, pulse(start(0), HELD, 3.3))
    readings = circuit.run(TURN, tmp_path)
    assert at(readings, "Pixel: DIN", start(0) + HELD / 2) > 0.7 * 5.25
    assert at(readings, "Pixel: 5V", 0) > 5
    for grounded in "Pixel: DIN", "Pixel: GND", *(board.legs[n] for n in (4, 5, 9, 10, 12, 13)):
        assert at(readings, grounded, TURN) < 0.1, grounded


def test_the_parts_tolerances_favour_no_button_by_a_tenth_of_a_millisecond(tmp_path):
    quick, slow = (
        fall(bell(tmp_path, pulse(start(0), HELD), error=error), f"GPIO {BELL}")
        for error in [(0.95, 0.8), (1.05, 1.2)]
    )
    print(f"\nwith tolerances, {quick * 1e3:.2f} to {slow * 1e3:.2f} ms")
    assert 0 < slow - quick < 0.1e-3


def test_a_spike_of_20_microseconds_is_swallowed(tmp_path):
    assert HIGH < bell(tmp_path, pulse(start(0), 20e-6))[f"GPIO {BELL}"].min() < 3.2


@pytest.mark.parametrize("build", [1, 2])
def test_a_switch_pin_that_is_made_an_output_survives_a_press(build, tmp_path):
    steps = guides.whole(1)[:3] if build == 1 else None
    readings = bell(tmp_path, pulse(start(0), HELD), (DRIVER, 3.3), steps)
    peak = readings[f"GPIO {BELL} current"].max()
    print(f"\nas an output, {peak * 1e3:.1f} mA")
    assert 0.001 < peak < PIN_LIMIT


def test_the_mistake_that_the_guides_warn_of_does_overload_a_pin(tmp_path):
    steps = [*guides.steps(2, "power", "bell"), ("blue core", "5 V rail", "Bell: switch NO")]
    assert bell(tmp_path, 0, steps=steps)[f"GPIO {BELL}"].max() > 4


def test_the_calibration_wires_bring_one_press_to_every_board_at_once(tmp_path):
    circuit = Circuit()
    hub = Board(circuit, guides.steps(2, "power", "bell"))
    hub.button("Bell", pulse(start(0), HELD))
    hub.pin(BELL, PULL_UP, 3.3)
    boards = {"Hub": hub}
    for name in "Seat A", "Seat B":
        boards[name] = Board(circuit, guides.steps(3, "esp32 power", "esp32 seat"), name, "esp32")
        boards[name].button("Seat", 0)
        boards[name].pin(seat_pins.BUTTON, "45k", 3.3)
    for _, *ends in guides.steps(3, "calibrate"):
        joined = [boards[board].place(hole) for board, hole in (end.split(": ") for end in ends)]
        circuit.add("R", joined, 0.05)
    readings = circuit.run(TURN, tmp_path)
    pins = [f"GPIO {BELL}", *(f"{seat}GPIO {seat_pins.BUTTON}" for seat in ("Seat A", "Seat B"))]
    falls = [fall(readings, pin) for pin in pins]
    print(f"\ncalibration spread {(max(falls) - min(falls)) * 1e6:.0f} us")
    assert max(falls) - min(falls) < 10e-6
    assert max(readings[pin].max() for pin in pins) < CEILING
