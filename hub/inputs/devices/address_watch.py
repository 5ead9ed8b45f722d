"""Follows this machine's address, as a Pi's hub is up some seconds before its network is."""

import select
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from hub.inputs.devices.addresses import own_address

POLL_SECONDS = 5
_LINKS_ADDRESSES_AND_ROUTES = 0x1 | 0x10 | 0x40  # RTMGRP_*, for IPv4.


class AddressWatch:
    def __init__(self) -> None:
        self._news = _kernel_news()  # It opens first, so that no change is missed.
        self.address = _find()
        self._stopped, self._stop = socket.socketpair()

    def start(self, changed: Callable[[], None]) -> None:
        threading.Thread(target=self._watch, args=[changed], name="address", daemon=True).start()

    def close(self) -> None:
        self._stop.close()

    def _watch(self, changed: Callable[[], None]) -> None:
        lines = [self._stopped, *filter(None, [self._news])]
        patience = None if self._news else POLL_SECONDS
        while self._stopped not in select.select(lines, [], [], patience)[0]:
            with suppress(OSError):
                while self._news and self._news.recv(65536, socket.MSG_DONTWAIT):
                    pass
            if (address := _find()) != self.address:
                self.address = address
                changed()
        for line in lines:
            line.close()


def _find() -> str | None:
    with suppress(ValueError):
        return own_address()
    return None


def _kernel_news() -> socket.socket | None:
    """Opens a socket on which Linux reports network changes. Other systems must be polled."""
    with suppress(AttributeError, OSError):
        news = socket.socket(socket.AF_NETLINK, socket.SOCK_RAW, socket.NETLINK_ROUTE)
        news.bind((0, _LINKS_ADDRESSES_AND_ROUTES))
        return news
    return None
