"""Faults that strike a running hub."""

import os
import resource
import subprocess
import sys
import threading
from contextlib import suppress
from http.client import HTTPException
from random import Random

import pytest

from hub.games import GAMES
from tests.support.hub import TABLEBELL, Hub
from tests.support.playing import random_setup
from tests.support.programs import ROOT
from tests.support.sampling import sample, sizes

NO_TIMED_MOVES = (
    "[timers]\nlast_call = 600\njudging = 600\ncurtain = 600\nlock = 600\nshowing = 600\n"
)
WITH_A_WALL_CLOCK = """
import datetime, pathlib, runpy, sys, time
jump, true_time = pathlib.Path(sys.argv.pop(1)), time.time
time.time = lambda: true_time() + float(jump.read_text())
time.time_ns = lambda: int(time.time() * 1e9)
class Jumpy(datetime.datetime):
    now = classmethod(lambda cls, tz=None: cls.fromtimestamp(time.time(), tz))
datetime.datetime = Jumpy
runpy.run_module("hub", run_name="__main__")
"""


def random_request(state, rng):
    if not state["offers"] or rng.random() < 0.01:
        setup = random_setup(rng.choice(list(GAMES)), rng, rng.choice(["box", "screen"]))
        players = [{"name": name} for name in setup.order]
        return "game", {"game": setup.game, "players": players, "options": setup.chosen}
    if (route := rng.choice(["undo", "redo", *["move"] * 8])) != "move" and state[route]:
        return route, {}
    return "move", rng.choice(state["offers"][:8])["body"]


def play_until_killed(hub, rng):
    """Every state that was answered or shown, by its rev."""
    state = hub.state
    answered, shown = {state["rev"]: state}, {}

    def watch(events):
        with suppress(OSError, HTTPException, RuntimeError, ValueError):
            for name, data in events:
                shown.update({data["rev"]: data} if name == "state" else {})

    with hub.events() as events:
        threads = [
            threading.Thread(target=watch, args=[events]),
            threading.Timer(rng.uniform(0.02, 0.4), hub.kill),
        ]
        for thread in threads:
            thread.start()
        with suppress(OSError, HTTPException):
            while True:
                route, body = random_request(state, rng)
                state = hub.post(route, **body)
                answered[state["rev"]] = state
        for thread in threads:
            thread.join()
    return answered, shown


@pytest.mark.parametrize("kills", sizes(3, 200))
def test_kill_9_at_random_moments_loses_nothing_and_counts_nothing_twice(tmp_path, kills):
    (config := tmp_path / "config.toml").write_text(NO_TIMED_MOVES)
    rng = Random(9)
    with Hub(tmp_path / "data", "--config", config) as hub:
        for _ in range(kills):
            answered, shown = play_until_killed(hub, rng)
            hub.start()
            known, back = answered | shown, hub.state
            assert max(known) <= back["rev"] <= max(answered) + 1  # One may have been under way.
            assert back["faults"] == []
            if back["rev"] in known:
                for part in ("game", "offers", "undo", "redo", "log"):
                    assert back[part] == known[back["rev"]][part]
        assert back["rev"] > kills
        print(f"{kills} kills in {back['rev']} requests")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux to fill a hub's disk")
def test_on_a_full_disk_a_move_is_refused_and_never_shown_until_there_is_room(tmp_path):
    with Hub(tmp_path / "data") as hub:
        hub.start_game("dish", "Ana", "Ben")
        before = hub.play("served", "Ana")
        size = (hub.data / "journal.sqlite-wal").stat().st_size
        room = resource.prlimit(hub.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(hub.process.pid, resource.RLIMIT_FSIZE, (size + 100, room[1]))
        with hub.events() as events:
            status, answer = hub.attempt("move", {"move": "served", "player": "Ben"})
            assert (status, "the disk is full" in answer["error"]) == (503, True)
            for state in (data for name, data in events if name == "state"):
                assert state["game"] == before["game"]
                if state["faults"]:
                    break
        resource.prlimit(hub.process.pid, resource.RLIMIT_FSIZE, room)
        after = hub.play("served", "Ben")
        assert (after["rev"], after["game"]["scores"]) == (before["rev"] + 1, {"Ana": 1, "Ben": 1})
        hub.when(lambda state: not state["faults"])
        hub.kill()
        hub.start()
        assert hub.state["game"] == after["game"]


@pytest.mark.parametrize("hours", sample([3, -3], -3))
def test_a_jump_of_the_wall_clock_changes_nothing(tmp_path, hours):
    (jump := tmp_path / "jump").write_text("0")
    (config := tmp_path / "config.toml").write_text(NO_TIMED_MOVES)
    program = [sys.executable, "-c", WITH_A_WALL_CLOCK, jump]
    with Hub(tmp_path / "data", "--config", config, program=program) as hub:
        hub.start_game("omelette", "Ana", "Ben", "Cy")
        for move, player in (("deal", None), ("ring", "Ben"), ("last_call", None)):
            hub.play(move, player)
        (draft := tmp_path / "draft").write_text(str(hours * 3600))
        draft.replace(jump)
        state = hub.play("ring", "Ana")
    first, second = state["game"]["rings"]
    assert (first["player"], second["player"], state["game"]["phase"]) == ("Ben", "Ana", "cooking")
    assert first["ms"] < second["ms"] < 600_000
    assert 0 < state["timer"]["left"] <= 600


def test_a_damaged_journal_and_seat_file_are_told_on_the_tv_and_at_start(tmp_path):
    with Hub(tmp_path / "data") as hub:
        hub.start_game("omelette", "Ana", "Ben")
        hub.seat_add("a1")
    for name in ("journal.sqlite", "seats.json"):
        os.truncate(hub.data / name, 20)
    with Hub(tmp_path / "data", "--broker", "auto") as hub:
        page = (
            hub.when(lambda state: len(state["faults"]) > 1) and hub.fetch("GET", "/").body.decode()
        )
        for text in (page, hub.log.read_text()):
            assert "The journal was damaged" in text
            assert "Wi-Fi seats are down" in text
        hub.start_game("omelette", "Ana", "Ben")


def test_a_hub_that_cannot_start_says_why_in_one_line(tmp_path):
    (tmp_path / "bad.toml").write_text("[pins]\nbel = 4\n")
    with Hub(tmp_path / "data") as hub:
        for flags, cause in [
            (["--data", hub.data], "Another hub is using"),
            (["--port", hub.port], "Address already in use"),
            (["--config", tmp_path / "bad.toml"], "unknown field `bel`"),
            (["--broker", "http://secret@localhost"], "mqtt://USER"),
            (["--data", tmp_path / "bad.toml" / "inside"], "Not a directory"),
        ]:
            usual = [
                "--data",
                tmp_path / "other",
                "--host",
                "127.0.0.1",
                "--port",
                0,
                "--gpio",
                "off",
            ]
            command = [
                str(word) for word in (*TABLEBELL, "serve", *usual, "--broker", "off", *flags)
            ]
            ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
            assert (ended.returncode, cause in ended.stderr.splitlines()[-1]) == (1, True), ended
            assert "Traceback" not in ended.stderr
            assert "secret" not in ended.stderr
