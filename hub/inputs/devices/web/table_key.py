"""The table key, in DIR/key."""

import secrets
from contextlib import suppress
from pathlib import Path

from hub.inputs.devices.secret_file import write_secret


def table_key(data: Path, *, new: bool = False) -> str:
    path, key = data / "key", ""
    with suppress(FileNotFoundError):
        key = path.read_bytes().decode("utf-8-sig", errors="replace").strip()
    if new or not key:
        key = secrets.token_hex(12)
        write_secret(path, key)
    elif not (key.isascii() and key.isprintable()):
        raise ValueError(f"{path} must hold one line of ASCII. Delete it to get a new key.")
    return key
