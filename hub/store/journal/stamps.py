"""Stamps each row with the boot, the run and the uptime, as the machine's date may be wrong."""

import ctypes
import secrets
import sys
from contextlib import suppress
from datetime import datetime
from functools import cache
from math import inf
from pathlib import Path

from hub import system
from hub.engine.play.entries import Stamp

_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
_TIME_ERROR = 5
_TIMEX_BYTES = 512
"""This exceeds the size of `struct timex` anywhere. An all-zero struct only reads the state."""
_RUN = secrets.token_hex(4)


def stamp() -> Stamp:
    return Stamp(_boot(), _RUN, round(system.uptime()), _date_is_set())


def seconds_since(date: datetime, then: Stamp | None, now: datetime, run: Stamp | None) -> float:
    """How long ago a row was written. It is infinite if the machine was off for an unknown time."""
    if then and run and then.run == run.run:
        return run.seconds - then.seconds
    return inf if then and run and off_for_unknown(then, run) else (now - date).total_seconds()


def off_for_unknown(before: Stamp, after: Stamp) -> bool:
    return before.boot != after.boot and not (before.date_is_set and after.date_is_set)


@cache
def _boot() -> str:
    with suppress(OSError):
        return _BOOT_ID.read_text("ascii")[:8]
    return ""


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None)


def _date_is_set() -> bool:
    """Whether the date is reliable. Linux knows that, and a Mac or PC has a battery clock."""
    if sys.platform != "linux":
        return True
    return _libc().adjtimex(ctypes.create_string_buffer(_TIMEX_BYTES)) not in (-1, _TIME_ERROR)
