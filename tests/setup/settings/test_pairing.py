"""Seats on the settings page, with the real mpremote on MicroPython behind a pty."""

import json
from base64 import b64encode

import pytest

from hub.inputs.devices import hotspot
from hub.inputs.devices.usb import ports
from hub.setup.flash import board as flash_board
from hub.store.config import load
from tests.support.bare_board import BareBoard, downloads, image_for
from tests.support.board import ROUTER, WIRING, Board
from tests.support.programs import need
from tests.support.waiting import free_port, until


def settings_of(board):
    return json.loads((board.files / "seat.json").read_bytes())


def set_up(hub, **how):
    hub.post("settings/seat", **how)
    until(lambda: "data-busy" not in hub.html, "the set-up to end", seconds=90)
    return hub.words


def test_an_old_seat_that_the_hub_has_open_is_updated_and_stays_itself(start):
    with Board({**WIRING, "id": "a1", "button": 27}) as board:
        (board.files / "firmware/__init__.py").write_text('VERSION = "0.0.9"')
        board.reboot()
        hub = start(serial=[board.port])
        until(lambda: "Its firmware, 0.0.9, is old" in hub.words, "the seat's hello")
        assert "Seat a1 is ready" in set_up(hub)
        until(lambda: "up to date" in hub.words, "the new firmware")
        assert settings_of(board) == {**WIRING, "id": "a1", "button": 27}


def test_a_new_board_on_a_cable_is_heard_now_and_after_a_restart(start, tmp_path, monkeypatch):
    with Board(chip="ESP32-C3") as board:
        monkeypatch.setattr(ports, "likely_seats", lambda: [board.port])
        hub = start()
        assert "is ready" in set_up(hub)
        board.tap()
        (player,) = hub.when(lambda state: state["players"])["players"]
        assert player["seat"] == settings_of(board)["id"]
        assert load(None, tmp_path).serial == ("auto",)


def test_a_new_board_joins_the_hotspot_and_no_password_is_shown(start, tmp_path, monkeypatch):
    need("mosquitto")
    (tmp_path / hotspot.CREDENTIAL).write_text("ssid={}\npsk={}\n".format(*ROUTER))
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
    with Board() as board:
        monkeypatch.setattr(ports, "likely_seats", lambda: [board.port])
        hub, shown = start(broker=free_port()), []
        shown.append(json.dumps(hub.post("settings/seat")))
        assert hub("settings/seat")[1] == {"error": "A seat is being set up already."}
        until(lambda: shown.append(hub.html) or "data-busy" not in shown[-1], "it", seconds=90)
        assert "is ready" in hub.words
        assert [(seat["link"], seat["online"]) for seat in hub.state["seats"]] == [("mqtt", True)]
        for password in (ROUTER[1], settings_of(board)["broker"]["password"]):
            assert password not in "".join(shown)


def test_a_board_without_micropython_is_offered_it_until_it_has_it(start, monkeypatch):
    monkeypatch.setattr(flash_board, "OLDEST", (9, 0))
    with Board() as board:
        hub = start(serial=[board.port])
        assert "This ESP32 needs MicroPython 9.0" in set_up(hub)
        address = "https://micropython.org/resources/firmware/ESP32_GENERIC-20250911-v1.26.1.bin"
        assert f'href="{address}"' in hub.html
        wrong = b64encode(b"\0" * 3_000_000).decode()
        assert "is not MicroPython for the ESP32" in set_up(hub, micropython=wrong)
        assert "Erase it and install MicroPython" in hub.words


@pytest.mark.long
@pytest.mark.parametrize("way", ["fetched", "uploaded"])
def test_a_bare_board_becomes_a_seat_while_the_hub_looks_for_ports(
    start, tmp_path, monkeypatch, way
):
    file = image_for("ESP32-C3")
    with (
        downloads(tmp_path / "site", monkeypatch) as site,
        BareBoard("ESP32-C3", tmp_path, monkeypatch) as board,
    ):
        hub = start('serial = "auto"')
        assert "could not fetch MicroPython" in set_up(hub, fetch="yes")
        assert board.untouched
        if way == "fetched":
            (site / "ESP32_GENERIC_C3-20250911-v1.26.1.bin").write_bytes(file)
        upload = b64encode(file).decode() if way == "uploaded" else ""
        assert "is ready" in set_up(hub, fetch="yes", micropython=upload)
        assert "Erase it" not in hub.words
        board.seat.tap()
        assert hub.when(lambda state: state["players"])


def test_nothing_is_opened_in_a_game_or_unless_it_is_a_listed_board(start, tmp_path, monkeypatch):
    monkeypatch.setattr(ports, "likely_seats", lambda: [str(tmp_path / name) for name in "ab"])
    hub = start()

    def refusal(**how):
        return hub("settings/seat", **how)[1]["error"]

    assert "Several boards" in refusal()
    assert "Which board?" in hub.words
    assert "No board" in refusal(port=str(tmp_path / "key"))
    wifi = {"link": "wifi", "wifi_name": "Kitchen", "wifi_password": "short"}
    assert "8 to 63 characters" in refusal(port=str(tmp_path / "a"), **wifi)
    hub.start_game("omelette", "Ana", "Ben")
    assert "between games" in refusal(port=str(tmp_path / "a"))
