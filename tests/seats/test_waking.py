"""A hub that has slept, frozen or restarted, while its seats take a while to find it again."""

import time
from contextlib import closing

import pytest

from hub.engine.loop import Loop
from hub.engine.requests import Request
from hub.engine.table import TableSettings
from hub.inputs.devices.inputs import Slept
from hub.inputs.seats.buttons import Buttons
from hub.inputs.timing.span import micros
from hub.store.saved import SavedTable
from tests.support.table import start


def quiz():
    table = start("buzzer", "Ana", "Ben", "Cy")
    table.wait(8)
    return table


def cut_off(table, *names):
    for name in names:
        table.seat(name).connected = False


def freeze(table, seconds):
    """The world goes on, but the table does not run, and every link is down afterwards."""
    cut_off(table, *table.link.seats)
    table.agenda.run_until(table.agenda.now + micros(seconds))


def sleep(table, seconds, noticed=True):
    """As a freeze, but the hub's clock stands still."""
    cut_off(table, *table.link.seats)
    for seat in table.link.seats.values():
        seat._booted -= micros(seconds)
    if noticed:
        table.post(Slept())


def reconnect(table, *names):
    for name in names:
        table.seat(name).connected = True


def rings(table):
    return [(ring["player"], ring["photo_finish"]) for ring in table.game["rings"]]


@pytest.mark.parametrize("link_down", [1.2, 4, 9])
@pytest.mark.parametrize("away", [freeze, sleep])
def test_the_first_to_ring_is_named_though_their_seat_is_the_last_to_come_back(away, link_down):
    table = quiz()
    away(table, 60)
    reconnect(table, "Ben", "Cy")
    table.wait(link_down / 2)
    table.tap("Ana")
    table.wait(0.1)
    table.tap("Ben")
    table.wait(link_down / 2 + 0.5)
    assert (table.game["turn"], [ding["player"] for ding in table.dings]) == (None, ["Ben"])
    reconnect(table, "Ana")
    table.wait(0.4)
    assert table.game["turn"] == "Ana"
    assert rings(table) == [("Ana", False), ("Ben", False)]


def test_a_restarted_hub_gives_a_seat_time_to_find_it():
    table = quiz()
    table.restart(table.table_state)
    cut_off(table, "Ana")
    table.wait(0.1)
    table.tap("Ana")
    table.tap("Ben")
    table.wait(4)
    reconnect(table, "Ana")
    table.wait(0.4)
    assert table.game["turn"] == "Ana"


def test_a_seat_that_never_comes_back_is_waited_for_ten_seconds():
    table = quiz()
    freeze(table, 10)
    reconnect(table, "Ben", "Cy")
    table.tap("Ben")
    table.wait(9.5)
    assert table.game["turn"] is None
    table.wait(0.5)
    assert table.game["turn"] == "Ben"


def test_a_seat_that_had_gone_before_the_freeze_is_waited_for_only_the_usual_second():
    table = quiz()
    cut_off(table, "Ana")
    table.wait(4)
    freeze(table, 10)
    reconnect(table, "Ben", "Cy")
    table.tap("Ben")
    table.wait(1)
    assert table.game["turn"] == "Ben"


@pytest.mark.parametrize(("slept", "noticed"), [(60, False), (60, True), (2, True)])
def test_a_press_on_a_clock_that_has_jumped_ahead_counts_at_its_true_time(slept, noticed):
    table = quiz()
    sleep(table, slept, noticed)
    table.wait(0.5)
    pressed = table.agenda.now
    table.tap("Ana")
    table.wait(4)
    reconnect(table, "Ana", "Ben", "Cy")
    table.wait(0.5)
    apart = table.agenda.now - pressed
    table.tap("Ben")
    table.wait(1.5)
    assert rings(table) == [("Ana", False), ("Ben", False)]
    first, second = (ring["ms"] for ring in table.game["rings"])
    assert second - first == pytest.approx(apart / 1000, abs=10)


def test_a_press_made_while_the_hub_slept_is_no_false_start_and_beats_one_made_after():
    table = quiz()
    sleep(table, 30, noticed=False)
    table.move("Ana", True)
    sleep(table, 30)
    reconnect(table, "Ben", "Cy")
    table.wait(0.5)
    table.tap("Ben")
    table.wait(4)
    reconnect(table, "Ana")
    table.wait(0.4)
    assert rings(table) == [("Ana", False), ("Ben", False)]


def test_a_timer_that_ran_out_in_a_freeze_waits_for_a_ring_that_was_made_in_time():
    table = start("omelette", "Ana", "Ben", ring_with="seats")
    table.play("deal")
    table.wait(6)
    table.tap("Ben")
    table.wait(2)
    table.play("last_call")
    table.wait(10)
    freeze(table, 1)
    table.move("Ana", True)
    freeze(table, 9)
    before = len(table.rows)
    reconnect(table, "Ben")
    table.wait(3)
    reconnect(table, "Ana")
    table.wait(1)
    assert table.rows[before].entry.name == "ring"
    assert [player for player, _ in rings(table)] == ["Ben", "Ana"]


def test_the_loop_tells_the_table_of_a_sleep_that_only_the_wall_clock_shows(tmp_path, monkeypatch):
    heard, wall = [], time.time
    monkeypatch.setattr(Buttons, "woke", lambda buttons, now, slept: heard.append(slept))
    with closing(SavedTable(tmp_path)) as saved, closing(Loop(saved)) as loop:
        loop.start(TableSettings())
        assert True not in heard
        monkeypatch.setattr(time, "time", lambda: wall() + 60)
        loop.ask(Request())
        assert heard.count(True) == 1
