"""Faults and notices reach the screens in the table's language, and the log in English."""

import ast
import errno
import socket
import sqlite3
from contextlib import closing

import pytest

from hub.games import GAMES
from hub.inputs.devices.inputs import Trouble
from hub.inputs.devices.usb.ports import why_not
from hub.inputs.devices.wifi import seat_store
from hub.inputs.devices.wifi.mosquitto import Mosquitto
from hub.language import reason
from hub.store.journal.errors import JournalError
from hub.store.journal.format import FILE
from hub.store.saved import SavedTable
from hub.text_file import BadFile
from tests.support.journals import Past
from tests.support.programs import ROOT, need
from tests.support.table import Table

# What carries words to a screen, and which of its arguments they are.
CARRIERS = {
    "Trouble": 1,
    **dict.fromkeys(("show_notice", "say", "_say", "_report", "_warn"), 0),
    **dict.fromkeys(("JournalError", "Damaged", "Unavailable", "_Down"), 0),
}
OFF_THE_TABLE = ("setup", "bench")


def on_the_tv(text):
    table = Table()
    table.request("settings", language="de")
    table.post(Trouble("device", text))
    (fault,) = table.state["faults"]
    return fault


@pytest.mark.slow
def test_a_busy_port_is_german_on_the_tv_and_english_in_the_log(tmp_path):
    need("mosquitto")
    posted = []
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with closing(Mosquitto(tmp_path, "127.0.0.1", port, posted.append)) as broker:
            broker.start()
    text = posted[0].text
    assert on_the_tv(text).startswith(f"Die WLAN-Knöpfe gehen nicht: Port {port} ist belegt.")
    assert str(text).startswith(f"Wi-Fi seats are down: port {port} is in use.")


def test_what_the_system_says_stays_as_it_is():
    fault = on_the_tv(why_not("/dev/ttyUSB0", OSError(errno.EIO, "Input/output error")))
    assert "nicht als serieller Anschluss öffnen ([Errno 5] Input/output error)" in fault


def test_a_damaged_file_of_seats_is_german_with_its_cure(tmp_path):
    (tmp_path / seat_store.FILE).write_text("{")
    with pytest.raises(BadFile) as fault:
        seat_store.read(tmp_path)
    assert "seats.json ist beschädigt. Stelle die Datei" in on_the_tv(reason(fault.value))


def test_the_cause_of_a_journals_damage_is_german_too(tmp_path):
    with Past(tmp_path) as past:
        past.win("Ana", "Ben")
    with closing(sqlite3.connect(tmp_path / FILE, isolation_level=None)) as db:
        db.execute("UPDATE rows SET crc = 0 WHERE id = 3")
    with closing(SavedTable(tmp_path)) as saved:
        assert "Das Spielprotokoll war beschädigt (Zeile 3 ist kaputt)." in on_the_tv(saved.warning)


@pytest.mark.unix
def test_a_replaced_journal_is_german(tmp_path):
    with closing(SavedTable(tmp_path)) as saved:
        (tmp_path / "other").touch()
        (tmp_path / "other").replace(tmp_path / FILE)
        with pytest.raises(JournalError) as fault:
            saved.check_in_place()
    assert on_the_tv(reason(fault.value)).startswith("Eine andere Datei hat das Spielprotokoll")


def test_a_game_that_is_set_aside_is_german(tmp_path, monkeypatch):
    with Past(tmp_path) as past:
        past.start("dish", "Ana", "Ben")
    with monkeypatch.context() as patch:
        patch.setattr("hub.store.restore.GAMES", {"omelette": GAMES["omelette"]})
        with closing(SavedTable(tmp_path)) as saved:
            fault = on_the_tv(saved.set_aside)
    assert fault.startswith("Das Spiel „dish“ ist nicht installiert. Spiel 1 (dish) ist beiseite")


def plain_messages(source):
    """The lines where a carrier is given English that no catalogue can find."""
    tree = ast.parse(source)
    assigned = {
        target.id: node.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }

    def plain(node):
        match node:
            case ast.JoinedStr() | ast.BinOp() | ast.Constant(value=str()):
                return True
            case ast.IfExp(body=one, orelse=other):
                return plain(one) or plain(other)
            case ast.BoolOp(values=values):
                return any(map(plain, values))
            case ast.Name(id=name) if name in assigned:
                return plain(assigned[name])
        return False

    for call in ast.walk(tree):
        if isinstance(call, ast.Call):
            at = CARRIERS.get(getattr(call.func, "attr", None) or getattr(call.func, "id", None))
            if at is not None and any(map(plain, call.args[at : at + 1])):
                yield call.lineno


def test_no_fault_or_notice_in_the_source_is_a_plain_string():
    files = [*(ROOT / "hub").rglob("*.py"), *(ROOT / "web_dashboard").rglob("*.py")]
    found = [
        f"{file.relative_to(ROOT)}:{line}"
        for file in files
        if file.relative_to(ROOT).parts[1] not in OFF_THE_TABLE
        for line in plain_messages(file.read_text())
    ]
    assert found == []


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ('Trouble("usb", "Down")', [1]),
        ('loop.show_notice(f"Down: {cause}")', [1]),
        ('text = cause and f"Down: {cause}"\nTrouble("usb", text)', [2]),
        ('Trouble("usb", Text("Down") if down else None)', []),
    ],
)
def test_the_search_finds_plain_strings(source, lines):
    assert list(plain_messages(source)) == lines
