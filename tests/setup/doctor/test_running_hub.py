"""The doctor beside a running hub, which it must ask and never disturb."""

import pytest
from click.testing import CliRunner

from hub.commands import main
from hub.inputs.devices.wifi import credentials
from hub.store.journal.errors import JournalError
from hub.store.journal.lock import hub_runs
from hub.store.saved import SavedTable
from tests.support.board import Board
from tests.support.doctor import ask, faults, names, words
from tests.support.hub import Hub
from tests.support.programs import need


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    need("mosquitto")
    data = tmp_path_factory.mktemp("doctor") / "data"
    data.mkdir()
    (data / "config.toml").write_text("[timers]\nhold = 0.2\nstuck = 0.3\n")
    login = vars(credentials.add_seat(data, "a1"))
    with (
        Board.on_cable("a2") as usb,
        Hub(data, "--broker", "auto", "--serial", usb.port) as hub,
        Board.on_wifi("127.0.0.1", hub.mqtt_port, login),
    ):
        hub.flags = ("--port", hub.port, "--mqtt-port", hub.mqtt_port, "--broker", "auto")
        hub.flags += ("--serial", usb.port)
        yield hub


def test_it_gives_the_hubs_account_and_takes_nothing_from_it(table):
    before = table.start_game("omelette", ("Ana", "a1"), ("Ben", "a2"))
    said = " ".join(ask(table.data, *table.flags).split())
    assert "ok seat a1 On Wi-Fi, timed to ±" in said
    assert "ok seat a2 On USB, timed to ±" in said
    assert f"Mosquitto is on port {table.mqtt_port}" in said
    assert said.endswith("No faults found.")
    assert table.key not in said
    assert (table.state["rev"], table.state["faults"]) == (before["rev"], [])


def test_a_stuck_bell(table):
    table.pin("bell", True)
    table.when(lambda state: state["faults"])
    said = ask(table.data, *table.flags)
    table.pin("bell", False)
    table.when(lambda state: not state["faults"])
    assert names(said, "The bell button is stuck down", "free the plunger")


def test_a_seat_that_never_came_and_a_port_that_the_hub_was_not_given(table, tmp_path):
    credentials.add_seat(table.data, "a3")
    said = ask(table.data, *table.flags, "--serial", tmp_path / "ttyUSB1", "--wait", 1)
    credentials.remove_seat(table.data, "a3")
    assert any("seat a3 It does not answer" in fault for fault in faults(said))
    assert any("hears no seat on 1 of" in fault for fault in faults(said))


def test_the_wrong_port(table):
    assert names(ask(table.data), "none with its key answers", "that hub's --host and --port")


def test_another_folders_hub_is_not_taken_for_this_ones(table, tmp_path):
    ours = SavedTable(tmp_path)
    said = ask(tmp_path, "--port", table.port)
    ours.close()
    assert names(said, "none with its key answers", "that hub's --host and --port")


def test_the_wrong_folder(table, tmp_path):
    assert names(ask(tmp_path, "--port", table.port), "in use", "that hub's --data")


@pytest.mark.parametrize("command", ["doctor", "calibrate"])
def test_what_needs_the_pins_asks_for_the_hub_to_be_stopped(table, command):
    calibrate = ["calibrate", "--data", str(table.data), "--broker", "off"]
    result = CliRunner().invoke(
        main, words(table.data, "--live") if command == "doctor" else calibrate
    )
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "systemctl stop tablebell" in result.stderr


def test_no_hub_can_start_while_the_doctor_has_the_pins(tmp_path):
    SavedTable(tmp_path).close()
    with hub_runs(tmp_path) as runs, pytest.raises(JournalError):
        SavedTable(tmp_path)
    assert not runs
    SavedTable(tmp_path).close()
