"""Fills each `<!-- name -->` … `<!-- end -->` block of a guide with the table of that name."""

import re
from collections.abc import Sequence

from hardware import parts
from wiring_diagrams import boards, layout
from wiring_diagrams.layout import Stage

BLOCK = re.compile(r"<!-- ([\w -]+) -->\n.*?<!-- end -->", re.DOTALL)


def table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [heads, ["---"] * len(heads), *rows])


def steps(stage: Stage, wire: str = "jumper", core: str = "core") -> str:
    rows = []
    for part in stage.parts:
        legs = [f"{leg} in " for leg in part.legs] or [""] * len(part.holes)
        ends = [leg + hole for leg, hole in zip(legs, part.holes, strict=True)]
        rows.append((str(part), ", ".join(ends[:-1]), ends[-1]))
    rows += [(f"{j.colour} {wire}", str(j.pin), j.hole) for j in stage.jumpers]
    rows += [(f"{c.colour} {core}", c.hole, f"{stage.name}: {c.tab}") for c in stage.cores]
    return table(["Fit", "From", "To"], rows)


def switch_tabs() -> str:
    signal, ground = layout.BELL.cores[:2]
    rows = [(signal.colour, layout.GUARD, signal.tab), (ground.colour, "nothing", ground.tab)]
    return table(["Core", "In between", "Tab"], rows)


def lamp_tabs() -> str:
    return table(["Core", "Tab"], [(core.colour, core.tab) for core in layout.BELL.cores[2:]])


def terminals() -> str:
    rows = [[name, *(core.hole for core in cores)] for name, cores in layout.TWO_WIRES.items()]
    return table(["Button", *(f"Its {core.colour} core" for core in layout.BELL.cores[:2])], rows)


def other_buttons() -> str:
    rows = [
        [
            button.name,
            str(layout.first_row(button) - layout.first_row(boards.BELL)),
            *(f"{jumper.pin} to {jumper.hole}" for jumper in layout.circuit(button).jumpers),
        ]
        for button in boards.PI_BUTTONS[1:]
    ]
    jumpers = (f"Its {jumper.colour} jumper" for jumper in layout.BELL.jumpers)
    return table(["Button", "Rows further down", *jumpers], rows)


def calibration() -> str:
    rows = [
        (f"{colour} wire", f"Hub: {start}", f"{seat}: {end}")
        for seat, wires in layout.CALIBRATION.items()
        for colour, start, end in wires
    ]
    return table(["Fit", "From", "To"], rows)


def seat_pins() -> str:
    seat = boards.ESP32_SEAT
    return table(
        ["Switch", "Lamp", "Pixel"], [[seat.switch.name, seat.lamp.name, boards.PIXEL.name]]
    )


def builds() -> str:
    names = {
        "[0. Buttons on USB](../hardware/build-0.md), on a laptop": parts.ENCODER,
        "**[1. The Pi table](../hardware/build-1.md)**": parts.PI,
        "[2. Lamps](../hardware/build-2.md), on top of build 1": parts.LAMPS,
        "[3. ESP32 seats](../hardware/build-3.md), with the Pi and its two buttons": parts.ESP32,
    }
    rows = [
        (
            name,
            f"${parts.cost(build.parts)}",
            f"${parts.cost(build.seat.parts)}",
            str(build.steps),
            f"{build.hours} hours",
        )
        for name, build in names.items()
    ]
    return table(["For four players", "Price", "Of which each seat", "Steps", "Time"], rows)


def recommended() -> str:
    build = parts.PI
    return (
        f"- **About ${parts.cost(build.parts)}**, with the Pi\n"
        f"- **About {build.hours} hours**, once you have the enclosures\n"
        f"- **{build.steps} steps**, and no soldering"
    )


TABLES = {
    "switch tabs": switch_tabs(),
    "terminals": terminals(),
    "lamp tabs": lamp_tabs(),
    "power": steps(layout.POWER),
    "bell": steps(layout.BELL),
    "other buttons": other_buttons(),
    **{f"esp32 {s.name.lower()}": steps(s, "wire", "lead") for s in layout.ESP32_SEAT},
    "calibrate": calibration(),
    "seat pins": seat_pins(),
    "builds": builds(),
    "recommended": recommended(),
}


def fill(page: str) -> str:
    return BLOCK.sub(lambda block: f"<!-- {block[1]} -->\n{TABLES[block[1]]}\n<!-- end -->", page)
