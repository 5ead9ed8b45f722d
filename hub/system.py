"""All that differs between Linux, macOS and Windows, and that no library does for us."""

import ctypes
import errno
import io
import os
import platform
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

WINDOWS = sys.platform == "win32"
HAS_FILE_MODES = not WINDOWS
"""On Windows a file is as private as its folder, and the mode that Python reports is made up."""
ROUTES = Path("/proc/net/route")
KERNEL = Path("/proc/sys/kernel/osrelease")
M_ARENA_MAX = -8

if sys.platform == "win32":
    import win32job

    # Before Python 3.13, the ordinary monotonic clock ticks only every 15.6 ms here.
    nanoseconds = time.perf_counter_ns
    uptime = time.monotonic

    PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
    RELOAD: signal.Signals | None = None
    INSTALL_MOSQUITTO = "winget install EclipseFoundation.Mosquitto"
    MOSQUITTO_FOLDERS = [
        os.environ.get("MOSQUITTO_DIR", ""),
        os.path.expandvars(r"%ProgramFiles%\mosquitto"),
    ]

    def is_root() -> bool:
        return False

    def on_a_read_only_disk(path: Path) -> bool:
        return False  # On Windows only an attempt to write would show it.

    def sync_folder(folder: Path) -> None:
        """Do nothing, because Windows cannot open a folder, and NTFS makes a rename safe by
        itself."""

    def port_identity(name: str) -> str:
        return name.upper().removeprefix("\\\\.\\")

    def port_errno(error: Exception) -> int | None:
        """Read the cause from pyserial's message. Windows denies access to a port that is in
        use."""
        causes = {"FileNotFoundError": errno.ENOENT, "PermissionError": errno.EBUSY}
        return next((code for name, code in causes.items() if f"{name}(" in str(error)), None)

    @contextmanager
    def _tied(command: list[str], most_files: int, **how: Any) -> Iterator[subprocess.Popen[bytes]]:
        """Put the child in a job, which Windows ends when this process ends, however that
        happens."""
        job, kind = win32job.CreateJobObject(None, ""), win32job.JobObjectExtendedLimitInformation
        limits = win32job.QueryInformationJobObject(job, kind)
        limits["BasicLimitInformation"]["LimitFlags"] = win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        win32job.SetInformationJobObject(job, kind, limits)
        # In a group of its own, it does not get the console's Ctrl-C.
        child = subprocess.Popen(command, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP, **how)
        try:
            with suppress(win32job.error):  # This fails if the child has ended already.
                win32job.AssignProcessToJobObject(job, child._handle)
            yield child
        finally:
            job.Close()

else:
    import termios

    # NTP slews the ordinary monotonic clock by more than the drift that seat sync allows.
    nanoseconds = partial(time.clock_gettime_ns, time.CLOCK_MONOTONIC_RAW)
    # Both clocks count on while the machine sleeps, and neither jumps when the date is set.
    uptime = partial(time.clock_gettime, getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))

    PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError, termios.error)
    """These are the errors that pyserial raises."""
    RELOAD: signal.Signals | None = signal.SIGHUP
    """This signal makes a program read its files again."""
    INSTALL_MOSQUITTO = f"{'brew' if sys.platform == 'darwin' else 'sudo apt'} install mosquitto"
    MOSQUITTO_FOLDERS = ["/usr/sbin", "/usr/local/sbin", "/opt/homebrew/sbin"]

    def is_root() -> bool:
        return os.geteuid() == 0

    def on_a_read_only_disk(path: Path) -> bool:
        return bool(os.statvfs(path).f_flag & os.ST_RDONLY)

    def sync_folder(folder: Path) -> None:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

    def port_identity(name: str) -> str:
        """Return a value that is the same for every name of one serial port."""
        return os.path.realpath(name)

    def port_errno(error: Exception) -> int | None:
        return getattr(error, "errno", None)

    @contextmanager
    def _tied(command: list[str], most_files: int, **how: Any) -> Iterator[subprocess.Popen[bytes]]:
        """The child joins the process group of a shell that waits on a pipe from us.

        However we end, the kernel closes that pipe, and the shell kills its own group.
        """
        guard = ["/bin/sh", "-c", "read -r _; kill -s KILL 0"]
        limited = ["/bin/sh", "-c", f'ulimit -n {most_files}; exec "$0" "$@"', *command]
        with subprocess.Popen(guard, stdin=subprocess.PIPE, process_group=0) as shell:
            yield subprocess.Popen(limited, process_group=shell.pid, **how)


@contextmanager
def child_process(
    command: list[str], most_files: int, **how: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """A program that ends with this block, or with this process however that ends.

    It may open `most_files`, where the system has such a limit. `how` is as for `Popen`.
    """
    with _tied(command, most_files, **how) as child:
        try:
            yield child
        finally:
            child.kill()
            child.wait()


def once_nobody_reads(change: Callable[[], object]) -> None:
    """Renames or deletes a file, which Windows refuses while any program has it open.

    Our own threads and virus scanners let go within moments, so it tries for two seconds.
    """
    for _ in range(40 if WINDOWS else 0):
        with suppress(PermissionError):
            change()
            return
        time.sleep(0.05)
    change()


def share_one_heap() -> None:
    """Stop glibc from giving threads heaps of their own, each of which keeps what it once needed.

    Python runs one thread at a time, so those heaps cost a few MB and gain nothing.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def print_in_utf8() -> None:
    """Print in UTF-8 on Windows too, where a pipe's or file's code page cannot hold most names."""
    for stream in (sys.stdout, sys.stderr) if WINDOWS else ():
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def has_a_desktop() -> bool:
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(display) or sys.platform in ("darwin", "win32")


def routed_interfaces() -> list[str]:
    """Return the interfaces that have a default route, the preferred one first. Only Linux has
    any."""
    with suppress(OSError):
        return re.findall(r"(?m)^(\S+)\t0{8}\t", ROUTES.read_text("utf-8", "replace"))
    return []


@cache
def hidden_in_wsl() -> bool:
    """Whether this is WSL 2 behind its NAT, where no other machine can reach us."""
    release = mode = b""
    with suppress(OSError):
        release = KERNEL.read_bytes()
    if b"microsoft-standard" not in release:
        return False
    with suppress(OSError, subprocess.SubprocessError):  # An older WSL lacks it, and has only NAT.
        mode = subprocess.check_output(["wslinfo", "--networking-mode"], timeout=10)
    return mode.strip() in (b"", b"nat")
