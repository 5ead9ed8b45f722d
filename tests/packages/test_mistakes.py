"""A stranger's package that is wrong is set aside by name, and the other games carry on."""

import pytest

from tests.support.hub import Hub
from tests.support.packages import Python, project

LIKE_DISH = """
from dataclasses import replace
from hub.games import dish
GAME = replace(dish.GAME, id={id!r}, title="Not ours")
"""
FEWER = LIKE_DISH + "GAME = replace(GAME, {change})"
TAKEN_NAMES = """
from hub.sheets.paper import Sheet
SHEETS = dict.fromkeys(["tiles", "crib"], Sheet(lambda paper, players: paper.page("Mine")))
"""
PACKAGES = {
    "burnt": ("toast", {"__init__.py": "import marmalade"}),
    "quitter": ("quits", {"__init__.py": "raise SystemExit('No board found')"}),
    "no_game": ("words", {"__init__.py": "GAME = 'chess'"}),
    "misnamed": ("tea", {"__init__.py": LIKE_DISH.format(id="coffee")}),
    "idle": ("nap", {"__init__.py": FEWER.format(id="nap", change="moves={}")}),
    "typo": ("pie", {"__init__.py": FEWER.format(id="pie", change="alone={'coop': True}")}),
    "cuckoo": ("dish", {"__init__.py": LIKE_DISH.format(id="dish")}),
    "smudged": ("ink", {"__init__.py": LIKE_DISH.format(id="ink"), "sheets.py": "1 / 0"}),
    "copycat": ("cat", {"__init__.py": LIKE_DISH.format(id="cat"), "sheets.py": TAKEN_NAMES}),
}


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mistakes")
    python = Python(folder / "python")
    python.install(*(project(folder, name, *rest) for name, rest in PACKAGES.items()))
    return python


def test_the_lobby_names_each_with_its_cause_and_ours_still_play(python, tmp_path):
    with Hub(tmp_path / "data", program=python.tablebell) as hub:
        faults = "\n".join(hub.state["faults"])
        assert "toast cannot be loaded (ModuleNotFoundError: No module named 'marmalade')" in faults
        assert "quits cannot be loaded (SystemExit: No board found)" in faults
        assert "words cannot be loaded (TypeError: no_game:GAME is not a Game)" in faults
        assert "tea cannot be loaded (ValueError: its id is 'coffee'" in faults
        assert "nap cannot be loaded (TypeError: it must have either moves or apply)" in faults
        assert "names an option that it does not have, 'coop'" in faults
        assert "cuckoo cannot be loaded (the id 'dish' is taken)" in faults
        assert hub.start_game("dish", "Ana", "Ben")["game"]["title"] == "Dish It Up!"


def test_printing_names_broken_sheets_and_keeps_the_names_of_ours(python):
    said = python.run("-m", "hub", "print", "crib", "cat-crib", "cat-tiles", "--language", "en")
    assert "The sheets of ink cannot be loaded (ZeroDivisionError" in said
    listed = [line.split()[:3] for line in said.splitlines() if line.startswith("  ")]
    assert listed == [["cat-tiles", "page", "1"], ["cat-crib", "page", "2"], ["crib", "page", "3"]]
