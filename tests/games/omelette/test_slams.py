"""The one bell under real hands, at a table in virtual time."""

import pytest

from hub.engine.play.table_state import replay
from tests.games.omelette.sloppy import (
    both,
    cooking,
    hands,
    next_order,
    one,
    order,
    photo,
    say_right,
    say_wrong,
    sounded,
)


@pytest.mark.parametrize("seat", [-0.19, -0.02, 0.02, 0.19])
def test_a_seat_with_a_slam_names_it_at_once_with_one_ding(seat):
    table = cooking("Ana", "Ben", "Cy")
    hands(table, *both("Ben", 0, seat), then=1).signals.clear()
    hands(table, ("bell", 0, 0.02), ("Ana", seat, 0.02), then=0)
    assert order(table) == ["Ben", "Ana"]
    assert (table.dings[-1]["player"], table.dings[-1]["place"]) == ("Ana", 2)
    assert len(sounded(table)) == 1


def test_the_last_cooks_seat_does_not_start_the_check_ahead_of_their_slam():
    table = hands(cooking("Ana", "Ben"), *both("Ana", 0), *both("Ben", 1, seat=-0.1))
    assert (table.phase, order(table), photo(table)) == ("checking", ["Ana", "Ben"], [False] * 2)
    assert table.game["rings"][1]["behind_ms"] == 1000


@pytest.mark.parametrize(
    ("first", "second"), [(-0.02, 0.01), (-0.02, 0.2), (-0.02, 0.4), (0.12, 0.44)]
)
def test_hand_on_hand_is_two_rings_in_the_seats_order_and_a_photo_finish(first, second):
    table = hands(cooking("Ana", "Ben"), *both("Ben", 0, first), ("Ana", second), then=0.5)
    assert (table.phase, order(table), photo(table)) == ("checking", ["Ben", "Ana"], [True] * 2)
    table.wait(3)
    assert table.notice is None


def test_a_seat_with_no_slam_near_it_is_no_ring():
    table = hands(cooking("Ana", "Ben", "Cy"), *both("Ana", 0), ("Ben", 2.1), then=3)
    assert order(table) == ["Ana"]
    assert "Ben, that was no ring" in table.notice


@pytest.mark.parametrize("brush", [-1.5, -0.6, 0.6, 1])
@pytest.mark.parametrize("seat", [-0.02, 0.02])
def test_a_brushed_seat_is_no_ring_and_the_true_slam_still_counts(brush, seat):
    table = hands(cooking("Ana", "Ben"), *both("Ana", 0, seat), ("Ben", brush), then=0.5)
    assert (table.phase, order(table), photo(table)) == ("cooking", ["Ana"], [False])
    assert "Ben, that was no ring" in table.notice
    table.wait(3)
    hands(table, *both("Ben", 0))
    assert (table.phase, order(table), photo(table)) == ("checking", ["Ana", "Ben"], [False] * 2)


def test_a_tap_that_may_have_been_for_a_hidden_slam_is_no_ring_but_casts_doubt():
    table = hands(cooking("Ana", "Ben"), *one("Ben", 0, tap=0.6), ("Ana", 0.8), then=0.5)
    assert (order(table), photo(table)) == (["Ben"], [True])
    assert "Ana, that was no ring" in table.notice


def test_the_tv_asks_for_one_place_at_a_time_and_whoever_obeys_it_gets_their_true_place():
    table = hands(cooking("Ana", "Ben"), ("bell", 0), ("bell", 2), then=0.88)
    assert table.game["detail"] == "Who rang 1st? Tap your seat."
    hands(table, ("Ana", 0), then=0.88)
    assert table.game["detail"] == "Who rang 2nd? Tap your seat."
    hands(table, ("Ben", 0))
    assert (table.phase, order(table)) == ("checking", ["Ana", "Ben"])


def test_cooks_who_wait_to_be_asked_are_asked_about_what_sounds_like_a_double():
    table = cooking("Ana", "Ben")
    hands(table, ("bell", 0), ("Ana", 2), ("bell", 4), ("Ben", 6))
    say_right(table)
    hands(next_order(table), ("bell", 0), ("bell", 0.35), ("Ben", 2), ("Ana", 4))
    assert (table.phase, order(table)) == ("checking", ["Ben", "Ana"])


def test_a_cook_whose_answer_went_to_a_later_slam_need_only_answer_again():
    table = hands(cooking("Ana", "Ben"), ("bell", 0), *both("Ana", 1.5), then=2)
    assert (order(table), table.game["detail"]) == ([None, "Ana"], "Who rang 1st? Tap your seat.")
    assert order(hands(table, ("Ana", 0))) == ["Ana", None]


