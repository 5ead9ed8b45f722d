"""Whether memory grows with the journal, sound or damaged. Each figure is a process's peak."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

from hub.bench.disk import syncing_in
from hub.bench.findings import CannotMeasure, Figures, Finding, Target, Track
from hub.bench.history import script, write_games
from hub.bench.peak import PROC, peak_megabytes
from hub.bench.programs import folder, free_port, serving
from hub.bench.room import HOST, Room
from hub.inputs.devices.web.table_key import table_key
from hub.sim.virtual import VirtualTable
from hub.store.journal.format import FILE
from hub.store.saved import SavedTable

MOST = 1.5
PAGE_BYTES = 4096
COMMANDS = ("history", "history 1", "history --csv", "history --json", "doctor")
"""These commands read the journal. They run before the hub does, as it would repair any damage."""


def _zero_a_page(data: Path) -> None:
    """Zero the database page on which the first game ends."""
    with (data / FILE).open("r+b") as file:
        file.seek(file.read(2**20).index(b'"winners"') // PAGE_BYTES * PAGE_BYTES)
        file.write(bytes(PAGE_BYTES))


def _zero_a_page_and_tear_the_wal(data: Path) -> None:
    """Damage the journal as a power cut in the middle of one more game would."""
    live = data.rename(data.with_name("live"))
    with syncing_in(0), closing(SavedTable(live)) as saved:
        table = VirtualTable(saved=saved)
        for request in script("omelette")[0][:20]:
            table.ask(request)
        shutil.copytree(live, data)
    shutil.rmtree(live)
    _cut(data / f"{FILE}-wal")
    _zero_a_page(data)


def _cut(path: Path) -> None:
    os.truncate(path, path.stat().st_size * 9 // 10)


HARMS: dict[str, Callable[[Path], None]] = {
    "Sound": lambda data: None,
    "A zeroed page": _zero_a_page,
    "A zeroed page and a torn WAL": _zero_a_page_and_tear_the_wal,
    "Cut short by a tenth": lambda data: _cut(data / FILE),
}


def run(quick: bool, track: Track) -> Iterator[Finding]:
    few, many = (10, 100) if quick else (1000, 10_000)
    rows, ratios = [], []
    for harm in track(HARMS, len(HARMS), "Memory"):
        small, large = measure(few, HARMS[harm]), measure(many, HARMS[harm])
        for what in small:
            ratios.append(large[what] / small[what])
            peaks = f"{small[what]:.1f}", f"{large[what]:.1f}"
            rows.append((f"{harm}: {what}", *peaks, f"{ratios[-1]:.2f}"))
    yield Figures("Peak memory in MB, by games", ("", f"{few:,}", f"{many:,}", "Ratio"), rows)
    yield Target(
        f"{many:,} games: at most {MOST} times the memory of {few:,}",
        f"at most {max(ratios):.2f} times",
        max(ratios) <= MOST,
    )


def measure(games: int, harm: Callable[[Path], None]) -> dict[str, float]:
    if not (PROC / "self/status").exists():
        raise CannotMeasure("It needs Linux's /proc.")
    with ExitStack() as parts:
        with syncing_in(0):
            data = write_games(folder(parts) / "data", script("omelette")[1], games)
        harm(data)
        peaks = {command: _command(command, data) for command in COMMANDS}
        return peaks | {"the hub, after its pages": _hub(data, games)}


def _command(command: str, data: Path) -> float:
    report, local = data.with_name("peak"), _local() if command == "doctor" else ()
    words = (sys.executable, "-m", "hub.bench.peak", report, *command.split(), "--data", data)
    ended = subprocess.run(
        [*map(str, (*words, *local))], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    # A status of 1 only means that the journal is damaged.
    if ended.returncode > 1 or "Traceback" in ended.stderr:
        raise CannotMeasure(f"{command} failed: {ended.stderr.splitlines()[-1]}")
    return float(report.read_text())


def _hub(data: Path, games: int) -> float:
    port, key = free_port(), {"Authorization": f"Bearer {table_key(data)}"}
    words = ("hub", "serve", "--data", data, *_local(port))
    with serving(Room(), words, port, data.with_name("log")) as pid:
        for path in ("", "?before=2", "/1", f"/{games // 2}"):
            with closing(HTTPConnection(HOST, port)) as line:
                line.request("GET", f"/history{path}", headers=key)
                if (status := line.getresponse().status) != 200:
                    raise CannotMeasure(f"/history{path} answered {status}.")
        return peak_megabytes(pid)


def _local(port: int | None = None) -> tuple[object, ...]:
    return "--host", HOST, "--port", port or free_port(), "--gpio", "off", "--broker", "off"
