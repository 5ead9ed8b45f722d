"""A few sets of timers, for a table that finds the games too hurried or too slow."""

from collections.abc import Iterator, Mapping

from hub.games import GAMES, IDS
from hub.inputs.timing.timers import Timers
from hub.language import InContext
from hub.state import Record

PRESETS = (
    (InContext("pace", "Relaxed"), 2.0),
    (InContext("pace", "Normal"), 1.0),
    (InContext("pace", "Brisk"), 2 / 3),
)
GUARDS = ("cover_echo",)
"""These drop stray presses, and are no part of the pace."""


class Pace(Record, frozen=True):
    label: str
    timers: Mapping[str, Mapping[str, float | None]]
    """The timers, in the form that `POST /api/settings` takes."""
    chosen: bool


def paces(timers: Timers) -> Iterator[Pace]:
    # Only our own games' timers are set. If an added game were uninstalled, its timers in the
    # config file would stop the hub from starting.
    ours = {id: GAMES[id].timers for id in IDS if id in GAMES}
    now = {id: _scaled(timers.for_game(id, own).own, 1) for id, own in ours.items()}
    for label, factor in PRESETS:
        scaled = {id: _scaled(own, factor) for id, own in ours.items()}
        unset = {id: dict.fromkeys(own) for id, own in scaled.items()}
        yield Pace(label, unset if factor == 1 else scaled, scaled == now)


def _scaled(timers: Mapping[str, float], factor: float) -> dict[str, float]:
    return {name: round(timers[name] * factor, 1) for name in timers if name not in GUARDS}
