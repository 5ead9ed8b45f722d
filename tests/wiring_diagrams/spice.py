"""Builds a guide's steps in ngspice. Only the holes say what is joined to what."""

import re
import subprocess

import numpy as np

from tests.support.programs import need
from tests.wiring_diagrams.guides import HEADER
from wiring_diagrams import values

PREFIXES = {"Ω": 1, "kΩ": 1e3, "nF": 1e-9, "µF": 1e-6}
CHIPS = {"esp32": "ESP32", "esp32c3": "C3", "esp32s3": "S3"}
MODELS = [
    ".model 2N3904 NPN(IS=1e-14 BF=60 VAF=100 RB=20 RC=1 CJE=8p CJC=4p)",  # A weak specimen.
    ".model led D(IS=1e-18 N=2)",
    ".model clamp D(IS=1e-14 RS=5)",
    ".model contact SW(VT=0.5 RON=0.5 ROFF=1e9)",
]


def pulse(start, length, level=1):
    return f"PULSE(0 {level} {start} 10n 10n {length} 1)"


class Circuit:
    def __init__(self):
        self.lines = []
        self.probes = {}
        self.nodes = {}

    def node(self, place):
        return self.nodes.setdefault(place, f"n{len(self.nodes)}")

    def add(self, kind, places, value):
        name = f"{kind}{len(self.lines)}"
        nodes = " ".join("0" if place == "earth" else self.node(place) for place in places)
        self.lines.append(f"{name} {nodes} {value}")
        return name

    def meter(self, name, start, end):
        self.probes[name] = f"i({self.add('V', [start, end], 0)})"

    def watch(self, place):
        self.probes[place] = f"v({self.node(place)})"

    def run(self, seconds, folder, step="2u"):
        """Every probe's readings, and `time`."""
        control = [
            "set wr_singlescale",
            f"tran {step} {seconds}",
            f"wrdata readings {' '.join(self.probes.values())}",
            "quit",
        ]
        deck = ["table", *self.lines, *MODELS, ".control", *control, ".endc", ".end\n"]
        (folder / "table.cir").write_text("\n".join(deck))
        command = [need("ngspice"), "-b", "table.cir"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
        assert (folder / "readings").exists(), done.stdout + done.stderr
        readings = dict(zip(["time", *self.probes], np.loadtxt(folder / "readings").T, strict=True))
        assert readings["time"][-1] > 0.999 * seconds, done.stdout + done.stderr
        return readings


class Board:
    """A Pi or an ESP32 with its breadboard. `error` scales each resistor and each capacitor."""

    def __init__(self, circuit, steps, name="", chip=None, error=(1, 1)):
        self.circuit, self.name, self.chip, self.error = circuit, name, chip, error
        circuit.add("R", [self.place("GND"), "earth"], "1G" if name else "1m")
        for supply, volts in ("3V3", 3.3), ("5V", 5.25):
            circuit.add("V", [self.place(supply), self.place("GND")], volts)
        for what, *ends in steps:
            self.fit(what, ", ".join(ends) if " in " in ends[0] else ends)

    def place(self, text):
        if hole := re.fullmatch(r"([a-j])(\d+)", text):
            text = f"{'left' if hole[1] < 'f' else 'right'} {hole[2]}"
        elif pin := re.match(r"Pi pin (\d+)", text):
            text = HEADER[int(pin[1])]
        elif text.startswith("board "):
            choices = text.removeprefix("board ").split(" or ")
            (text,) = [c for c in choices if "(" not in c or CHIPS[self.chip] in c]
            text = text.partition(" (")[0]
        return self.name + text.removeprefix("any ")

    def fit(self, what, ends):
        if what.endswith("transistor"):
            legs = dict(re.findall(r"(\w+) in (\w+)", ends))
            order = [self.place(legs[leg]) for leg in ("collector", "base", "emitter")]
            self.circuit.add("Q", order, what.split()[0])
        elif what.endswith("level shifter"):
            self.fit_shifter(int(re.search(r"leg 1 in e(\d+)", ends)[1]))
        elif what.endswith(("resistor", "capacitor")):
            number, unit, kind = what.split()
            value = float(number) * PREFIXES[unit] * self.error[kind == "capacitor"]
            self.circuit.add(kind[0].upper(), map(self.place, ends), value)
        else:
            self.circuit.add("R", map(self.place, ends), 0.05)

    def fit_shifter(self, row):
        """The 74AHCT125's first gate, with its legs counted anticlockwise from the notch."""
        holes = [f"e{row + n}" for n in range(7)] + [f"f{row + 6 - n}" for n in range(7)]
        self.legs = dict(enumerate(map(self.place, holes), 1))
        v = {leg: f"v({self.circuit.node(place)})" for leg, place in self.legs.items()}
        gate = f"V = {v[2]} > 2 && {v[1]} < 0.8 ? {v[14]} : {v[7]}"
        self.circuit.add("B", [self.legs[3], "earth"], gate)
        for place in self.legs.values():
            self.circuit.add("R", [place, self.legs[14]], "100Meg")  # A leg left open drifts up.
            self.circuit.watch(place)
        self.circuit.add("C", [self.place("Pixel: DIN"), self.place("Pixel: GND")], "15p")
        for tab in "5V", "DIN", "GND":
            self.circuit.watch(self.place(f"Pixel: {tab}"))

    def button(self, name, press):
        """Its switch on 2 m of cable, and the greediest lamp that the parts list allows."""
        no, com, plus, minus, closed, anode, lit = (
            self.place(f"{name}: {tab}")
            for tab in ("switch NO", "switch COM", "lamp +", "lamp −", "closed", "anode", "lit")
        )
        self.circuit.add("V", [closed, "earth"], press)
        self.circuit.add("S", [no, com, closed, "earth"], "contact")
        self.circuit.add("C", [no, com], "100p")
        self.circuit.meter(f"{name} lamp", plus, lit)
        self.circuit.add("R", [lit, anode], 3.2 / (values.LAMP_MA / 1000))
        self.circuit.add("D", [anode, minus], "led")
        self.circuit.add("R", [minus, "earth"], "1G")  # A lamp may be joined to nothing.

    def pin(self, number, ohms, volts):
        """A GPIO: a source behind a pull-up's or a driver's resistance."""
        pin, inside, source = (self.place(f"GPIO {number}{s}") for s in ("", " in", " source"))
        self.circuit.add("V", [source, self.place("GND")], volts)
        self.circuit.add("R", [source, inside], ohms)
        self.circuit.meter(f"{pin} current", inside, pin)
        self.circuit.watch(pin)
