"""What the tests of devices share: an inbox, an MQTT client, and an ordinary user."""

import os
import subprocess
import sys
import tempfile
import textwrap
from contextlib import contextmanager
from pathlib import Path

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from hub.inputs.devices.inputs import Heard, Trouble
from tests.support.programs import ROOT
from tests.support.waiting import until

NOBODY = 65534


class Inbox(list):
    """Stands for the table's queue: pass `inbox.append` as `post`."""

    def messages(self):
        return [(item.seat, item.message) for item in self if isinstance(item, Heard)]

    def troubles(self):
        """The sentences that still stand."""
        latest = {item.device: item.text for item in self if isinstance(item, Trouble)}
        return " ".join(filter(None, latest.values()))


class Visitor:
    """An MQTT client that connects once, and stays off if it is thrown off."""

    def __init__(self, address, username, password):
        self.got = []
        self.dropped = False
        answers = []
        self.client = Client(CallbackAPIVersion.VERSION2, reconnect_on_failure=False)
        self.client.username_pw_set(username, password)
        self.client.on_connect = lambda _c, _d, _f, why, _p: answers.append(not why.is_failure)
        self.client.on_disconnect = lambda *_: setattr(self, "dropped", True)
        self.client.on_message = lambda _c, _d, got: self.got.append((got.topic, got.payload))
        self.client.connect(address.host, address.port)
        self.client.loop_start()
        self.accepted = until(lambda: answers, "the broker's answer")[0]

    def subscribe(self, topic):
        answers = []
        self.client.on_subscribe = lambda *_: answers.append(True)
        self.client.subscribe(topic)
        until(lambda: answers, "the subscription")

    def publish(self, topic, message, **options):
        """Returns once the broker has dealt with it."""
        self.client.publish(topic, message, qos=1, **options).wait_for_publish(30)

    def close(self):
        self.client.disconnect()
        self.client.loop_stop()


@contextmanager
def ordinary_users_folder():
    """Unlike pytest's own folders, one that `as_ordinary_user` can reach."""
    with tempfile.TemporaryDirectory() as folder:
        if os.geteuid() == 0:
            os.chown(folder, NOBODY, NOBODY)
        yield Path(folder)


def as_ordinary_user(imports, script, **options):
    """Root ignores permissions, so this drops it: after `imports`, as Python may be root's."""
    drop = f"if os.geteuid() == 0: os.setgroups([]); os.setgid({NOBODY}); os.setuid({NOBODY})"
    start = f"import encodings.idna, os, sys; sys.path.insert(0, {str(ROOT)!r})"
    program = "\n".join([start, textwrap.dedent(imports), drop, textwrap.dedent(script)])
    command = [sys.executable, "-B", "-c", program]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout
