"""Why a journal cannot be used, in words for its owner."""

import os
import sqlite3
from pathlib import Path

from hub.language import Text

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class JournalError(Exception):
    """The journal cannot be used. The message names the cause."""


class Damaged(JournalError):
    """The fault is in the file's contents, not in the disk or its permissions."""


def explain(error: sqlite3.Error, path: Path) -> JournalError:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
    # A damaged header can claim that a file is read-only.
    writable = all(
        os.access(file, os.W_OK) for file in (path.parent, *path.parent.glob(f"{path.name}*"))
    )
    if code in _DAMAGE or (code == sqlite3.SQLITE_READONLY and writable):
        return Damaged(str(error))
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
        return JournalError(
            Text("{path} cannot be written. Check who owns it and its folder.", path=path)
        )
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return JournalError(
            Text("{path} cannot be written: the disk is full or failing.", path=path)
        )
    return JournalError(Text("{path} cannot be used: {cause}.", path=path, cause=str(error)))
