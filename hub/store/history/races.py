"""The presses and corrections of past races, with a number in the place of every name."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

import msgspec
from msgspec import Struct

from hub.engine.race import deciding
from hub.engine.race.evidence import Decision
from hub.games import IDS
from hub.store.history.archive import Archive, StoredEntry, StoredRow
from hub.store.history.moves import standing

FORMAT = 1
MOST_GAMES = 50


class Place(Struct, frozen=True, omit_defaults=True):
    player: int | None
    us: int
    photo_finish: bool = False
    head_start_us: int = 0


class RaceStep(Struct, frozen=True, omit_defaults=True):
    """Times are microseconds since the race opened."""

    move: str
    """One of the race's own moves, or `game` for any move of the game's."""
    us: int
    order: tuple[Place, ...]
    """The order after the move."""
    player: int | None = None
    press_us: tuple[int, int] | None = None


class PastRace(Struct, frozen=True):
    """Owners keep these in their reports, so fields may be added but never renamed."""

    game: int
    rules: str
    players: int
    steps: tuple[RaceStep, ...]


def latest_races(archive: Archive) -> Iterator[PastRace]:
    for number in range(1, archive.total + 1)[-MOST_GAMES:]:
        rows = list(archive.of_game(number))
        # A damaged game is left out, as its lost rows may have held a correction.
        if rows and all(rows):
            with suppress(msgspec.DecodeError):
                yield from list(_races(number, [row for row in rows if row]))


def _races(number: int, rows: Sequence[StoredRow]) -> Iterator[PastRace]:
    game = rows[0].entry.setup.game
    numbers: dict[str, int] = {}
    for _, group in groupby(_decisions(rows), lambda each: each[1].evidence.number):
        decided = list(group)
        last = decided[-1][1].evidence
        for _, decision in decided:
            for name in decision.evidence.players:
                numbers.setdefault(name, len(numbers) + 1)
        steps = tuple(_steps(decided, numbers, last.began if last.opened is None else last.opened))
        if any(step.move == "ring" and step.press_us for step in steps):
            # An added game's id was chosen by somebody, and so may hold a name.
            yield PastRace(number, game if game in IDS else "added", len(last.players), steps)


def _decisions(rows: Sequence[StoredRow]) -> Iterator[tuple[StoredEntry, Decision]]:
    """Yields what was decided at each move that was not taken back."""
    redone: dict[int, tuple[Decision, ...]] = {}
    for row in rows:
        if row.entry.kind == "withdraw" and row.entry.decided:
            redone |= msgspec.json.decode(row.entry.decided, type=dict[int, tuple[Decision, ...]])
    for row in standing(rows):
        first = msgspec.json.decode(row.entry.decided or b"[]", type=tuple[Decision, ...])
        yield from ((row.entry, decision) for decision in redone.get(row.rev, first))


def _steps(
    decided: Sequence[tuple[StoredEntry, Decision]], numbers: dict[str, int], opened: int
) -> Iterator[RaceStep]:
    before, answers = None, 0
    for entry, decision in decided:
        # If a move has several decisions, the game made the later ones in answer to the first.
        own = entry.by_hub and entry.name in deciding.MOVES and entry is not before
        move = str(entry.name) if own else "game"
        if len(decision.evidence.answers) > answers:
            move = "claim"  # A seat's press can be the answer to the question who rang.
        order = tuple(
            Place(numbers.get(ring.player or ""), ring.time, ring.photo_finish, ring.head_start)
            for ring in decision.ranking.rings
        )
        press = entry.press if own else None
        yield RaceStep(
            move,
            (entry.at or 0) - opened,
            order,
            numbers.get(entry.player or "") if own else None,
            (press[0] - opened, press[1] - opened) if press else None,
        )
        before, answers = entry, len(decision.evidence.answers)
