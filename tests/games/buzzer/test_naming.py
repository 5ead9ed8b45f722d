"""It never takes a name back."""

from random import Random

import pytest

from hub.engine.play.table_state import replay
from hub.sim.networks import NETWORKS
from tests.games.buzzer.quiz import (
    NAMES,
    THINK,
    held_up,
    order,
    quiz,
    right,
    ring,
    score,
    turns,
    wrong,
)
from tests.support.screens import Screens
from tests.support.table import Table


def test_the_ding_is_at_once_and_promises_nothing_while_an_earlier_press_is_on_its_way():
    table = quiz()
    held_up(table, "Ben", 400)
    table.tap("Ana")
    assert ([ding["place"] for ding in table.dings], table.game["turn"]) == ([None], None)
    assert "board now" not in Screens(table).tv()
    table.wait(1)
    assert (turns(table), order(table)) == (["Ben"], ["Ben", "Ana"])


def late_press():
    table = quiz()
    held_up(table, "Ben", 1500)
    table.tap("Ana")
    table.wait(1.5 + THINK)
    return table


def test_a_press_that_misses_the_wait_is_shown_as_late_and_is_next_in_line():
    table = late_press()
    late = table.game["rings"][1]
    assert (turns(table), late["player"], late["late"]) == (["Ana"], "Ben", True)
    assert late["behind_ms"] == pytest.approx(-100, abs=3)
    assert "came late" in Screens(table).tv()
    wrong(table)
    assert table.game["turn"] == "Ben"


def test_the_host_may_put_a_late_press_first():
    table = late_press()
    table.hold("challenge")
    assert (table.game["turn"], order(table)) == ("Ben", ["Ben", "Ana"])
    table.wait(THINK)
    wrong(table)
    assert table.game["turn"] == "Ana"


def test_the_next_in_line_is_not_named_while_an_earlier_press_is_on_its_way():
    table = quiz()
    ring(table, "Ana")
    held_up(table, "Ben", 600)
    table.tap("Cy")
    wrong(table)
    assert turns(table) == ["Ana", "Ben"]


def test_a_press_that_comes_after_the_verdict_does_not_ring_for_the_next_question():
    table = quiz()
    ring(table, "Ana")
    held_up(table, "Ben", 1400)
    right(table)
    assert (table.phase, table.notice) == ("armed", "That press came too late to count.")


def test_a_false_start_counts_by_when_it_was_made():
    table = quiz(false_starts=True)
    held_up(table, "Ben", 300)
    table.slam()
    table.wait(0.3)
    assert (order(table), table.game["locked_out"]) == ([], ["Ben"])


def test_after_a_restart_the_ring_that_was_saved_is_named_and_later_ones_have_no_time():
    table = quiz()
    held_up(table, "Cy", 900)
    table.seat("Cy").connected = False
    table.tap("Ana")
    assert table.phase == "deciding"
    table.restart(replay(table.rows))
    table.wait(THINK)
    ring(table, "Ben")
    rings = {one["player"]: one["timed"] for one in table.game["rings"]}
    assert (table.game["turn"], rings["Ana"], rings["Ben"]) == ("Ana", True, False)


def test_on_a_bad_network_each_question_has_one_name():
    rng, table = Random(1), quiz(table=Table(NAMES, NETWORKS["party"]), target=None)
    table.wait(10)
    for _ in range(30):
        table.signals.clear()
        racers = rng.sample(NAMES, 3)
        for down in (True, False):
            for player in racers:
                table.move(player, down)
                table.wait(0.04)
        table.wait(1.2)
        assert turns(table) == racers[:1]
        table.play("correct")
        table.wait(1.2)
    assert sum(score(table)) == 30
