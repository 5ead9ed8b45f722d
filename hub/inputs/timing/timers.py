"""The lengths of time that a table may set in its config file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

NAMES = ("hold", "stuck", "settle", "rearm", "echo", "verdict_guard")
"""The hub's own timers."""


@dataclass
class Timers:
    """All in seconds. The names are the config file's keys.

    All parts of a table share one, which the settings may change in play. So keep no copy of a
    length.
    """

    hold: float = 1.0
    stuck: float = 10.0
    settle: float = 0.002
    rearm: float = 0.030
    echo: float = 1.0
    verdict_guard: float = 1.5
    by_game: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """What the config file has set of each game's timers, by the game's id."""
    own: Mapping[str, float] = field(default_factory=dict)
    """The timers of the game that `for_game` was given."""

    def update(self, new: "Timers") -> None:
        """Takes over the lengths of a config file that has just been changed."""
        for name in NAMES:
            setattr(self, name, getattr(new, name))
        self.by_game = new.by_game

    def for_game(self, id: str, defaults: Mapping[str, float]) -> "Timers":
        """A copy in which that game's offers can be looked up."""
        return replace(self, own={**defaults, **self.by_game.get(id, {})})

    def seconds(self, length: str | float | None) -> float:
        """Resolves an offer's length to seconds, or raises `KeyError` for an unknown name.

        The length is a number, None, or the name of a timer. The game's own timers come first.
        """
        if not isinstance(length, str):
            return float(length or 0)
        if length in NAMES and length not in self.own:
            return float(getattr(self, length))
        return float(self.own[length])
