"""What a table costs while nobody presses anything, by Linux's own accounts."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from hub.bench.findings import CannotMeasure, Track
from hub.bench.presses import SEATS, tap
from hub.bench.programs import HubProcess
from hub.bench.room import Room
from hub.inputs.timing.span import SECOND
from hub.sim.networks import NETWORKS

PAGES = ("tv", "host", "tv", "host", "host", None, None, None, None, None)
"""These are the ten screens."""
PROC = Path("/proc")
# These are indexes into /proc/PID/stat, counted from after the program's name.
PARENT, USER_TICKS, SYSTEM_TICKS, RESIDENT_PAGES = 1, 11, 12, 21


@dataclass(frozen=True)
class Use:
    core_share: float
    megabytes: float


def measure(seconds: int, track: Track) -> tuple[Use, Use]:
    with ExitStack() as parts:
        room = Room()
        hub = HubProcess(parts, room, SEATS, NETWORKS["party"])
        for page in PAGES:
            hub.screen(page)
        hub.deal()
        for seat in hub.cooks:
            tap(room, seat)
        return watch(room, hub, seconds, track)


def watch(room: Room, hub: HubProcess, seconds: int, track: Track) -> tuple[Use, Use]:
    """Return what the hub uses, and what its children use: Mosquitto and its guarding shell."""
    if not (PROC / "self/stat").exists():
        raise CannotMeasure("It needs Linux's /proc.")
    room.wait(seconds / 6)
    groups = [hub.pid], list(_children(hub.pid))
    began, before = room.now, [_cpu_seconds(group) for group in groups]
    for _ in track(range(seconds), seconds, "An idle table"):
        room.wait(1)
    took = (room.now - began) / SECOND
    own, broker = (
        Use((_cpu_seconds(group) - earlier) / took, _megabytes(group))
        for group, earlier in zip(groups, before, strict=True)
    )
    return own, broker


def _stat(pid: int, place: int) -> int:
    return int((PROC / f"{pid}/stat").read_bytes().rpartition(b")")[2].split()[place])


def _children(parent: int) -> Iterator[int]:
    for process in PROC.glob("[0-9]*"):
        with suppress(OSError):  # The process may have just ended.
            if _stat(int(process.name), PARENT) == parent:
                yield int(process.name)


def _cpu_seconds(pids: list[int]) -> float:
    ticks = sum(_stat(pid, USER_TICKS) + _stat(pid, SYSTEM_TICKS) for pid in pids)
    return ticks / os.sysconf("SC_CLK_TCK")


def _megabytes(pids: list[int]) -> float:
    return sum(_stat(pid, RESIDENT_PAGES) for pid in pids) * os.sysconf("SC_PAGESIZE") / 1e6
