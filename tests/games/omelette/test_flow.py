"""From the deal to the winner."""

from itertools import pairwise

import pytest

from hub.games.moves import BELL_HOLD, CHALLENGE_TAP, Refused, guarded, seat
from hub.games.omelette import GAME
from tests.games.omelette.cooks import Cooks


def checking(players=3, **options):
    cooks = Cooks(players, **options).play("deal")
    return cooks.ring(*reversed(cooks.state.players))


def test_a_game_starts_with_36_cards_and_waits_for_the_deal():
    cooks = Cooks()
    assert cooks.moves == {"deal"}
    assert (cooks.fields["deck"], cooks.fields["worth"], cooks.rings) == (36, 1, [])
    cooks.play("deal")
    assert (cooks.now, cooks.fields["deck"], cooks.fields["worth"]) == (("cooking", None), 35, 1)


def test_checking_starts_when_everyone_has_rung():
    cooks = Cooks().play("deal").ring("Ben", "Cy")
    assert cooks.now == ("cooking", None)
    assert cooks.ring("Ana").now == ("checking", "Ben")


def test_pans_are_checked_in_ring_order_until_one_is_right_and_a_wrong_one_costs_nothing():
    cooks = Cooks().win("Cy").play("deal").ring("Cy", "Ben", "Ana")
    assert cooks.play("wrong").now == ("checking", "Ben")
    assert cooks.play("correct").now == ("ready", None)
    assert cooks.state.scores == {"Ana": 0, "Ben": 1, "Cy": 1}
    assert [ring["verdict"] for ring in cooks.rings] == ["wrong", "correct", None]
    assert cooks.view().prompt == "Ben takes 1 card"
    assert cooks.play("deal").rings == []


def test_a_verdict_is_only_for_the_cook_who_is_up():
    with pytest.raises(Refused, match=r"not possible for Ana now\. Cy, flip your pan"):
        checking().play("correct", "Ana")


def test_every_verdict_is_guarded_and_only_a_hold_gives_a_card():
    cooks = checking()
    assert cooks.offer("correct").gestures == guarded(seat("Cy", "hold"), BELL_HOLD)
    assert cooks.offer("wrong").gestures == guarded(CHALLENGE_TAP)


def test_each_question_is_a_new_moment_so_that_one_press_cannot_answer_two():
    cooks = checking()
    moments = [cooks.match.moment]
    moments += [cooks.play(move).match.moment for move in ("swap", "swap", "wrong", "wrong")]
    assert all(before != after for before, after in pairwise(moments))


def test_the_last_call_ends_in_a_check_of_only_those_who_rang():
    cooks = Cooks().play("deal").ring("Ben")
    assert cooks.offer("check").after is None
    moment = cooks.state.moment
    cooks.play("last_call")
    assert cooks.state.moment == moment
    assert (cooks.view().prompt, cooks.offer("check").after) == ("Last call!", "last_call")
    assert "last_call" not in cooks.moves
    assert cooks.play("check").play("wrong").now == ("ready", None)
    assert not cooks.fields["last_call"]


def test_a_slam_just_too_late_for_an_empty_last_call_does_not_deal():
    cooks = Cooks().play("deal").play("last_call").play("check")
    assert cooks.view().prompt == "Nobody rang"
    assert all(gesture.guarded for gesture in cooks.offer("deal").gestures)


def test_unwon_cards_stack_up_and_the_next_winner_takes_them_all():
    cooks = checking(2).play("wrong").play("wrong")
    assert (cooks.view().prompt, cooks.fields["worth"]) == ("Nobody got it right", 2)
    assert cooks.play("deal").fields["worth"] == 2
    cooks.play("check").win("Ben")
    assert (cooks.state.scores["Ben"], cooks.fields["worth"], cooks.fields["deck"]) == (3, 1, 33)


@pytest.mark.parametrize("stacked", [0, 2])
def test_five_or_more_cards_win(stacked):
    cooks = Cooks()
    for _ in range(4):
        cooks.win("Ben")
    for _ in range(stacked):
        cooks.play("deal").play("check")
    assert cooks.state.winners == ()
    state = cooks.win("Ben").state
    assert (state.phase, state.winners, state.scores["Ben"]) == ("over", ("Ben",), 5 + stacked)
    assert GAME.all_offers(state) == ()


