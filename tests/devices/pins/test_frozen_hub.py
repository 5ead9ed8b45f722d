"""A real hub process on fake lgpio, frozen while the buttons go on. The sleeps are the fingers."""

import os
import signal
import sys
import threading
import time
import tty
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import Random

import pytest

from hub.sim.agenda import LiveAgenda
from hub.sim.networks import CABLE
from hub.sim.seat import SimSeat
from hub.store.config import Config
from tests.support.hub import Hub
from tests.support.programs import ROOT

pytestmark = pytest.mark.slow

SERVE = Path(__file__).parent / "fake_pi" / "serve.py"
PIN = Config().pins["wired-1"]


class Pi(Hub):
    def __init__(self, folder, *flags):
        self._folder = folder
        (folder / "config.toml").write_text("[timers]\necho = 0\n")
        flags += ("--config", folder / "config.toml")
        os.mkfifo(folder / "edges")
        self._edges = os.open(folder / "edges", os.O_RDWR)
        program, env = [sys.executable, SERVE, folder], os.environ | {"PYTHONPATH": str(ROOT)}
        super().__init__(folder / "data", "--gpio", "auto", *flags, program=program, env=env)

    def close(self):
        super().close()
        os.close(self._edges)

    def settled(self):
        """The state, once the table has dealt with all that came before."""
        return self.post("seat", player="Ana", seat="wired-1")

    def wired_seat(self, down):
        level = self._folder / str(PIN)
        (level.touch if down else level.unlink)()
        os.write(self._edges, f"{PIN} {int(not down)} {time.monotonic_ns()}\n".encode())

    @contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)


@pytest.fixture
def usb():
    """A simulated seat, and the port that it is on."""
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    with closing(LiveAgenda()) as agenda:
        seat = SimSeat("usb", agenda, CABLE, Random(1), lambda line: os.write(ours, line + b"\n"))

        def listen():
            with suppress(OSError), os.fdopen(os.dup(ours), "rb") as lines:
                for line in filter(bytes.strip, lines):
                    seat.receive(line)

        threading.Thread(target=listen, daemon=True).start()
        yield (lambda down: agenda.at(agenda.now, lambda: seat.press(down))), os.ttyname(theirs)
    os.close(theirs)
    os.close(ours)


def test_a_wired_ring_keeps_its_lead_over_a_usb_seat(tmp_path, usb):
    usb_seat, port = usb
    with Pi(tmp_path, "--serial", port) as hub:
        hub.start_game("omelette", ("Ana", "wired-1"), ("Ben", "usb"), ring_with="seats")
        hub.when(lambda state: all(seat["online"] for seat in state["seats"]), "the USB seat")
        hub.play("deal")
        hub.settled()
        with hub.frozen():
            for press in (hub.wired_seat, usb_seat):
                for down in (True, False):
                    press(down)
                    time.sleep(0.1)
            time.sleep(2.1)
        rings = hub.when(lambda state: len(state["game"]["rings"]) == 2)["game"]["rings"]
        assert [ring["player"] for ring in rings] == ["Ana", "Ben"]


def test_a_tap_whose_release_comes_in_the_freeze_is_no_hold(tmp_path):
    with Pi(tmp_path) as hub, hub.events() as events:
        presses = (data for name, data in events if name == "press")
        hub.start_game("dish", ("Ana", "wired-1"), "Ben")
        hub.settled()
        hub.wired_seat(True)
        assert next(presses)["hold"]
        with hub.frozen():
            time.sleep(0.1)
            hub.wired_seat(False)
            time.sleep(1.2)
        assert not next(presses)["down"]
        assert hub.settled()["game"]["scores"] == {"Ana": 0, "Ben": 0}
