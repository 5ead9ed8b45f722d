"""Staged faults, with no hub running. Each must be the only one found, with its cause and cure."""

import os
import shutil
import socket
import sqlite3
import sys
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from random import Random

import pytest

from hub import pins
from hub.engine.play.setup import Guest
from hub.engine.requests import NewGame
from hub.inputs.devices.inputs import Trouble
from hub.inputs.devices.usb import ports
from hub.inputs.devices.web.table_key import table_key
from hub.inputs.devices.wifi import credentials, mosquitto
from hub.sim.agenda import LiveAgenda
from hub.sim.networks import Network
from hub.sim.seat import SimSeat
from hub.sim.virtual import VirtualTable
from hub.store.saved import SavedTable
from tests.support.board import Board
from tests.support.devices import as_ordinary_user, ordinary_users_folder
from tests.support.doctor import doctor, faults, names, words
from tests.support.pi import PI_5, a_pi
from tests.support.programs import ROOT, need
from tests.support.waiting import free_port


@pytest.fixture
def data(tmp_path):
    """A folder that has seen a game."""
    data = tmp_path / "data"
    with closing(SavedTable(data)) as store:
        VirtualTable(saved=store).ask(NewGame("omelette", [Guest("Ana"), Guest("Ben")], None))
    table_key(data)
    return data


@pytest.fixture
def lgpio(monkeypatch, tmp_path):
    with a_pi(monkeypatch, tmp_path / "pi") as lgpio:
        yield lgpio


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


@contextmanager
def pty():
    master, slave = os.openpty()
    try:
        yield master, os.ttyname(slave)
    finally:
        os.close(master)
        os.close(slave)


def test_a_sound_table_with_real_firmware_on_wifi_and_usb(data, lgpio):
    need("mosquitto")
    port, login = free_port(), vars(credentials.add_seat(data, "a1"))
    with Board.on_wifi("127.0.0.1", port, login), Board.on_cable("a2") as usb:
        flags = ("--gpio", "auto", "--broker", "auto", "--mqtt-port", port, "--serial", usb.port)
        said = " ".join(doctor(data, *flags).split())
    assert "ok gpio GPIO uses the Pi's pins" in said
    assert "ok journal" in said
    assert "ok seat a1 On Wi-Fi, timed to ±" in said
    assert "ok seat a2 On USB, timed to ±" in said
    assert said.endswith("No faults found.")
    assert not lgpio.modes, "the pins are free again"
    socket.create_server(("127.0.0.1", port)).close()


def test_a_new_machine_is_sound_and_gets_no_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("hub.setup.rig.find_mosquitto", lambda: None)
    said = doctor(tmp_path / "new/data", "--broker", "auto")
    assert not faults(said)
    assert mosquitto.INSTALL_HINT in said
    assert not (tmp_path / "new").exists()


def test_a_mistyped_config_keeps_it_off_the_pins(data, lgpio):
    (data / "config.toml").write_text("[pins]\nbel = 4\n")
    said = doctor(data, "--gpio", "auto")
    assert names(said, "config.toml", "unknown field `bel` - at `$.pins`")
    assert not lgpio.debounce


def test_lgpio_is_missing(data, lgpio):
    sys.modules["lgpio"] = None
    assert names(doctor(data, "--gpio", "auto"), "lgpio is missing", "apt install python3-lgpio")


def test_the_wrong_chip(data, lgpio):
    (data / "config.toml").write_text("[gpio]\nchip = 4\n")
    assert names(doctor(data, "--gpio", "auto"), "gpiochip4 did not open", "Set chip under [gpio]")


def test_a_pin_that_something_else_holds(data, lgpio):
    lgpio.busy.add(pins.CHALLENGE)
    said = doctor(data, "--gpio", "auto")
    assert names(said, f"GPIO {pins.CHALLENGE} cannot be used", "Stop the program or overlay")


