"""A real `tablebell serve` on loopback, with mock pins.

with Hub(tmp_path) as hub:
    hub.start_game("omelette", "Ana", "Ben")
    state = hub.play("deal")
    tv = visit(hub.tv)
"""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

from tests.support.programs import ROOT
from tests.support.waiting import free_port, until

TABLEBELL = [sys.executable, "-m", "hub"]


class Hub:
    """`flags` follow the defaults, so `"--broker", "auto"` turns Mosquitto on."""

    seconds_to_start = 60

    def __init__(self, data, *flags, program=TABLEBELL, env=None):
        self.data = data
        self.port, self.mqtt_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = data.with_name(f"{data.name}.log")
        self._env = env
        self._command = [*program, *self._words(), "--port", self.port, *flags]
        self.start()

    def _words(self):
        return [
            *("serve", "--data", self.data, "--host", "127.0.0.1", "--gpio", "mock"),
            *("--broker", "off", "--mqtt-port", self.mqtt_port),
        ]

    def start(self):
        with self.log.open("ab") as log:
            command = [str(word) for word in self._command]
            self.process = subprocess.Popen(
                command, cwd=ROOT, env=self._env, stdout=log, stderr=log
            )
        until(self._answers, "the hub to start", seconds=self.seconds_to_start)
        self.key = next(self.data.rglob("key")).read_text().strip()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()

    @property
    def tv(self):
        return f"{self.url}/?key={self.key}"

    @property
    def host(self):
        return f"{self.url}/host?key={self.key}"

    @property
    def bearer(self):
        return {"Authorization": f"Bearer {self.key}"}

    @property
    def state(self):
        return json.loads(self.fetch("GET", "/api/state").body)

    def fetch(self, method, path, body=None, headers=None):
        """The response, with its `body` read. It sends the key, unless `headers` are given."""
        headers = self.bearer if headers is None else headers
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def attempt(self, route, body=None):
        """The status and the answer of a write with the key. Bytes are sent as they are."""
        body = body if isinstance(body, bytes) else json.dumps(body or {})
        response = self.fetch("POST", f"/api/{route}", body)
        return response.status, json.loads(response.body)

    def post(self, route, **body):
        status, answer = self.attempt(route, body)
        assert status == 200, answer
        return answer

    def start_game(self, game, *players, **options):
        """A player is a name, or a name and a seat."""
        pairs = [(player, None) if isinstance(player, str) else player for player in players]
        players = [{"name": name, "seat": seat} for name, seat in pairs]
        return self.post("game", game=game, players=players, options=options)

    def play(self, move, player=None, **args):
        return self.post("move", move=move, player=player, **args)

    def pin(self, button, down):
        return self.post("mock/pin", button=button, down=down)

    def tap(self, button):
        self.pin(button, True)
        return self.pin(button, False)

    def hold(self, *buttons):
        for button in buttons:
            self.pin(button, True)
        time.sleep(1.1)
        return [self.pin(button, False) for button in buttons][-1]

    def when(self, condition, what="the state"):
        """The first state that meets the condition."""
        return until(lambda: condition(state := self.state) and state, what)

    def seat_add(self, seat):
        command = [*TABLEBELL, "seat", "add", seat, "--data", self.data]
        return json.loads(subprocess.check_output(command, cwd=ROOT))

    @contextmanager
    def events(self, query=""):
        """An iterator of each event's name and data."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("GET", f"/api/events{query}", headers=self.bearer)
        with connection.getresponse() as response:
            assert response.status == 200, response.read()
            yield _events(response)
        connection.close()

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(OSError):
            return self.fetch("GET", "/api/state", headers={})


class Demo(Hub):
    """`tablebell demo`, with its throw-away folder inside `data`."""

    def __init__(self, data, *flags, program=TABLEBELL):
        data.mkdir()
        super().__init__(data, *flags, program=program, env=os.environ | {"TMPDIR": str(data)})

    def _words(self):
        return ["demo", "--no-browser"]


def _events(lines):
    for line in lines:
        if line.startswith(b"event: "):
            yield line[7:].strip().decode(), json.loads(next(lines)[6:])
