import json
import re
import socket
from contextlib import ExitStack

import pytest

from tests.firmware.console import Console
from tests.support.board import ROUTER, Board
from tests.support.seat_hub import SeatHub
from tests.support.waiting import until


@pytest.fixture
def hub(tmp_path):
    return SeatHub(tmp_path)


def seat_of(hub, seat="a1", **changes):
    return Board.on_wifi("127.0.0.1", hub.port, hub.login(seat), **changes)


def test_it_speaks_the_protocol_through_mosquitto(hub):
    with hub.running(), seat_of(hub) as board:
        boot = hub.hears("a1", t="hello", id="a1", v=1)["boot"]
        board.tap()
        assert hub.hears("a1", t="edge", boot=boot, seq=1)["down"]
        assert not hub.hears("a1", t="edge", boot=boot, seq=2)["down"]
        hub.send("a1", t="ping", n=5, padding="x" * 900)
        hub.send("a1", t="light", rgb="35c759", mode="on")
        assert hub.hears("a1", t="pong", n=5)["seq"] == 2
        until(lambda: board.light == "35c759")
        assert board.seen["pm"] == 0, "power saving is off"


def test_a_press_made_while_the_broker_is_down_arrives_after_its_restart(hub):
    with seat_of(hub) as board:
        with hub.running():
            boot = hub.hears("a1", t="hello")["boot"]
        board.tap()
        with hub.running():
            hub.hears("a1", t="edge", boot=boot, seq=1)
            hub.send("a1", t="ping", n=1)
            assert hub.hears("a1", t="pong", n=1)["boot"] == boot


def test_it_comes_back_when_the_wifi_does(hub):
    with hub.running(), seat_of(hub) as board, Console(board) as console:
        boot = hub.hears("a1", t="hello")["boot"]
        board.set_router(None)
        console.shows("no Wi-Fi", asking=True)
        board.tap()
        board.set_router(ROUTER)
        assert hub.hears("a1", t="edge", seq=2)["boot"] == boot


def test_it_rejoins_a_hotspot_that_ignores_each_address_that_lost_power(hub):
    with hub.running(), seat_of(hub) as board:
        used = [board.mac]
        for _ in range(2):
            board.be_ignored(used)
            board.reboot()
            until(lambda: board.seen.get("joining"), "its first try")
            hub.inputs.clear()
            board.skip(21)
            used.append(until(lambda: board.seen.get("mac"), "a new address"))
            hub.hears("a1", t="hello")
            assert board.seen["pm"] == 0, "power saving is still off"


def test_every_other_try_has_the_address_that_a_router_may_know(hub):
    with seat_of(hub, router=None) as board:
        tried = []
        for _ in range(4):
            until(lambda: board.seen.pop("joining", None), "another try")
            tried.append(board.seen.get("mac", board.mac))
            board.skip(21)
    assert [mac == board.mac for mac in tried] == [True, False, True, False]


def read_until(connection, pattern):
    data = b""
    while not (found := re.search(pattern, data)):
        more = connection.recv(4096)
        assert more, f"the seat hung up before sending {pattern}"
        data += more
    return found[0]


def welcome(server):
    connection, _ = server.accept()
    connection.settimeout(30)
    read_until(connection, b"MQTT")
    connection.sendall(b"\x20\x02\x00\x00")
    read_until(connection, b"/down")
    connection.sendall(b"\x90\x03\x00\x01\x00")
    return connection


def test_a_press_is_stamped_and_resent_when_the_broker_goes_silent_in_mid_packet(hub):
    edge = rb'\{"t":"edge".*?\}'
    with socket.create_server(("127.0.0.1", hub.port)) as server, seat_of(hub) as board:
        server.settimeout(30)
        with welcome(server) as silent:
            read_until(silent, b"hello")
            silent.sendall(b"\x30\x40\x00\x1ftableb")
            board.press()
            stamped_in_the_silence = json.loads(read_until(silent, edge))
            board.skip(5)
            with welcome(server) as fresh:
                assert json.loads(read_until(fresh, edge)) == stamped_in_the_silence


def test_a_quiet_broker_is_probed_and_kept(hub):
    with socket.create_server(("127.0.0.1", hub.port)) as server, seat_of(hub) as board:
        server.settimeout(30)
        with welcome(server) as quiet:
            for _ in range(3):
                board.skip(1)
                read_until(quiet, b"\xc0\x00")
                quiet.sendall(b"\xd0\x00")
            board.press()
            assert read_until(quiet, b"edge")


def test_a_refused_login_is_reported_and_tried_again(hub):
    login = hub.login("a1")
    store = hub.data / "seats.json"
    with_seat = store.read_text()
    store.write_text(with_seat.replace(login["password"], "another"))
    with Board.on_wifi("127.0.0.1", hub.port, login) as board, Console(board) as console:
        with hub.running():
            console.shows("tablebell: refused by the broker")
            until(lambda: board.light == "800000", "red flashes")
        store.write_text(with_seat)
        with hub.running():
            hub.hears("a1", t="hello")
        assert board.boots == 1


def test_seats_that_boot_a_minute_before_the_hub_all_join(hub):
    seats = ["a1", "a2", "a3"]
    with ExitStack() as stack:
        boards = [stack.enter_context(seat_of(hub, seat, router=None)) for seat in seats]
        for board in boards:
            for _ in range(3):
                until(lambda board=board: board.seen.pop("joining", None), "another try")
                board.skip(21)
            board.set_router(ROUTER)
        with hub.running():
            assert [hub.hears(seat, t="hello")["id"] for seat in seats] == seats
        assert [board.boots for board in boards] == [1, 1, 1]