def test_a_switch_wired_to_nc(data, lgpio):
    lgpio.levels[pins.BELL] = 0
    assert names(doctor(data, "--gpio", "auto"), "The bell button, on GPIO 17, is down", "NC tab")


def test_the_tvs_port_is_taken(data, taken):
    assert names(doctor(data, "--port", taken), "Address already in use", "Choose another")


def test_the_brokers_port_is_taken(data, taken):
    need("mosquitto")
    credentials.add_seat(data, "a1")
    said = doctor(data, "--broker", "auto", "--mqtt-port", taken)
    assert names(said, f"port {taken} is in use", "--mqtt-port")


def test_one_port_for_both(data):
    port = free_port()
    said = doctor(data, "--broker", "auto", "--port", port, "--mqtt-port", port)
    assert names(said, "cannot share port", "Change --port")


def test_mosquitto_is_missing_and_a_seat_needs_it(data, monkeypatch):
    credentials.add_seat(data, "a1")
    monkeypatch.setattr(mosquitto, "find_mosquitto", lambda: None)
    assert names(doctor(data, "--broker", "auto"), "there is no broker", "install mosquitto")


def test_your_own_broker_is_down(data):
    said = doctor(data, "--broker", f"mqtt://127.0.0.1:{free_port()}")
    assert names(said, "does not answer", "Check that it runs")


def test_your_own_broker_refuses_the_password(data, tmp_path):
    need("mosquitto")
    troubles: list[Trouble] = []
    theirs = mosquitto.Mosquitto(tmp_path / "theirs", "127.0.0.1", free_port(), troubles.append)
    with closing(theirs):
        theirs.start()
        said = doctor(data, "--broker", f"mqtt://hub:hunter2@{theirs.address}")
    assert names(said, "refused the hub", "Check the user and password")
    assert "hunter2" not in said


def test_a_wifi_seat_is_switched_off(data):
    need("mosquitto")
    credentials.add_seat(data, "a1")
    said = doctor(data, "--broker", "auto", "--wait", 1)
    assert names(said, "seat a1 It does not answer", "count its flashes")


def test_a_usb_seat_is_unplugged(data, tmp_path):
    said = doctor(data, "--serial", tmp_path / "ttyUSB0")
    assert names(said, "Nothing is plugged in", "Check the cable")


def test_another_program_has_the_serial_port(data):
    with pty() as (_, port), ports.open_port(port):
        assert names(doctor(data, "--serial", port), "Another program has", "Close it")


def test_a_board_with_no_firmware(data):
    with Board() as board:
        said = doctor(data, "--serial", board.port, "--wait", 1)
    assert names(said, "no USB seat says hello", "tablebell seat flash")


def test_two_boards_with_one_id(data):
    with Board.on_cable("a1") as one, Board.on_cable("a1") as other:
        said = doctor(data, "--serial", one.port, "--serial", other.port, "--wait", 10)
    assert any("share the id a1. Flash each" in fault for fault in faults(said))


def test_a_slow_link(data):
    with ExitStack() as parts:
        master, port = parts.enter_context(pty())
        agenda = parts.enter_context(closing(LiveAgenda()))
        os.set_blocking(master, False)
        seat = SimSeat(
            "a1", agenda, Network(40, 40), Random(1), lambda line: os.write(master, line + b"\n")
        )

        def relay():
            agenda.at(agenda.now + 5000, relay)
            with suppress(BlockingIOError):
                for line in os.read(master, 4096).split():
                    if b'"ping"' in line:
                        seat.receive(line)

        relay()
        said = doctor(data, "--serial", port, "--wait", 4)
    assert names(said, "as its link is slow", "another cable")


def test_a_board_that_the_hub_was_not_told_of_is_pointed_out(data, monkeypatch):
    with pty() as (_, port):
        monkeypatch.setattr(ports, "likely_seats", lambda: [port])
        said = doctor(data)
    assert f"{port} may be a seat" in said
    assert not faults(said)


