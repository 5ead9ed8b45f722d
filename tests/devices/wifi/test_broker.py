"""The hub's link and its Mosquitto, together and for real."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace

import pytest

from hub import system
from hub.inputs.devices import clock
from hub.inputs.devices.protocol import MAX_MESSAGE
from hub.inputs.devices.wifi import mosquitto, mosquitto_faults, mqtt, running_broker
from hub.inputs.devices.wifi.credentials import add_seat, remove_seat, table_name
from hub.inputs.devices.wifi.mosquitto import Mosquitto
from hub.inputs.devices.wifi.mosquitto_files import MAX_CONNECTIONS, MAX_PACKET
from hub.inputs.devices.wifi.mqtt import MqttLink
from hub.store.config.broker import BrokerAddress
from tests.support.devices import Inbox, Visitor, as_ordinary_user, ordinary_users_folder
from tests.support.programs import need
from tests.support.waiting import free_port, until


class Rig(ExitStack):
    def __init__(self, data):
        super().__init__()
        self.data = data
        self.inbox = Inbox()
        self.broker = Mosquitto(data, "127.0.0.1", free_port(), self.inbox.append)
        self.callback(self.broker.close)

    def link(self, address=None, post=None):
        post = post or self.inbox.append
        link = MqttLink(address or self.broker.address, table_name(self.data), post)
        self.enter_context(closing(link)).start()
        return link

    def connected_link(self, post=None):
        link = self.link(post=post)
        until(lambda: link.connected, "the hub's link")
        return link

    def visit(self, username, password):
        return self.enter_context(closing(Visitor(self.broker.address, username, password)))

    def seat(self, id):
        login = add_seat(self.data, id)
        seat = self.visit(login.username, login.password)
        assert seat.accepted
        seat.up, seat.down = f"{login.topic}/up", f"{login.topic}/down"
        return seat

    def heard(self, count):
        until(lambda: len(self.inbox.messages()) >= count, f"{count} messages")
        return self.inbox.messages()


@pytest.fixture
def idle(tmp_path):
    need("mosquitto")
    with Rig(tmp_path / "Zoë's #1 table") as rig:
        yield rig


@pytest.fixture
def rig(idle):
    idle.broker.start()
    assert idle.inbox == []
    return idle


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def crowded(address):
    with ExitStack() as crowd:
        for count in range(MAX_CONNECTIONS + 16):
            crowd.enter_context(socket.create_connection((address.host, address.port)))
            if count == MAX_CONNECTIONS - 8:
                assert running_broker.accepts(address)
        assert not running_broker.accepts(address)
        yield


def test_a_seat_added_in_play_talks_both_ways_at_once(rig):
    link, seat = rig.connected_link(), rig.seat("a1")
    seat.subscribe(seat.down)
    before = clock.now()
    seat.publish(seat.up, b"hello")
    assert rig.heard(1) == [("a1", b"hello")]
    assert before <= rig.inbox[0].at <= clock.now()
    assert (rig.inbox[0].link, link.kind, link.byte_us) == (link, "mqtt", 0)
    link.send("#", b"no such topic")
    link.send("a1", b"ping")
    assert until(lambda: seat.got) == [(seat.down, b"ping")]


def test_a_seat_added_beforehand_gets_in_and_strangers_do_not(idle):
    login = add_seat(idle.data, "a1")
    idle.broker.start()
    assert idle.visit("a1", login.password).accepted
    for username, password in [(None, None), ("a1", "guess"), (mosquitto.HUB_USER, login.password)]:
        assert not idle.visit(username, password).accepted


def test_a_seat_cannot_publish_as_another_or_as_the_hub(rig):
    link, ana, ben = rig.connected_link(), rig.seat("a1"), rig.seat("b1")
    ana.subscribe(ana.down)
    ben.publish(ana.up, b"forged press")
    ben.publish(ana.down, b"forged light")
    ben.publish(ben.up, b"honest")
    link.send("a1", b"ping")
    assert rig.heard(1) == [("b1", b"honest")]
    assert until(lambda: ana.got) == [(ana.down, b"ping")]


def test_a_seat_cannot_subscribe_as_another(rig):
    link, ana, ben = rig.connected_link(), rig.seat("a1"), rig.seat("b1")
    for topic in (ana.up, ana.down, "$SYS/#", "#"):
        ben.subscribe(topic)
    ana.publish(ana.up, b"Ana's press")
    link.send("a1", b"Ana's light")
    link.send("b1", b"Ben's light")
    assert until(lambda: ben.got) == [(ben.down, b"Ben's light")]


def test_removal_cuts_that_seat_off_and_no_other(rig):
    rig.connected_link()
    ana, ben, login = rig.seat("a1"), rig.seat("b1"), add_seat(rig.data, "a1")
    remove_seat(rig.data, "a1")
    assert not rig.visit("a1", login.password).accepted
    until(lambda: ana.dropped, "the removed seat to be dropped")
    ben.publish(ben.up, b"still here")
    assert rig.heard(1) == [("b1", b"still here")]


def test_where_there_is_no_signal_to_reload_a_restart_adds_and_removes_a_seat(rig, monkeypatch):
    monkeypatch.setattr(system, "RELOAD", None)
    first, login = rig.broker.pid, add_seat(rig.data, "a1")
    assert rig.visit("a1", login.password).accepted
    remove_seat(rig.data, "a1")
    assert not rig.visit("a1", login.password).accepted
    assert (rig.broker.pid != first, rig.inbox.troubles()) == (True, "")


def test_retained_and_oversized_messages_are_ignored(rig):
    seat = rig.seat("a1")
    seat.publish(seat.up, b"last night's press", retain=True)
    rig.connected_link()
    seat.publish(seat.up, b"x" * (MAX_MESSAGE + 1))
    seat.publish(seat.up, b"x" * MAX_MESSAGE)
    assert rig.heard(1) == [("a1", b"x" * MAX_MESSAGE)]
    seat.client.publish(seat.up, b"x" * MAX_PACKET)
    until(lambda: seat.dropped, "the sender of a huge packet to be dropped")


def test_connections_are_limited_and_those_in_play_carry_on(rig):
    rig.connected_link()
    seat, address = rig.seat("a1"), rig.broker.address
    with crowded(address):
        seat.publish(seat.up, b"press")
        assert rig.heard(1) == [("a1", b"press")]
    until(lambda: running_broker.accepts(address), "room again")


def test_a_full_broker_still_takes_up_a_new_seat(rig):
    rig.seat("a1")
    with crowded(rig.broker.address):
        login = add_seat(rig.data, "b1")
        assert rig.visit("b1", login.password).accepted


def test_a_press_lands_after_the_broker_is_killed(rig):
    link, first = rig.connected_link(), rig.broker.pid
    os.kill(first, signal.SIGKILL)
    until(lambda: not link.connected, "the link to notice")
    link.send("a1", b"lost, quietly")
    until(lambda: link.connected, "the link to return")
    seat = rig.seat("a1")
    seat.publish(seat.up, b"press")
    assert rig.heard(1) == [("a1", b"press")]
    assert rig.broker.pid != first
    assert rig.inbox.troubles() == ""


def test_a_raising_handler_does_not_end_the_link(rig):
    def choking(heard):
        heard.message.decode()
        rig.inbox.append(heard)

    rig.connected_link(choking)
    seat = rig.seat("a1")
    seat.publish(seat.up, b'{"t":\xff')
    seat.publish(seat.up, b"press")
    assert rig.heard(1) == [("a1", b"press")]


def test_a_wrong_password_is_named_and_not_shown(rig):
    rig.link(replace(rig.broker.address, password="hunter2"))
    assert "refused the hub" in until(rig.inbox.troubles)
    assert "hunter2" not in rig.inbox.troubles()


def test_an_absent_broker_is_a_trouble_until_it_comes(idle, monkeypatch):
    monkeypatch.setattr(mqtt, "REPORT_AFTER", 0)
    idle.link()
    assert f"{idle.broker.address} does not answer" in until(idle.inbox.troubles)
    idle.broker.start()
    until(lambda: not idle.inbox.troubles(), "the trouble to clear")


def test_a_port_in_use_is_a_trouble_until_it_is_free(idle):
    port = idle.broker.address.port
    with socket.create_server(("127.0.0.1", port)):
        idle.broker.start()
        assert f"port {port} is in use" in idle.inbox.troubles()
        assert "--mqtt-port" in idle.inbox.troubles()
    until(lambda: not idle.inbox.troubles(), "the trouble to clear")
    assert running_broker.accepts(idle.broker.address)


def test_a_missing_mosquitto_says_how_to_install_it(idle, monkeypatch):
    monkeypatch.setattr(mosquitto, "find_mosquitto", lambda: None)
    idle.broker.start()
    assert mosquitto.INSTALL_HINT in idle.inbox.troubles()


def test_a_mosquitto_that_will_not_start_is_quoted(idle, monkeypatch, tmp_path):
    program = tmp_path / "mosquitto"
    program.write_text("#!/bin/sh\necho 'Error: Unknown configuration variable' >&2; exit 3\n")
    program.chmod(0o755)
    monkeypatch.setattr(mosquitto, "find_mosquitto", lambda: str(program))
    idle.broker.start()
    assert "does not start (Error: Unknown configuration variable)" in idle.inbox.troubles()
    assert "version 2" not in idle.inbox.troubles()


def failing(idle, monkeypatch, tmp_path, version, complaint):
    program = tmp_path / "mosquitto"
    usage = f'[ "$1" = -h ] && echo mosquitto version {version} && exit 3'
    program.write_text(f"#!/bin/sh\n{usage}\necho '{complaint}' >&2; exit 3\n")
    program.chmod(0o755)
    monkeypatch.setattr(mosquitto, "find_mosquitto", lambda: str(program))
    monkeypatch.setattr(mosquitto_faults, "APPARMOR", tmp_path / "apparmor.d")
    idle.broker.start()
    return idle.inbox.troubles()


@pytest.mark.parametrize(("version", "blamed"), [("1.6.9", True), ("2.0.22", False)])
def test_only_an_old_mosquitto_is_blamed_for_its_version(
    idle, monkeypatch, tmp_path, version, blamed
):
    said = failing(idle, monkeypatch, tmp_path, version, "Error: Unable to open config file x.")
    assert ("version 2 or later" in said, "AppArmor" in said) == (blamed, False)


def test_the_cure_for_apparmor_allows_the_brokers_folder_alone(idle, monkeypatch, tmp_path):
    profiles = tmp_path / "apparmor.d"
    (profiles / "local").mkdir(parents=True)
    (profiles / "mosquitto").touch()
    said = failing(idle, monkeypatch, tmp_path, "2.0.22", "Error: Unable to open config file x.")
    assert "AppArmor keeps Mosquitto from its files" in said
    stand_ins = 'sudo() { "$@"; }; apparmor_parser() { echo "reloaded $2"; }; '
    ran = subprocess.check_output(["sh", "-c", stand_ins + said.split("`")[1]], text=True)
    assert (profiles / "local/mosquitto").read_text() == f'"{idle.data}/broker/**" rw,\n'
    assert ran.endswith(f"reloaded {profiles}/mosquitto\n")


def test_seats_play_on_if_their_file_is_damaged(rig):
    rig.connected_link()
    seat = rig.seat("a1")
    (rig.data / "seats.json").write_text("{")
    assert "seats.json is damaged" in until(rig.inbox.troubles)
    seat.publish(seat.up, b"press")
    assert rig.heard(1) == [("a1", b"press")]


def test_the_brokers_files_are_private_and_hold_no_plain_password(rig):
    login = add_seat(rig.data, "a1")
    assert [path for path in [rig.data, *rig.data.rglob("*")] if path.stat().st_mode & 0o077] == []
    for file in (rig.data / "broker").iterdir():
        assert login.password not in file.read_text()
        assert rig.broker.address.password not in file.read_text()


def test_closing_leaves_no_process(rig):
    group = os.getpgid(rig.broker.pid)
    rig.broker.close()
    with pytest.raises(ProcessLookupError):
        os.killpg(group, 0)
    assert running_broker.find(rig.data) is None


def test_the_broker_does_not_outlive_a_killed_hub(tmp_path):
    need("mosquitto")
    port = free_port()
    script = f"""\
from pathlib import Path
from hub.inputs.devices.wifi.mosquitto import Mosquitto
Mosquitto(Path({str(tmp_path)!r}), "127.0.0.1", {port}, print).start()
input()
"""
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as hub:
        until(lambda: listening(port), "the broker")
        assert running_broker.find(tmp_path) == BrokerAddress("127.0.0.1", port)
        hub.kill()
    until(lambda: not listening(port), "the broker to go")
    assert running_broker.find(tmp_path) is None


def test_it_all_works_for_an_ordinary_user():
    need("mosquitto")
    imports = """
        from pathlib import Path
        from hub.store.config.broker import BrokerAddress
        from hub.inputs.devices.wifi import credentials
        from hub.inputs.devices.wifi import mosquitto
        from hub.inputs.devices.wifi import running_broker
    """
    with ordinary_users_folder() as data:
        script = f"""
            data, port = Path({str(data)!r}), {free_port()}
            broker = mosquitto.Mosquitto(data, "127.0.0.1", port, print)
            broker.start()
            password = credentials.add_seat(data, "a1").password
            print(running_broker.accepts(BrokerAddress("127.0.0.1", port, "a1", password)))
            broker.close()
        """
        assert as_ordinary_user(imports, script, cwd=data) == "True\n"