def test_a_cook_who_goes_on_answering_gets_the_place_that_the_tv_asks_about():
    table = cooking("Ana", "Ben", "Cy", "Di")
    slams = [("bell", time) for time in (0, 0.57, 4.05, 4.49)]
    hands(table, *slams, ("Cy", 1), ("Ana", 3.9), ("Ana", 6.9), ("Cy", 8.6), then=2)
    hands(table, ("Ana", 0), then=2)
    assert (order(table), table.notice) == (["Cy", None, "Ana"], "Ana rang 3rd already.")
    assert order(hands(table, ("Ana", 0), then=1)) == ["Cy", "Ana", None]


def test_a_quicker_tap_after_a_later_slam_is_a_photo_finish():
    table = hands(cooking("Ana", "Ben"), *one("Ana", 0, tap=0.9), *one("Ben", 0.2, tap=0.5))
    assert (table.phase, photo(table)) == ("checking", [True, True])


@pytest.mark.parametrize("others", [both, one])
def test_a_cook_who_is_two_seconds_ahead_and_taps_late_is_first(others):
    table = cooking("Ana", "Ben", "Cy", "Di")
    hands(table, *one("Ana", 0, tap=7), *others("Ben", 2), *others("Cy", 3.5), *others("Di", 5))
    assert (table.phase, order(table)) == ("checking", ["Ana", "Ben", "Cy", "Di"])


@pytest.mark.parametrize("again", [0.2, 0.35, 0.49])
@pytest.mark.parametrize("ring", [both("Ana", 0), one("Ana", 0), one("Ana", 0, tap=1.1)])
def test_a_ding_ding_is_one_ring_and_hurries_nobody(ring, again):
    table = hands(cooking("Ana", "Ben"), *ring, ("bell", again), then=20)
    assert (table.phase, order(table), table.state["timer"]) == ("cooking", ["Ana"], None)
    hands(table, *both("Ben", 0))
    assert (table.phase, order(table), photo(table)) == ("checking", ["Ana", "Ben"], [False] * 2)


def test_a_cook_who_slams_again_accounts_for_nobody_else():
    table = hands(cooking("Ana", "Ben"), *both("Ana", 0), *both("Ana", 1.5), then=20)
    assert (table.phase, order(table)) == ("cooking", ["Ana"])


def test_a_seat_that_was_knocked_gives_way_to_the_cooks_real_slam():
    table = cooking("Ana", "Ben", "Cy", "Di")
    hands(table, *both("Ana", 0), ("Ben", 1), *both("Cy", 4), *both("Ben", 8))
    assert order(table) == ["Ana", "Cy", "Ben"]


def test_a_slam_that_nobody_names_keeps_its_place_and_is_asked_about_in_its_turn():
    table = hands(cooking("Ana", "Ben", "Cy"), *both("Ben", 0), ("bell", 3), ("bell", 6), then=18)
    assert (order(table), table.game["turn"]) == (["Ben", None, None], "Ben")
    say_wrong(table)
    assert table.game["prompt"] == "Who rang 2nd?"
    table.wait(2)
    table.hold("Cy")
    assert (order(table), table.game["turn"]) == (["Ben", "Cy", "Ana"], "Cy")


def test_the_last_call_starts_by_itself_but_not_before_a_tap_has_had_its_time():
    table = hands(cooking("Ana", "Ben"), *both("Ana", 0), ("bell", 3), then=1.5)
    assert (table.phase, table.game["last_call"]) == ("cooking", False)
    table.wait(1)
    assert (table.phase, table.game["last_call"]) == ("cooking", True)
    table.hold("challenge")
    assert (table.phase, order(table)) == ("checking", ["Ana", "Ben"])


def test_a_last_call_cannot_be_cut_short_while_somebody_is_surely_cooking():
    table = hands(cooking("Ana", "Ben"), *both("Ana", 0), ("challenge", 1), ("challenge", 3, 1.5))
    assert (table.phase, table.game["last_call"]) == ("cooking", True)


@pytest.mark.parametrize(("seats", "named"), [((), [None] * 3), (("Ben",), [None, "Ben", None])])
def test_unnamed_slams_account_for_cooks_who_have_no_seat(seats, named):
    table = cooking("Ana", "Ben", "Cy", seats=seats)
    hands(table, ("bell", 0), ("bell", 0.35), ("bell", 2), *((seat, 2) for seat in seats))
    assert (table.phase, table.game["detail"]) == ("cooking", "Still cooking: 1 of you.")
    table.wait(1)
    table.slam()
    assert (table.phase, order(table)) == ("checking", named)


def test_two_cooks_with_no_seats_who_sound_like_a_ding_ding_are_both_checked():
    table = hands(cooking("Ana", "Ben", seats=()), ("bell", 0), ("bell", 0.35))
    assert (table.phase, order(table)) == ("cooking", [None])
    table.wait(18)
    assert (table.phase, order(table)) == ("checking", [None, None])


