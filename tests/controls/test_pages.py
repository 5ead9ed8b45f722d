"""Fingers on pages, through the guard, in virtual time."""

import pytest

from hub.engine.controls.guard import DOUBLE, MOVED_ON, TOO_SOON
from hub.games.moves import Malformed
from tests.support.page import Page
from tests.support.table import start

GAPS = [0.08, 0.25, 0.6, 1.0]
CHECK = "Ana filled a check"


def at_dish(phones=1, **options):
    table = start("dish", "Ana", "Ben", "Cy", "Di", **options)
    return table, *(Page(table, seat) for seat in ("ben", "cy")[:phones])


def at_the_check(**options):
    table = start("omelette", "Ana", "Ben", "Cy", ring_with="seats", **options)
    phones = Page(table, "ben"), Page(table, "cy")
    table.play("deal")
    for cook in ("Ana", "Ben", "Cy"):
        table.play("ring", cook)
    table.wait(2)
    return table, *phones


def twice(table, first, second, gap):
    first()
    table.wait(gap)
    second()
    table.wait(0.5)


@pytest.mark.parametrize("gap", GAPS)
@pytest.mark.parametrize(
    "label", [CHECK, "Ana found Matt's mitt", "Pass the turn to Ben", "Undo", "Ana leaves"]
)
def test_a_double_tap_counts_once(label, gap):
    table, phone = at_dish()
    for _ in range(2):
        table.play("adjust", "Ben", by=1)
    rev = table.state["rev"]
    table.wait(2)
    twice(table, lambda: phone.tap(label), phone.tap_again, gap)
    assert (table.state["rev"], phone.refusals) == (rev + 1, [None, DOUBLE])


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_on_the_winning_check_starts_no_rematch(gap):
    table, phone = at_dish(target=1)
    twice(table, lambda: phone.tap(CHECK), phone.tap_again, gap)
    assert (table.game["winners"], phone.told) == (["Ana"], DOUBLE)


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_on_the_rematch_pays_no_tip(gap):
    table, phone = at_dish(target=1)
    table.play("served", "Ben")
    table.wait(2)
    twice(table, lambda: phone.tap("Rematch"), phone.tap_again, gap)
    assert (table.phase, sum(table.game["scores"].values())) == ("playing", 0)


def test_one_phone_counts_a_real_second_check():
    table, phone = at_dish()
    twice(table, lambda: phone.tap(CHECK), lambda: phone.tap(CHECK), 1.3)
    assert table.game["scores"]["Ana"] == 2


@pytest.mark.parametrize("gap", [0, *GAPS, 2.5])
def test_the_second_phone_is_told_who_counted_the_check_and_may_insist(gap):
    table, bens, cys = at_dish(2)
    twice(table, lambda: bens.tap(CHECK), lambda: cys.tap(CHECK), gap)
    assert (table.game["scores"]["Ana"], cys.told.split(".")[0]) == (
        1,
        "Ben's phone has just counted that",
    )
    table.wait(0.2)
    cys.tap(CHECK)
    table.wait(0.1)
    assert table.game["scores"]["Ana"] == 2


def test_a_double_tap_on_the_second_phone_does_not_insist():
    table, bens, cys = at_dish(2)
    twice(table, lambda: bens.tap(CHECK), lambda: None, 0)
    twice(table, lambda: cys.tap(CHECK), cys.tap_again, 0.25)
    assert table.game["scores"]["Ana"] == 1


def test_a_seat_and_a_phone_count_one_check_whichever_is_first():
    table, phone = at_dish()
    table.hold("Ana")
    phone.tap(CHECK)
    table.wait(5)
    assert phone.told.startswith("Ana's seat has just counted")
    phone.tap("Cy filled a check")
    table.hold("Cy")
    assert table.notice.startswith("Ben's phone has just counted")
    assert table.game["scores"] == {"Ana": 1, "Ben": 0, "Cy": 1, "Di": 0}


def test_two_phones_count_two_childrens_checks_at_once():
    table, bens, cys = at_dish(2)
    twice(table, lambda: bens.tap(CHECK), lambda: cys.tap("Ben filled a check"), 0)
    assert table.game["scores"] == {"Ana": 1, "Ben": 1, "Cy": 0, "Di": 0}


