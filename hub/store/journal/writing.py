"""Appends rows to the journal, and has them on the disk before it returns."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from hub.engine.play.entries import FORMAT, Row, encode
from hub.language import Text
from hub.store.journal.errors import Damaged, JournalError, explain
from hub.store.journal.format import SCHEMA, checksum
from hub.store.journal.reading import Reader
from hub.store.journal.stamps import stamp

_PLAUSIBLE_FORMATS = range(10_000)


class Journal:
    """Apart from `append`, its methods raise `sqlite3.Error` too: see `explain`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._db.text_factory = bytes
        # A deleted row must not stay on a free page, where a salvage would find it again.
        self._db.execute("PRAGMA secure_delete = ON")
        self.length = 0

    def prepare(self) -> None:
        """Call this before the first write."""
        if self.version() == 0:
            self._db.executescript(SCHEMA)
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops at the drive.
        self.length = self.count()
        self._db.execute("BEGIN IMMEDIATE")  # A trial write shows a fault before play.
        self._db.execute("INSERT INTO rows VALUES (NULL, ?, '', 0)", [2**62])
        self._db.execute("ROLLBACK")

    def count(self) -> int:
        last = "SELECT coalesce(max(id), 0) FROM rows"
        return int(self._db.execute(last).fetchone()[0]) if self.version() else 0

    def version(self) -> int:
        version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version not in _PLAUSIBLE_FORMATS:
            raise Damaged(Text("its header is damaged"))
        if version > FORMAT:
            raise JournalError(
                Text(
                    "{path} was written by a newer Tablebell (format {found}, and this one "
                    "reads {known}). Upgrade Tablebell, or choose another folder with --data. "
                    "If no newer one has used it, its header is damaged: move it away.",
                    path=self.path,
                    found=version,
                    known=FORMAT,
                )
            )
        return version

    def reader(self, forgiving: bool = False) -> Reader:
        if forgiving:
            # Without this, SQLite reads nothing of a file that was cut short.
            self._db.execute("PRAGMA writable_schema = ON")
        return Reader(self._db, self.path)

    def append(self, rows: Sequence[Row]) -> None:
        """Writes all of the rows or none. Raises `JournalError`."""
        date = datetime.now(UTC).isoformat(timespec="milliseconds")
        now = {"date": date, "stamp": stamp()}
        dated = (row if row.date else msgspec.structs.replace(row, **now) for row in rows)
        try:
            self.insert([(id, r.game, _body(r)) for id, r in enumerate(dated, self.length + 1)])
        except sqlite3.Error as error:
            raise explain(error, self.path) from error
        self.length += len(rows)

    def insert(self, rows: Iterable[tuple[int, int, bytes]]) -> None:
        """Each row is an id, a game's number and a body. An empty body stands for a lost row."""
        stored = ((id, game, body, checksum(id, body)) for id, game, body in rows)
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._db.executemany("INSERT INTO rows VALUES (?, ?, CAST(? AS TEXT), ?)", stored)

    def rewrite(self, rows: Mapping[int, Row]) -> None:
        """Puts these in the place of the rows with their ids, and marks the file's format."""
        bodies = {id: _body(row) for id, row in rows.items()}
        stored = [(body, checksum(id, body), id) for id, body in bodies.items()]
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._db.executemany(
                "UPDATE rows SET body = CAST(? AS TEXT), crc = ? WHERE id = ?", stored
            )
            self._db.execute(f"PRAGMA user_version = {FORMAT}")

    def cut_after(self, id: int) -> None:
        self._db.execute("DELETE FROM rows WHERE id > ?", [id])

    def copy_to(self, path: Path) -> None:
        """Works even once this one's own file has been deleted."""
        with closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)

    def close(self) -> None:
        self._db.close()


def _body(row: Row) -> bytes:
    try:
        return encode(row)
    except (TypeError, ValueError, RecursionError) as error:
        raise JournalError(
            Text(
                "“{move}” holds something that is not JSON: {cause}",
                move=row.label,
                cause=str(error),
            )
        ) from None
