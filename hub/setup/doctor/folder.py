"""Checks the data folder. Whatever would write to it is tried on a copy."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from shlex import quote
from tempfile import TemporaryDirectory

from hub import system
from hub.inputs.devices.web.table_key import table_key
from hub.inputs.devices.wifi import seat_store
from hub.language import Text
from hub.setup.findings import Finding
from hub.store.journal.errors import JournalError
from hub.store.journal.format import FILE
from hub.store.journal.lock import LOCK, Lock, rows_written
from hub.store.saved import SavedTable

MB = 1_000_000
LEAST_FREE = 50 * MB
SECRETS = ("key", seat_store.FILE, FILE)
JOURNAL = (FILE, f"{FILE}-wal")
WRITTEN = (*JOURNAL, LOCK, f"{FILE}-shm", "broker")


def why_closed(data: Path) -> str | None:
    """The cause and the cure, if a hub that this user ran could not use the folder."""
    nearest, another = _nearest(data), "choose another folder with --data."
    if not nearest.is_dir():
        return f"{data} cannot be made, as {nearest} is a file. Move that, or {another}"
    if system.on_a_read_only_disk(nearest):
        return f"{nearest} is on a read-only disk. Check the card and the overlay, or {another}"
    writable = os.access(nearest, os.W_OK | os.X_OK)
    if nearest != data:
        text = f"{data} cannot be made, as this user may not write to {nearest}."
        return None if writable else f"{text} Make it for this user, or {another}"
    if writable and not _barred(data):
        return None
    what = f"use {', '.join(_barred(data))} in" if writable else "write to"
    folder = quote(str(data))
    cure = (
        f"run `sudo chown -R $USER {folder} && chmod -R u+rwX {folder}`"
        if system.HAS_FILE_MODES
        else "clear Read-only in the folder's properties"
    )
    return (
        f"This user may not {what} {data}. If the hub runs as another user, run doctor as that "
        f"one. If not, {cure}."
    )


def check_space(data: Path) -> Finding:
    free = shutil.disk_usage(_nearest(data)).free
    if free < LEAST_FREE:
        text = Text(
            "The disk of {folder} has only {free} MB free, and moves must be saved. "
            "Free some, or choose another folder with --data.",
            folder=str(data),
            free=free // MB,
        )
        return Finding("fault", "data", text)
    if _exists(data):
        text = Text("{folder} is writable, with {free} MB free.", folder=str(data), free=free // MB)
        return Finding("ok", "data", text)
    return Finding(
        "ok", "data", f"{data} will be made at the first start, with {free // MB} MB free."
    )


def check_secrets(files: Sequence[Path]) -> Iterator[Finding]:
    for path in files:
        if system.HAS_FILE_MODES and _exists(path) and path.stat().st_mode & 0o066:
            text = Text(
                "{file} holds secrets, and other users may open it. Run `chmod 600 {quoted}`.",
                file=str(path),
                quoted=quote(str(path)),
            )
            yield Finding("fault", "secrets", text)


def read_key(data: Path) -> str:
    """Return the key that the next hub will use, or a new one if there is none. Raises `ValueError`
    if the file is bad."""
    with TemporaryDirectory(prefix="tablebell-") as scratch:
        try:
            _copy(["key"], data, scratch)
            return table_key(Path(scratch))
        except ValueError as error:
            raise ValueError(str(error).replace(scratch, str(data))) from None


def check_journal(data: Path) -> Iterator[Finding]:
    """Resume from a copy of the journal, as the next hub will, and report how it went."""
    if not _exists(data / FILE):
        return
    with TemporaryDirectory(prefix="tablebell-") as scratch:
        try:
            _copy(JOURNAL, data, scratch)
            with closing(Lock(Path(scratch))) as lock:
                lock.note_written(rows_written(data))
            with closing(SavedTable(Path(scratch))) as saved:
                warning, set_aside = saved.warning, saved.set_aside
        except JournalError as error:
            yield Finding("fault", "journal", str(error).replace(scratch, str(data)))
            return
    if warning:
        text = f"The next start will say: “{warning}” Accept that, or restore a backup first."
        yield Finding("fault", "journal", text)
    elif set_aside:
        yield Finding("fault", "journal", f"The next start will say: “{set_aside}”")
    else:
        yield Finding("ok", "journal", "A hub can resume from it.")


def _barred(data: Path) -> list[str]:
    """The hub's files that this user may not use."""
    needs = dict.fromkeys(SECRETS, os.R_OK) | dict.fromkeys(WRITTEN, os.R_OK | os.W_OK)
    return [
        name
        for name, mode in needs.items()
        if _exists(data / name) and not os.access(data / name, mode)
    ]


def _nearest(data: Path) -> Path:
    return next(path for path in (data, *data.parents) if _exists(path))


def _exists(path: Path) -> bool:
    with suppress(OSError):  # This fails if the user may not enter a folder above the path.
        return path.exists()
    return False


def _copy(names: Sequence[str], data: Path, scratch: str) -> None:
    for name in names:
        if _exists(data / name):
            shutil.copyfile(data / name, Path(scratch, name))
