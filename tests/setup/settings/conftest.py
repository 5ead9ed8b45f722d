import json
import re
from contextlib import ExitStack
from html import unescape

import pytest

from hub.commands.wiring import Hub, listening
from hub.store.config import load
from tests.support import hub as served


class Running(served.Hub):
    """The same requests, to a hub in this process, which starts sooner and can be patched."""

    def __init__(self, parts, data, serial, broker):
        config = load(None, data)
        self.hub = Hub(parts, data, config, "mock")
        if broker:
            self.hub.run_broker("127.0.0.1", broker)
        self.hub.open_serial((*serial, *config.serial))
        listener = listening(parts, "127.0.0.1", 0)
        self.port = listener.getsockname()[1]
        _, self.key = self.hub.show(listener)

    def __call__(self, route, **body):
        return self.attempt(route, json.dumps(body).encode())

    def get(self, path):
        return self.fetch("GET", path)

    @property
    def html(self):
        return self.get("/settings").body.decode()

    @property
    def words(self):
        return " ".join(unescape(re.sub("<[^>]*>", " ", self.html)).split())


@pytest.fixture
def start(tmp_path):
    """Starts a hub with these lines in its config file. `broker` is a port for Mosquitto."""
    with ExitStack() as parts:

        def started(config=None, serial=(), broker=None):
            if config is not None:
                (tmp_path / "config.toml").write_text(config)
            return Running(parts, tmp_path, serial, broker)

        yield started
