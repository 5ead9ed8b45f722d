import os
import signal
import subprocess
from random import Random

import pytest

from hub.inputs.devices.inputs import PinChanged
from hub.setup.doctor.live import Commentary
from hub.setup.watch import Watch
from hub.store.config import Config
from tests.support.board import Board
from tests.support.doctor import words
from tests.support.hub import TABLEBELL
from tests.support.programs import ROOT, need
from tests.support.waiting import until


def commentary_on(times, tick_every):
    """The bell's pin flips at each of these microseconds, starting from up."""
    config, lines = Config(), []
    watch = Watch(config.timers, config.pins, 0, Random(0))
    commentary = Commentary(config, lambda name, text: lines.append(f"{name} {text}"))
    watch.onlooker = commentary.feel
    ticks = range(0, times[-1] + 2 * tick_every + 100_000, tick_every)
    for now in sorted({*times, *ticks}):
        if now in times:
            edge = PinChanged("bell", times.index(now) % 2 == 0, now)
            watch.hear(edge, now)
            commentary.overhear(edge, now)
        else:
            watch.buttons.tick(now)
            commentary.tick(now)
    return lines


@pytest.mark.parametrize("tick_every", [1_001, 500_001], ids=["idle", "busy"])
@pytest.mark.parametrize(
    ("times", "expected"),
    [
        ([10, 200_000], ["down, no bounce", "up, no bounce"]),
        (
            [10, 300, 900, 1_200, 1_510, 200_000, 200_400, 200_800],
            ["down, 5 edges in 1.50 ms", "up, 3 edges in 0.80 ms"],
        ),
        ([10, 5_000], ["down and up, no bounce"]),
        ([10, 60], ["noise, ignored: 2 edges in 0.05 ms. If nobody"]),
        ([10, 1_000, 15_010, 200_000], ["down, 3 edges in 15.00 ms. That is long", "up"]),
        ([10, 1_600_000], ["down, no bounce", "held", "up, no bounce"]),
    ],
    ids=["clean", "bouncy", "quick", "glitch", "worn", "held"],
)
def test_each_press_is_shown_with_its_bounce(times, expected, tick_every):
    lines = commentary_on(times, tick_every)
    assert len(lines) == len(expected), lines
    for line, start in zip(lines, expected, strict=True):
        assert line.startswith(f"bell {start}")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_live_shows_a_real_seat_and_leaves_nothing_behind(tmp_path, stop):
    need("mosquitto")
    log, scratch = tmp_path / "log", tmp_path / "scratch"
    scratch.mkdir()
    with Board.on_cable("a1") as board, log.open("w") as output:
        flags = words(tmp_path / "data", "--live", "--broker", "auto", "--serial", board.port)
        doctor = subprocess.Popen(
            [*TABLEBELL, *flags],
            cwd=ROOT,
            env={**os.environ, "TMPDIR": str(scratch)},
            stdout=output,
            stderr=output,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        try:
            until(lambda: "Press each button" in log.read_text(), "live mode", 90)
            board.tap()
            until(lambda: "a1 up" in " ".join(log.read_text().split()), "the release")
            doctor.send_signal(stop)
            assert doctor.wait(30) == 0, log.read_text()
        finally:
            doctor.kill()
    assert "a1 down, timed to ±" in " ".join(log.read_text().split())
    assert not list(scratch.iterdir())
