"""`make pi`: installs this clone beside the hub that is running, then hands over to pi-setup.

Nothing is installed yet when it runs, so it uses only the standard library.
"""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

CLONE = Path(__file__).resolve().parents[3]
UNIT = Path("/etc/systemd/system/tablebell.service")
CPUINFO = Path("/proc/cpuinfo")
ROUTES = Path("/proc/net/route")

# This script prints each game that the user added, in a form that pip can install again.
_LIST_GAMES = """
import json
from importlib.metadata import entry_points
for game in {point.dist.name: point.dist for point in entry_points(group="tablebell.games")}.values():
    origin = json.loads(game.read_text("direct_url.json") or "{}")
    vcs = origin.get("vcs_info")
    if game.name != "tablebell":
        print(f"{vcs['vcs']}+{origin['url']}" if vcs else origin.get("url", f"{game.name}=={game.version}"))
"""  # noqa: E501


def main(options: list[str]) -> None:
    if not (CPUINFO.exists() and "Raspberry Pi" in CPUINFO.read_text()):
        sys.exit("`make pi` is for a Raspberry Pi. On this machine, try `make demo`.")
    if os.geteuid() == 0:
        sys.exit("Run `make pi` without sudo. It asks for root when it needs it.")
    # The running step gets these signals too. They are ignored here so that it can tidy up.
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    install(Path.home() / ".venvs/tablebell", options)


def install(link: Path, options: list[str]) -> None:
    """A venv cannot be moved, so two take turns, and `link` points to the one in use."""
    a, b = (link.with_name(f"{link.name}-{letter}") for letter in "ab")
    new = b if _in_use(a) else a
    old = next(filter(_in_use, (a, b)), link)
    try:
        print(f"Installing Tablebell in {new}. This takes a few minutes.", flush=True)
        build(new, _added_games(old))
        _run("sudo", new / "bin/tablebell", "pi-setup", "--keep", *options)
    finally:
        if _in_use(new):
            _point(link, new)
        else:
            shutil.rmtree(new, ignore_errors=True)


def build(venv: Path, games: list[str]) -> None:
    try:
        _run(sys.executable, "-m", "venv", "--clear", "--system-site-packages", venv)
        pip = (venv / "bin/pip", "install", "--quiet", "--disable-pip-version-check")
        _run(*pip, "--constraint", CLONE / "constraints.txt", f"{CLONE}[flash]", *games)
    except SystemExit:
        sys.exit(f"The install failed, and nothing was changed. {_likely_cause()}")
    os.sync()  # Without this, a power cut could leave the service with empty files.


def _likely_cause() -> str:
    destinations = [line.split()[1] for line in ROUTES.read_text().splitlines()]
    if "00000000" not in destinations:
        return "The Pi is off the internet. If it has a hotspot, run `sudo tablebell pi-online`."
    # The kernel of a 32-bit system may have 64 bits, so it is Python that must be asked.
    if sys.maxsize < 2**32:
        return (
            "This system is 32-bit, for which some of the libraries are not built. "
            "Write the card with the 64-bit Raspberry Pi OS."
        )
    return "The lines above say why."


def _added_games(venv: Path) -> list[str]:
    with suppress(OSError, subprocess.CalledProcessError):
        command: list[str | Path] = [venv / "bin/python", "-I", "-c", _LIST_GAMES]
        return subprocess.check_output(command, text=True).splitlines()
    return []


def _in_use(venv: Path) -> bool:
    return UNIT.exists() and f"{venv}/bin/tablebell" in UNIT.read_text()


def _point(link: Path, venv: Path) -> None:
    try:
        link.unlink(missing_ok=True)
        link.symlink_to(venv.name)
    except OSError as error:
        sys.exit(
            f"The new hub runs, but {link} cannot point to it: {error.strerror}. "
            f"Run `rm -r {link} && ln -s {venv.name} {link}`."
        )


def _run(*command: str | Path) -> None:
    if status := subprocess.run(command).returncode:
        sys.exit(status)


if __name__ == "__main__":
    main(sys.argv[1:])
