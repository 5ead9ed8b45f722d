"""Works out what must change for a Pi to be set up as wished. A second run changes nothing."""

import json
from dataclasses import dataclass, replace

import msgspec

from hub.setup.pi import files as pi_files
from hub.setup.pi import hotspot
from hub.setup.pi.files import File, Symlink, Wishes
from hub.setup.pi.machine import Machine, SetupError

RECORD = "/etc/tablebell-setup.json"
PACKAGES = ("mosquitto", "polkitd", "python3-gpiozero", "python3-lgpio")
VOICE = ("speech-dispatcher", "speech-dispatcher-espeak-ng")

_RELOAD = (
    ("systemctl", "daemon-reload"),
    ("udevadm", "control", "--reload"),
    ("udevadm", "trigger", "-s", "gpio", "-s", "tty", "-s", "usb-serial"),
)
_RELOAD_WIFI = ("nmcli", "connection", "reload")


@dataclass(frozen=True)
class Write:
    name: str
    content: File | Symlink


@dataclass(frozen=True)
class Delete:
    name: str


@dataclass(frozen=True)
class Run:
    command: tuple[str, ...]


Change = Write | Delete | Run


@dataclass(frozen=True)
class _Record:
    """What removal must undo. It is written first, and marked finished last."""

    format: int = 1
    files: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()
    restore_blanking: bool = False
    finished: bool = False


def installing(machine: Machine, wishes: Wishes) -> list[Change]:
    before = _read_record(machine) or _Record()
    files = pi_files.system_files(wishes)
    if wishes.hotspot:
        files[pi_files.PROFILE] = hotspot.profile(wishes.hotspot, hotspot.password(machine))
    edits: list[Change] = [Write(n, file) for n, file in files.items() if machine.read(n) != file]
    edits += [Delete(name) for name in before.files if name not in files]
    packages = _missing_packages(machine, wishes, before)
    if before.finished and not edits and not packages:
        return []
    blanks = machine.ask("raspi-config", "nonint", "get_blanking") == "0"
    folders = {folder for name in files for folder in machine.missing_folders(name)}
    begun = _Record(
        files=tuple(sorted({*before.files, *files})),
        folders=tuple(sorted({*before.folders, *folders})),
        restore_blanking=before.restore_blanking or (wishes.kiosk and blanks),
    )
    as_user = ("runuser", "-u", wishes.user, "--")
    return [
        Run((*as_user, str(wishes.program), "--version")),
        Run((*as_user, "mkdir", "-p", "-m", "700", str(wishes.data))),
        *packages,
        _write_record(begun),
        *edits,
        *([_blanking(on=False)] if wishes.kiosk else []),
        *map(Run, _RELOAD),
        Run(("systemctl", "restart", pi_files.SERVICE)),
        *([Run(_RELOAD_WIFI)] if pi_files.PROFILE in begun.files else []),
        _write_record(replace(begun, files=tuple(sorted(files)), finished=True)),
    ]


def removing(machine: Machine) -> list[Change]:
    """Leaves the data folder, and the apt packages, which other programs may use."""
    record = _read_record(machine)
    if record is None:
        return []
    return [
        *([Run(("systemctl", "stop", pi_files.SERVICE))] if machine.read(pi_files.UNIT) else []),
        *map(Delete, record.files),
        *([_blanking(on=True)] if record.restore_blanking else []),
        *map(Run, _RELOAD),
        Delete(RECORD),
        *map(Delete, sorted(record.folders, reverse=True)),
        # This comes last, because it may end the SSH connection that the command runs in.
        *([Run(_RELOAD_WIFI)] if pi_files.PROFILE in record.files else []),
    ]


def finished(machine: Machine) -> bool:
    record = _read_record(machine)
    return record is not None and record.finished


def apply(machine: Machine, change: Change) -> None:
    match change:
        case Write(name, content):
            machine.write(name, content)
        case Delete(name):
            machine.delete(name)
        case Run(command):
            machine.run(*command)


def _missing_packages(machine: Machine, wishes: Wishes, before: _Record) -> list[Change]:
    if before.finished and not machine.live:
        return []
    wanted = [*PACKAGES, *["dnsmasq-base"] * bool(wishes.hotspot)]
    if wishes.kiosk:
        wanted += ["curl"] if machine.has("chromium-browser") else ["curl", "chromium"]
        wanted += VOICE
    missing = [package for package in wanted if not machine.has(package)]
    commands = [("apt-get", "update"), ("apt-get", "install", "--yes", *missing)]
    return [Run(command) for command in commands] if missing else []


def _blanking(*, on: bool) -> Run:
    return Run(("raspi-config", "nonint", "do_blanking", "0" if on else "1"))


def _write_record(record: _Record) -> Write:
    return Write(RECORD, File(json.dumps(msgspec.to_builtins(record), indent=2) + "\n"))


def _read_record(machine: Machine) -> _Record | None:
    file = machine.read(RECORD)
    if not isinstance(file, File):
        return None
    try:
        record = msgspec.json.decode(file.text, type=_Record)
    except msgspec.DecodeError:
        raise SetupError(
            f"{machine.path(RECORD)} is damaged. Delete it, and run pi-setup again."
        ) from None
    if record.format != _Record.format:
        raise SetupError(f"{machine.path(RECORD)} is from a newer Tablebell. Upgrade this one.")
    return record
