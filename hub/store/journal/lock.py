"""The file that keeps a second hub out of the data folder, and counts the rows written."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import lock_descriptor

from hub.language import Text
from hub.store.journal.errors import JournalError

LOCK = "journal.lock"
DIGITS = 20


class Lock:
    """Makes the folder if need be. Raises `JournalError` or `OSError`."""

    def __init__(self, data: Path) -> None:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path = data / LOCK
        self._file = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o600)
        self._opened = os.fstat(self._file)
        if not lock_descriptor(self._file, blocking=False):
            self.close()
            raise JournalError(
                Text(
                    "Another hub is using {folder}. Stop it, or choose another folder with --data.",
                    folder=data,
                )
            )

    @property
    def in_place(self) -> bool:
        with suppress(FileNotFoundError, NotADirectoryError):
            return os.path.samestat(self._path.stat(), self._opened)
        return False

    def note_written(self, rows: int) -> None:
        """Keeps a separate count of rows, as SQLite silently drops a damaged end of its WAL."""
        with suppress(OSError):
            os.lseek(self._file, 0, os.SEEK_SET)
            os.write(self._file, b"%0*d" % (DIGITS, rows))

    def close(self) -> None:
        os.close(self._file)


def rows_written(data: Path) -> int:
    """Returns the count of rows that the last hub noted, even while a hub has the lock."""
    with suppress(FileNotFoundError), (data / LOCK).open("rb", buffering=0) as file:
        file.seek(1)  # The first digit is a zero, and Windows lets only the lock's holder read it.
        if (text := file.read(DIGITS - 1)).isdigit():
            return int(text)
    return 0


@contextmanager
def hub_runs(data: Path) -> Iterator[bool]:
    """Yields whether a hub is running. If not, none can start until the block ends.

    A hub that started meanwhile would find its pins taken, and run without them.
    """
    with ExitStack() as held:
        runs = False
        with suppress(FileNotFoundError, NotADirectoryError):
            file = held.enter_context((data / LOCK).open("rb"))
            runs = not lock_descriptor(file.fileno(), blocking=False)
        yield runs
