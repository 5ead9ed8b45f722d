"""Nothing grows in a long evening but the game's history."""

import gc
import sys
import time
from contextlib import ExitStack, closing
from functools import lru_cache
from itertools import cycle
from pathlib import Path
from random import Random

import pytest

from hub.engine.play.setup import Guest
from hub.engine.requests import NewGame
from hub.inputs.timing.span import SECOND
from hub.sim.bots import Bots
from hub.sim.networks import NETWORKS
from hub.sim.virtual import VirtualTable
from hub.store.saved import SavedTable
from tests.support.hub import Demo
from tests.support.waiting import until


def bounded_caches():
    """They cannot leak, and how full they are depends on which tests ran before."""
    kind = type(lru_cache(print))
    gc.unfreeze()  # The collector does not list the objects that conftest.py froze.
    caches = [one for one in gc.get_objects() if type(one) is kind and one.cache_info().maxsize]
    gc.freeze()
    return caches


@pytest.mark.parametrize("hours", [0.4, pytest.param(6, marks=pytest.mark.long)])
def test_simulated_hours_of_play_leave_no_more_in_memory(tmp_path, monkeypatch, hours):
    monkeypatch.setattr("hub.inputs.timing.sync.KEPT", 8)  # The usual number takes an hour to fill.
    # The last game's final minute would otherwise be counted, and its size varies.
    monkeypatch.setattr("hub.engine.controls.guard.REMEMBERED", SECOND // 10)
    with closing(SavedTable(tmp_path)) as store:
        table = VirtualTable(saved=store)
        seats = {id: table.link.add(id, NETWORKS["party"]) for id in "abc"}

        def press(button, down):
            seats[button].press(down) if button in seats else table.pin(button, down)

        Bots(table.agenda, lambda: table.state, press, Random(6))
        for edge in range(300):  # Each seat remembers a fixed number of edges: fill them up.
            for seat in seats.values():
                seat.press(edge % 2 == 0)
            table.wait(0.1)
        caches = bounded_caches()
        blocks, began, games = [], table.agenda.now, cycle(["omelette", "dinner", "dish"])
        while table.agenda.now - began < hours * 3600 * SECOND:
            table.ask(NewGame(next(games), [Guest(seat=id) for id in seats]))
            # Until a move is played, the last game is kept so that it can be taken up again.
            while not table.table_state.played:
                table.wait(0.1)
            for cache in caches:
                cache.cache_clear()
            gc.collect()
            blocks.append(sys.getallocatedblocks())
            while not table.state["game"]["winners"]:
                table.wait(1)
    print(f"{len(blocks)} games; memory blocks from {blocks[3]} to {blocks[-1]}")
    for counts in (blocks[3::3], blocks[4::3], blocks[5::3]):  # The games differ in size.
        assert max(counts[1:]) - counts[0] < 2000


def usage(pid):
    status = dict(
        line.split(":")
        for line in Path(f"/proc/{pid}/status").read_text().splitlines()
        if line.count(":") == 1
    )
    descriptors = len(list(Path(f"/proc/{pid}/fd").iterdir()))
    return int(status["Threads"]), descriptors, int(status["VmRSS"].split()[0]) / 1024


def come_and_go(hub, seconds, rng):
    ends, visits = time.monotonic() + seconds, 0
    while time.monotonic() < ends:
        with ExitStack() as screens:
            for _ in range(rng.randint(1, 10)):
                page = rng.choice(["", "?page=tv", "?page=host"])
                next(screens.enter_context(hub.events(page)))
                assert hub.fetch("GET", rng.choice(["/", "/host", "/history"])).status == 200
                visits += 1
            time.sleep(rng.uniform(0, 2))
    return visits


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux to count a hub's descriptors")
@pytest.mark.parametrize("minutes", [0.1, pytest.param(20, marks=pytest.mark.long(minutes=20))])
def test_real_minutes_of_screens_coming_and_going_leave_nothing_behind(
    tmp_path, monkeypatch, minutes
):
    # glibc keeps a few freed blocks for each of the server's threads. That cannot leak, but it
    # takes longer to fill than the test waits.
    monkeypatch.setenv("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0")
    rng = Random(20)
    with Demo(tmp_path / "demo", "--auto") as hub:
        threads, descriptors, _ = usage(hub.process.pid)
        come_and_go(hub, minutes * 15, rng)
        *_, warm = usage(hub.process.pid)
        visits = come_and_go(hub, minutes * 45, rng)
        until(lambda: usage(hub.process.pid)[1] <= descriptors + 1, "the descriptors to be closed")
        after = usage(hub.process.pid)
    print(f"{visits} visits; threads, descriptors, MB from {threads, descriptors, warm} to {after}")
    assert after[0] == threads
    assert after[2] - warm < 5
