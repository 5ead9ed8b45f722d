"""The config file's `[timers]`: the hub's own, and a table for each game's."""

from collections.abc import Mapping
from typing import Any

from hub.games import GAMES, IDS
from hub.inputs.timing.timers import NAMES, Timers

RETIRED = "mitt"
"""Older config files may set this timer, so it is accepted and ignored."""

# These are in seconds. A guard may be 0, which turns it off.
_RANGES = {
    "hold": (0.2, 10),
    "settle": (0.0001, 0.05),
    "rearm": (0.001, 0.5),
    "echo": (0, 30),
    "cover_echo": (0, 30),
    "verdict_guard": (0, 30),
}
_USUAL_RANGE = (0.1, 600)


def allowed_seconds(name: str, game: str | None = None) -> tuple[float, float]:
    """An added game's timer is not limited by what its name means elsewhere."""
    return _RANGES.get(name, _USUAL_RANGE) if game in (None, *IDS) else _USUAL_RANGE


def owners(name: str) -> list[str]:
    """The games whose timer is meant by a name that stands straight under `[timers]`.

    The hub comes first and then our games, so installing a game never changes what a line means.
    """
    having = [id for id, game in GAMES.items() if name in game.timers and name not in NAMES]
    return [id for id in having if id in IDS] or having


def read_timers(section: Mapping[str, Any]) -> Timers:
    """Reads a section that has been checked. A game's own table overrides a bare name."""
    tables = {id: table for id, table in section.items() if isinstance(table, dict)}
    bare = {name: seconds for name, seconds in section.items() if name not in tables}
    by_game = {
        id: {name: bare[name] for name in bare if id in owners(name)} | tables.get(id, {})
        for id in GAMES
    }
    return Timers(
        **{name: bare[name] for name in NAMES if name in bare},
        by_game={id: lengths for id, lengths in by_game.items() if lengths},
    )


def placed(changes: Mapping[str, Any], section: Mapping[str, Any]) -> dict[str, Any]:
    """Moves each change to the place where the section already sets that timer."""
    moved: dict[str, Any] = {}
    for key, value in changes.items():
        game = key if isinstance(value, dict) and key in GAMES else None
        for name, seconds in value.items() if game else [(key, value)]:
            # A timer that the file lacks goes where it was asked for, unless it is being unset.
            tables = _tables_with(name, game, section) or ([] if seconds is None else [game])
            for table in tables:
                (moved.setdefault(table, {}) if table else moved)[name] = seconds
    return moved


def _tables_with(name: str, game: str | None, section: Mapping[str, Any]) -> list[str | None]:
    """The ids of the tables that set this timer, and None if the section itself does."""
    games = [game] if game else owners(name)
    tables = [id for id in games if isinstance(section.get(id), dict) and name in section[id]]
    return [*tables, None] if name in section and owners(name) == games else [*tables]
