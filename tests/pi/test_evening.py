"""One evening with a Pi that `make pi` has set up, from plugging it in to Shut down."""

import json
import shlex
import subprocess
import time

import pytest

from tests.pi import room
from tests.pi.guest import PATIENCE, Guest, eventually, overlay
from tests.support.board import CHIP, ROUTER, WIRING
from tests.support.programs import need

SEATS = ("wired-1", "wired-2", "wired-3")


@pytest.fixture(scope="module")
def pi(installed, tmp_path_factory):
    with Guest(overlay(installed, tmp_path_factory.mktemp("evening") / "disk.qcow2")) as pi:
        pi.wait_for_hub()
        yield pi


def in_phase(pi, phase):
    return pi.when(lambda state: (state["game"] or {}).get("phase") == phase, phase)


def step_to(pi, label):
    def labels(state):
        return [item["label"] for item in (state["picker"] or {"items": []})["items"]]

    def there():
        """Looks before each tap, as a busy host can stretch a bounce into a second one."""
        time.sleep(room.PAUSE)
        state = pi.state
        return labels(state)[state["picker"]["cursor"]] == label or room.tap(pi, "challenge")

    pi.when(lambda state: label in labels(state), label)
    eventually(there, f"the cursor to reach {label}")


def test_after_a_cold_boot_a_phone_gets_in_by_the_two_codes(pi, saw):
    with pi.events("?page=tv") as events:
        screen = next(html for name, html in events if name == "screen" and "wifi.svg" in html)
    saw(f"the TV had both codes {pi.seconds_on:.0f} s after the plug went in")
    wifi, link = room.scan(pi, screen)
    assert link.startswith("http://10.42.0.1:8080/")
    address = room.join(pi, wifi)
    assert address.startswith("10.42.0.")
    browser = f"{room.IN_THE_ROOM} curl -fsSL -b /dev/null"
    assert "<title>" in pi.run(f"{browser} {shlex.quote(link)}")
    saw(f"the second radio joined, was given {address}, and opened {link.partition('?')[0]}")
    for path in ("/", "/wifi.svg", "/api/state"):
        assert pi.fetch("GET", path, headers={}).status == 401


def test_a_whole_game_is_played_on_bouncing_pins_of_chip_11(pi, saw):
    held = pi.run(f"sudo ls -l /proc/{pi.service('MainPID')}/fd")
    assert "/dev/gpiochip11" in held
    assert room.lit(pi, *SEATS) == [False] * 3
    for count, seat in enumerate(SEATS, 1):
        room.tap(pi, seat)
        state = pi.when(lambda state, count=count: len(state["players"]) == count, "a player")
    assert room.lit(pi, *SEATS, "wired-4") == [True, True, True, False]
    names = [player["name"] for player in state["players"]]
    pi.post("lobby", game="omelette", options={"ring_with": "seats"})
    room.hold(pi, "bell")
    for won in range(1, 6):
        assert in_phase(pi, "ready")["game"]["scores"][names[1]] == won - 1
        room.tap(pi, "bell")
        in_phase(pi, "cooking")
        room.tap(pi, "wired-2")
        eventually(lambda: room.lit(pi, *SEATS) == [False, True, False], "the first ring's lamp")
        room.tap(pi, "wired-3", "wired-1")
        rings = in_phase(pi, "checking")["game"]["rings"]
        assert [ring["player"] for ring in rings] == [names[1], names[2], names[0]]
        saw(f"order {won}: the last two rang {rings[2]['ms'] - rings[1]['ms']:.1f} ms apart")
        room.hold(pi, "wired-2")
        pi.when(lambda state, won=won: state["game"]["scores"][names[1]] == won, "the card")
    state = in_phase(pi, "over")
    assert (state["game"]["winners"], state["faults"]) == ([names[1]], [])
    saw(f"{state['game']['scores']}, with five edges to each press and each release")