@pytest.mark.parametrize(
    ("won", "winners"),
    [
        (["Ana", "Cy", "Cy"], ("Cy",)),
        (["Ana", "Cy"], ("Ana", "Cy")),
        ([], ()),
    ],
)
def test_after_the_last_card_most_cards_win_and_the_stack_goes_to_nobody(won, winners):
    cooks = Cooks()
    for player in won:
        cooks.win(player)
    for _ in range(36 - len(won)):
        cooks.play("deal").play("check")
    assert (cooks.state.phase, cooks.state.winners) == ("over", winners)
    assert sum(cooks.state.scores.values()) == len(won)
    assert "run out" in cooks.view().detail


def test_the_ring_that_covers_the_order_is_not_a_finish():
    cooks = Cooks(hunger_memory=True, ring_with="seats").play("deal")
    assert (cooks.now, cooks.moves) == (("memorise", None), {"cover"})
    assert seat("Ben", "press") in cooks.offer("cover").gestures
    assert cooks.play("cover", at=8000).rings == []
    assert cooks.play("ring", "Ben", at=9500).rings[0]["ms"] == 1500


def test_a_correction_leaves_the_stack_alone_and_can_end_the_game():
    cooks = Cooks().play("deal")
    with pytest.raises(Refused, match="cannot go below zero"):
        cooks.play("adjust", "Ana", by=-1)
    for _ in range(4):
        cooks.play("adjust", "Ana", by=1)
    assert (cooks.state.phase, cooks.fields["worth"]) == ("cooking", 1)
    assert cooks.play("adjust", "Ana", by=1).state.winners == ("Ana",)


def test_when_the_slowest_cook_leaves_checking_starts():
    assert Cooks().play("deal").ring("Cy", "Ana").play("leave", "Ben").now == ("checking", "Cy")


def test_when_the_cook_who_is_up_leaves_the_next_is_up():
    cooks = checking().play("leave", "Cy")
    assert (cooks.now, cooks.order) == (("checking", "Ben"), ["Ben", "Ana"])
    with pytest.raises(Refused, match="at least 2 players"):
        cooks.play("leave", "Ana")


def test_a_leaver_takes_an_unnamed_ring_with_them():
    cooks = Cooks().play("deal").ring(None, None, None).play("claim", "Ana").play("leave", "Ben")
    assert cooks.order == ["Ana", None]
    assert cooks.play("wrong").now == ("checking", "Cy")


def test_the_lights_show_who_has_rung_and_who_is_up():
    assert Cooks().play("deal").ring("Ben").view().lights == {"Ben": "on"}
    assert checking().play("wrong").view().lights == {"Ben": "blink", "Ana": "on"}


def remembered(cooks):
    return {each.title: (*each.players, each.text) for each in GAME.highlights(cooks.state)}


def test_the_highlights_count_no_ring_whose_pan_was_wrong():
    cooks = Cooks(ring_with="seats").play("deal")
    cooks.press("ring", "Ana", 1000).press("ring", "Ben", 4000).press("ring", "Cy", 4040)
    cooks.play("wrong").play("correct").play("deal", at=10_000)
    cooks.press("ring", "Cy", 13_000).press("ring", "Ana", 14_000).play("check").play("correct")
    assert remembered(cooks) == {
        "Closest finish": ("Ben", "0.04 s ahead of Cy"),
        "Fastest cook": ("Cy", "3.0 s"),
        "Own best time": ("Ana", "4.0 s"),
    }


@pytest.mark.parametrize(
    ("times", "text"),
    [
        ((1000, 2000, 2000.5, 9000), "a photo finish with Cy"),
        ((1000, 1000.5, 3000, 3000.5), "2.00 s ahead of Cy"),
    ],
)
def test_the_closest_finish_is_a_photo_finish_only_if_those_two_overlapped(times, text):
    cooks = Cooks(4, ring_with="seats").play("deal")
    for player, at in zip(cooks.state.players, times, strict=True):
        cooks.press("ring", player, at)
    assert remembered(cooks.play("wrong").play("correct"))["Closest finish"] == ("Ben", text)
