"""Reads a guide's wiring tables as a builder would, knowing nothing of how they were written."""

import re

from tests.support.programs import ROOT

# The header as Raspberry Pi publishes it, from pin 1. Bare numbers are GPIOs.
_PUBLISHED = """3V3 5V  2 5V  3 GND  4 14  GND 15  17 18  27 GND  22 23  3V3 24  10 GND
9 25  11 8  GND 7  0 1  5 GND  6 12  13 GND  19 16  26 20  GND 21"""
HEADER = {
    place: f"GPIO {name}" if name.isdigit() else name
    for place, name in enumerate(_PUBLISHED.split(), 1)
}


def rows(build, block):
    """The cells of a guide's table, from its head down."""
    page = (ROOT / f"hardware/build-{build}.md").read_text(encoding="utf-8")
    table = page.split(f"<!-- {block} -->\n")[1].split("\n<!-- end -->")[0]
    return [tuple(line[2:-2].split(" | ")) for line in table.splitlines() if "---" not in line]


def steps(build, *blocks):
    """Each (what, from, to) of those wiring tables."""
    return [row for block in blocks for row in rows(build, block)[1:]]


def like_the_bell(name, further, *jumpers):
    """The bell's steps, further down the breadboard and on another button's pins."""

    def moved(text):
        text = re.sub(r"\b([a-j])(\d+)\b", lambda at: f"{at[1]}{int(at[2]) + int(further)}", text)
        return text.replace("Bell", name)

    own = dict(zip(("yellow jumper", "green jumper"), jumpers, strict=True))
    return [
        (what, *(own[what].split(" to ") if what in own else map(moved, ends)))
        for what, *ends in steps(2, "bell")
    ]


def whole(build, seats=7):
    """All that is wired in a build: for build 3, that is one seat with its pixel."""
    if build == 3:
        return steps(3, "esp32 power", "esp32 seat", "esp32 pixel")
    if build == 2:
        others = steps(2, "other buttons")[: 1 + seats]
        return steps(2, "power", "bell") + [step for row in others for step in like_the_bell(*row)]
    (_, *heads), *buttons = rows(1, "terminals")
    joints = {core: joint for core, *joint in steps(1, "switch tabs")}
    found = []
    for button, *terminals in buttons[: 2 + seats]:
        for head, terminal in zip(heads, terminals, strict=True):
            between, tab = joints[head.split()[1]]
            if between == "nothing":
                found.append(("core", terminal, f"{button}: {tab}"))
            else:
                lever = f"{button}: lever"
                found += [("core", terminal, lever), (between, lever, f"{button}: {tab}")]
    return found
