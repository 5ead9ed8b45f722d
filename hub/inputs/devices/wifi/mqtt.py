"""The link to Wi-Fi seats, through any MQTT broker."""

import logging
import secrets
import socket
import time
from contextlib import suppress
from typing import Any

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from hub.inputs.devices import clock
from hub.inputs.devices.inputs import Heard, Post, Trouble
from hub.inputs.devices.protocol import MAX_MESSAGE
from hub.inputs.devices.wifi.credentials import events_topic, seat_topic
from hub.language import Text
from hub.store.config.broker import BrokerAddress

log = logging.getLogger(__name__)

KEEPALIVE = 5
# A broker that froze with the hub drops it on waking, and a race may be waiting.
FIRST_RETRY = 0.05
REPORT_AFTER = 2.0  # Seconds without a broker before the TV is told: ours restarts sooner.


class MqttLink:
    kind = "mqtt"
    byte_us = 0

    def __init__(self, address: BrokerAddress, table_name: str, post: Post) -> None:
        self._address = address
        self._table = table_name
        self._post = post
        self._trouble: str | None = None
        self._lost_at = time.monotonic()
        self._refused = False
        self._closed = False
        self.connected = False
        # The id is random, as a second client with the same id would disconnect this one.
        client = self._client = Client(CallbackAPIVersion.VERSION2, f"hub{secrets.token_hex(10)}")
        if address.username:
            client.username_pw_set(address.username, address.password)
        client.suppress_exceptions = True  # An error would silently end the network thread.
        client.connect_timeout = 2
        client.reconnect_delay_set(FIRST_RETRY, 1)  # type: ignore[arg-type]
        client.on_socket_open = self._on_socket_open
        client.on_connect = self._on_connect
        client.on_subscribe = self._on_subscribe
        client.on_connect_fail = client.on_disconnect = self._on_lost
        client.on_message = self._on_message

    def start(self) -> None:
        self._lost_at = time.monotonic()
        self._client.connect_async(self._address.host, self._address.port, KEEPALIVE)
        self._client.loop_start()

    def close(self) -> None:
        self._closed = True
        self._client.disconnect()
        self._client.loop_stop()

    def send(self, seat: str, message: bytes) -> None:
        if self.connected:
            with suppress(ValueError, OSError):  # A seat id with a wildcard has no topic.
                self._client.publish(f"{seat_topic(self._table, seat)}/down", message)

    def publish_event(self, message: bytes) -> None:
        """Events are neither retained nor queued, because a late event would mislead."""
        if self.connected:
            with suppress(OSError):
                self._client.publish(events_topic(self._table), message)

    def _on_socket_open(self, _client: Client, _data: None, line: Any) -> None:
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def _on_connect(
        self, client: Client, _data: None, _flags: Any, why: ReasonCode, *_: Any
    ) -> None:
        self._refused = why.is_failure
        if why.is_failure:
            self._report(
                Text(
                    "the broker at {address} refused the hub ({cause}). "
                    "Check the user and password in its address.",
                    address=str(self._address),
                    cause=str(why),
                )
            )
        else:
            client.subscribe(f"{seat_topic(self._table, '+')}/up")

    def _on_subscribe(self, _client: Client, _data: None, _id: int, why: Any, *_: Any) -> None:
        self.connected = not why[0].is_failure
        denied = Text(
            "the broker at {address} denies the hub its topics. "
            "Allow it tablebell/{table}/# in the ACL.",
            address=str(self._address),
            table=self._table,
        )
        self._report(None if self.connected else denied)

    def _on_lost(self, *_: Any) -> None:
        if self.connected:
            self.connected, self._lost_at = False, time.monotonic()
        overdue = time.monotonic() - self._lost_at >= REPORT_AFTER
        if overdue and not self._refused and not self._closed:
            self._report(
                Text(
                    "the broker at {address} does not answer. Check that it runs, and its address.",
                    address=str(self._address),
                )
            )
        self._refused = False

    def _on_message(self, _client: Client, _data: None, message: MQTTMessage) -> None:
        at = clock.now()
        if not message.retain and len(message.payload) <= MAX_MESSAGE:
            try:
                self._post(Heard(self, message.topic.split("/")[-2], bytes(message.payload), at))
            except Exception:
                log.exception("A seat's message was lost")

    def _report(self, problem: str | None) -> None:
        text = problem and Text("Wi-Fi seats are down: {cause}", cause=problem)
        if text != self._trouble:
            self._trouble = text
            self._post(Trouble("mqtt", text))