@pytest.mark.parametrize("gap", [0, *GAPS, 1.4])
def test_a_second_phones_verdict_does_not_reach_the_next_pan(gap):
    table, bens, cys = at_the_check()
    cys.aim_at("Ana's omelette is wrong")
    twice(table, lambda: bens.tap("Ana's omelette is wrong"), cys.tap_again, gap)
    assert (table.game["turn"], cys.told is None) == ("Ben", False)


@pytest.mark.parametrize("gap", GAPS)
def test_a_second_phones_verdict_does_not_deal_the_next_order(gap):
    table, bens, cys = at_the_check()
    cys.aim_at("Ana's omelette is right")
    twice(table, lambda: bens.tap("Ana's omelette is right"), cys.tap_again, gap)
    assert (table.phase, cys.told.startswith("Ben's phone has just done")) == ("ready", True)


def test_a_late_bell_does_not_deal_after_a_phones_verdict():
    table, phone, _ = at_the_check()
    phone.tap("Ana's omelette is right")
    table.wait(0.5)
    table.hold("bell")
    assert (table.phase, table.notice) == ("ready", TOO_SOON)


def test_a_tap_where_ring_was_is_told_that_it_is_too_late():
    table = start("omelette", "Ana", "Ben")
    phone = Page(table, "ben")
    table.play("deal")
    table.play("ring", "Ana")
    table.play("last_call")
    table.wait(15.85)
    phone.tap("Ana's omelette is right")
    table.wait(0.1)
    assert (table.phase, "too late to ring" in phone.told) == ("checking", True)


def test_a_ring_is_timed_from_the_finger_however_long_the_page_keeps_it():
    table = start("omelette", "Ana", "Ben")
    phones = Page(table, "ana"), Page(table, "ben")
    table.play("deal")
    table.wait(3)
    send = phones[0].finger_down("Ana rings")
    table.wait(0.3)
    phones[1].tap("Ben rings")
    table.wait(1)
    send()
    table.wait(0.1)
    assert [ring["player"] for ring in table.game["rings"]] == ["Ana", "Ben"]


def test_a_question_left_open_cannot_end_the_next_game():
    table, phone = at_dish()
    confirm = phone.finger_down("End the game")
    start("omelette", "Ana", "Ben", table=table)
    confirm()
    table.wait(1)
    assert (table.phase, phone.told) == ("ready", MOVED_ON)


def test_a_question_left_open_still_ends_its_own_game():
    table, phone = at_dish()
    confirm = phone.finger_down("End the game")
    table.hold("Ana")
    confirm()
    table.wait(1)
    assert table.phase == "lobby"


def test_two_tiles_100_ms_apart_both_turn_over_a_slow_network():
    table = start("dish", "Ana", "Ben", dealer="screen", cranks=0)
    tablet = Page(table, delay=0.15)
    twice(table, lambda: tablet.tap("Row 1, tile 1"), lambda: tablet.tap("Row 2, tile 2"), 0.1)
    assert (len(table.game["turned"]), tablet.refusals) == (2, [None, None])


def test_a_page_that_is_far_behind_answers_no_later_question():
    table, *_ = at_the_check()
    slow = Page(table, delay=3)
    table.play("swap")
    table.play("swap")
    slow.tap("Ana's omelette is wrong")
    table.wait(4)
    assert (table.game["turn"], slow.told) == ("Ana", MOVED_ON)


def test_an_undo_on_a_page_closes_the_menu_that_was_about_to_undo():
    table, phone = at_dish()
    for player in ("Ana", "Ben"):
        table.play("served", player)
    table.chord()
    phone.tap("Undo")
    table.wait(0.5)
    table.slam()
    assert table.game["scores"] == {"Ana": 1, "Ben": 0, "Cy": 0, "Di": 0}
    assert (table.game["turn"], table.state["picker"], table.notice) == ("Ana", None, TOO_SOON)


def test_a_plain_request_plays_at_once():
    table, phone = at_dish(checks=8)
    phone.tap(CHECK)
    table.wait(0.05)
    table.play("served", "Ana")
    assert table.game["scores"]["Ana"] == 2


@pytest.mark.parametrize("tap", [3, {}, {"page": "p", "rev": 1, "down": 1e300}])
def test_a_tap_that_makes_no_sense_is_malformed(tap):
    table, _ = at_dish()
    with pytest.raises(Malformed, match="page_tap"):
        table.request("undo", page_tap=tap)
