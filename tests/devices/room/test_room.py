"""A real hub, real Mosquitto and a stand-in strip, all on loopback."""

import json
import socket
import subprocess
import threading
from contextlib import closing
from itertools import takewhile

import pytest
import yaml
from click.testing import CliRunner
from jinja2 import Template
from jinja2.nativetypes import NativeEnvironment
from paho.mqtt.client import Client, topic_matches_sub
from paho.mqtt.enums import CallbackAPIVersion

from hub.commands import main
from hub.inputs.devices.room.wled import Strip
from hub.inputs.devices.wifi import running_broker
from hub.inputs.devices.wifi.credentials import add_seat
from hub.state import Ding
from hub.store.config import BadFile, load
from hub.store.config.broker import BrokerAddress
from hub.store.config.strip import StripAddress
from tests.support.devices import Visitor
from tests.support.hub import Hub
from tests.support.manual import examples
from tests.support.programs import need
from tests.support.table import start
from tests.support.waiting import free_port, until


class StandInStrip(socket.socket):
    """Reads DNRGB as WLED does, for a strip of 600 LEDs."""

    def __init__(self):
        super().__init__(socket.AF_INET, socket.SOCK_DGRAM)
        self.bind(("127.0.0.1", 0))
        self.settimeout(20)
        self.port = self.getsockname()[1]

    def shows(self):
        leds = {}
        while len(leds) < 600:
            packet = self.recv(2**16)
            assert len(packet) <= 1472, "WLED drops a longer one"
            assert packet[:2] == b"\x04\x01", "it must go back by itself"
            first = int.from_bytes(packet[2:4], "big")
            for led, at in zip(range(first, 600), range(4, len(packet) - 2, 3), strict=False):
                leds[led] = packet[at : at + 3].hex()
        (colour,) = set(leds.values())
        return colour


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    need("mosquitto")
    folder = tmp_path_factory.mktemp("room")
    with StandInStrip() as strip:
        (folder / "config.toml").write_text(f'wled = "127.0.0.1:{strip.port}"\n')
        with Hub(folder / "data", "--broker", "auto", "--config", folder / "config.toml") as hub:
            hub.strip, hub.broker = strip, BrokerAddress("127.0.0.1", hub.mqtt_port)
            yield hub


def listener(hub, *flags):
    result = CliRunner().invoke(main, ["listener", "--data", str(hub.data), *flags])
    assert result.exit_code == 0, result.output
    return result.stdout if flags else json.loads(result.stdout)


def visit(address, username, password, topic="#"):
    visitor = Visitor(address, username, password)
    visitor.subscribe(topic)
    return closing(visitor)


def heard(visitor, last):
    def events():
        found = [json.loads(payload) for _, payload in visitor.got]
        return found if found and found[-1].get("event_type") == last else None

    return until(events, f"the event {last}")


def until_it_hears(hub, visitor):
    """Events are not kept for a link that is still connecting."""
    until(lambda: hub.tap("bell") and visitor.got, "a ding over MQTT")


def win(hub, winner, *others):
    hub.start_game("buzzer", (winner, "wired-1"), *others, target=1, ring_with="seats")
    hub.tap("wired-1")
    hub.when(lambda state: state["game"]["turn"])
    return hub.play("correct")


def test_a_game_reaches_the_stream_home_assistant_and_the_strip(room):
    login = listener(room)
    with visit(room.broker, login["username"], login["password"], "tablebell/+/events") as home:
        until_it_hears(room, home)
        with room.events() as stream:
            colour = win(room, "Ana", "Ben")["players"][0]["colour"]
            room.tap("bell")
            told = [name for name, _ in takewhile(lambda one: one[0] != "win", stream)]
        assert [name for name in told if name in ("start", "score")] == ["start", "score"]
        until(lambda: b'"win"' in b"".join(payload for _, payload in home.got))
        events = heard(home, "ding")
    assert {topic for topic, _ in home.got} == {login["topic"]}
    began, rang, scored, won, _ = events[-5:]
    assert [one["event_type"] for one in (began, rang, scored)] == ["start", "ding", "score"]
    assert (rang["game"], rang["player"], rang["colour"]) == ("buzzer", "Ana", colour)
    assert won == json.loads(examples("room.md", "json")[0]) | {"number": won["number"]}
    assert room.strip.shows() == colour

    recipe = yaml.safe_load(examples("room.md", "yaml")[0])
    (on,) = recipe["triggers"]
    assert topic_matches_sub(on["topic"], login["topic"])
    kinds = [Template(on["value_template"]).render(value_json=one) for one in events[-5:]]
    assert [kind == on["payload"] for kind in kinds] == [False, False, False, True, False]
    template, trigger = recipe["actions"][1]["data"]["rgb_color"], {"payload_json": won}
    lamp = NativeEnvironment(trim_blocks=True, lstrip_blocks=True).from_string(template.strip())
    assert str(lamp.render(trigger=trigger)).strip() == str(list(bytes.fromhex(colour)))


