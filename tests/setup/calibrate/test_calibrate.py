import csv
import os
import signal
import threading
import time
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from hub import pins
from hub.commands import main
from hub.inputs.devices.wifi import credentials
from hub.inputs.timing.presses import ButtonPress
from hub.inputs.timing.span import MS, SECOND, Span
from hub.setup.calibrate import presses
from hub.setup.calibrate.report import advise, pair_figures, seat_figures
from hub.setup.calibrate.samples import PressLog
from hub.setup.calibrate.simulated import simulate
from hub.sim.networks import CABLE, NETWORKS, Network
from tests.support.board import Board
from tests.support.doctor import faults
from tests.support.manual import examples
from tests.support.pi import a_pi
from tests.support.programs import need
from tests.support.waiting import free_port

QUIET = NETWORKS["quiet"]


def judge(samples):
    seats, pairs = list(seat_figures(samples)), list(pair_figures(samples))
    found = [f"{f.about} {f.text}" for f in advise(seats, pairs) if f.verdict == "fault"]
    return {seat.id: seat for seat in seats}, pairs, found


def calibrate(data, *flags):
    usual = ("calibrate", "--data", data, "--host", "127.0.0.1", "--broker", "off")
    return CliRunner().invoke(main, [str(w) for w in (*usual, *flags)], catch_exceptions=False)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("network", "lag"), [(CABLE, 2), (QUIET, 5), (QUIET, -5), (NETWORKS["party"], 40)]
)
def test_it_finds_an_injected_bias_and_blames_only_that_seat(network, lag, seed):
    seats, (pair,), found = judge(simulate(50, {"a": (network, 0), "b": (network, lag * MS)}, seed))
    assert seats["b"].bias == pytest.approx(lag * MS, abs=MS)
    assert (seats["a"].held, seats["b"].held, seats["b"].missed) == (50, 0, 0)
    assert pair.typical == pytest.approx(abs(lag) * MS, abs=MS)
    (fault,) = found
    assert fault.startswith("seat b It is")
    assert f"ms {'late' if lag > 0 else 'early'}" in fault


@pytest.mark.parametrize("name", NETWORKS)
def test_honest_seats_pass_on_any_network(name):
    seats, pairs, found = judge(simulate(50, dict.fromkeys("abc", (NETWORKS[name], 0))))
    assert [(seat.held, seat.missed) for seat in seats.values()] == [(50, 0)] * 3
    assert ([pair.false_winners for pair in pairs], found) == ([0] * 3, [])


def test_a_one_way_delay_shows_as_a_bias_inside_spans_that_hold():
    seats, (pair,), found = judge(simulate(50, {"a": (CABLE, 0), "b": (Network(12, 2), 0)}))
    assert seats["b"].bias == pytest.approx(-5 * MS, abs=MS / 2)
    assert seats["b"].claimed == pytest.approx(7.5 * MS, abs=MS / 2)
    assert (seats["b"].held, pair.false_winners, found) == (50, 0, [])


def test_seats_that_agree_with_each_other_put_the_blame_on_the_pin():
    _, _, (fault,) = judge(simulate(50, dict.fromkeys("ab", (QUIET, -9 * MS))))
    assert fault.startswith("bell pin The seats agree")


def test_a_slow_link_is_honest_but_of_little_use():
    _, _, (fault,) = judge(simulate(20, {"a": (CABLE, 0), "b": (Network(40, 40), 0)}))
    assert fault.startswith("seat b Its spans are so wide")


def test_the_figures_of_presses_that_were_lost_stray_or_wrong():
    tally = PressLog()

    def press(name, second, late=0):
        at = second * SECOND + late
        tally.feel(name, ButtonPress(Span(at - MS, at + MS)), "down")

    for second in range(1, 6):
        press("bell", second)
        press("challenge", second)
        press("a", second, late=[0, 100, 200, 300, 4000][second - 1])
    for second in (5, 4, 3, 1):
        press("b", second)
    press("b", 2, late=500 * MS)
    press("b", 3, late=90 * MS)
    seats, (pair,), found = judge(tally.samples())
    assert [vars(seat) for seat in seats.values()] == [
        {
            "id": "a",
            "presses": 5,
            "missed": 0,
            "bias": 200,
            "spread": 3800,
            "claimed": MS,
            "held": 4,
        },
        {"id": "b", "presses": 4, "missed": 1, "bias": 0, "spread": 0, "claimed": MS, "held": 4},
    ]
    assert (pair.presses, pair.typical, pair.worst, pair.false_winners) == (4, 250, 4000, 1)
    assert [fault.partition(".")[0] for fault in found] == [
        "seat a 1 of its spans did not hold",
        "seat b It missed 1 of 5 presses",
    ]


