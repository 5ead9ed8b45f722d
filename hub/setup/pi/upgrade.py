"""Puts a new hub in the place of a running one, or else leaves the old one as it was."""

import json
import shutil
import signal
import subprocess
from collections.abc import Callable, Sequence
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from hub.setup.doctor.folder import read_key
from hub.setup.pi.changes import Change, Run
from hub.setup.pi.files import SERVICE, Wishes
from hub.setup.pi.machine import Machine, SetupError


def replace_hub(
    machine: Machine,
    old: Wishes,
    new: Wishes,
    changes: Sequence[Change],
    apply: Callable[[Change], None],
) -> None:
    """The old hub plays on while packages are fetched, and stops only for the first write."""
    first = next(n for n, change in enumerate(changes) if not isinstance(change, Run))
    for change in changes[:first]:
        apply(change)
    files = {c.name: machine.read(c.name) for c in changes if not isinstance(c, Run)}
    data, backup = machine.path(new.data), None
    game = _game_under_way(old.port) if new.data == old.data else None
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # A lost SSH connection must not stop us halfway.
    try:
        apply(Run(("systemctl", "stop", SERVICE)))
        backup = _back_up(data)
        for change in changes[first:]:
            apply(change)
        _check(new.port, read_key(data), game)
    except (SetupError, OSError, ValueError, KeyboardInterrupt) as error:
        machine.run("systemctl", "stop", SERVICE)
        if backup:
            _restore(data, backup)
        for name, content in files.items():
            machine.write(name, content) if content else machine.delete(name)
        machine.run("systemctl", "daemon-reload")
        machine.run("systemctl", "restart", SERVICE)
        raise SetupError(
            f"The upgrade failed: {str(error) or 'It was interrupted.'}\n"
            "The old hub is running again, on its own data. "
            "`journalctl -u tablebell` has what the new one said."
        ) from None


def fetch(port: int, path: str, key: str = "") -> bytes | None:
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    try:
        connection.request("GET", path, headers={"Authorization": f"Bearer {key}"})
        response = connection.getresponse()
        return response.read() if response.status == 200 else None
    except (OSError, HTTPException):
        return None
    finally:
        connection.close()


def _game_under_way(port: int) -> str | None:
    game = json.loads(fetch(port, "/api/state") or "{}").get("game")
    return str(game["id"]) if game else None


def _check(port: int, key: str, game: str | None) -> None:
    if not fetch(port, "/", key):
        raise SetupError("The new hub does not show the TV's page.")
    if game and _game_under_way(port) != game:
        raise SetupError(f"The new hub cannot go on with the game of {game} that is under way.")


def _back_up(data: Path) -> Path:
    """Copy the data, because the new hub may change it in ways that the old one cannot read."""
    backup = _cleared(data, "before-upgrade")
    _must("cp", "-a", data, backup)
    _must("sync", "-f", backup)
    return backup


def _restore(data: Path, backup: Path) -> None:
    """Move the folder's contents rather than the folder, which may be a mount point."""
    failed = _cleared(data, "failed-upgrade")
    failed.mkdir(mode=0o700)
    for source, target in ((data, failed), (backup, data)):
        if inside := list(source.iterdir()):
            _must("mv", *inside, target)
    backup.rmdir()
    _must("sync", "-f", data)


def _cleared(data: Path, suffix: str) -> Path:
    beside = data.with_name(f"{data.name}.{suffix}")
    if beside.exists():
        shutil.rmtree(beside)
    return beside


def _must(*command: str | Path) -> None:
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        raise SetupError(result.stderr.strip())