def test_a_full_disk(data, monkeypatch):
    usage = shutil.disk_usage(data)._replace(free=3_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert names(doctor(data), "only 3 MB free", "Free some")


def test_a_file_in_the_folders_way(data):
    assert names(doctor(data / "key/data"), "key is a file", "Move that")


@pytest.mark.parametrize("name", ["key", "seats.json", "journal.sqlite", "config.toml"])
def test_a_secret_that_others_can_read(data, name):
    credentials.add_seat(data, "a1")
    (data / "config.toml").touch(0o600)
    (data / "config.toml").write_text('broker = "mqtt://hub:secret@127.0.0.1:1"')
    (data / name).chmod(0o644)
    assert names(doctor(data), f"{name} holds secrets", f"chmod 600 {data / name}")


def test_a_garbled_key(data):
    (data / "key").write_bytes(b"\xff\x00")
    assert names(doctor(data), f"{data}/key must hold", "Delete it")


def test_damaged_seat_passwords(data):
    credentials.add_seat(data, "a1")
    (data / "seats.json").write_text("{")
    assert names(doctor(data, "--broker", "auto"), "seats.json is damaged", "Restore it")


@pytest.mark.parametrize(
    ("change", "cause", "cure"),
    [
        ("PRAGMA user_version = 99", "data/journal.sqlite was written by a newer", "Upgrade"),
        ("UPDATE rows SET crc = 0", "The journal was damaged", "restore a backup"),
    ],
)
def test_a_journal_that_cannot_be_resumed(data, change, cause, cure):
    with closing(sqlite3.connect(data / "journal.sqlite", isolation_level=None)) as journal:
        journal.execute(change)
    assert names(doctor(data), cause, cure)


def doctor_as_ordinary_user(folder, *flags, staging="", imports=""):
    imports = f"""
        import gpiozero.pins.local, gpiozero.pins.mock, hub.commands.doctor, stringprep
        from pathlib import Path
        from hub.commands import main
        {imports}
    """
    script = f"""
        {staging}
        try: main({words(folder / "data", *flags)!r})
        except SystemExit as end: assert end.code == 1
    """
    return as_ordinary_user(imports, script, cwd=folder)


@pytest.mark.parametrize(
    ("staging", "cause", "cure"),
    [
        ("os.chmod('.', 0o500)", "cannot be made, as this user may not write", "Make it for"),
        ("os.mkdir('data', 0o500)", "This user may not write to", "chown -R $USER"),
        (
            "os.mkdir('data'); Path('data/journal.lock').touch(0); Path('data/key').touch(0)",
            "This user may not use key, journal.lock in",
            "chown -R $USER",
        ),
    ],
    ids=["parent", "folder", "files"],
)
def test_a_folder_that_is_closed_to_the_user(staging, cause, cure):
    with ordinary_users_folder() as folder:
        said = doctor_as_ordinary_user(folder, staging=staging)
    assert names(said, cause, cure)
    assert "Root may open anything" not in said


def test_a_serial_port_that_is_closed_to_the_user():
    with ordinary_users_folder() as folder, pty() as (_, port):
        Path(port).chmod(0)
        said = doctor_as_ordinary_user(folder, "--serial", port)
    assert names(said, f"This user may not open {port}", "usermod -aG dialout")


def test_a_gpio_chip_that_is_closed_to_the_user():
    pi = (
        f"gpiozero.pins.local.get_pi_revision = lambda: {PI_5}; "
        "from hub.inputs.devices.pins import gpio_chip; "
        "gpio_chip.on_a_pi = lambda: True; gpio_chip.DEVICES = Path.cwd()"
    )
    staging = "sys.path.insert(0, os.getcwd()); import lgpio; lgpio.labels = {}"
    with ordinary_users_folder() as folder:
        shutil.copy(ROOT / "tests/devices/pins/fake_pi/lgpio.py", folder)
        (folder / "gpiochip0").touch(0)
        said = doctor_as_ordinary_user(folder, "--gpio", "auto", staging=staging, imports=pi)
    assert names(said, "this user may not open", "usermod -aG gpio")
