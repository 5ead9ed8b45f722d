"""Serves the app with waitress, on threads of its own."""

import logging
import mimetypes
import socket
import threading
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.channel import ClientDisconnected, HTTPChannel
from waitress.server import create_server
from waitress.task import WSGITask

from web_dashboard.pacing import MAX_WAITING
from web_dashboard.streams import MAX_STREAMS, WRITE

SPARE_THREADS = 12
"""Each stream and each waiting history reader holds a thread. These are for other requests."""
CONNECTIONS = 500
VANISHED_MS = 15_000
UNSENT_BYTES = 2**18
"""A stream that is further behind is closed. Its page reconnects, and gets the latest state."""
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
"""Browsers refuse these files under any other type, and Windows' registry often has it wrong."""


def listen(host: str, port: int) -> socket.socket:
    """Open the listening socket. Raises `OSError` if the address cannot be used."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Frees the thread of a phone that has left.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, VANISHED_MS)
    return listener


class _Task(WSGITask):
    def service(self) -> None:
        # A client that keeps sending requests without reading the answers would hold a thread.
        if self.channel.total_outbufs_len > UNSENT_BYTES:
            self.close_on_finish = True
        else:
            super().service()

    def get_environment(self) -> dict[str, Any]:
        return {**super().get_environment(), WRITE: self._write_at_once}

    def _write_at_once(self, data: bytes) -> None:
        if self.channel.total_outbufs_len > UNSENT_BYTES:
            raise ConnectionError("The client has fallen behind.")
        try:
            self.write(data)
        except ClientDisconnected:
            raise ConnectionError("The client has gone.") from None


class _Channel(HTTPChannel):
    task_class = _Task


class Server:
    def __init__(self, app: Flask, listener: socket.socket) -> None:
        logging.getLogger("waitress").setLevel(logging.WARNING)  # Screens come and go.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        for suffix, kind in TYPES.items():
            mimetypes.add_type(kind, suffix)
        self._app = app
        self._sockets: dict[int, Any] = {}
        server: Any = create_server(
            app,
            self._sockets,
            sockets=[listener],
            threads=MAX_STREAMS + MAX_WAITING + SPARE_THREADS,
            connection_limit=CONNECTIONS,
            channel_timeout=30,
            cleanup_interval=5,
            channel_request_lookahead=1,  # Lets a stream see that its client has hung up.
            # A body up to this size reaches the app, whose own 413 answer says why it is too big.
            max_request_body_size=4 * 2**20,
            max_request_header_size=32 * 2**10,
            outbuf_high_watermark=2 * UNSENT_BYTES,  # Past this, a write would block.
            clear_untrusted_proxy_headers=False,  # The guard must see that a proxy was there.
            asyncore_use_poll=True,
            log_socket_errors=False,
            ident="tablebell",
        )
        self._server = server
        server.channel_class = _Channel
        self._thread = threading.Thread(target=self._server.run, name="web", daemon=True)
        self._thread.start()

    def close(self) -> None:
        if streams := self._app.extensions.get("streams"):
            streams.close()
        self._server.task_dispatcher.shutdown(timeout=1)
        pulled = threading.Event()

        def close_sockets() -> None:
            # If the loop was awake already, it must not close the trigger while it is being pulled.
            pulled.wait()
            wasyncore.close_all(self._sockets)

        self._server.trigger.pull_trigger(close_sockets)
        pulled.set()
        self._thread.join(2)
