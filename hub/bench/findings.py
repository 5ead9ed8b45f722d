"""What a benchmark gives back, and how it shows that it is still at work."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from signal import SIG_IGN, SIGINT, signal
from typing import Protocol, TypeVar

import psutil

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class Figures:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Target:
    claim: str
    measured: str
    met: bool | None
    """This is None if this machine cannot measure it. `measured` then says why."""


Finding = Figures | Target


class Track(Protocol):
    def __call__(self, steps: Iterable[T], total: int, what: str) -> Iterable[T]:
        """The same steps, with their progress shown."""


class CannotMeasure(Exception):
    """Something that the benchmark needs is missing, or does not answer."""


def on_every_core(work: Callable[[T], R], jobs: Sequence[T]) -> Iterator[R]:
    pool = ProcessPoolExecutor(
        mp_context=get_context("spawn"), initializer=signal, initargs=(SIGINT, SIG_IGN)
    )
    try:
        yield from pool.map(work, jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def percentile(values: Iterable[float], rank: float) -> float:
    ordered = sorted(values)
    return ordered[max(0, math.ceil(len(ordered) * rank / 100) - 1)]


def percent(count: int, of: int) -> str:
    """Format a share so that it is never rounded up to 100% or down to 0%."""
    if count in (0, of):
        return f"{count // of:.0%}"
    return f"{min(max(count / of, 0.0001), 0.9999):.2%}"


def load() -> str:
    return f"load average {psutil.getloadavg()[0]:.1f} on {os.cpu_count()} cores"
