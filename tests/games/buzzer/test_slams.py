"""The one shared bell."""

from tests.games.buzzer.quiz import THINK, order, quiz, right, ring, score, slam, turns, wrong
from tests.support.screens import Screens
from tests.support.table import Table


def with_the_bell(**options):
    return quiz(ring_with="bell", **options)


def test_a_two_handed_slam_is_named_and_the_same_bell_then_judges():
    table = with_the_bell()
    slam(table, "Cy")
    table.wait(0.6)
    slam(table, "Ana")
    table.wait(THINK)
    assert (turns(table), order(table)) == (["Cy"], ["Cy", "Ana"])
    right(table)
    assert (score(table), table.phase) == ((0, 0, 1), "armed")


def test_hand_on_hand_goes_by_the_seats():
    table = with_the_bell()
    table.move("Ben", True)
    table.wait(0.05)
    table.push("Ana", "bell")
    table.move("Ben", False)
    table.wait(THINK)
    assert (turns(table), order(table)) == (["Ben"], ["Ben", "Ana"])


def test_a_seat_alone_does_not_ring_and_gains_nothing_by_being_early():
    table = with_the_bell()
    table.tap("Ana")
    table.wait(1)
    slam(table, "Ben")
    table.wait(0.4)
    assert turns(table) == ["Ben"]


def test_a_slam_and_then_a_tap_is_a_ring():
    table = with_the_bell()
    table.slam()
    table.wait(0.7)
    assert table.game["prompt"] == "Who rang?"
    ring(table, "Ben")
    assert (turns(table), order(table)) == (["Ben"], ["Ben"])


def test_once_the_bell_is_the_hosts_a_seat_joins_the_line():
    table = with_the_bell()
    slam(table, "Ana")
    table.wait(THINK)
    slam(table, "Cy")
    table.wait(THINK)
    assert (order(table), score(table)) == (["Ana", "Cy"], (0, 0, 0))


def test_after_a_wrong_answer_the_others_slam_again():
    table = with_the_bell()
    slam(table, "Ana")
    table.wait(THINK)
    wrong(table)
    slam(table, "Ben")
    table.wait(THINK)
    assert (turns(table), order(table)) == (["Ana", "Ben"], ["Ana", "Ben"])


def test_with_no_seats_the_table_is_asked_who_rang():
    table = with_the_bell(table=Table())
    table.slam()
    table.wait(1 + THINK)
    table.pick("Ben rang 1st")
    table.wait(THINK)
    wrong(table)
    table.slam()
    table.wait(1 + THINK)
    assert table.labels == ["Ana rang 2nd", "Cy rang 2nd", "Nobody rang", "Set the order"]
    table.pick("Nobody rang")
    assert (table.phase, order(table)) == ("armed", ["Ben"])


def test_with_false_starts_challenge_opens_the_buzzers():
    table = with_the_bell(false_starts=True)
    slam(table, "Ana")
    assert (table.phase, table.game["locked_out"]) == ("ready", ["Ana"])
    table.tap("challenge")
    table.wait(0.3)
    slam(table, "Ben")
    table.wait(THINK)
    assert turns(table) == ["Ben"]


def test_the_tv_puts_nobody_at_the_lectern_for_a_slam_with_no_name():
    table = quiz(ring_with="bell")
    table.slam()
    table.wait(2)
    assert table.phase == "claiming"
    assert "lectern" not in Screens(table).tv()
