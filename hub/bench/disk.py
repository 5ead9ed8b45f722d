"""`python -m hub.bench.disk SECONDS serve ...`: the hub, on a disk whose sync takes that long."""

import runpy
import sys
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any
from unittest.mock import patch

from hub.engine.play.entries import Row
from hub.store.journal.writing import Journal


def syncing_in(seconds: float) -> AbstractContextManager[Any]:
    """Journals that are opened meanwhile write as usual, but wait instead of syncing."""

    class Waiting(Journal):
        def prepare(self) -> None:
            super().prepare()
            self._db.execute("PRAGMA synchronous = OFF")

        def append(self, rows: Sequence[Row]) -> None:
            super().append(rows)
            if seconds:
                time.sleep(seconds)

    return patch("hub.store.saved.Journal", Waiting)


if __name__ == "__main__":
    with syncing_in(float(sys.argv.pop(1))):
        runpy.run_module("hub", run_name="__main__")
