"""A real hub and its Mosquitto, frozen together while the real firmware goes on."""

import os
import signal
import time
from pathlib import Path

import pytest

from tests.support.board import Board
from tests.support.hub import Hub
from tests.support.programs import need

pytestmark = pytest.mark.slow

FREEZE = 9
"""Seconds. The seat hangs up after five, and the broker drops the hub after seven and a half."""


def with_children(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for thread in threads for child in thread.read_text().split())]


def test_a_wifi_seat_that_rang_first_in_the_freeze_is_named(tmp_path):
    need("mosquitto")
    with (
        Board.on_cable("ben") as ben,
        Hub(tmp_path / "data", "--broker", "auto", "--serial", ben.port) as hub,
        Board.on_wifi("127.0.0.1", hub.mqtt_port, hub.seat_add("ana")) as ana,
    ):
        hub.start_game("buzzer", ("Ana", "ana"), ("Ben", "ben"), ring_with="seats")
        hub.when(lambda state: all(seat["online"] for seat in state["seats"]), "both seats")
        frozen = with_children(hub.process.pid)
        try:
            for pid in frozen:
                os.kill(pid, signal.SIGSTOP)
            time.sleep(FREEZE)
            ana.tap()
            time.sleep(0.3)
            ben.tap()
        finally:
            for pid in frozen:
                os.kill(pid, signal.SIGCONT)
        assert hub.when(lambda state: state["game"]["turn"])["game"]["turn"] == "Ana"
