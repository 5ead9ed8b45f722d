"""Each build's guide, followed from switching on to a first game."""

import re

from tests.support.manual import page
from tests.support.table import Table


def labels_in(guide, step):
    text = page(f"../hardware/{guide}").split(f"## {step}\n")[1].split("\n## ")[0]
    return re.findall(r"\*\*(.+?)\*\*", text)


def test_the_two_shared_buttons_alone_start_a_game():
    table = Table()
    (add,) = labels_in("build-1.md", "3. Play")
    table.pick(add)
    table.pick(add)
    table.hold("bell")
    assert list(table.game["scores"]) == ["Fox", "Owl"]


def test_an_encoder_starts_a_game_without_the_box():
    table = Table(["Ana", "Ben"])
    table.tap("Ana")
    table.tap("Ben")
    table.pick(labels_in("build-0.md", "4. Teach it the buttons")[0], "No, on the screen")
    table.hold("bell")
    assert table.game["options"]["dealer"] == "screen"


def test_both_lamps_are_lit_in_an_empty_lobby_and_a_wired_seat_lights_as_it_joins():
    table = Table()
    assert [table.lamps[one] for one in ("bell", "challenge")] == ["on", "on"]
    assert table.lamps.get("wired-1", "off") == "off"
    table.tap("wired-1")
    assert table.lamps["wired-1"] == "on"
