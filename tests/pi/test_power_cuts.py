"""Thirty times, QEMU is killed, and all that the guest had not written to its disk goes with it."""

import re
import threading
import time
import tomllib
from contextlib import suppress
from http.client import HTTPException
from random import Random

from hub.games import GAMES
from tests.pi import room
from tests.pi.guest import BOOTED, DATA, Guest, eventually, overlay
from tests.whole.test_faults import random_request

NO_TIMED_MOVES = {
    name: 600 for game in GAMES.values() for name in game.timers if name != "cover_echo"
}
CUTS = {"boot": 17, "play": 8, "settings": 4}
"""And one in the first boot. A cut in a boot falls on the recovery from the one before."""


def change_settings(state, rng):
    if rng.random() < 0.5:
        return "settings", {"language": "de" if state["language"] == "en" else "en"}
    return "settings", {"timers": {"last_call": rng.randint(500, 599)}}


def ask_until_cut(pi, requests, rng):
    """The states that were answered or shown, and the requests, of which the last got no answer."""
    seen, asked = [state := pi.state], []

    def watch(events):
        with suppress(OSError, HTTPException, RuntimeError, ValueError):
            for name, data in events:
                seen.extend([data] if name == "state" else [])

    with pi.events() as events:
        watcher = threading.Thread(target=watch, args=[events])
        plug = threading.Timer(rng.uniform(0, 2), pi.kill)
        watcher.start()
        with suppress(OSError, HTTPException):
            while True:
                asked.append(request := requests(state, rng))
                seen.append(state := pi.post(request[0], **request[1]))
                if len(asked) == 3:
                    plug.start()
        plug.join()
        watcher.join()
    return seen, asked


def check_play(back, seen):
    shown = max(seen, key=lambda state: state["rev"])
    assert shown["rev"] <= back["rev"] <= shown["rev"] + 1  # One may have been under way.
    if back["rev"] == shown["rev"] and back["language"] == shown["language"]:
        for part in ("game", "offers", "undo", "redo", "log"):
            assert back[part] == shown[part]
    return f"shown up to rev {shown['rev']}, back at {back['rev']}"


def check_settings(pi, back, asked):
    """Each setting is as last answered, or as asked when the power went."""
    config = tomllib.loads(pi.run(f"cat {DATA}/config.toml"))
    now = {"language": back["language"], "timers": {"last_call": config["timers"]["last_call"]}}
    for name, value in now.items():
        if answered := [body[name] for _, body in asked[:-1] if name in body]:
            assert value in (answered[-1], asked[-1][1].get(name))
    assert config["timers"]["judging"] == 600
    return f"after {len(asked) - 1} changes it has {now}"


def cut_the_first_boot(pi, rng):
    """The hub has never run, and is making its files."""
    eventually(lambda: pi.console_says("GPIO uses"), "the hub's first words")
    time.sleep(rng.uniform(0, 0.3))
    pi.kill()
    assert BOOTED not in pi.log.read_text(errors="replace")


def test_thirty_power_cuts_lose_nothing_that_was_shown(installed, tmp_path, saw):
    rng = Random(30)
    disk = overlay(installed, tmp_path / "disk.qcow2")
    with Guest(disk, "systemd.journald.forward_to_console=1") as pi:
        cut_the_first_boot(pi, rng)
        saw(f"cut 1, in the first boot, {pi.seconds_on:.0f} s in, as the hub made its files")
        pi.start()
        assert pi.wait_for_hub()["faults"] == []
        boot = pi.seconds_to_answer
        pi.post("settings", timers=NO_TIMED_MOVES)
        rounds = ["play"] * CUTS["play"] + ["settings"] * CUTS["settings"]
        rng.shuffle(rounds)
        in_boots = [n % len(rounds) for n in range(CUTS["boot"])]
        cuts = 1
        for number, kind in enumerate(rounds):
            requests = random_request if kind == "play" else change_settings
            seen, asked = ask_until_cut(pi, requests, rng)
            saw(f"cut {(cuts := cuts + 1)}, in {kind}, after {len(asked) - 1} answers")
            for _ in range(in_boots.count(number)):
                pi.start()
                time.sleep(rng.uniform(0, boot))
                pi.kill()
                saw(
                    f"cut {(cuts := cuts + 1)}, {pi.seconds_on:.0f} s into a boot: {last_words(pi)}"
                )
            pi.start()
            back = pi.wait_for_hub()
            boot = pi.seconds_on
            assert back["faults"] == []
            outcome = check_play(back, seen)
            if kind == "settings":
                outcome = check_settings(pi, back, asked)
            saw(f"    up in {boot:.0f} s; {outcome}")
        assert cuts == 30
        assert pi.run(f"cat {DATA}/key") == pi.key
        assert "damaged" not in pi.run(f"ls {DATA}")
        room.wait_for_network(pi, "tablebell-hotspot")


def last_words(pi):
    lines = re.findall(r"(?:Start|Finish|Reach).*", pi.log.read_text(errors="replace"))
    return re.sub(r"\x1b\[[\d;]*m", "", lines[-1]).strip() if lines else "the kernel was starting"
