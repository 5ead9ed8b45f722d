"""Finds rows and games in a journal, damaged or not, and never holds more than a few rows."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from hub.store.journal.format import intact

ERRORS = (sqlite3.Error, UnicodeDecodeError)  # SQLite's complaint may quote the damage.
BATCH = 200
LONGEST_GAP = 20_000
"""The longest damaged gap to search past, in rows. It exceeds one inner page of SQLite's tree."""
SHORTEST_ROW = 100


class _Numbered(msgspec.Struct):
    game: int


_NUMBERED = msgspec.json.Decoder(_Numbered)


class Reader:
    """Reads rows without ever raising. Whatever cannot be read is None.

    Only a row's body has a checksum, so all else that SQLite says is checked against the bodies.
    """

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self.error: Exception | None = None
        """The first error that SQLite raised."""
        self.index_is_wrong = False
        self._db = db
        self._path = path

    @cached_property
    def length(self) -> int:
        """The id of the last row, or if that cannot be found, of the last that can be read."""
        if self._true_length is not None:
            return self._true_length
        return max((ids[-1] for ids in self._scanned.values()), default=0)

    def body(self, id: int) -> bytes | None:
        found = self._query("SELECT body, crc FROM rows WHERE id = ?", id)
        body: bytes | None = found[0][0] if found and intact(id, *found[0]) else None
        return body or None

    def every_row(self) -> Iterator[tuple[int, int, bytes]]:
        """Yields the id, game and body of each readable row, before and after any damage."""
        query = f"SELECT id, body, crc FROM rows WHERE id >= ? ORDER BY id LIMIT {BATCH}"
        last_found = 0
        for first in count(1, BATCH):
            end = last_found + self._longest_gap if self._true_length is None else self._true_length
            if first > end:
                return
            batch = {
                id: body for id, body, crc in self._query(query, first) if intact(id, body, crc)
            }
            for id in range(first, first + BATCH):
                body = batch.get(id) or self.body(id)
                if body and (game := _game_in(body)) is not None:
                    last_found = id
                    yield id, game, body

    def rows_page_by_page(self) -> Iterator[tuple[int, int, bytes]]:
        """Yields rows as `every_row` does, but unordered, even if SQLite's tree has lost them.

        Each page in turn is made the table's root, in a transaction that is rolled back.
        """
        pages = self._query("PRAGMA page_count")
        for page in range(2, pages[0][0] + 1 if pages else 0):
            self._query("BEGIN")
            self._query("UPDATE sqlite_master SET rootpage = ? WHERE name = 'rows'", page)
            self._reload_schema()
            found = self._query(f"SELECT id, body, crc FROM rows LIMIT {BATCH}")
            self._query("ROLLBACK")
            self._reload_schema()
            for id, body, crc in found:
                if intact(id, body, crc) and (game := _game_in(body)) is not None:
                    yield id, game, body

    def last_game(self) -> int:
        """The highest game number. The last row's is lower if an earlier game was taken up."""
        if not self.length:
            return 0
        least = self._game_at(self.length) or 0
        match self._query("SELECT game, id FROM rows ORDER BY game DESC, id DESC LIMIT 1"):
            case [(int(game), int(id))] if game >= least and self._may_be_of(game, id):
                return game
        self.index_is_wrong = True
        return max(self._scanned, default=0)

    def ids_of(self, game: int) -> range:
        """The ids from the game's first row to its last. Other games' rows may lie between."""
        if not self.index_is_wrong:
            ends = [f"(SELECT {end}(id) FROM rows WHERE game = ?1)" for end in ("min", "max")]
            match self._query(f"SELECT {', '.join(ends)}", game):
                case [(int(first), int(last))] if self._may_be_ends(game, first, last):
                    return range(first, last + 1)
            self.index_is_wrong = True
        return self._scanned.get(game, range(0))

    def ends_at(self, game: int, id: int) -> bool:
        """Whether it is sure that no row of the game has been lost just after this one."""
        if id == self._true_length or self.body(id + 1):
            return True
        starts = (self.ids_of(later).start for later in range(game + 1, self.last_game() + 1))
        return next((start for start in starts if start > id), None) == id + 1

    def _may_be_ends(self, game: int, first: int, last: int) -> bool:
        both = first <= last and self._may_be_of(game, first) and self._may_be_of(game, last)
        return both and self._game_at(last + 1) != game

    def _may_be_of(self, game: int, id: int) -> bool:
        found = self._game_at(id)
        return found == game or (found is None and 0 < id <= self.length + self._longest_gap)

    def _game_at(self, id: int) -> int | None:
        body = self.body(id)
        return _game_in(body) if body else None

    @cached_property
    def _true_length(self) -> int | None:
        match self._query("SELECT max(id) FROM rows"):
            case [(None,)]:
                return 0
            case [(int(id),)] if self.body(id) or self._query(
                "SELECT 1 FROM rows WHERE id = ? - 1", id
            ):
                return id
        return None

    @cached_property
    def _scanned(self) -> dict[int, range]:
        """The ids of each game, without the index."""
        ids: dict[int, range] = {}
        for id, game, _ in self.every_row():
            ids[game] = range(ids[game].start if game in ids else id, id + 1)
        return ids

    @cached_property
    def _longest_gap(self) -> int:
        size = 0
        for ending in ("", "-wal"):
            with suppress(OSError):
                size += Path(f"{self._path}{ending}").stat().st_size
        return min(LONGEST_GAP, size // SHORTEST_ROW)

    def _reload_schema(self) -> None:
        self._query("PRAGMA writable_schema = RESET")
        self._query("PRAGMA writable_schema = ON")

    def _query(self, query: str, *values: int) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except (*ERRORS, OverflowError) as error:
            self.error = self.error or error
            return []


def _game_in(body: bytes) -> int | None:
    try:
        return _NUMBERED.decode(body).game
    except msgspec.DecodeError:
        return None
