"""Loads the games that are installed, and sets aside any that cannot be loaded."""

import logging
from collections import UserDict
from dataclasses import dataclass, field
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from hub.games.contract import Game

GROUP = "tablebell.games"


@dataclass(frozen=True)
class Found:
    """The result of loading the games. Each dictionary is keyed by the game's id."""

    games: dict[str, Game[Any]] = field(default_factory=dict)
    modules: dict[str, str] = field(default_factory=dict)
    """The module that each game came from. The game's templates and art lie beside it."""
    set_aside: dict[str, str] = field(default_factory=dict)
    """The reason why each of the other games could not be loaded."""


class InstalledGames(UserDict[str, Game[Any]]):
    """The games by id. They are loaded at the first use, so importing this runs no game's code."""

    def __init__(self, ours: tuple[str, ...]) -> None:
        self._ours = ours

    @cached_property
    def data(self) -> dict[str, Game[Any]]:  # type: ignore[override]
        return self.found.games

    @cached_property
    def found(self) -> Found:
        result = Found()
        entries = {id: EntryPoint(id, f"hub.games.{id}:GAME", GROUP) for id in self._ours}
        for entry in sorted(entry_points(group=GROUP), key=lambda entry: entry.name):
            if entries.setdefault(entry.name, entry).value != entry.value:
                result.set_aside[entry.module] = f"the id {entry.name!r} is taken"
        for id, entry in entries.items():
            try:
                result.games[id], result.modules[id] = _load(entry), entry.module
            except (Exception, SystemExit) as error:  # The other games must still play.
                logging.getLogger(__name__).debug("%s cannot be loaded", id, exc_info=True)
                result.set_aside[id] = f"{type(error).__name__}: {error}"
        return result


def _load(entry: EntryPoint) -> Game[Any]:
    game = entry.load()
    if not isinstance(game, Game):
        raise TypeError(f"{entry.value} is not a Game")
    if game.id != entry.name:
        raise ValueError(f"its id is {game.id!r}, and its entry point's name must be the same")
    if bool(game.moves) == bool(game.apply):
        raise TypeError("it must have either moves or apply")
    _check_option_names(game)
    return game


def _check_option_names(game: Game[Any]) -> None:
    """Catch a misspelt name now, rather than when somebody chooses the game in the lobby."""
    named = {*(game.alone or ())}
    for option in game.options:
        named = named.union(option.only_with, *option.presets.values())
    if unknown := named - {option.name for option in game.options}:
        raise ValueError(f"it names an option that it does not have, {min(unknown)!r}")
