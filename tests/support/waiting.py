"""Waiting for real processes and threads. Rules and timing run in virtual time instead."""

import socket
import time
from contextlib import suppress
from random import SystemRandom


def until(condition, what="the condition", seconds=30):
    """Polls until `condition` gives something true, and returns that."""
    began = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, f"gave up waiting for {what}"
        time.sleep(min(0.01 + waited / 10, 0.05))  # Asking is work too.
    return result


def free_port():
    """Below the system's own range, where any connection could take it before its server does."""
    while True:
        port = SystemRandom().randrange(10_000, 32_000)
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
