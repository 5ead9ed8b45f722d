import csv
import re
from collections import Counter
from xml.etree import ElementTree

import pytest

from hardware import files, meshes, parts
from tests.support.programs import ROOT
from tests.wiring_diagrams import guides

GENERATED = files.contents()
SMALL = ("resistor", "capacitor", "transistor", "level shifter", "wire link", "jumper wire")


def short(path):
    return str(path.relative_to(ROOT))


@pytest.mark.parametrize("path", sorted(GENERATED), ids=short)
def test_the_committed_file_is_up_to_date(path):
    assert path.read_text(encoding="utf-8") == GENERATED[path], "run `make drawings`"


@pytest.mark.parametrize("page", sorted(files.PAGES), ids=short)
def test_no_pin_or_part_value_is_typed_into_a_guide(page):
    prose = re.sub(r"<!-- .*?<!-- end -->", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    assert not re.findall(r"(?i:GPIO|BCM|pin) ?\d+|\d ?(?:k?Ω|[nµ]F)", prose)


def listed(name):
    with (ROOT / f"hardware/{name}-parts.csv").open(encoding="ascii", newline="") as file:
        return list(csv.DictReader(file))


def bought(name, seats=4):
    return Counter(
        {
            row["part"]: int(row["quantity for four players"])
            + (seats - 4) * int(row["of which for each seat"])
            for row in listed(name)
        }
    )


def small(counts):
    return {part: count for part, count in counts.items() if part.endswith(SMALL)}


def fitted(steps):
    names = (re.sub(r"\w+ jumper", "jumper wire", what) for what, _, _ in steps)
    return small(Counter(name.replace("Ω", "ohm") for name in names))


def tabs(steps):
    return sum(bool(re.search(": (switch|lamp)", to)) for *_, to in steps)


@pytest.mark.parametrize("seats", [0, 4, 7])
def test_the_pi_table_and_its_lamps_buy_just_what_their_guides_fit(seats):
    table, lamps = bought("build-1", seats), bought("build-2", seats)
    assert table["spade lead"] == tabs(guides.whole(1, seats))
    assert table["network cable"] == table["enclosure"] == lamps["LED lamp"] == 2 + seats
    assert small(table) == fitted(guides.whole(1, seats))
    assert table["lever connector"] == 3 * (2 + seats)
    assert "breadboard" not in table
    assert small(lamps) == fitted(guides.whole(2, seats))
    for joint in "spade lead", "lever connector":
        assert (table + lamps)[joint] == tabs(guides.whole(2, seats))


def test_an_esp32_seat_buys_just_what_its_guide_fits():
    seat = bought("build-3", 1) + bought("pixel", 1) - bought("build-1", 0)
    assert small(seat) == fitted(guides.whole(3))
    assert seat["spade lead"] == tabs(guides.whole(3))


@pytest.mark.parametrize("name", parts.LISTS)
def test_every_part_has_one_row_with_a_price_and_words_to_search_for(name):
    rows = listed(name)
    assert len(rows) == len({row["part"] for row in rows})
    for row in rows:
        assert float(row["estimated price each (USD)"]) > 0
        assert len(row["search a shop for"].split()) > 1


def test_the_encoder_has_the_same_big_bell_as_the_pi():
    one, other = ([r for r in listed(f"build-{n}") if r["part"] == "bell button"] for n in (0, 1))
    assert one == other
    assert one[0]["search a shop for"].startswith("100mm")


def test_the_front_page_has_the_true_price_and_steps_of_a_pi_table_for_four():
    front, table = (ROOT / "README.md").read_text(encoding="utf-8"), bought("build-1")
    price = sum(
        table[r["part"]] * float(r["estimated price each (USD)"]) for r in listed("build-1")
    )
    steps = table["terminal board"] + len(guides.whole(1, seats=4))
    assert f"${round(price)}**" in front
    assert f"**{steps} steps" in front
    assert steps <= 25


def test_the_template_is_true_to_scale_and_fits_a4_and_letter():
    sheet = ElementTree.parse(ROOT / "hardware/drilling-template.svg").getroot()
    _, _, width, height = sheet.get("viewBox").split()
    assert (sheet.get("width"), sheet.get("height")) == (f"{width}mm", f"{height}mm")
    assert float(width) <= 210 - 20
    assert float(height) <= 279 - 20
    diameters = [2 * float(circle.get("r")) for circle in sheet.findall("{*}circle")]
    holes = [float(meshes.SIZES[name]["hole"]) for name in ("bell", "challenge", "wired-seat")]
    assert diameters == [100, holes[0], 60, holes[1], 45, holes[2], 7]
    assert sheet.find("{*}path[@id='rulers']").get("d").endswith("v100h100")