def test_our_firmware_rings_over_the_radio(pi, saw):
    seat = json.loads(pi.run("tablebell seat add a1"))
    broker = {key: seat[key] for key in ("username", "password", "topic")}
    settings = WIRING | {
        "id": "a1",
        "wifi": {"name": ROUTER[0], "password": ROUTER[1]},
        "broker": {"host": "10.42.0.1", "port": 1884, **broker},
    }
    program = ["tar", "-ch", "-C", CHIP.parent, CHIP.name, "-C", "/", need("micropython")[1:]]
    pi.run("mkdir seat && tar -C seat -x", subprocess.check_output(program))
    pi.run(
        "cd seat && cp -r ~/tablebell/firmware . && mv firmware/main.py . && cat >seat.json",
        json.dumps(settings).encode(),
    )
    chip = {"mac": "a1" * 6, "machine": "ESP32", "ticks": 0, "pressed": False, "router": ROUTER}
    run = f"{need('micropython')[1:]} chip/live/power_on.py {shlex.quote(json.dumps(chip))} 3 4"
    shell = f"mkfifo keys; MICROPYPATH=:chip:chip/live {run} 3<&0 4>reports 0<>keys"
    command = pi.ssh(f"cd seat && {room.IN_THE_ROOM} sh -c {shlex.quote(shell)}")
    with subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0) as board:
        pi.start_game("omelette", ("Ana", "a1"), ("Ben", "wired-1"), ring_with="seats")

        def heard(state):
            return next(seat for seat in state["seats"] if seat["id"] == "a1")

        seat = heard(pi.when(lambda state: heard(state)["error_ms"], "the seat's clock"))
        pi.play("deal")
        time.sleep(room.PAUSE)
        for pressed in (b"true", b"false"):
            board.stdin.write(b'["pressed", %b]\n' % pressed)
            time.sleep(0.5)
        room.tap(pi, "wired-1")
        rings = in_phase(pi, "checking")["game"]["rings"]
    assert (seat["link"], [ring["player"] for ring in rings]) == ("mqtt", ["Ana", "Ben"])
    assert '["light", "' in pi.run("cat seat/reports")
    saw(f"Ana rang first, over MQTT; her seat's clock was known to {seat['error_ms']:.0f} ms")


def test_the_watchdog_brings_a_hung_hub_back_with_its_game(pi, saw):
    pi.start_game("omelette", "Ana", "Ben")
    pi.play("adjust", "Ana", by=1)
    before, hung = pi.play("deal"), pi.service("MainPID")
    pi.run(f"kill -STOP {hung}")
    began = time.monotonic()
    eventually(lambda: time.sleep(5) or pi.service("MainPID") not in (hung, "0"), "a new hub")
    after = pi.wait_for_hub()
    assert (after["game"]["phase"], after["game"]["scores"]) == ("cooking", {"Ana": 1, "Ben": 0})
    assert after["undo"] == before["undo"]
    assert "Watchdog timeout" in pi.run("sudo journalctl -b -u tablebell")
    saw(f"the game was back {time.monotonic() - began:.0f} s after SIGSTOP")


def test_the_home_network_is_borrowed_and_the_hotspot_comes_back_by_itself(pi, saw):
    pi.run("sudo be-home-wifi Home 'open sesame'")
    pi.run(
        "sudo nmcli connection add type wifi con-name Home ssid Home "
        "wifi-sec.key-mgmt wpa-psk wifi-sec.psk 'open sesame'"
    )
    assert "joining Home" in pi.run("sudo tablebell pi-online --minutes 1")
    room.wait_for_network(pi, "Home")
    began = time.monotonic()
    curl = f"{room.IN_THE_ROOM} curl -fsS -H 'Authorization: Bearer {pi.key}'"
    assert "players" in pi.run(f"{curl} http://192.0.2.7:8080/api/state")
    room.wait_for_network(pi, "tablebell-hotspot")
    saw(f"the hub answered on Home; the hotspot was back {time.monotonic() - began:.0f} s later")


def test_shut_down_in_the_menu_powers_the_pi_off(pi, saw):
    room.hold(pi, "bell", "challenge")
    step_to(pi, "More")
    room.tap(pi, "bell")
    step_to(pi, "Shut down")
    pi.attempt_to_run(f"sleep 2; sudo press 2 {room.WIRING.pins['bell']}")
    assert pi.process.wait(PATIENCE) == 0
    assert "reboot: Power down" in pi.log.read_text(errors="replace")
    saw("the kernel said: Power down")
