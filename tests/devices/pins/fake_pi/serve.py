"""`tablebell` on a pretended Pi, whose kernel is the test: `serve.py FOLDER WORDS...`.

A pin is low while the folder has a file with its number. Edges come through the pipe `edges`.
"""

import sys
import threading
import time
from contextlib import chdir
from pathlib import Path

from gpiozero.pins import local

from hub.commands import main
from hub.inputs.devices.pins import gpio_chip

folder = Path(sys.argv.pop(1))
with chdir(folder):
    import lgpio


def report_edges():
    with (folder / "edges").open() as edges:
        for line in edges:
            pin, level, nanoseconds = map(int, line.split())
            time.sleep(0.001)  # lgpio holds edges back to sort them.
            lgpio.callbacks[pin](0, pin, level, nanoseconds)


local.get_pi_revision = lambda: 0xC04170
gpio_chip.on_a_pi = lambda: True
gpio_chip.DEVICES = folder
lgpio.gpio_read = lambda _handle, pin: not (folder / str(pin)).exists()
threading.Thread(target=report_edges, daemon=True).start()
main()
