"""A seat that runs the real firmware under MicroPython, with the chip faked by tests/support/chip.

    with Board.on_wifi("127.0.0.1", port, credentials) as board: ...  # as `seat add` prints them
    with Board.on_cable("a1") as board: ...  # the hub opens board.port

Its ticks wrap two seconds after each start, so that nearly every test crosses the wrap.
"""

import contextlib
import json
import os
import select
import shutil
import subprocess
import tempfile
import threading
import time
import tty
from pathlib import Path

from tests.support.programs import ROOT, need
from tests.support.waiting import until

CHIP = Path(__file__).with_name("chip")
ROUTER = ["Kitchen", "open sesame"]
WIRING = {"format": 1, "button": 4, "lamp": 18, "pixel": 19, "pixels": 1}
FINGER_SECONDS = 0.07


class Board:
    """With no `settings` it has MicroPython and nothing else. `router` is [name, password]."""

    def __init__(self, settings=None, router=ROUTER, chip="ESP32"):
        self._micropython = need("micropython")
        self.files = Path(tempfile.mkdtemp(prefix="board-"))
        if settings is not None:
            ignore = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / "firmware", self.files / "firmware", ignore=ignore)
            (self.files / "firmware/main.py").rename(self.files / "main.py")
            (self.files / "seat.json").write_text(json.dumps(settings))
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)  # Like a UART, it drops what nobody reads.
        self.port = os.ttyname(self._slave)
        self.boots = 0
        self.mac = "24" + os.urandom(5).hex()
        self._setup = {
            "mac": self.mac,
            "machine": f"Generic module with {chip}",
            "ticks": 2**30 - 2_000_000,
            "pressed": False,
            "router": router,
        }
        self._moved = 0
        self._lock = threading.RLock()
        self._closed = False
        self._start()
        self._thread = threading.Thread(target=self._attend, daemon=True)
        self._thread.start()

    @classmethod
    def on_cable(cls, seat_id):
        return cls({**WIRING, "id": seat_id})

    @classmethod
    def on_wifi(cls, host, port, credentials, router=ROUTER):
        if isinstance(credentials, str | bytes):
            credentials = json.loads(credentials)
        login = {key: credentials[key] for key in ("username", "password", "topic")}
        wifi = {"name": ROUTER[0], "password": ROUTER[1]}
        broker = {"host": host, "port": port, **login}
        return cls({**WIRING, "id": credentials["id"], "wifi": wifi, "broker": broker}, router)

    @property
    def light(self):
        """The NeoPixel's colour now, as "ff7a1a", or None while it is dark."""
        return self.seen.get("light")

    def press(self):
        self._move(True)

    def release(self):
        self._move(False)

    def tap(self):
        self.press()
        self.release()

    def set_router(self, router):
        self._setup["router"] = router
        self._order("router", router)

    def be_ignored(self, macs):
        """From the next start, the router ignores these addresses."""
        self._setup["ignored"] = list(macs)

    def skip(self, seconds):
        """The board's clock leaps ahead, as if it had hung for that long."""
        self._order("skip", int(seconds * 1e6))

    def reboot(self):
        with self._lock:
            boots = self.boots
            self.seen["reset"] = True
            self._process.kill()
        until(lambda: self.boots > boots, "the board to restart")

    def close(self):
        with self._lock:
            if self._closed:
                return
            self._closed = True
            self._process.kill()
        self._thread.join()
        os.close(self._master)
        os.close(self._slave)
        shutil.rmtree(self.files)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _move(self, pressed):
        """No faster than a finger: anything quicker is rightly taken for a glitch."""
        time.sleep(max(0, self._moved + FINGER_SECONDS - time.monotonic()))
        self._setup["pressed"] = pressed
        self._order("pressed", pressed)
        self._moved = time.monotonic()

    def _order(self, name, value):
        with self._lock:
            self._write(
                self._orders, json.dumps([name, value], ensure_ascii=False).encode() + b"\n"
            )

    def _start(self):
        orders, self._orders = os.pipe()
        self._reports, reports = os.pipe()
        self.seen = {}  # The latest of each thing that the chip reported.
        setup = json.dumps(self._setup, ensure_ascii=False)
        self._process = subprocess.Popen(
            [self._micropython, CHIP / "live/power_on.py", setup, str(orders), str(reports)],
            cwd=self.files,
            env={"MICROPYPATH": f":{CHIP}:{CHIP / 'live'}"},
            stdin=subprocess.PIPE,
            stdout=self._master,
            pass_fds=(orders, reports),
        )
        os.close(orders)
        os.close(reports)
        self.boots += 1

    def _attend(self):
        while True:
            self._relay()
            with self._lock:
                self._process.wait()
                self._process.stdin.close()
                os.close(self._orders)
                os.close(self._reports)
                self._orders = None
                if self._closed or not self.seen.get("reset"):
                    return
                self._start()

    def _relay(self):
        """Carries the console in and the reports out, until the process ends."""
        typed, reported, interrupting = b"", b"", False
        while True:
            ready, _, _ = select.select([self._reports, self._master], [], [])
            if self._master in ready:
                typed += os.read(self._master, 4096)
            if self._reports in ready:
                if not (data := os.read(self._reports, 4096)):
                    return
                *lines, reported = (reported + data).split(b"\n")
                self.seen.update(json.loads(line) for line in lines)
            if b"\x03" in typed and not interrupting and not self.seen.get("prompt"):
                interrupting = True
                self._order("interrupt", True)
            if self.seen.get("prompt") or not interrupting:
                self._write(self._process.stdin.fileno(), typed.replace(b"\x03", b""))
                typed = b""

    @staticmethod
    def _write(pipe, data):
        assert pipe is not None, "the board has stopped"
        with contextlib.suppress(BrokenPipeError):  # It is restarting.
            os.write(pipe, data)
