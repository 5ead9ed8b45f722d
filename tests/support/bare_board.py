"""A board with nothing on it, MicroPython's file for it, and a server that has that file."""

import hashlib
import os
import select
import struct
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from random import Random

from esp32_mock_bootloader import server
from esptool import CHIP_DEFS
from esptool.bin_image import ImageSegment

from hub.inputs.devices.usb import ports
from hub.setup.flash import board as flash_board
from hub.setup.flash import image, tools
from tests.support.board import Board

PROGRAM_AT = 0x10000


def _rom(chip):
    return CHIP_DEFS[chip.lower().replace("-", "")]


def image_for(chip):
    """It is laid out as MicroPython's is, and esptool packs its parts. Their code is noise."""
    rom = _rom(chip)

    def part(length):
        packed = rom.BOOTLOADER_IMAGE()
        packed.segments = [ImageSegment(0x40000000, Random(length).randbytes(length))]
        packed.segments[0].name = ".text"
        return packed.save(None)

    partitions = [(1, 2, 0x9000, 0x6000, b"nvs"), (0, 0, PROGRAM_AT, 0x1F0000, b"factory")]
    table = b"".join(b"\xaa\x50" + struct.pack("<BBLL16s4x", *one) for one in partitions)
    table += b"\xeb\xeb" + b"\xff" * 14 + hashlib.md5(table).digest()
    head = part(4000).ljust(0x8000 - rom.BOOTLOADER_FLASH_OFFSET, b"\xff")
    return head + table.ljust(PROGRAM_AT - 0x8000, b"\xff") + part(20_000)


@contextmanager
def downloads(folder, monkeypatch):
    """Serves the folder on loopback, in the place of MicroPython's own downloads."""
    folder.mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with HTTPServer(("127.0.0.1", 0), handler) as site:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(image, "DOWNLOADS", f"http://127.0.0.1:{site.server_port}")
        threading.Thread(target=site.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield folder
        finally:
            site.shutdown()


class BareBoard:
    """A mock bootloader answers on its port, until its flash holds `image_for(chip)` and no more.

    Then `seat` answers, which is a `Board`. A chip with its own USB comes back on another port.
    Unless it is `patient`, mpremote is spared its half minute of waiting for the bare board.
    """

    def __init__(self, chip, folder, monkeypatch, patient=False):
        self._chip, self._closed = chip, threading.Event()
        self.seat = Board(chip=chip)
        self.flash = server.FlashImage()
        self.flash.data[-5:] = b"other"
        self._first = folder / "ttyACM0"
        self._later = self._first if chip == "ESP32" else folder / "ttyACM1"
        self._master, slave = os.openpty()
        self._first.symlink_to(os.ttyname(slave))
        os.close(slave)
        self.is_bare = True
        monkeypatch.setattr(ports, "likely_seats", lambda: [str(p) for p in folder.glob("tty*")])
        if not patient:
            monkeypatch.setattr(tools, "run", partial(self._hurry, tools.run))
            monkeypatch.setattr(flash_board, "BOOT_SECONDS", 0.5)
        self._thread = threading.Thread(target=self._attend, daemon=True)
        self._thread.start()

    @property
    def untouched(self):
        return self.flash.data.lstrip(b"\xff") == b"other"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._closed.set()
        self._thread.join()
        os.close(self._master)
        self.seat.close()

    def _hurry(self, run, tool, *rest):
        if tool == "mpremote" and self.is_bare:
            return tools.ToolResult(False, "could not enter raw repl")
        return run(tool, *rest)

    def _attend(self):
        wanted = b"\xff" * _rom(self._chip).BOOTLOADER_FLASH_OFFSET + image_for(self._chip)
        wanted = wanted.ljust(len(self.flash.data), b"\xff")
        line = server.BootloaderConnection(pty=server.PtyMasterTransport(self._master, -1))
        heard = select.poll()
        heard.register(self._master, select.POLLIN)
        while not self._closed.is_set():
            if not any(events & select.POLLIN for _, events in heard.poll(0)):
                time.sleep(0.02)
                continue
            # Each program that opens the port meets a bootloader that has just been reset.
            name = self._chip.lower().replace("-", "")
            server.handle_client(line, self._closed, name, flash=self.flash)
            if self.flash.data == wanted:
                self._first.unlink()
                self._later.symlink_to(self.seat.port)
                self.is_bare = False
                return
