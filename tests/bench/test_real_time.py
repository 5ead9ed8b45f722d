"""The real-time parts run, and count what they should. Nothing here asserts on speed."""

import pytest

from hub.bench import (
    broker,
    history,
    idle,
    memory,
    paint,
    presses,
    readers,
    rest,
    speed,
    teams,
    waits,
)
from hub.bench.findings import Figures, Target
from hub.games import GAMES
from tests.support.programs import need
from tests.support.sampling import sample


def quietly(steps, total, what):
    return steps


def test_races_through_mosquitto_mislead_nobody():
    need("mosquitto")
    figures, *_, honest = broker.run(True, quietly)
    assert figures.rows[0] == ("Neighbouring pairs", "12", "12")
    assert honest == Target("None wrong without a photo finish", "0 of 24 pairs", True)


def test_a_wrong_pair_is_excused_only_if_both_are_flagged():
    flags = {"b": True, "a": True, "d": False, "c": True}
    rings = [{"player": player, "photo_finish": flag} for player, flag in flags.items()]
    assert broker.tally("abcd", rings, arrived="dabc") == {
        "pairs": 3,
        "right": 1,
        "photo finish": 2,
        "misled": 1,
        "arrived right": 2,
    }


def test_every_press_is_timed_and_a_state_waits_for_the_disk():
    need("mosquitto")
    times = presses.measure(speed.SLOW_DISK, 1, quietly)
    assert [len(each) for each in vars(times).values()] == [5, 5, 5, 5, 4]
    for ding, state in zip(times.ding, times.state, strict=True):
        assert 0 < ding <= state
        assert state >= speed.SLOW_DISK * 1000


@pytest.mark.long
def test_every_press_reaches_phones_that_cook_in_german():
    need("mosquitto")
    times = presses.measure(0, 1, quietly, "de", listeners=1, dealer="screen")
    assert len(times.drawn) == 5
    assert min(times.drawn) > 0


@pytest.mark.long
def test_chromium_paints_every_press():
    need("mosquitto")
    need("chromium")
    dings, screens = paint.measure(1, quietly)
    assert len(dings) == len(screens) == 5


@pytest.mark.long
def test_every_scene_at_rest_is_reached_and_measured(monkeypatch):
    need("mosquitto")
    need("chromium")
    monkeypatch.setattr(rest, "SETTLE", 0)
    shares = rest.measure(rest.SCENES, 1, quietly)
    assert list(shares) == [rest.LOBBY, *(scene.name for scene in rest.SCENES)]
    assert all(tv > 0 and phone > 0 for tv, phone in shares.values())


def test_the_idle_table_counts_its_broker():
    need("mosquitto")
    if not idle.PROC.exists():
        pytest.skip("Only Linux has /proc.")
    hub, mosquitto = idle.measure(1, quietly)
    assert hub.megabytes > mosquitto.megabytes > 0


@pytest.mark.long
def test_twenty_phones_and_their_screens_fit_at_a_real_hub():
    need("mosquitto")
    if not idle.PROC.exists():
        pytest.skip("Only Linux has /proc.")
    waits, use = teams.measure(2, 1, quietly)
    assert (len(waits), min(waits) > 0, use.core_share > 0) == (2, True, True)


@pytest.mark.parametrize("game", sample(GAMES, "dish"))
def test_a_padded_game_takes_the_same_last_moves(game):
    moves, pair = history.in_a_long_game(game, repeats=20)
    assert moves > history.LATE
    assert min(pair) > 0


def test_a_journal_of_many_games_opens_and_plays():
    assert list(history.with_many_games(3, repeats=2)) == ["A move", "Undo", "Start-up"]


@pytest.mark.long
def test_memory_is_measured_for_every_page_and_command():
    if not idle.PROC.exists():
        pytest.skip("Only Linux has /proc.")
    peaks = memory.measure(3, memory.HARMS["A zeroed page and a torn WAL"])
    assert len(peaks) == len(memory.COMMANDS) + 1
    assert min(peaks.values()) > 10


@pytest.mark.long
def test_play_is_timed_with_and_without_readers():
    need("mosquitto")
    alone, read, pages = readers.measure(games=3, rounds=1, track=quietly)
    assert [len(ms) for times in (alone, read) for ms in times.values()] == [5] * 4
    assert pages > 0


def test_the_waits_are_measured():
    assert len(waits.debounce(2)) == len(waits.disk_sync(2)) == 2


@pytest.mark.long
def test_what_needs_mosquitto_says_so_and_the_rest_is_measured(monkeypatch):
    monkeypatch.setattr("hub.bench.programs.find_mosquitto", lambda: None)
    monkeypatch.setattr("hub.bench.browser.BROWSERS", ())
    monkeypatch.setattr(history, "in_a_long_game", lambda *_: (50, (1.0, 1.2)))
    monkeypatch.setattr(history, "with_many_games", lambda *_: {"A move": (1.0, 1.2)})
    monkeypatch.setattr(memory, "run", lambda *_: ())
    found = list(speed.run(True, quietly))
    targets = [finding for finding in found if isinstance(finding, Target)]
    assert [target.met for target in targets] == [False, True, None, None, None, None, None]
    assert "install mosquitto" in targets[2].measured
    assert "install chromium" in targets[4].measured
    assert sum(isinstance(finding, Figures) for finding in found) == 3
