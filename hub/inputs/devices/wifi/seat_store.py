"""`DIR/seats.json`: the table's name on the broker, and each Wi-Fi seat's password."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shlex import quote
from stat import S_ISREG
from typing import Annotated

import msgspec

from hub.inputs.devices import seat_ids
from hub.inputs.devices.secret_file import hand_over, locked, write_secret
from hub.language import Text, sentences
from hub.text_file import BadFile

FILE = "seats.json"
FORMAT = 1
_REPLACE = Text(
    "Restore it, or move it away and flash the Wi-Fi seats again. Then restart the hub."
)

Name = Annotated[str, msgspec.Meta(pattern=seat_ids.LOGIN)]


class _Versioned(msgspec.Struct):
    format: int


class SavedLogins(_Versioned, omit_defaults=True):
    table: Name
    passwords: dict[Name, Annotated[str, msgspec.Meta(min_length=1)]]
    listener: Annotated[str, msgspec.Meta(min_length=1)] | None = None
    """The password of the login that can only read the table's events."""


def read(data: Path) -> SavedLogins | None:
    file = data / FILE
    try:
        if not S_ISREG(file.stat().st_mode):  # Reading a pipe would never end.
            raise BadFile(sentences(Text("{file} is not a plain file.", file=file), _REPLACE))
        content = file.read_bytes()
    except FileNotFoundError:
        return None
    except NotADirectoryError:
        raise  # The fault is the folder's.
    except PermissionError:
        raise BadFile(
            Text(
                "{file} is closed to this user. "
                "Run `sudo chown $USER {name} && chmod 600 {name}`, then restart the hub.",
                file=file,
                name=quote(str(file)),
            )
        ) from None
    except OSError as error:
        fault = Text("{file} cannot be read ({cause}).", file=file, cause=error.strerror)
        raise BadFile(sentences(fault, _REPLACE)) from None
    try:
        if msgspec.json.decode(content, type=_Versioned).format <= FORMAT:
            return msgspec.json.decode(content, type=SavedLogins)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise BadFile(sentences(Text("{file} is damaged.", file=file), _REPLACE)) from None
    raise BadFile(Text("{file} was written by a newer Tablebell. Upgrade this one.", file=file))


def read_or_create(data: Path) -> SavedLogins:
    if store := read(data):
        return store
    try:
        with editing(data) as store:
            return store
    except OSError as error:
        raise BadFile(
            Text(
                "{file} cannot be made ({cause}: {path}). Put that right, then restart the hub.",
                file=data / FILE,
                cause=error.strerror,
                path=error.filename or data,
            )
        ) from None


@contextmanager
def editing(data: Path) -> Iterator[SavedLogins]:
    """Locks the file against other processes, and saves what the block changes."""
    with locked(broker_folder(data) / "seats.lock"):
        before = read(data)
        if before:
            store = SavedLogins(FORMAT, before.table, dict(before.passwords), before.listener)
        else:
            store = SavedLogins(FORMAT, secrets.token_hex(4), {})
        yield store
        if store != before:
            write_secret(data / FILE, json.dumps(msgspec.to_builtins(store), indent=2) + "\n")


def broker_folder(data: Path) -> Path:
    """Makes the folder for the files that are rewritten whenever the broker starts."""
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = data / "broker"
    folder.mkdir(mode=0o700, exist_ok=True)
    hand_over(folder)
    return folder
