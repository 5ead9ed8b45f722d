"""Makes a sound journal of every row that can be read in a damaged one."""

import shutil
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path

from hub import system
from hub.store.journal.latest import LostRow, rows_up_to
from hub.store.journal.reading import Reader
from hub.store.journal.writing import Journal

_PARTS = ("", "-wal")


def keep_a_copy(path: Path) -> Path:
    names = (path.with_name(f"journal-damaged-{number}.sqlite") for number in count(1))
    kept = next(name for name in names if not name.exists())
    _copy(path, kept)
    return kept


def salvage(kept: Path, path: Path) -> None:
    """Rebuilds the journal. Older games keep their gaps, but the last is cut off at its first.

    That is because only the last game has to be replayed.
    """
    scratch, fresh = path.with_name("salvage-from"), new_file_beside(path)
    _remove(scratch)
    _copy(kept, scratch)
    with closing(Journal(fresh)) as journal:
        journal.prepare()
        _mend_first_page(scratch, fresh.read_bytes())
        with closing(Journal(scratch)) as damaged:
            reader = damaged.reader(forgiving=True)
            journal.insert(reader.every_row())
            found = journal.reader()
            journal.insert(row for row in reader.rows_page_by_page() if not found.body(row[0]))
            # Damage can hide a row from a search, although a scan has just found it.
            journal.insert([end for end in _lost_ends(reader) if not found.body(end[0])])
        journal.cut_after(_last_whole_game_ends(journal.reader()))
    _remove(scratch)
    put_in_place(fresh, path)


def new_file_beside(path: Path) -> Path:
    fresh = path.with_name("salvage-to")
    _remove(fresh)
    fresh.touch(mode=0o600)
    return fresh


def put_in_place(fresh: Path, path: Path) -> None:
    _remove(path, ("-wal", "-shm"))
    system.once_nobody_reads(partial(fresh.replace, path))


def _lost_ends(reader: Reader) -> Iterator[tuple[int, int, bytes]]:
    """Yields empty rows that mark which game a gap is in, so the game before it stays whole."""
    last = 0
    for game in range(1, reader.last_game() + 1):
        ids = reader.ids_of(game)
        for id in (*ids[:1], *ids[-1:]):
            if id > last and reader.body(id) is None:
                last = id
                yield id, game, b""


def _last_whole_game_ends(reader: Reader) -> int:
    end = reader.length
    while True:
        try:
            rows_up_to(reader, end)
        except LostRow as lost:
            end = max(lost.id - 1, 0)
        else:
            return end


def _mend_first_page(path: Path, empty_journal: bytes) -> None:
    """Replaces the first page, whose header and schema are the same in every journal."""
    page = bytearray(empty_journal[: int.from_bytes(empty_journal[16:18])])
    page[28:32] = bytes(4)  # With no page count, SQLite goes by the file's size.
    with path.open("r+b") as file:
        file.write(page)


def _copy(source: Path, target: Path) -> None:
    for ending in _PARTS:
        with suppress(FileNotFoundError):
            shutil.copy(f"{source}{ending}", f"{target}{ending}")


def _remove(path: Path, endings: tuple[str, ...] = (*_PARTS, "-shm")) -> None:
    for ending in endings:
        system.once_nobody_reads(partial(Path(f"{path}{ending}").unlink, missing_ok=True))
