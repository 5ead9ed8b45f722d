"""Reads the files that people save in a child process, which ends when they have been read.

The libraries that do it take more memory than the rest of the hub, and Python never gives it back.
A file that would take too much time or memory costs only the child.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from functools import lru_cache
from typing import Any, TypeVar

import psutil

from hub.language import Text
from hub.text_file import BadFile, TextFile, decode, fault_at

MOST_SECONDS = 60
MOST_MEMORY = 250_000_000

_SERVE = "import sys; sys.path[:] = sys.argv[1:]; from hub.file_reader import serve; serve()"

Found = TypeVar("Found")


class FileReader:
    """The child starts with the first file, and one child reads all of them. Close it after."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None

    def read(self, how: Callable[..., Found], data: bytes, name: str, *more: Any) -> Found:
        """Return `how(data, name, *more)`, or raise what it raises."""
        try:
            found: Found | Exception = self._ask(how, (data, name, *more))
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            problem = Text("reading this file takes too much time or memory")
            raise BadFile(fault_at(name, problem)) from None
        if isinstance(found, Exception):
            raise found
        return found

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:  # This closes the pipes, and waits for the child.
                child.kill()

    def _ask(self, how: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        self._child = child = self._child or subprocess.Popen(
            [sys.executable, "-c", _SERVE, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert child.stdin is not None
        assert child.stdout is not None
        pickle.dump((how, args, MOST_SECONDS, MOST_MEMORY), child.stdin)
        child.stdin.flush()
        return pickle.load(child.stdout)


@lru_cache(maxsize=2)  # The settings page checks the config whenever it is drawn.
def read_text(data: bytes, name: str) -> TextFile:
    with closing(FileReader()) as reader:
        return reader.read(decode, data, name)


def serve() -> None:
    """The child's side. It ends with the pipe, so it never outlives the hub for long."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    while True:
        try:
            how, args, seconds, memory = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        done = threading.Event()
        threading.Thread(target=_end_above, args=(memory, done), daemon=True).start()
        faulthandler.dump_traceback_later(seconds, exit=True)  # Even C code cannot hold this up.
        try:
            found = how(*args)
        except Exception as error:
            found = error
        faulthandler.cancel_dump_traceback_later()
        done.set()
        pickle.dump(found, answers)
        answers.flush()


def _end_above(memory: int, done: threading.Event) -> None:
    """Watch the memory, because macOS and Windows have no `ulimit` for it."""
    process = psutil.Process()
    while not done.wait(0.02):
        if process.memory_info().rss > memory:
            os._exit(1)