def after_learning(habit):
    table = cooking("Ana", "Ben", "Cy")
    for _ in range(3):
        hands(table, *habit("Ana", 0), *both("Ben", 3), *both("Cy", 6))
        say_right(table)
        next_order(table)
    return table


@pytest.mark.parametrize(("habit", "rings"), [(one, ["Ana", None]), (both, [None, "Ana"])])
def test_the_same_presses_are_read_by_the_cooks_habit(habit, rings):
    assert order(hands(after_learning(habit), ("bell", 0), *both("Ana", 0.7, seat=0.05))) == rings


@pytest.mark.parametrize(("quick", "slow"), [("Ana", "Ben"), ("Ben", "Ana")])
def test_the_same_presses_are_read_by_how_soon_each_cook_taps(quick, slow):
    table = cooking("Ana", "Ben")
    for _ in range(4):
        hands(table, *one(quick, 0, tap=0.35), *one(slow, 4, tap=1.1))
        say_wrong(table)
        say_wrong(table)
        next_order(table)
    hands(table, ("bell", 0), ("bell", 0.6), ("Ana", 1.0), ("Ben", 1.05))
    assert order(table) == [slow, quick]


def test_hand_on_hand_a_cook_who_is_known_to_tap_afterwards_can_still_be_first():
    table = hands(after_learning(one), *one("Ana", 0), ("Ben", 0.13))
    assert (order(table), photo(table)) == (["Ana", "Ben"], [True, True])


def test_a_seat_held_down_through_the_slam_is_no_verdict():
    table = hands(cooking("Ana", "Ben"), ("Ana", 0, 6), ("bell", 0.02), *both("Ben", 1))
    assert (table.game["turn"], table.game["scores"]["Ana"]) == ("Ana", 0)


def test_a_seat_just_after_the_check_began_still_goes_with_its_slam():
    table = hands(cooking("Ana", "Ben", "Cy"), ("challenge", 0), ("bell", 5), *one("Ben", 14.8))
    assert (table.phase, order(table)) == ("checking", [None, "Ben"])


def test_a_hand_on_the_last_slam_counts_just_after_the_check_began_and_then_no_more():
    table = cooking("Ana", "Ben", "Cy")
    hands(table, ("challenge", 0), *both("Ben", 15), ("Ana", 15.4), then=3)
    assert (table.phase, order(table)) == ("checking", ["Ben", "Ana"])
    assert "I rang" not in [line["label"] for line in table.state["legend"]]


def test_named_rings_and_slams_mix_in_one_round():
    table = hands(cooking("Ana", "Ben", "Cy", "Di"), *both("Cy", 0), then=3)
    table.play("ring", "Ana")
    table.wait(3)
    table.play("ring")
    table.wait(3)
    hands(table, *both("Di", 0))
    table.play("claim", "Ben")
    assert (table.phase, order(table)) == ("checking", ["Cy", "Ana", "Ben", "Di"])


@pytest.mark.parametrize("ring", [both("Ben", 1), both("Ben", 1, seat=0.05), one("Ben", 1)])
def test_one_undo_takes_back_one_ring(ring):
    table = hands(cooking("Ana", "Ben"), *both("Ana", 0), *ring)
    table.request("undo")
    assert (table.phase, order(table)) == ("cooking", ["Ana"])


def test_a_cook_who_leaves_takes_their_slam_and_its_double_along():
    table = cooking("Ana", "Ben", "Cy")
    hands(table, *both("Ana", 0), ("bell", 0.3), *both("Ben", 3))
    table.play("leave", "Ana")
    assert (table.phase, order(table)) == ("cooking", ["Ben"])


def test_after_a_toddlers_mashing_every_cook_can_still_ring():
    table = hands(cooking("Ana", "Ben"), *(("bell", n / 4) for n in range(40)), then=1)
    assert len(table.table_state.match.race.evidence.edges) == 12
    hands(table, *both("Ben", 0), *both("Ana", 2))
    assert (table.phase, order(table)) == ("checking", ["Ben", "Ana"])
    assert replay(table.rows).match.state == table.table_state.match.state


def test_a_restart_while_cooking_leaves_no_false_time_or_record():
    table = cooking("Ana", "Ben", "Cy")
    hands(table, *both("Ben", 0), then=15)
    table.restart(table.table_state)
    table.wait(5)
    hands(table, *both("Ana", 0), *both("Cy", 1))
    assert [ring["timed"] for ring in table.game["rings"]] == [True, False, False]
    say_wrong(table)
    say_right(table)
    for _ in range(4):
        table.play("adjust", "Ana", by=1)
    assert [(one["title"], one["text"]) for one in table.game["highlights"]] == [
        ("Closest finish", "1.00 s ahead of Cy")
    ]
