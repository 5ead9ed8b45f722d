"""The games: each is found by its entry point in the group `tablebell.games`."""

from typing import Any

from hub.games.contract import Game
from hub.games.finding import InstalledGames

IDS = ("omelette", "dinner", "dish", "buzzer")
"""Our own games, which come first in the lobby."""

GAMES = InstalledGames(IDS)


def timers(own: Game[Any] | None = None) -> dict[str, float]:
    """Every game's timers by name, as a game may borrow another's. Its own come first."""
    games = (*reversed(list(GAMES.values())), *([own] if own else []))
    return {name: seconds for game in games for name, seconds in game.timers.items()}
