"""`python -m hub.bench.relay DIR MQTT_PORT PORT`: the least that any buzzer must do.

It passes each message from Mosquitto through paho to every event stream on waitress, unread.
"""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from queue import SimpleQueue
from threading import Event
from typing import Any

import waitress
from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion

from hub.bench.room import HOST
from hub.inputs.devices.wifi import credentials
from hub.inputs.devices.wifi.mosquitto import Mosquitto

streams: list[SimpleQueue[bytes]] = []


def pass_on(_client: Client, _data: None, message: MQTTMessage) -> None:
    event = b"event: ding\ndata: %b\n\n" % bytes(message.payload)
    for stream in streams:
        stream.put(event)


def app(_environ: Any, start_response: Callable[..., Any]) -> Iterator[bytes]:
    start_response("200 OK", [("Content-Type", "text/event-stream")])
    stream: SimpleQueue[bytes] = SimpleQueue()
    streams.append(stream)
    yield b"event: beat\ndata: {}\n\n"
    while True:
        yield stream.get()


def main(data: str, mqtt_port: str, port: str) -> None:
    broker = Mosquitto(Path(data), HOST, int(mqtt_port), post=print)
    broker.start()
    subscribed = Event()
    client = Client(CallbackAPIVersion.VERSION2)
    client.username_pw_set(broker.address.username, broker.address.password)
    client.on_message = pass_on
    client.on_subscribe = lambda *_: subscribed.set()
    client.connect(HOST, broker.address.port)
    client.subscribe(f"{credentials.seat_topic(credentials.table_name(Path(data)), '+')}/up")
    client.loop_start()
    subscribed.wait()
    waitress.serve(app, host=HOST, port=int(port), threads=16)


if __name__ == "__main__":
    main(*sys.argv[1:])
