"""The reference pages name all that a programmer can meet."""

import re
from importlib import import_module

import pytest

from hub.engine.race import deciding
from hub.games import IDS
from hub.testing import start
from tests.support.manual import page
from tests.support.programs import ROOT


def named(text):
    return set(re.findall(r"`([\w.]+)`", text))


@pytest.mark.parametrize("id", IDS)
def test_every_option_move_and_field_of_a_game_is_named(id):
    package = import_module(f"hub.games.{id}")
    (section,) = re.findall(f"(?s)\n## {package.GAME.title}\n(.*?)\n## ", page("game-reference.md"))
    game = start(id, "Ana", "Ben").game
    shared = set.intersection(*(set(start(other, "Ana", "Ben").game) for other in IDS))
    moves = package.GAME.moves
    assert {*game["options"], *moves, *game.keys() - shared} - named(section) == set()


def test_every_move_of_a_race_is_named():
    assert set(deciding.MOVES) - named(page("game-reference.md")) == set()


def test_the_example_game_imports_only_public_names():
    public = named(page("data.md").split("## What later releases keep")[1])
    source = "".join(file.read_text() for file in (ROOT / "examples").rglob("*.py"))
    imports = re.findall(r"(?m)^from (hub\S*) import (.*)", source)
    assert imports
    used = {(module, name) for module, names in imports for name in names.split(", ")}
    assert [one for one in used if not {one[0], ".".join(one)} & public] == []


def test_the_architecture_names_every_part_of_the_hub():
    found = [*ROOT.glob("hub/[a-z]*.py"), *(one.parent for one in ROOT.glob("hub/*/__init__.py"))]
    parts = [f"hub/{one.name}" for one in found]
    assert [part for part in parts if f"`{part}`" not in page("architecture.md")] == []
