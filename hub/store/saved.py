"""Locks the data folder for one hub, and opens, checks and writes its journal."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from hub.engine.play.entries import Row
from hub.engine.play.table_state import TableState
from hub.language import Text, reason
from hub.store.journal import salvage
from hub.store.journal.errors import Damaged, JournalError, explain
from hub.store.journal.format import FILE
from hub.store.journal.lock import Lock, rows_written
from hub.store.journal.migration import migrate
from hub.store.journal.writing import Journal
from hub.store.restore import restore

DELETED = Text(
    "The journal was deleted or moved during play, so the hub has written it again. If the whole "
    "folder went, so did the table key, seats' passwords, settings and decks."
)
REPLACED = Text("Another file has taken the journal's place. Put it back, or restart the hub.")


class SavedTable:
    """Raises `JournalError` if it cannot be opened."""

    def __init__(self, data: Path) -> None:
        self.table_state = TableState()
        """The state that was restored when the journal was opened."""
        self.warning: str | None = None
        """A notice for the table if the file was damaged or deleted."""
        self.set_aside: str | None = None
        """A sentence for the table, if the file is sound but today's rules do not fit it."""
        self._path = data / FILE
        self._paths = {ending: data / f"{FILE}{ending}" for ending in ("", "-wal")}
        try:
            self._lock = Lock(data)
        except OSError as error:
            raise _explained(error, data) from None
        try:
            self._open_or_salvage()
        except (JournalError, sqlite3.Error, OSError) as error:
            self._lock.close()
            raise _explained(error, self._path) from error

    def append(self, rows: Sequence[Row]) -> None:
        self.check_in_place()
        try:
            self._journal.append(rows)
        except Damaged as damage:
            # The next start then finds rows missing, and salvages the journal.
            self._lock.note_written(self._journal.length + len(rows))
            raise JournalError(
                Text("The journal is damaged ({cause}). Restart the hub.", cause=reason(damage))
            ) from damage
        self._lock.note_written(self._journal.length)

    def check_in_place(self) -> None:
        """Rewrites a deleted journal, which SQLite would not notice. Raises `JournalError`."""
        try:
            found = self._files()
            if found.get("") not in (None, self._opened[""]):
                raise JournalError(REPLACED)
            if not self._lock.in_place:
                lost, self._lock = self._lock, Lock(self._path.parent)
                lost.close()
            if found != self._opened:
                self._write_again()
        except (sqlite3.Error, OSError) as error:
            raise _explained(error, self._path) from error

    def close(self) -> None:
        self._journal.close()
        self._lock.close()

    def _open_or_salvage(self) -> None:
        written = rows_written(self._path.parent) if self._path.exists() else 0
        self._path.touch(mode=0o600)  # It holds the hidden cards.
        journal = Journal(self._path)
        try:
            self._resume(journal, written)
            return
        except Damaged as damage:
            cause = reason(damage)
            kept = salvage.keep_a_copy(self._path)  # Before closing, which would rewrite the file.
        except BaseException:
            journal.close()
            raise
        journal.close()
        salvage.salvage(kept, self._path)
        self._resume(Journal(self._path), 0)
        self.warning = Text(
            "The journal was damaged ({cause}). Play goes on from row {row}, "
            "and the file is kept as {file}.",
            cause=cause,
            row=self._journal.length,
            file=kept.name,
        )

    def _resume(self, journal: Journal, written: int) -> None:
        try:
            length = journal.count()
            if length < written:
                raise Damaged(Text("it had {rows} rows", rows=written))
            migrate(journal, length)
            if length:
                self.table_state, self.set_aside = restore(journal.reader(), length)
            self._use(journal)  # Last, as it writes, and a damaged file is kept as it was found.
        except sqlite3.Error as error:
            raise explain(error, journal.path) from error
        except UnicodeDecodeError as error:  # SQLite's complaint quotes the damage.
            raise Damaged(Text("its schema is damaged")) from error

    def _use(self, journal: Journal) -> None:
        journal.prepare()
        self._journal, self._opened = journal, self._files()
        self._lock.note_written(journal.length)

    def _write_again(self) -> None:
        fresh = salvage.new_file_beside(self._path)
        self._journal.copy_to(fresh)
        self._journal.close()
        salvage.put_in_place(fresh, self._path)
        self._use(Journal(self._path))
        self.warning = DELETED

    def _files(self) -> dict[str, tuple[int, int]]:
        """Identifies the files that now have the journal's names, by device and inode."""
        files = {}
        for ending, path in self._paths.items():
            with suppress(FileNotFoundError):
                found = path.stat()
                files[ending] = found.st_dev, found.st_ino
        return files


def _explained(error: Exception, path: Path) -> JournalError:
    if isinstance(error, sqlite3.Error):
        return explain(error, path)
    if isinstance(error, OSError):
        return JournalError(
            Text(
                "{path} cannot be written ({cause}). Fix that, or choose another folder "
                "with --data.",
                path=path,
                cause=error.strerror,
            )
        )
    return JournalError(reason(error))
