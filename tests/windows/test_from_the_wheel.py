"""All that a laptop does, with the wheel on Windows Python. The browsers and seats are Linux's."""

import json
import socket
import time
from contextlib import closing, suppress
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from hub.commands import COMMANDS
from hub.inputs.devices.wifi.credentials import add_seat
from hub.inputs.devices.wifi.mosquitto import Mosquitto
from tests.support.board import Board
from tests.support.browser import browser, visit
from tests.support.packages import wheel_of
from tests.support.phones import QUICK_TIMERS, Phone, quick_tv
from tests.support.programs import ROOT, need
from tests.support.waiting import free_port, until
from tests.windows.wine import WindowsHub

__all__ = ["browser", "visit"]

NAMES = ("Zoë", "Łucja")
"""The second is not in the code page of this Windows."""


@pytest.fixture(scope="module")
def python(wine):
    wine.run(wine.python, "-m", "venv", "venv")
    python, wheel = wine.home / "venv/Scripts/python.exe", wheel_of(ROOT, wine.home)
    wine.run(python, "-m", "pip", "install", "-c", ROOT / "constraints.txt", f"{wheel.name}[flash]")
    # Some programs leave this behind, and a browser then refuses every script.
    for suffix in (".js", ".css", ".svg"):
        wine.run("reg", "add", rf"HKCR\{suffix}", "/v", "Content Type", "/d", "text/plain", "/f")
    return python


@pytest.fixture
def tablebell(wine, python):
    return lambda *words, **how: wine.run(python.with_name("tablebell.exe"), *words, **how)


@pytest.fixture
def data(wine, request):
    return wine.home / request.node.name[5:30]


@pytest.fixture
def serve(wine, python, data):
    return lambda *flags: WindowsHub(wine, [python.with_name("tablebell.exe")], data, *flags)


def check_a_stranger_sees_nothing(hub, visit):
    visit.allow("401")
    for path in ("/", "/seat", "/host", "/history", "/settings"):
        page = visit.phone(hub.url + path)
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        assert not [word for word in (*NAMES, "Omelette", hub.key) if word in page.content()]
        page.close()
    for path in ("/api/state", "/api/events", "/history.csv", "/qr.svg"):
        assert hub.fetch("GET", path, headers={"Host": "laptop.test"}).status == 401


def test_a_whole_game_of_omelette_from_phones_with_the_hub_killed_halfway(serve, data, visit):
    data.mkdir()
    (data / "config.toml").write_text(QUICK_TIMERS, newline="\r\n")
    with serve("--gpio", "auto") as hub:
        visit.allow("net::ERR")
        tv = quick_tv(visit, hub)
        winner, loser = phones = [Phone(visit, hub).join(name) for name in NAMES]
        loser.tap("Start without it")
        for card in range(5):
            loser.tap("Next order" if card else "First order")
            for phone in phones:
                expect(phone.heading).to_have_text("Cook!")
            winner.cook(winner.seen_order())
            loser.cook(["basil", *[None] * 5])
            loser.button.tap()
            expect(loser.button).to_contain_text("You rang 1st")
            if card == 2:
                shown = hub.state
                hub.kill()
                expect(tv.get_by_text("Cut off from the hub")).to_be_visible()
                hub.start()
                assert [hub.state["rev"], hub.state["game"]] == [shown["rev"], shown["game"]]
                for phone in phones:
                    phone.wait_until_online()
                check_a_stranger_sees_nothing(hub, visit)
            winner.button.tap()
            scores = dict(zip(NAMES, (card + 1, 0), strict=True))
            hub.when(lambda state, scores=scores: state["game"]["scores"] == scores)
        expect(tv.get_by_role("heading", level=1)).to_contain_text("Zoë wins")
        expect(winner.heading).to_have_text("You win!")
        assert "Łucja" in hub.fetch("GET", "/history").body.decode()
        check_a_stranger_sees_nothing(hub, visit)
        visit.close()


def test_the_history_the_sheets_and_the_doctor_beside_a_hub_and_after_it(
    wine, serve, data, tablebell
):
    where = ["--data", data]
    doctor = ["doctor", *where, "--host", "127.0.0.1", "--broker", "off", "--wait", 1]
    with serve() as hub:
        hub.start_game("buzzer", *NAMES, target=1)
        hub.play("ring", "Łucja")
        hub.play("correct")
        assert "Łucja 1" in tablebell("history", *where)
        assert "No faults found" in tablebell(*doctor, "--port", hub.port)
        second = ["serve", *where, "--host", "127.0.0.1", "--port", free_port()]
        assert "Another hub is using" in tablebell(*second, status=1)
    assert "A hub can resume from it" in tablebell(*doctor, "--port", hub.port)
    (game,) = json.loads(tablebell("history", "--json", *where))["games"]
    assert [player["name"] for player in game["players"]] == list(NAMES)
    tablebell("print", "--language", "de", *where)
    assert (wine.home / "tablebell-sheets.pdf").read_bytes().startswith(b"%PDF")


