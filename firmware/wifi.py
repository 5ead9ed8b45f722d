"""Joins the Wi-Fi network, and keeps trying for ever."""

import os

import machine
import network

from firmware.clock import SECOND, Timer

START_AFRESH_US = 20 * SECOND


class Wifi:
    def __init__(self, name: str, password: str, power: "float | None") -> None:
        self._name = name
        self._password = password
        self._power = power
        self._patience = Timer(START_AFRESH_US)
        self._tries = 0
        self._radio = network.WLAN(network.STA_IF)
        self._switch_on()

    def joined(self) -> bool:
        if self._radio.isconnected():
            self._patience.start()
            return True
        if self._patience.due():
            self._patience.start()
            self._join()
        return False

    def _join(self) -> None:
        """The driver retries by itself, and raises if told to connect while it does."""
        try:
            self._radio.disconnect()
        except OSError:
            pass
        if self._tries:
            self._change_address()
        self._tries += 1
        try:
            self._radio.connect(self._name, self._password)
        except OSError:
            pass  # The next try comes when patience runs out again.

    def _change_address(self) -> None:
        """A Pi's hotspot may ignore an address that lost power there, for as long as it retries.

        So every other try has a random address. The tries between have the chip's own, for a
        router that lets in only the addresses that it knows.
        """
        random = b"\x02" + os.urandom(5)  # The first byte marks an address that no maker gave out.
        self._radio.active(False)  # The driver takes an address only while it is off.
        try:
            self._radio.config(mac=random if self._tries % 2 else machine.unique_id())
        except OSError:
            pass  # The old address may still work.
        self._switch_on()

    def _switch_on(self) -> None:
        self._radio.active(True)
        # Power saving holds up pings by hundreds of milliseconds, in one direction only.
        self._radio.config(pm=self._radio.PM_NONE)
        if self._power is not None:
            self._radio.config(txpower=self._power)
