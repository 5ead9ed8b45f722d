"""The hub's own Mosquitto and MQTT link on loopback, with no table behind them."""

import json
from contextlib import contextmanager
from dataclasses import asdict

from hub.inputs.devices.inputs import Heard
from hub.inputs.devices.wifi import credentials
from hub.inputs.devices.wifi.mosquitto import Mosquitto
from hub.inputs.devices.wifi.mqtt import MqttLink
from tests.support.programs import need
from tests.support.waiting import free_port, until


class SeatHub:
    def __init__(self, data):
        need("mosquitto")
        self.data = data
        self.port = free_port()
        self.inputs = []

    def login(self, seat):
        return asdict(credentials.add_seat(self.data, seat))

    @contextmanager
    def running(self):
        broker = Mosquitto(self.data, "127.0.0.1", self.port, self.inputs.append)
        broker.start()
        self._link = MqttLink(broker.address, credentials.table_name(self.data), self.inputs.append)
        try:
            self._link.start()
            until(lambda: self._link.connected, "the broker")
            yield self
        finally:
            self._link.close()
            broker.close()

    def send(self, seat, **message):
        self._link.send(seat, json.dumps(message).encode())

    def hears(self, seat, **fields):
        """Waits for a message with these fields."""

        def found():
            heard = [i for i in list(self.inputs) if isinstance(i, Heard) and i.seat == seat]
            messages = (json.loads(item.message) for item in heard)
            return next((m for m in messages if fields.items() <= m.items()), None)

        return until(found, f"{fields} from {seat}")