def test_every_command_is_listed_and_the_pis_say_that_they_are_for_a_pi(tablebell):
    listed = tablebell("--help")
    assert [command for command in COMMANDS if f"\n  {command} " not in listed] == []
    for command in ("pi-setup", "pi-online"):
        said = tablebell(command, status=1)
        assert said == f"Error: {command} is for a Raspberry Pi, and this is not one.\n"


def test_the_demo_plays_and_ctrl_c_leaves_nothing_behind(wine, python):
    class Demo(WindowsHub):
        def _words(self):
            return ["demo", "--no-browser", "--auto", "--game", "buzzer"]

    (temporary,) = wine.drive_c.glob("users/*/Temp")
    with Demo(wine, [python, "-m", "hub"], temporary) as demo:
        demo.when(lambda state: any(state["game"]["scores"].values()), "a bot to score")
    assert list(temporary.glob("tablebell-*")) == []


def test_a_board_on_a_com_port_is_flashed_and_then_races_a_wifi_seat(wine, serve, data, tablebell):
    need("mosquitto")
    broker = Mosquitto(data, "127.0.0.1", free_port(), print)
    login = vars(add_seat(data, "b2"))
    with closing(broker), Board() as usb:
        broker.start()
        (wine.drive_c.parent / "dosdevices/com90").symlink_to(usb.port)
        said = tablebell("seat", "flash", "a1", "--port", "COM90", "--data", data)
        assert "Seat a1 says hello over USB" in said
        address = f"mqtt://{broker.address.username}:{broker.address.password}@{broker.address}"
        with (
            serve("--serial", "COM90", "--serial", "COM91", "--broker", address) as hub,
            Board.on_wifi("127.0.0.1", broker.address.port, login) as wifi,
        ):
            hub.start_game("omelette", ("Ana", "a1"), ("Ben", "b2"), ring_with="seats")
            state = hub.when(lambda state: all(seat["online"] for seat in state["seats"]))
            assert [seat["link"] for seat in state["seats"]] == ["serial", "mqtt"]
            assert "Nothing is plugged in at COM91" in " ".join(state["faults"])
            hub.play("deal")
            time.sleep(1.5)  # A press just after the deal is taken for its echo.
            for board in (usb, wifi):
                board.tap()
            state = hub.when(lambda state: len(state["game"]["rings"]) == 2, "both rings")
            assert [ring["player"] for ring in state["game"]["rings"]] == ["Ana", "Ben"]


def test_a_setting_is_saved_while_another_program_reads_the_file(wine, python, serve, data):
    data.mkdir()
    (config := data / "config.toml").write_text("# Für Łucja\n", newline="\r\n")
    scanner = "import sys, time; f = open(sys.argv[1]); print(flush=True); time.sleep(0.7)"
    with serve() as hub, wine.start(python, "-c", scanner, config) as reader:
        reader.stdout.readline()
        hub.post("settings", timers={"hold": 1.5})
    assert {"# Für Łucja", "hold = 1.5"} <= set(config.read_text().splitlines())


PARENT = """
import os, subprocess, sys
from hub.system import child_process
listen = f"s = socket.create_server(('127.0.0.1', {sys.argv[1]}))"
child = [sys._base_executable, "-c", f"import socket; {listen}; all(iter(s.accept, None))"]
with child_process(child, 99, **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)):
    sys.stdin.read()
    os._exit(0)  # With no tidying up.
"""


def test_a_child_such_as_mosquitto_does_not_outlive_a_hub_that_dies(wine, python):
    def listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    port = free_port()
    parent = wine.start(python, "-c", PARENT, port)
    until(listening, "the child")
    parent.stdin.close()
    until(lambda: not listening(), "the child to go")
    assert parent.wait(30) == 0


def test_the_clock_is_finer_than_a_tenth_of_a_millisecond_and_never_goes_back(wine, python):
    script = (
        "from hub.inputs.devices.clock import now; t = [now() for _ in range(99999)]; print(*t)"
    )
    times = [int(word) for word in wine.run(python, "-c", script).split()]
    assert times == sorted(times)
    assert min(b - a for a, b in pairwise(times) if b > a) < 100
