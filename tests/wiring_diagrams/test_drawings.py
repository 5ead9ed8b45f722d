import re
from xml.etree import ElementTree

import pytest

from firmware import pins as seat_pins
from hub.store.config import Config
from tests.support.programs import ROOT, need
from tests.wiring_diagrams import guides
from wiring_diagrams import boards
from wiring_diagrams.drawings import DRAWINGS

FOLDER = ROOT / "wiring_diagrams"
SVGS = sorted([*FOLDER.glob("*.svg"), *(ROOT / "hardware").glob("*.svg")])


def words(svg):
    return [
        " ".join(text.itertext()).strip()
        for text in ElementTree.fromstring(svg).findall(".//{*}text")
    ]


def committed(name):
    return (FOLDER / name).read_text(encoding="utf-8")


def test_every_svg_has_a_source():
    assert {path.name for path in FOLDER.glob("*.svg")} == set(DRAWINGS)


@pytest.mark.parametrize("name", DRAWINGS)
def test_the_committed_drawing_is_up_to_date(name):
    need("dot")
    fresh, stored = DRAWINGS[name](), committed(name)
    if "breadboard" not in name and "header" not in name:
        # A library's coordinates vary with its version and with the fonts.
        fresh, stored = words(fresh), words(stored)
    assert fresh == stored, "run `make drawings`"


@pytest.mark.parametrize("path", SVGS, ids=lambda path: path.name)
def test_a_drawing_refers_to_no_file(path):
    svg = path.read_text(encoding="utf-8")
    assert not re.search(r"""href|file:|(?<![\w/:.<-])/\w+/""", svg)


def test_the_header_is_the_published_one():
    assert boards.HEADER == guides.HEADER


def test_the_header_picture_marks_the_pins_that_the_hub_uses():
    drawn = "|".join(words(committed("pi-header.svg")))
    marked = re.findall(r"(\d+)\|GPIO (\d+)\|([\w ]+) (switch|lamp)", drawn)
    assert all(guides.HEADER[int(place)] == f"GPIO {pin}" for place, pin, _, _ in marked)
    for job, pins in ("switch", Config().pins), ("lamp", Config().lamps):
        assert pins == {
            name.lower().replace("seat ", "wired-"): int(pin)
            for _, pin, name, use in marked
            if use == job
        }


@pytest.mark.parametrize("name", ["seat.svg", "build-3.svg", "build-3-breadboard.svg"])
def test_a_seat_s_drawings_show_the_pins_that_the_firmware_uses(name):
    drawn = re.findall(r"GPIO (\d+)", " ".join(words(committed(name))))
    used = {seat_pins.BUTTON, *seat_pins.LAMP.values(), *seat_pins.PIXEL.values()}
    assert set(map(int, drawn)) == used


@pytest.mark.parametrize(
    ("name", "steps"),
    [("seat.svg", guides.whole(3)), ("input-filter.svg lamp-driver.svg", guides.steps(2, "bell"))],
    ids=["seat", "hub"],
)
def test_the_schematics_show_the_parts_that_the_guide_fits(name, steps):
    value = r"[\d.]+ (?:k?Ω|[nµ]F)|2N\d+|74[A-Z]+\d+"
    drawn = " ".join(text for file in name.split() for text in words(committed(file)))
    fitted = " ".join(what for what, _, _ in steps)
    assert sorted(re.findall(value, drawn)) == sorted(re.findall(value, fitted))


@pytest.mark.parametrize("build", [2, 3])
def test_no_hole_takes_two_legs(build):
    ends = " ".join(f"{start} {end}" for _, start, end in guides.whole(build))
    holes = re.findall(r"\b[a-j]\d+\b", ends)
    assert len(holes) == len(set(holes)) > 20
