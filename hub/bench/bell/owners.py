"""How often the hub agreed with a real table, by the report that its owner saved."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import msgspec

from hub.bench.findings import Figures, percent
from hub.store.history.races import FORMAT, PastRace, Place, RaceStep

ANSWERS = ("claim", "dismiss")
CORRECTIONS = ("swap", "overrule", "reorder", "pick", "stop_picking")
OUTCOMES = ("Agreed", "Corrected", "Had to ask")


class _Versioned(msgspec.Struct):
    format: int


class _Report(_Versioned):
    races: list[PastRace]


def read(file: Path) -> list[PastRace]:
    """Raises `ValueError`, with a message that names the file."""
    data = file.read_bytes()
    try:
        # An editor may have saved it again as UTF-16, or with a byte order mark.
        text = data.decode(json.detect_encoding(data))
        if msgspec.json.decode(text, type=_Versioned).format > FORMAT:
            raise ValueError(f"A newer Tablebell wrote {file}. Upgrade this one to read it.")
        return msgspec.json.decode(text, type=_Report).races
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ValueError(f"{file} is not a whole report from the settings page: {error}") from None


def agreement(races: Sequence[PastRace]) -> Figures:
    counts: dict[str, Counter[str]] = {}
    for race in races:
        if judged := judge(race):
            counts.setdefault(judged[0], Counter())[judged[1]] += 1
    if not counts:
        raise ValueError("The report has no race in which somebody was placed first.")
    rows = [
        (kind, str(count.total()), *(_share(count[one], count.total()) for one in OUTCOMES))
        for kind, count in (*sorted(counts.items()), ("All", sum(counts.values(), Counter())))
    ]
    title = "First place at that table. A table that corrects nothing counts as agreeing."
    return Figures(title, ("Kind of race", "Races", *OUTCOMES), rows)


def judge(race: PastRace) -> tuple[str, str] | None:
    """Returns the kind of race and its outcome, or None if nobody was placed first."""
    if not race.steps or (winner := _first(race.steps[-1]).player) is None:
        return None
    hubs, asked = race.steps[-1], False
    for before, step in pairwise(race.steps):
        if step.move in (*ANSWERS, *CORRECTIONS) and _first(step).player != _first(before).player:
            hubs, asked = before, step.move in ANSWERS or _first(before).player is None
            break
    bell = any(step.move == "ring" and step.player is None for step in race.steps)
    how = "photo finish" if _first(hubs).photo_finish else "clear"
    kind = f"{'One bell' if bell else 'A seat each'}, {how if len(hubs.order) > 1 else 'one ring'}"
    if asked:
        return kind, "Had to ask"
    return kind, "Agreed" if _first(hubs).player == winner else "Corrected"


def _first(step: RaceStep) -> Place:
    return step.order[0] if step.order else Place(None, 0)


def _share(count: int, of: int) -> str:
    return f"{count} ({percent(count, of)})"