def test_an_event_has_room_for_seven_long_names(room):
    login, names = listener(room), [f"{n}{'𠜎' * 31}" for n in range(7)]
    with visit(room.broker, login["username"], login["password"]) as home:
        until_it_hears(room, home)
        win(room, *names)
        assert heard(home, "win")[-1]["winners"] == names[:1]


def test_the_listener_only_reads_events_and_a_seat_neither_reads_nor_sends_them(room):
    login, own = listener(room), add_seat(room.data, "a1")
    assert listener(room) == login
    hello = b'{"t":"hello","v":1,"id":"a1","boot":"b"}'
    with (
        visit(room.broker, login["username"], login["password"]) as home,
        visit(room.broker, own.username, own.password) as seat,
    ):
        until_it_hears(room, home)
        home.publish(f"{own.topic}/down", b"from the listener")
        for sender in (home, seat):
            sender.publish(login["topic"], b'{"event_type":"not ours"}')
        seat.publish(f"{own.topic}/up", hello)
        win(room, "Ana", "Ben")
        assert "not ours" not in [event["event_type"] for event in heard(home, "win")]
        until(lambda: seat.got, "a ping")
        assert {topic for topic, _ in home.got} == {login["topic"]}
        assert {topic for topic, _ in seat.got} == {f"{own.topic}/down"}
        assert b"from the listener" not in [payload for _, payload in seat.got]
        listener(room, "--remove")
        until(lambda: home.dropped, "the listener to be dropped")
        assert not seat.dropped


def test_the_listener_gets_in_with_home_assistants_will_which_it_may_not_send(room):
    login, answers = listener(room), []
    client = Client(CallbackAPIVersion.VERSION2)
    client.username_pw_set(login["username"], login["password"])
    client.will_set("homeassistant/status", "offline")
    client.on_connect = lambda _c, _d, _f, why, _p: answers.append(why.is_failure)
    client.connect(room.broker.host, room.broker.port)
    until(lambda: (client.loop(0.1), answers)[1], "the broker's answer")
    client.disconnect()
    assert answers == [False]


def test_the_manuals_bridge_carries_events_to_another_broker(room, tmp_path):
    other = BrokerAddress("127.0.0.1", free_port())
    bridge = examples("room.md", "conf")[0].replace("HUB:1884", str(room.broker))
    (tmp_path / "other.conf").write_text(
        f"listener {other.port} 127.0.0.1\nallow_anonymous true\nlog_dest none\n"
        + bridge.replace("PASSWORD", listener(room)["password"])
    )
    with subprocess.Popen([need("mosquitto"), "-c", tmp_path / "other.conf"]) as broker:
        try:
            until(lambda: running_broker.accepts(other), "the other broker")
            with visit(other, None, None) as home:
                until_it_hears(room, home)
                assert heard(home, "ding")[0]["button"] == "bell"
        finally:
            broker.kill()


def test_a_lookup_that_hangs_holds_up_no_ding_and_the_strip_joins_in_later(monkeypatch):
    state, answer, real = (
        start("buzzer", "Ana", "Ben").typed_state,
        threading.Event(),
        socket.getaddrinfo,
    )
    monkeypatch.setattr(socket, "getaddrinfo", lambda *args: answer.wait() and real(*args))
    ding = Ding(button="seat", player="Ben", place=1, quiet=False)
    with (
        StandInStrip() as leds,
        closing(Strip(StripAddress("127.0.0.1", leds.port), state)) as strip,
    ):
        for _ in range(1000):
            strip.on_event(ding)
        answer.set()
        until(lambda: strip._found)
        strip.on_event(ding)
        assert leds.shows() == state.players[1].colour


@pytest.mark.parametrize(
    ("line", "address"),
    [
        ('"localhost"', ("localhost", 21324)),
        ('"127.0.0.1:4000"', ("127.0.0.1", 4000)),
        ('"http://127.0.0.1:8080/#Colors"', ("127.0.0.1", 21324)),
        *(
            (bad, None)
            for bad in ('""', "true", '"127.0.0.1:0"', '"local host"', '"localhost..:1"')
        ),
    ],
)
def test_the_config_line_is_read_or_its_fault_is_named(tmp_path, line, address):
    (tmp_path / "config.toml").write_text(f"wled = {line}\n")
    if address:
        assert load(None, tmp_path).wled == StripAddress(*address)
    else:
        with pytest.raises(BadFile, match=r'write wled = "HOST"|Expected `str`.*\$\.wled'):
            load(None, tmp_path)
