"""A fresh Windows 10, as Wine has it, with conda-forge's Python and nothing else installed."""

import asyncio
import os
import shutil
import signal
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

from rattler import Subdir, install, solve

from tests.programs import CONDA
from tests.support.hub import Hub
from tests.support.programs import need
from tests.support.waiting import until

PYTHON = "python=3.11"
"""The oldest that we support, and one whose monotonic clock is coarse. From 3.12 on, Python asks
Windows for its version in a way that crashes Wine 8, and pip with it."""
MISSING_FROM_WINE = """
import ctypes
ctypes.WinDLL.CM_MapCrToWin32Err = staticmethod(lambda result, default: default)
"""
"""Windows has this function and Wine 8 does not. pyserial looks it up when it is imported."""


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, folder):
        self.home = folder / "Zoë O'Neill"
        self.home.mkdir()
        self.program = need("wine")
        self.drive_c = folder / "wine/drive_c"
        self.python = folder / "python/python.exe"
        foreign = ("DISPLAY", "WAYLAND_DISPLAY", "PYTHON", "PYTEST")
        self.env = {name: text for name, text in os.environ.items() if not name.startswith(foreign)}
        self.env |= {
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            # No offer to fetch .NET, no entries in the desktop's menu, and no debugger's window.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
            "LC_ALL": "C.UTF-8",
            "PIP_COMPILE": "0",  # Most of what is installed is never imported.
            "PIP_CACHE_DIR": on_windows(CONDA / "windows-pip-cache"),
        }
        asyncio.run(_fetch_python(self.python.parent))
        (folder / "python/Lib/sitecustomize.py").write_text(MISSING_FROM_WINE)
        (folder / "wine").mkdir()
        # Or it would take its services down and up again between any two commands.
        subprocess.run([self._server, "--persistent=600"], env=self.env, check=True)
        # The first command starts those services, which would keep a pipe open for good.
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        version = [self.program, "winecfg", "-v", "win10"]
        subprocess.run(version, env=self.env, check=True, timeout=600, **nowhere)

    def close(self):
        """Ends the programs of this Windows, and of no other."""
        subprocess.run([self._server, "--kill"], env=self.env)

    def start(self, *words, cwd=None):
        """In a process group of its own, which stands for its console. It talks through pipes."""
        command = [on_windows(word) if isinstance(word, Path) else str(word) for word in words]
        return subprocess.Popen(
            [self.program, *command],
            cwd=cwd or self.home,
            env=self.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    def run(self, *words, cwd=None, status=0):
        """All that it printed, read as UTF-8."""
        process = self.start(*words, cwd=cwd)
        said = process.communicate(timeout=1800)[0].decode(errors="replace").replace("\r\n", "\n")
        assert process.returncode == status, said
        return said

    @property
    def _server(self):
        return Path(self.program).with_name("wineserver")


class WindowsHub(Hub):
    """`program` is a Windows command. Closing it presses Ctrl-C, and expects a clean exit."""

    def __init__(self, wine, program, data, *flags):
        self._wine = wine
        super().__init__(data, *flags, program=program)

    def start(self):
        self.process = self._wine.start(*self._command)
        self.log.touch()
        self._copier = threading.Thread(target=self._copy_output, daemon=True)
        self._copier.start()
        until(self._answers, "the hub to start", seconds=600)
        self.key = next(self.data.rglob("key")).read_text().strip()

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._copier.join(30)

    def close(self):
        os.killpg(self.process.pid, signal.SIGINT)
        try:
            assert self.process.wait(30) == 0, self.log.read_text()
        finally:
            self.kill()

    def _copy_output(self):
        with self.process.stdout, self.log.open("ab", buffering=0) as log:
            shutil.copyfileobj(self.process.stdout.raw, log)


async def _fetch_python(folder):
    records = await solve(["conda-forge"], [PYTHON], platforms=["win-64", "noarch"])
    await install(records, folder, platform=Subdir("win-64"), show_progress=False)