def test_a_simulation_says_so_everywhere_and_is_the_one_in_the_manual(tmp_path):
    result = calibrate(tmp_path / "data", "--simulate", "--save", tmp_path / "samples.csv")
    assert result.exit_code == 0
    assert result.stdout.startswith("SIMULATED")
    assert result.stdout.count("(simulated)") == 2
    with (tmp_path / "samples.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert (len(rows), {row["source"] for row in rows}) == (150, {"simulated"})
    assert all((int(row["earliest_us"]) > 0) == (row["seat"] == "late") for row in rows)
    assert examples("calibrate.md", "text")[0].split() == (
        result.stdout.partition("\n")[2].partition("\nfault")[0].split()
    )
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--simulate", "--save", "kept.csv"], "kept.csv exists"),
        (["--simulate", "--save", "nowhere/new.csv"], "its folder is missing"),
        (["--broker", "http://127.0.0.1"], "The broker must be"),
        ([], "Try --simulate"),
    ],
)
def test_a_mistake_is_one_line_before_any_pressing(tmp_path, monkeypatch, flags, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("hub.inputs.devices.pins.gpio_chip.on_a_pi", lambda: False)
    (tmp_path / "kept.csv").write_text("mine")
    result = calibrate(tmp_path, *flags)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr
    assert (tmp_path / "kept.csv").read_text() == "mine"


@pytest.fixture
def lgpio(monkeypatch, tmp_path):
    with a_pi(monkeypatch, tmp_path / "pi") as lgpio:
        yield lgpio


@pytest.mark.parametrize(
    ("stage", "cause"),
    [
        (lambda lgpio: None, "No seat answers. Switch them on"),
        (lambda lgpio: lgpio.levels.update({pins.BELL: 0}), "The bell is down"),
        (lambda lgpio: lgpio.busy.add(pins.BELL), "cannot be used"),
    ],
)
def test_it_says_why_it_cannot_begin(tmp_path, lgpio, stage, cause):
    stage(lgpio)
    result = calibrate(tmp_path / "data")
    assert result.exit_code == 1
    assert cause in result.stderr


@contextmanager
def a_hand(monkeypatch, press):
    """Presses again and again, from when it is asked to. Gives the lines of progress."""
    lines, done = [], threading.Event()

    def work():
        while not done.wait(0.4):
            press(lines, done)

    def collect(*arguments):
        hand.start()
        try:
            for line in presses.collect(*arguments):
                lines.append(line)
                yield line
        finally:
            done.set()
            hand.join()

    hand = threading.Thread(target=work)
    monkeypatch.setattr("hub.commands.calibrate.collect", collect)
    yield lines


def test_real_firmware_on_wifi_and_usb_with_one_seat_pressed_late(tmp_path, lgpio, monkeypatch):
    need("mosquitto")
    data, port, file = tmp_path / "data", free_port(), tmp_path / "samples.csv"
    login = vars(credentials.add_seat(data, "a1"))

    def press(_lines, _done):
        at = time.monotonic_ns()
        wifi.press()
        lgpio.edge(pins.BELL, 0, at)
        time.sleep(0.1)
        usb.tap()
        wifi.release()
        lgpio.edge(pins.BELL, 1, time.monotonic_ns())

    with (
        Board.on_wifi("127.0.0.1", port, login) as wifi,
        Board.on_cable("a2") as usb,
        a_hand(monkeypatch, press),
    ):
        links = ("--broker", "auto", "--mqtt-port", port, "--serial", usb.port, "--wait", 60)
        result = calibrate(data, *links, "--presses", 7, "--save", file)
    print(result.output)
    assert result.exit_code == 1
    assert "Found a1, a2." in result.stdout
    assert "Press 7 of 7" in result.stdout
    assert any(f.startswith("seat a2 It is") and "late" in f for f in faults(result.stdout))
    with file.open(newline="") as stream:
        rows = [row for row in csv.DictReader(stream) if row["latest_us"]]
    assert {(row["source"], row["seat"]) for row in rows} == {
        ("measured", "a1"),
        ("measured", "a2"),
    }
    # However busy this machine is, no span can end before its seat was pressed.
    assert all(int(row["latest_us"]) >= {"a1": -MS, "a2": 99 * MS}[row["seat"]] for row in rows)


@pytest.mark.parametrize("wired", [True, False])
def test_ctrl_c_reports_what_there_is_and_a_loose_wire_gets_a_hint(
    tmp_path, lgpio, monkeypatch, wired
):
    def press(lines, done):
        if lines:
            done.set()
            os.kill(os.getpid(), signal.SIGTERM)  # As Ctrl-C, which a background job ignores.
            return
        lgpio.edge(pins.BELL, 0, time.monotonic_ns())
        board.tap() if wired else time.sleep(0.07)
        lgpio.edge(pins.BELL, 1, time.monotonic_ns())

    with Board.on_cable("a1") as board, a_hand(monkeypatch, press):
        result = calibrate(tmp_path / "data", "--serial", board.port, "--wait", 60)
    assert ("Each seat against the bell's pin" in result.stdout) == wired
    assert ("no seat does. Check the wires" in result.stdout) != wired
    assert ("No press reached both" in result.stderr) != wired
