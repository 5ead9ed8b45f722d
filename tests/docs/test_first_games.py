"""Each build's guide, followed from switching on to a first game."""

import re

from hub.testing import Table
from tests.support.manual import page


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
