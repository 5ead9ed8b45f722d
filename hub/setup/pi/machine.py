"""The system that pi-setup reads and changes: this Pi, or a folder that stands for one."""

import os
import shlex
import stat
import subprocess
from pathlib import Path

from hub.inputs.devices.pins import gpio_chip
from hub.inputs.devices.secret_file import write_secret
from hub.setup.pi.files import File, Symlink


class SetupError(Exception):
    """The cause and the cure, in one line."""


class Machine:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.live = root == Path("/")  # No command is run for a folder.

    def path(self, name: str | Path) -> Path:
        return self.root / Path(name).relative_to("/")

    def read(self, name: str) -> File | Symlink | None:
        path = self.path(name)
        try:
            if path.is_symlink():
                return Symlink(str(path.readlink()))
            return File(path.read_text("utf-8", "replace"), stat.S_IMODE(path.stat().st_mode))
        except FileNotFoundError:
            return None
        except PermissionError:  # A dry run without root sees only some of what is there.
            return File("") if os.path.lexists(path) else None

    def missing_folders(self, name: str) -> list[str]:
        """Return the folders above a file that do not exist yet, outermost first."""
        above = reversed(Path(name).parents[:-1])
        return [str(folder) for folder in above if not os.path.lexists(self.path(folder))]

    def write(self, name: str, content: File | Symlink) -> None:
        self.root.mkdir(parents=True, exist_ok=True)
        for folder in map(self.path, self.missing_folders(name)):
            folder.mkdir()
            folder.chmod(0o755)
        path = self.path(name)
        if isinstance(content, Symlink):
            path.unlink(missing_ok=True)
            path.symlink_to(content.target)
        else:
            write_secret(path, content.text)
            # The file must belong to root, even in polkit's folder, which belongs to polkitd.
            if os.geteuid() == 0:
                os.chown(path, 0, 0)
            path.chmod(content.mode)

    def delete(self, name: str) -> None:
        """Delete a file or an empty folder. A folder that has other files in it stays."""
        path = self.path(name)
        if path.is_symlink() or not path.is_dir():
            path.unlink(missing_ok=True)
        elif not any(path.iterdir()):
            path.rmdir()

    def ask(self, *command: str) -> str | None:
        """Run a command that changes nothing, and return its output, or None if it cannot be run or
        fails."""
        if not self.live:
            return None
        try:
            result = subprocess.run(command, capture_output=True, text=True, timeout=30)
        except (OSError, subprocess.TimeoutExpired):
            return None
        return None if result.returncode else result.stdout.strip()

    def has(self, package: str) -> bool:
        """Whether a package is installed. Off a Pi none is, so a dry run shows what a new Pi
        needs."""
        query = ("dpkg-query", "-W", "-f=${db:Status-Status}", package)
        return gpio_chip.on_a_pi() and self.ask(*query) == "installed"

    def run(self, *command: str) -> None:
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        if self.live and subprocess.run(command, env=quiet, cwd="/").returncode:
            raise SetupError(f"`{shlex.join(command)}` failed. Mend that, and try again.")
