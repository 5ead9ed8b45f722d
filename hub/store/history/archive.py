"""Reads the journal for the history, leaving out what must stay hidden, such as the deal."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hub.engine.play.entries import FORMAT, Stamp
from hub.engine.play.standings import StoredBest
from hub.language import Text
from hub.store.journal.format import SCHEMA
from hub.store.journal.reading import ERRORS, Reader

DAMAGED = Text("The journal is damaged, so only what can still be read is shown.")
NEWER = Text("A newer Tablebell wrote the journal, so only what this one can read is shown.")
LOCKED_OUT = Text("The journal cannot be opened: check who owns it and its folder.")
MISSING = Text("There is no journal yet: the hub starts one when it first runs.")
REMEMBERED = 128
"""The row ids of this many games are cached."""
_CHANGE_NO_RESULT = ("lobby", "arrange", "resume")


class StoredPlayer(Struct, frozen=True):
    name: str
    animal: str
    out: bool = False


class StoredSetup(Struct, frozen=True):
    game: str = ""
    language: str = "en"
    players: tuple[StoredPlayer, ...] = ()
    options: dict[str, dict[str, Any]] = {}


class StoredEntry(Struct, frozen=True):
    """An entry of any kind. It omits the deal and a move's arguments, which may be secret."""

    kind: str
    setup: StoredSetup = StoredSetup()
    title: str = ""
    unit: str = ""
    name: str | None = None
    player: str | None = None
    at: int | None = None
    timed: bool = False
    joined: bool = False
    revs: tuple[int, ...] = ()
    renamed: bool = False
    by_hub: bool = False
    press: tuple[int, int, str] | None = None
    decided: msgspec.Raw = msgspec.Raw()
    """A race's decisions stay unread, as only the owner's report needs them."""


class StoredHighlight(Struct, frozen=True):
    title: str
    players: tuple[str, ...]
    text: str
    texts: tuple[Any, Any] = (None, None)
    """The messages of the title and the text."""


class StoredResult(Struct, frozen=True):
    scores: dict[str, int]
    winners: tuple[str, ...]
    highlights: tuple[StoredHighlight, ...]
    bests: tuple[StoredBest, ...] = ()


class StoredRow(Struct, frozen=True):
    rev: int
    game: int
    label: str
    date: datetime
    entry: StoredEntry
    result: StoredResult | None = None
    text: Any = None
    """The label's message."""
    players: tuple[StoredPlayer, ...] = ()
    """Everyone who has played in the game. It is empty until a late guest joins."""
    stamp: Stamp | None = None
    bests: tuple[StoredBest, ...] = ()
    """The records that count although the game has no result yet."""


_ROW = msgspec.json.Decoder(StoredRow)


class Archive:
    """The journal as it was when this was opened.

    It never raises: what cannot be read is None, and `trouble` says why in a sentence.
    """

    def __init__(self, path: Path) -> None:
        self._trouble: str | None = None
        self._lost_a_row = False
        self._db = self._open(path)
        self._reader = Reader(self._db, path)
        self._ids_of = lru_cache(REMEMBERED)(self._reader.ids_of)
        self.total = self._reader.last_game()

    @property
    def trouble(self) -> str | None:
        reader = self._reader
        code = getattr(reader.error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
            return self._trouble or LOCKED_OUT
        damaged = self._lost_a_row or reader.error or reader.index_is_wrong
        return self._trouble or (DAMAGED if damaged else None)

    def close(self) -> None:
        self._db.close()

    def language(self) -> str:
        """Returns the language that the table used last."""
        rows = map(self._row, range(self._reader.length, 0, -1))
        return next(
            (row.entry.setup.language for row in rows if row and row.entry.setup.game), "en"
        )

    def start_of(self, number: int) -> StoredRow | None:
        """Returns the game's first row, with the names that its players had at the first move."""
        rows = self.of_game(number)
        start = next(rows, None)
        if not start or start.entry.kind != "start":
            return None
        for row in rows:
            if not row or row.entry.kind not in ("arrange", "pause"):
                break
            if row.entry.renamed:
                entry = replace(start.entry, setup=row.entry.setup)
                start = replace(start, entry=entry, label=row.label, text=row.text)
        return start

    def last_move_of(self, number: int) -> StoredRow | None:
        """Returns None if a later move may have been lost, as that could have undone a win."""
        rows = self.of_game(number, backwards=True)
        return next((r for r in rows if not r or r.entry.kind not in _CHANGE_NO_RESULT), None)

    def last_row_of(self, number: int) -> int:
        """The id of the game's last row, which orders games by when they were left."""
        return self._ids_of(number).stop - 1

    def of_game(self, number: int, backwards: bool = False) -> Iterator[StoredRow | None]:
        """Yields the game's rows and the lobby's after it, with one None for each gap."""
        after_a_loss = False
        for row in self._rows(number, backwards):
            if row is None and not after_a_loss:
                self._lost_a_row = True
                yield None
            elif row and row.game == number:
                yield row
            after_a_loss = row is None

    def _rows(self, number: int, backwards: bool) -> Iterator[StoredRow | None]:
        ids = self._ids_of(number)
        end = [] if ids and self._reader.ends_at(number, ids[-1]) else [None]
        yield from end if backwards else ()
        for id in ids[::-1] if backwards else ids:
            row = self._row(id)
            start_is_lost = id == ids[0] and row and row.entry.kind != "start"
            rows = [None, row] if start_is_lost else [row]
            yield from rows[::-1] if backwards else rows
        yield from () if backwards else end

    def _row(self, id: int) -> StoredRow | None:
        with suppress(msgspec.DecodeError):
            return _ROW.decode(self._reader.body(id) or b"")
        return None

    def _open(self, path: Path) -> sqlite3.Connection:
        try:
            path.stat()
            # Without a WAL no hub has it open, and a plain reader would leave one behind.
            flag = "mode=ro" if Path(f"{path}-wal").exists() else "mode=ro&immutable=1"
            db = _connect(f"{path.absolute().as_uri()}?{flag}")
        except (OSError, sqlite3.Error) as error:
            self._trouble = MISSING if isinstance(error, FileNotFoundError) else LOCKED_OUT
            return _empty()
        with suppress(*ERRORS):  # The first query will report the same error.
            db.execute("PRAGMA writable_schema = ON")  # Or SQLite refuses a short file whole.
            db.execute("BEGIN")  # The hub writes on meanwhile, unseen and unhindered.
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT:
                self._trouble = NEWER
            if version == 0 and not db.execute("SELECT 1 FROM sqlite_master").fetchall():
                db.close()
                return _empty()
        return db


def _connect(uri: str) -> sqlite3.Connection:
    db = sqlite3.connect(uri, uri=True)
    db.text_factory = bytes
    return db


def _empty() -> sqlite3.Connection:
    db = _connect(":memory:")
    db.executescript(SCHEMA)
    return db
