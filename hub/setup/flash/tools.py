"""Runs esptool and mpremote, the makers' own tools. Flashing fails with ValueError, in one line."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec

from hub.language import Text

Progress = Callable[[str], None]


@dataclass(frozen=True)
class ToolResult:
    ok: bool
    output: str

    @property
    def complaint(self) -> str:
        """The line of the tool's output that best says what went wrong."""
        lines = [line.strip() for line in self.output.splitlines() if line.strip()]
        errors = [line for line in lines if "error" in line.lower() and "Note:" not in line]
        return (errors or lines or ["it did not answer"])[-1].rstrip(".")


def require() -> None:
    if missing := [tool for tool in ("esptool", "mpremote") if not find_spec(tool)]:
        command = f"{sys.executable} -m pip install {' '.join(missing)}"
        raise ValueError(
            Text("Flashing needs {tools}: run `{command}`.", tools=missing, command=command)
        )


def run(
    tool: str, arguments: list[str], seconds: float, progress: Progress | None = None
) -> ToolResult:
    """Gives up after `seconds`, as either tool can wait for ever on a silent port."""
    lines, began = [], time.monotonic()
    with subprocess.Popen(
        [sys.executable, "-P", "-u", "-m", tool, *arguments],
        env={**os.environ, "NO_COLOR": "1", "COLUMNS": "500", "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        deadline = threading.Timer(seconds, process.kill)
        deadline.start()
        try:
            for line in process.stdout or ():
                lines.append(line)
                if progress and line.strip():
                    progress(line.strip())
            process.wait()
        finally:
            deadline.cancel()
            process.kill()
    # On Windows the status does not show that a program was killed, so the time is checked too.
    if process.returncode < 0 or (process.returncode and time.monotonic() - began >= seconds):
        lines.append(f"Error: {tool} did not finish")
    return ToolResult(process.returncode == 0, "".join(lines))
