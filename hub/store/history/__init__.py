"""Past games, for the history pages and the command. It works beside a hub or without one."""

from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from hub.games import GAMES
from hub.store.history import spreadsheet
from hub.store.history.all_time import AllTime, Totals
from hub.store.history.archive import Archive
from hub.store.history.games import PastGame, read_game
from hub.store.history.moves import PastMove, read_moves
from hub.store.history.tonight import Night, latest_night
from hub.store.journal.format import FILE
from hub.store.journal.stamps import stamp

PAGE = 12


class HistoryPage(Struct, frozen=True):
    games: list[PastGame]
    """The newest game comes first."""
    night: Night | None
    all_time: AllTime | None
    """Only the first page has `night` and `all_time`."""
    newer: int | None
    older: int | None
    """`newer` and `older` are the `before` values that lead to the neighbouring pages."""
    trouble: str | None


class Story(Struct, frozen=True):
    game: PastGame | None
    """This is None if no game has that number."""
    moves: list[PastMove]
    total: int
    trouble: str | None
    minor: tuple[str, ...] = ()
    """The names of the moves that only lead up to others."""


class History:
    """Each call opens the journal afresh, so any thread may make it."""

    def __init__(self, data: Path) -> None:
        self._path = data / FILE
        self._totals = Totals()

    def open(self) -> closing[Archive]:
        """Opens the journal for `read_game` and `read_moves`, which read one game at a time."""
        return closing(Archive(self._path))

    def page(self, before: int | None = None, language: str = "en") -> HistoryPage:
        with self.open() as archive:
            total = archive.total
            top = total if before is None else min(total, max(before - 1, 1))
            games = [read_game(archive, n, language) for n in range(top, 0, -1)[:PAGE]]
            night = _latest_night(archive, language) if top == total else None
            all_time = self._totals.all_time(archive, language) if top == total else None
            newer = top + PAGE + 1 if top < total else None
            older = top - PAGE + 1 if top > PAGE else None
            return HistoryPage(games, night, all_time, newer, older, archive.trouble)

    def story(self, number: int, language: str = "en") -> Story:
        with self.open() as archive:
            if not 1 <= number <= archive.total:
                return Story(None, [], archive.total, archive.trouble)
            game = read_game(archive, number, language)
            moves, rules = read_moves(archive, number, language), GAMES.get(game.game or "")
            minor = tuple(rules.minor_moves) if rules else ()
            return Story(game, moves, archive.total, archive.trouble, minor)

    def export(self, number: int | None, language: str, kind: str) -> bytes | None:
        """One game's moves, or every game's result, as "xlsx" or "csv". None if no game has that
        number."""
        with self.open() as archive:
            numbers = range(1, archive.total + 1)
            if number is None:
                export = spreadsheet.results(read_game(archive, n, language) for n in numbers)
            elif number in numbers:
                game = read_game(archive, number, language)
                export = spreadsheet.moves(game, read_moves(archive, number, language))
            else:
                return None
            return export.workbook() if kind == "xlsx" else b"".join(export.csv())


def _latest_night(archive: Archive, language: str) -> Night:
    return latest_night(_newest_first(archive, language), datetime.now(UTC), stamp())


def _newest_first(archive: Archive, language: str) -> Iterator[PastGame]:
    """Reads no more games than are asked for, however many the journal has.

    A game that was taken up again is newer than the unplayed ones that it came back from. No
    game comes back from behind a finished one, so only those in between need sorting.
    """
    games: list[PastGame] = []
    for number in range(archive.total, 0, -1):
        games.append(read_game(archive, number, language))
        if games[-1].status == "finished" or number == 1:
            yield from sorted(games, key=lambda one: archive.last_row_of(one.number), reverse=True)
            games = []
