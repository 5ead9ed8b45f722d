"""Thumbs that were on their way when a button changed, and quick ones that mean it."""

import pytest

from hub.engine.controls.guard import DOUBLE, MOVED_ON, TOO_SOON
from hub.games.moves import Refused
from tests.support.page import Page
from tests.support.table import start

DONE = "Another screen has just done that, so it counted once."


def dish():
    return start("dish", "Ana", "Ben", "Cy")


def check():
    table = start("omelette", "Ana", "Ben", "Cy", ring_with="seats")
    table.play("deal")
    for cook in ("Ana", "Ben", "Cy"):
        table.play("ring", cook)
    return table


def interval():
    table = start("buzzer", "Ana", "Ben", target=None)
    table.request("pause", paused=True)
    return table


def lobby():
    table = dish()
    table.request("end")
    return table


def answering(**options):
    table = start("buzzer", "Ana", "Ben", **options)
    table.play("ring", "Ana")
    table.wait(0.5)
    return table


def places(table):
    return {one["move"]: one["place"] for one in table.state["offers"] if not one["group"]}


@pytest.mark.parametrize("gap", [1.5, 2.5])
@pytest.mark.parametrize(
    ("set_up", "label"),
    [
        (dish, "Pass the turn to Ben"),
        (dish, "Ana found Matt's mitt"),
        (check, "Ana's omelette is wrong"),
        (check, "Ana's omelette is right"),
        (answering, "Ana is wrong"),
        (interval, "Play on"),
        (lobby, "Remove Ana"),
        (lobby, "Remove Cy"),
    ],
)
def test_two_screens_that_tap_one_spot_make_one_move_and_the_second_is_told(set_up, label, gap):
    table = set_up()
    first, second = Page(table), Page(table)
    table.wait(2)
    rev = table.state["rev"]
    second.aim_at(label)
    first.tap(label)
    table.wait(gap)
    second.tap_again()
    table.wait(0.1)
    assert (table.state["rev"], first.told) == (rev + 1, None)
    assert second.told.startswith("Another screen has just")


def test_a_second_screen_that_has_read_who_passed_the_turn_may_pass_it_again():
    table = dish()
    first, second = Page(table), Page(table)
    first.tap("Pass the turn to Ben")
    for _ in range(2):
        table.wait(1.3)
        second.tap("Pass the turn to Cy")
    table.wait(0.1)
    assert (table.game["turn"], second.refusals) == ("Cy", [DONE, None])


@pytest.mark.parametrize("seats", [("ana", "ben"), (None, None)], ids=["own phones", "one screen"])
def test_quick_turns_are_not_slowed(seats):
    table = dish()
    anas = Page(table, seats[0])
    bens = Page(table, seats[1]) if seats[1] else anas
    anas.tap("Pass the turn to Ben")
    table.wait(1.3)
    bens.tap("Pass the turn to Cy")
    table.wait(0.1)
    assert (table.game["turn"], bens.told) == ("Cy", None)


def test_each_kind_of_move_has_its_own_place():
    table = check()
    assert places(table) == {"correct": "yes", "wrong": "no", "swap": "other", "reorder": "other"}
    table.play("correct")
    assert places(table) == {"deal": "on"}
    assert places(dish()) == {"served": "each", "mitt": "each", "next": "on", "redeal": "other"}


def test_nothing_takes_the_verdicts_places_when_the_time_to_answer_runs_out():
    table = answering(answer_time=5, target=None)
    assert places(table).items() >= {"correct": "yes", "wrong": "no", "pass": "other"}.items()
    table.wait(5)
    assert places(table) == {"pass": "other", "finish": "other", "allow": "other"}


def test_whatever_ends_gives_up_or_removes_is_marked_for_a_question():
    tables = dish(), start("buzzer", "Ana", "Ben", target=None)
    drastic = {one["move"] for table in tables for one in table.state["offers"] if one["drastic"]}
    assert drastic == {"redeal", "leave", "finish"}


def test_a_double_tap_on_next_order_is_not_advised_to_ring():
    table = start("omelette", "Ana", "Ben", ring_with="seats")
    Page(table, "ana").tap("First order")
    table.wait(0.3)
    table.tap("Ana")
    assert (table.game["rings"], table.notice) == ([], "Too soon, so that did not count.")
    assert not any("again" in refusal for refusal in (TOO_SOON, MOVED_ON, DOUBLE))


@pytest.mark.parametrize(("gap", "points"), [(0.6, 3), (0.35, 3), (0.1, 1)])
def test_three_taps_on_one_point_more_add_up_unless_they_are_a_flutter(gap, points):
    table = start("buzzer", "Ana", "Ben")
    phone = Page(table)
    for _ in range(3):
        phone.tap("One point more for Ana")
        table.wait(gap)
    assert table.game["scores"]["Ana"] == points


def test_a_score_is_corrected_by_any_amount_in_one_step():
    table = start("buzzer", "Ana", "Ben", target=None)
    table.play("adjust", "Ana", by=7)
    table.play("adjust", "Ana", by=-3)
    assert table.game["scores"]["Ana"] == 4
    assert table.state["undo"] == "Undo: Ana's score was corrected by -3"


@pytest.mark.parametrize(("by", "why"), [(-1, "below zero"), (0, "1 to 1000"), (1001, "1 to 1000")])
def test_a_correction_that_the_game_does_not_allow_is_refused(by, why):
    with pytest.raises(Refused, match=why):
        start("buzzer", "Ana", "Ben", penalty=0).play("adjust", "Ana", by=by)


def test_a_score_is_corrected_below_zero_where_penalties_take_it_there():
    table = start("buzzer", "Ana", "Ben", penalty=1)
    Page(table).tap("One point less for Ana")
    table.wait(0.1)
    table.play("adjust", "Ana", by=-2)
    assert table.game["scores"]["Ana"] == -3


@pytest.mark.parametrize(("game", "by"), [("omelette", 9), ("dish", 40), ("dinner", 40)])
def test_a_correction_past_the_end_ends_the_game(game, by):
    table = start(game, "Ana", "Ben", "Cy", **({"target": 3} if game == "dish" else {}))
    table.play("adjust", "Ana", by=by)
    assert table.phase == "over"
