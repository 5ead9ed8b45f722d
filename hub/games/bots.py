"""How a game advises the players of `tablebell demo --auto`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from hub.games.options import Options
from hub.state import Json


@dataclass(frozen=True, kw_only=True)
class Bot:
    """What a game's bot.py calls `BOT`. The plain one plays any line of the legend."""

    liking: Mapping[str, float] = field(default_factory=dict)
    """By move, how often it is chosen. The rest have 1."""
    hits: Callable[[Json, Random], Sequence[str]] = lambda state, rng: ()
    """From the API's state, the buttons to hit at once: `bell`, `challenge` or seats' ids.
    With none, it goes by the legend."""
    options: Options = field(default_factory=dict)
    """For a demo that is short enough to watch."""
