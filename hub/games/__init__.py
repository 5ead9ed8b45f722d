"""The games: each is found by its entry point in the group `tablebell.games`."""

from hub.games.finding import InstalledGames

IDS = ("omelette", "dinner", "dish", "buzzer")
"""Our own games, which come first in the lobby."""

GAMES = InstalledGames(IDS)
