"""Makes a game's sheets for a running hub."""

import subprocess
import sys
import threading
from pathlib import Path
from tempfile import TemporaryDirectory

LONGEST = 120
"""Seconds that drawing may take. A Pi needs several."""
_ONE_AT_A_TIME = threading.Lock()


def print_apart(game: str, players: int, language: str, paper: str) -> bytes:
    """Runs `tablebell print`, so that drawing neither delays a move nor stays in the hub's memory.

    Raises `subprocess.SubprocessError`. The command's own message goes to the hub's log.
    """
    with _ONE_AT_A_TIME, TemporaryDirectory() as folder:
        out = Path(folder, "sheets.pdf")
        options = [f"--players={players}", f"--language={language}", f"--paper={paper}"]
        command = [sys.executable, "-P", "-m", "hub", "print", game, *options, f"--out={out}"]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True, timeout=LONGEST)
        return out.read_bytes()
