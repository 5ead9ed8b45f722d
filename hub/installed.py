"""The files that came with the installed games, and the languages that the table can speak."""

import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from hub.games import GAMES
from hub.language.catalogues import Catalogues
from hub.state import InstalledGame


def folder_of(game: str) -> Path | None:
    """None for a game that is in no package, and so has no files beside its rules."""
    package = _package(game)
    return Path(package.__file__).parent if package and package.__file__ else None


def part_of(game: str, name: str) -> ModuleType | None:
    """Import a game's module such as `bot` or `sheets`, if it has one. Play never needs these."""
    package = _package(game)
    module = f"{package.__name__}.{name}" if package else None
    return import_module(module) if module and find_spec(module) else None


def games() -> list[InstalledGame]:
    return [
        InstalledGame(
            id=id,
            title=game.title,
            min_players=game.players[0],
            max_players=game.players[-1],
            alone=game.alone is not None,
            folder=str(folder) if (folder := folder_of(id)) else None,
            strict=game.strict,
            how_to=tuple(game.how_to),
            lines=tuple(
                (title, {"game": id, "options": own} if own else {"game": id})
                for title, own in game.lines.items()
            ),
            has_sheets=_has_sheets(id),
        )
        for id, game in GAMES.items()
    ]


def set_aside() -> dict[str, str]:
    """The games that cannot be loaded, each with the cause."""
    return GAMES.found.set_aside


def folders() -> dict[str, Path]:
    return {id: folder for id in GAMES if (folder := folder_of(id))}


@cache
def catalogues() -> Catalogues:
    return Catalogues(folders())


@cache
def _has_sheets(game: str) -> bool:
    """Reads the module without importing it, because the library that draws is big and slow."""
    folder = folder_of(game)
    file = folder and folder / "sheets.py"
    return file is not None and file.is_file() and b"SHEETS" in file.read_bytes()


def _package(game: str) -> ModuleType | None:
    module = GAMES.found.modules.get(game)
    name = sys.modules[module].__package__ if module else None
    return sys.modules[name] if name else None
