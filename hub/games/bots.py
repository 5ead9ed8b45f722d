"""How a game advises the players of `tablebell demo --auto`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from hub.games.options import Options
from hub.state import Json


@dataclass(frozen=True, kw_only=True)
class Bot:
    """A game's bot.py exports one as `BOT`. By default it plays any line of the legend."""

    liking: Mapping[str, float] = field(default_factory=dict)
    """How likely each move is to be chosen, as a weight. A move that is not named weighs 1."""
    hits: Callable[[Json, Random], Sequence[str]] = lambda state, rng: ()
    """Takes the API's state and returns the buttons to hit at once: `bell`, `challenge` or seat
    ids. If it returns none, the bot plays a line of the legend."""
    options: Options = field(default_factory=dict)
    """These game options keep the demo short enough to watch."""
