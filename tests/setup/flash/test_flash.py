"""`seat flash` with the real mpremote, on MicroPython behind a pty."""

import json
import os
import tty

import pytest
import serial
from click.testing import CliRunner

from hub.commands import seat_flash
from hub.inputs.devices.usb import ports
from hub.setup.flash import board as flash_board
from hub.setup.flash import tools
from tests.support.board import Board
from tests.support.programs import ROOT
from tests.support.seat_hub import SeatHub
from tests.support.waiting import until


@pytest.fixture
def flash(tmp_path, monkeypatch):
    monkeypatch.setattr(ports, "likely_seats", list)
    monkeypatch.delenv(seat_flash.PASSWORD_VARIABLE, raising=False)

    def run(*arguments, **options):
        line = [*arguments, "--data", str(tmp_path)]
        return CliRunner().invoke(seat_flash.command, line, catch_exceptions=False, **options)

    return run


def settings_of(board):
    return json.loads((board.files / "seat.json").read_bytes())


def test_a_usb_seat_is_found_flashed_and_says_hello(flash, monkeypatch):
    with Board(chip="ESP32-C3") as board:
        monkeypatch.setattr(ports, "likely_seats", lambda: [board.port])
        (board.files / "main.py").write_text("print('my own program')")
        result = flash("a1")
        assert result.exit_code == 0, result.output
        assert "Seat a1 says hello over USB" in result.output
        wiring = {"button": 4, "lamp": 5, "pixel": 6, "pixels": 1}
        assert settings_of(board) == {"format": 1, "id": "a1", **wiring}
        assert (board.files / "main.old.py").read_text() == "print('my own program')"
        for source in (ROOT / "firmware").glob("*.py"):
            copy = "main.py" if source.name == "main.py" else f"firmware/{source.name}"
            assert (board.files / copy).read_bytes() == source.read_bytes()


def test_a_running_seat_is_flashed_again(flash):
    with Board.on_cable("a1") as board:
        until(lambda: board.seen.get("watchdog"))
        result = flash("b2", "--port", board.port, "--button-pin", "27")
        assert "Seat b2 says hello" in result.output
        assert settings_of(board)["button"] == 27
        assert not (board.files / "main.old.py").exists()


def test_a_seat_that_is_flashed_again_keeps_all_that_is_not_given(flash):
    wiring = {"format": 1, "id": "a1", "button": 27, "lamp": None, "pixel": 23, "pixels": 8}
    wifi = {"name": "Kitchen", "password": "open sesame", "power": 8.5}
    broker = {"host": "127.0.0.1", "port": 1885, "username": "a1", "password": "x", "topic": "t"}
    with Board() as board:
        (board.files / "seat.json").write_text(
            json.dumps(wiring | {"wifi": wifi, "broker": broker})
        )
        result = flash("a1", "--port", board.port, "--wait", "0", "--pixel-pin", "22")
        assert "It has its button on GPIO27, NeoPixel on GPIO22." in result.output
        now = settings_of(board)
        hub = now.pop("broker")
        assert now == wiring | {"pixel": 22, "wifi": wifi}
        assert (hub["host"], hub["port"]) == ("127.0.0.1", 1885)
        flash("a1", "--port", board.port, "--wait", "0", "--cable")
        assert settings_of(board) == wiring | {"pixel": 22}


@pytest.mark.parametrize(
    ("name", "password"),
    [
        ('Zoë\'s "Café" 5 🔔', ' it\'s "très" $ecret `x` \\n%s \\'),
        ("-k --port + :", "日本語のパスワード"),
    ],
)
def test_a_wifi_seat_joins_with_its_name_and_password_unchanged(flash, tmp_path, name, password):
    with SeatHub(tmp_path).running() as hub, Board(router=[name, password]) as board:
        wifi = ["--wifi", name, "--broker", "127.0.0.1", "--wifi-power", "8.5"]
        result = flash("a1", "--port", board.port, *wifi, input=password + "\n")
        assert "Seat a1 says hello over Wi-Fi" in result.output
        assert (board.seen["joining"], board.seen["txpower"]) == ([name, password], 8.5)
        hub.hears("a1", t="hello", id="a1")
        assert password not in result.output
        assert hub.login("a1")["password"] not in result.output


@pytest.mark.parametrize(
    ("password", "cure"),
    [("not the right one", "has not joined the Wi-Fi"), ("open sesame", "finds no broker at")],
)
def test_a_seat_that_cannot_say_hello_says_why(flash, tmp_path, monkeypatch, password, cure):
    def first_states(port, seat, seconds, states=flash_board.states):
        said = states(port, seat, seconds)
        return [next(said) for _ in range(3)]

    monkeypatch.setattr(flash_board, "states", first_states)
    with Board.on_cable("a1") as board:
        wifi = ["--wifi", "Kitchen", "--broker", f"127.0.0.1:{SeatHub(tmp_path).port}"]
        result = flash("a1", "--port", board.port, *wifi, env={"TABLEBELL_WIFI_PASSWORD": password})
    assert result.exit_code == 1
    assert f"Error: Seat a1 is flashed, but {cure}" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a/1"], "cannot be a seat's id"),
        (["a1"], "No board is plugged in"),
        (["a1", "--port", "/no/such/port"], "Nothing is plugged in at /no/such/port"),
        (["a1", "--wifi", "Kitchen", "--cable"], "not both"),
        (["a1", "--broker", "127.0.0.1"], "add --wifi NAME"),
        (["a1", "--wifi", "Kitchen", "--broker", "127.0.0.1"], "set TABLEBELL_WIFI_PASSWORD"),
        (["a1", "--wifi", "Kitchen", "--broker", "127.0.0.1:0"], "HOST or HOST:PORT"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(flash, tmp_path, arguments, cause):
    result = flash(*arguments)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert result.output.count("\n") == 1
    assert list(tmp_path.iterdir()) == []


def test_it_does_not_choose_between_boards(flash, monkeypatch):
    monkeypatch.setattr(ports, "likely_seats", lambda: ["/no/one", "/no/two"])
    assert "Choose with --port: /no/one, /no/two" in flash("a1").stderr


def test_a_port_that_the_hub_holds_is_named(flash):
    with Board() as board, serial.Serial(board.port, exclusive=True):
        assert "Another program has" in flash("a1", "--port", board.port).stderr


def test_another_chip_is_refused(flash):
    with Board(chip="ESP32-S2") as board:
        assert "chip is ESP32-S2" in flash("a1", "--port", board.port).stderr
        assert list(board.files.iterdir()) == []


def test_missing_tools_get_one_line(flash, monkeypatch):
    monkeypatch.setattr(tools, "find_spec", lambda tool: None)
    result = flash("a1")
    assert result.output.count("\n") == 1
    assert "pip install esptool mpremote" in result.stderr


@pytest.mark.long
def test_a_port_with_nothing_behind_it_is_given_up_on(flash):
    master, slave = os.openpty()
    tty.setraw(slave)
    result = flash("a1", "--port", os.ttyname(slave))
    os.close(master)
    os.close(slave)
    assert result.exit_code == 1
    assert "No ESP32 answers" in result.stderr
    assert result.stderr.count("\n") == 1
