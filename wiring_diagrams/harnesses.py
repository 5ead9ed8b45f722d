"""The WireViz harnesses: every wire from the Pi or a seat's board to a button's tabs."""

from typing import Any

from wireviz import wireviz

from wiring_diagrams import boards, layout
from wiring_diagrams.boards import Pin
from wiring_diagrams.layout import Stage

CODES = {
    "black": "BK",
    "blue": "BU",
    "green": "GN",
    "orange": "OG",
    "red": "RD",
    "violet": "VT",
    "white": "WH",
    "white-blue": "WHBU",
    "white-orange": "WHOG",
    "yellow": "YE",
}
End = tuple[str, str]


class Harness:
    def __init__(self, title: str) -> None:
        self.title = title
        self.connectors: dict[str, dict[str, Any]] = {}
        self.cables: dict[str, dict[str, Any]] = {}
        self.connections: list[list[dict[str, str | int]]] = []

    def end(self, connector: str, pin: str, label: str = "") -> End:
        name = {"show_name": False, "type": connector}  # A shown name is repeated on every wire.
        box = self.connectors.setdefault(connector, {"pins": [], "show_pincount": False, **name})
        if pin not in box["pins"]:
            box["pins"].append(pin)
            if label:
                box.setdefault("pinlabels", []).append(label)
        return connector, pin

    def board_end(self, pin: Pin, stage: Stage) -> End:
        """A box for each stage, as the wires of one box for the whole header would tangle."""
        if pin.place:
            return self.end(f"Pi, {stage.name.lower()}", f"pin {pin.place}", pin.name)
        return self.end(f"ESP32 board, {stage.name.lower()}", pin.name)

    def wire(self, start: End, cable: str, colour: str, end: End) -> None:
        blank = {"colors": [], "show_wirecount": False, "show_wirenumbers": False}
        colours = self.cables.setdefault(cable, blank)["colors"]
        colours.append(CODES[colour])
        self.connections.append([dict([start]), {cable: len(colours)}, dict([end])])

    def add(self, stage: Stage) -> None:
        rows = f"Breadboard, {stage.name.lower()}"
        for jumper in stage.jumpers:
            start, end = self.board_end(jumper.pin, stage), self.end(rows, jumper.hole)
            self.wire(start, f"{stage.name} jumpers", jumper.colour, end)
        for core in stage.cores:
            start, end = self.end(rows, core.hole), self.end(stage.name, core.tab)
            self.wire(start, f"{stage.name} cable", core.colour, end)
        self.connectors[rows]["bgcolor"] = "#fff6e0"

    def svg(self) -> str:
        graph = f'graph [label="{self.title}" labelloc=t fontsize=22 ranksep=0.9 pad=0.3]'
        source = {
            "options": {"fontname": "Helvetica,Arial,sans-serif", "color_mode": "full"},
            "tweak": {"append": graph},
            "connectors": self.connectors,
            "cables": self.cables,
            "connections": self.connections,
        }
        return str(wireviz.parse(source, return_types="svg"))


def build(title: str, stages: list[Stage]) -> str:
    harness = Harness(title)
    for stage in reversed(stages):  # Graphviz stacks them from the bottom up.
        harness.add(stage)
    return harness.svg()


def two_wires() -> str:
    harness = Harness("Build 1: two wires from each button")
    for button, cores in reversed(list(layout.TWO_WIRES.items())[:6]):
        for core in cores:
            terminal = harness.end(f"Terminals, {button.lower()}", core.hole)
            harness.wire(terminal, f"{button} cable", core.colour, harness.end(button, core.tab))
        harness.connectors[button]["notes"] = f"NO through a {layout.GUARD}"
    return harness.svg()


def calibrate() -> str:
    """The seats share the bell's switch, each through its own filter."""
    harness = Harness("Calibration: one switch for the hub and every seat")
    for core in layout.BELL.cores[:2]:
        start = harness.end("Bell", core.tab)
        harness.wire(start, "Bell cable", core.colour, harness.end("Hub", core.hole))
    harness.connectors["Hub"]["notes"] = (
        f"Breadboard holes. Their row is\nfiltered to {boards.BELL.switch}."
    )
    for seat, wires in layout.CALIBRATION.items():
        for colour, ours, theirs in wires:
            harness.wire(harness.end("Hub", ours), f"To {seat}", colour, harness.end(seat, theirs))
        harness.connectors[seat]["notes"] = f"Filtered to {boards.ESP32_SEAT.switch}."
    return harness.svg()
