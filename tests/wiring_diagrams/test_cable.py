"""What a button with no filter needs of its cable. The couplings between wires are assumed."""

import numpy as np
import pytest

from hub.inputs.timing.timers import Timers
from tests.wiring_diagrams import guides
from tests.wiring_diagrams.spice import Board, Circuit, pulse

LOW, HIGH = 0.8, 2.5
LONGEST = 5  # Metres.
PAIR = 50e-12  # Farads a metre between the two cores of a pair, as Cat5e has.
START = 1e-4
PIN, NO, COM = "GPIO 17", "Bell: switch NO", "Bell: switch COM"
TWO_WIRES = guides.whole(1)[:3]
NEIGHBOUR = f"PULSE(3.3 0 {START} 10n 10n 1 2)"
HUM = "SIN(0 325 50)"  # The peak of 230 V.
DIMMER = f"PULSE(0 -325 {START} 1u 1u 1 2)"


def bell(steps, press=0):
    """The weakest pull-up of a Pi 4, and the diodes that hold a pin between its supplies."""
    circuit = Circuit()
    board = Board(circuit, steps)
    board.pin(17, "73k", 3.3)
    circuit.add("C", [PIN, "GND"], "5p")
    circuit.add("D", [PIN, "3V3"], "clamp")
    circuit.meter("clamp", "GND", "anode")
    circuit.add("D", ["anode", PIN], "clamp")
    circuit.add("V", ["closed", "earth"], press)
    circuit.add("S", [NO, COM, "closed", "earth"], "contact")
    return circuit


def beside(folder, source, coupling, metres=LONGEST, steps=TWO_WIRES, core=PIN):
    """The lowest voltage on the idle pin, and how long it is not surely high."""
    circuit = bell(steps)
    circuit.add("C", [core, COM], PAIR * metres)
    circuit.add("V", ["other wire", "earth"], source)
    circuit.add("C", ["other wire", core], coupling * metres)
    readings = circuit.run(0.02 if source == HUM else 0.001, folder)
    volts = readings[PIN]
    unsure = np.diff(readings["time"])[volts[1:] < HIGH].sum()
    print(f"\ndown to {volts.min():.2f} V, and unsure for {unsure * 1e6:.0f} us")
    return volts.min(), unsure


def test_the_longest_cable_delays_neither_a_press_nor_a_release(tmp_path):
    circuit = bell(TWO_WIRES, pulse(START, START))
    circuit.add("C", [PIN, COM], PAIR * LONGEST)
    readings = circuit.run(4 * START, tmp_path, "0.1u")
    time, volts = readings["time"], readings[PIN]
    press, release = time[volts < LOW][0] - START, time[volts < HIGH][-1] - 2 * START
    print(f"\npress {press * 1e6:.2f} us, release {release * 1e6:.0f} us")
    assert 0 < press < 1e-6 < release < 50e-6


@pytest.mark.parametrize(
    ("source", "coupling"),
    [(NEIGHBOUR, 5e-12), (HUM, 10e-12), (DIMMER, 0.05e-12)],
    ids=["beside another seat's cable", "tied to a mains lead", "well away from a dimmer's lead"],
)
def test_a_pair_of_its_own_keeps_the_pin_high(source, coupling, tmp_path):
    assert beside(tmp_path, source, coupling)[0] > HIGH


@pytest.mark.parametrize(
    ("source", "coupling"),
    [(NEIGHBOUR, PAIR), (DIMMER, 10e-12)],
    ids=["sharing a pair with another seat", "tied to a dimmer's lead"],
)
def test_a_bad_cable_gives_a_false_edge_that_is_too_short_for_a_press(source, coupling, tmp_path):
    assert 0 < beside(tmp_path, source, coupling)[1] < Timers().settle / 10


def test_three_times_the_longest_cable_hums_for_long_enough_to_be_a_press(tmp_path):
    assert beside(tmp_path, HUM, 10e-12, 3 * LONGEST)[1] > Timers().settle


def test_the_filter_swallows_a_dimmer(tmp_path):
    filtered = [step for step in guides.steps(2, "power", "bell") if "blue" not in step[0]]
    assert beside(tmp_path, DIMMER, 10e-12, steps=filtered, core=NO)[0] > HIGH


def ringing(folder, joint):
    """The lowest voltage and the diode's peak current, on a line of 100 ohms and 5 ns a metre."""
    circuit = bell([joint], pulse(20e-9, 1))
    circuit.add("T", [PIN, "GND", joint[1], COM], f"Z0=100 TD={5 * LONGEST}n")
    circuit.add("R", [COM, "GND"], 1)
    readings = circuit.run(2e-6, folder, "1n")
    volts, amps = readings[PIN].min(), readings["clamp"].max()
    print(f"\ndown to {volts:.2f} V, with {amps * 1e3:.0f} mA in the diode")
    return volts, amps


def test_the_resistor_keeps_a_press_from_ringing_the_pin_below_ground(tmp_path):
    (resistor,) = (step for step in TWO_WIRES if step[0].endswith("resistor"))
    assert 0 < ringing(tmp_path, resistor)[0] < LOW
    volts, amps = ringing(tmp_path, ("wire", *resistor[1:]))
    assert volts < -0.5
    assert amps > 0.02
