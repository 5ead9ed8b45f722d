"""The two waits that are there on purpose, and so are left out of the ratios."""

import time
from contextlib import ExitStack, closing
from queue import SimpleQueue

from hub.bench.history import script
from hub.bench.programs import folder
from hub.engine.loop import Loop
from hub.engine.table import TableSettings
from hub.inputs.devices import clock
from hub.inputs.devices.inputs import PinChanged
from hub.inputs.timing.span import MS
from hub.store.saved import SavedTable


def debounce(presses: int) -> list[float]:
    """The ms from an edge on the bell's pin until the table's own thread signals its ding."""
    dings: SimpleQueue[int] = SimpleQueue()
    waits, settings = [], TableSettings(wired=("bell",))
    with ExitStack() as parts:
        loop = parts.enter_context(
            closing(Loop(parts.enter_context(closing(SavedTable(folder(parts))))))
        )
        loop.watch(lambda event: dings.put(clock.now()) if event.event == "ding" else None)
        loop.start(settings)
        for _ in range(presses):
            loop.post(PinChanged("bell", True, edge := clock.now()))
            waits.append((dings.get() - edge) / MS)
            loop.post(PinChanged("bell", False, clock.now()))
            time.sleep(settings.timers.rearm * 1.5)
    return waits


def disk_sync(moves: int) -> list[float]:
    """The ms that it takes to commit a move, on the disk of the temporary folder."""
    _, rows = script("omelette")
    waits = []
    with ExitStack() as parts:
        saved = parts.enter_context(closing(SavedTable(folder(parts))))
        for move in range(moves):
            began = clock.now()
            saved.append([rows[move % len(rows)]])
            waits.append((clock.now() - began) / MS)
    return waits
