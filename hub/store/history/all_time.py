"""The standings and records over every game in the journal."""

import threading
from copy import deepcopy
from datetime import datetime

from msgspec import Struct

from hub import state
from hub.engine.play.standings import People, Standing, StoredBest
from hub.store.history.archive import Archive, StoredRow, StoredSetup
from hub.store.history.games import PastGame, read_game
from hub.store.history.telling import language_of, retold

MOST_PEOPLE = 100


class PastRecord(Struct, frozen=True):
    game: PastGame
    """The game in which it was set."""
    title: str
    players: tuple[str, ...]
    who: str
    text: str


class AllTime(Struct, frozen=True):
    finished: int
    standings: list[state.Standing]
    records: list[PastRecord]


class Totals:
    """Remembers what it has added up, so that each game is read only once.

    Only the last game that counts can still change, so that one is added afresh.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._sum = _Sum()
        self._added = 0
        """The sum has the games up to this number."""
        self._mark: datetime | None = None

    def all_time(self, archive: Archive, language: str) -> AllTime:
        numbers = range(archive.total, 0, -1)
        last = next((n for n in numbers if _counts(archive.last_move_of(n))), 0)
        with self._lock:
            settled = max(last - 1, 0)
            if self._added > settled or self._mark != _mark(archive, self._added):
                self._sum, self._added = _Sum(), 0  # A win was undone, or it is another journal.
            for number in range(self._added + 1, last):
                self._sum.add(archive, number)
            self._added, self._mark = settled, _mark(archive, settled)
            whole = deepcopy(self._sum)
        if last:
            whole.add(archive, last)
        return whole.told(archive, language)


class _Sum:
    def __init__(self) -> None:
        self._finished = 0
        self._people = People()
        self._records: dict[tuple[str, ...], tuple[StoredBest, int]] = {}

    def add(self, archive: Archive, number: int) -> None:
        end = archive.last_move_of(number)
        if end is None:
            return
        for best in end.result.bests if end.result else end.bests:
            if best.key not in self._records or best.beats(self._records[best.key][0]):
                self._records[best.key] = best, number
        if end.result is None:
            return
        start, won = archive.start_of(number), end.result.winners
        seated = (*end.players, *(start.entry.setup.players if start else ()))
        animals = {one.name: one.animal for one in seated}
        self._finished += 1
        self._people.add([Standing(n, animals.get(n), int(n in won)) for n in end.result.scores])

    def told(self, archive: Archive, language: str) -> AllTime:
        said, everyone = language_of(StoredSetup(), language), self._people.ranked()
        standings = [one.shown(said(one.label), everyone) for one in everyone[:MOST_PEOPLE]]
        records = sorted(self._records.values(), key=lambda record: record[0].key)
        return AllTime(self._finished, standings, [_told(archive, *r, language) for r in records])


def _counts(end: StoredRow | None) -> bool:
    return end is not None and bool(end.result or end.bests)


def _told(archive: Archive, best: StoredBest, number: int, language: str) -> PastRecord:
    start = archive.start_of(number)
    said = language_of(start.entry.setup if start else StoredSetup(best.game), language)
    title, text = retold(best.title, best.texts[0], said), retold(best.text, best.texts[1], said)
    game = read_game(archive, number, language)
    return PastRecord(game, title, best.players, said.say(best.players), text)


def _mark(archive: Archive, number: int) -> datetime | None:
    """The date of a game's start tells one journal from another."""
    start = archive.start_of(number) if number else None
    return start.date if start else None
