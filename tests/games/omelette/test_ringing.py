"""Who rang when: by seats, by the one bell, and late."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hub.games.moves import Refused
from tests.games.omelette.cooks import NAMES, Cooks


def by_seats(players=3):
    return Cooks(players, ring_with="seats").play("deal")


def by_bell(players=3):
    return Cooks(players).play("deal")


def test_seats_are_ranked_by_when_they_were_pressed():
    cooks = by_seats().press("ring", "Ana", 5040).press("ring", "Ben", 5000)
    assert cooks.order == ["Ben", "Ana"]
    assert [(ring["ms"], ring["behind_ms"]) for ring in cooks.rings] == [(5000, 0), (5040, 40)]
    assert cooks.photo == [False, False]


def test_requests_of_one_instant_keep_their_order():
    assert by_seats().play("ring", "Cy").play("ring", "Ana").order == ["Cy", "Ana"]


def test_a_cook_rings_once():
    with pytest.raises(Refused, match="Ana has already rung"):
        by_seats().press("ring", "Ana", 1000).press("ring", "Ana", 2000)


@pytest.mark.parametrize("move", [("ring", None), ("claim", "Ana")])
def test_with_seats_the_shared_bell_rings_for_nobody(move):
    with pytest.raises(Refused, match="their own seat"):
        by_seats().play(*move)


def test_overlapping_spans_are_a_photo_finish_in_their_estimated_order():
    cooks = by_seats().press("ring", "Ana", 1004, error=3).press("ring", "Ben", 1000, error=2)
    cooks.press("ring", "Cy", 1008)
    assert (cooks.order, cooks.photo) == (["Ben", "Ana", "Cy"], [True, True, False])
    assert (cooks.rings[1]["earliest_ms"], cooks.rings[1]["latest_ms"]) == (1001, 1007)
    assert cooks.view().detail.startswith("Photo finish!")


def test_a_swap_exchanges_the_current_cook_with_the_next():
    cooks = by_seats().ring("Ana", "Ben", "Cy").play("wrong").play("swap")
    assert (cooks.order, cooks.now) == (["Ana", "Cy", "Ben"], ("checking", "Cy"))
    assert "swap" not in cooks.play("wrong").moves


def test_a_tap_names_the_oldest_unnamed_slam():
    cooks = by_bell().slam(1000)
    assert (cooks.order, cooks.view().detail) == ([None], "Who rang 1st? Tap your seat.")
    cooks.press("press_seat", "Cy", 1600).slam(4000).press("press_seat", "Ana", 4600)
    assert (cooks.order, cooks.photo) == (["Cy", "Ana"], [False, False])


def test_a_claim_before_any_slam_is_refused():
    with pytest.raises(Refused, match="No slam is waiting"):
        by_bell().play("claim", "Ana")


def test_an_unnamed_ring_is_asked_for_when_its_turn_comes_unless_one_player_is_left():
    cooks = by_bell().slam(1000).play("claim", "Ben").slam(2000, 3000).play("check").play("wrong")
    assert (cooks.now, cooks.moves) == (("checking", None), {"claim", "dismiss", "reorder"})
    assert cooks.view().prompt == "Who rang 2nd?"
    assert {g.how for g in cooks.offer("claim", "Cy").gestures} == {"pick"}
    assert cooks.play("claim", "Cy").play("wrong").now == ("checking", "Ana")


class TestALateRing:
    @pytest.fixture
    def cooks(self):
        cooks = by_seats().press("ring", "Ana", 2000).press("ring", "Ben", 3000)
        cooks.arrives = lambda at: cooks.press("ring", "Cy", at)
        return cooks.play("check", at=4500)

    def test_takes_its_true_place(self, cooks):
        moment = cooks.match.moment
        assert cooks.arrives(1000).now == ("checking", "Cy")
        assert cooks.match.moment != moment

    def test_behind_the_cook_who_is_up_does_not_disturb_the_question(self, cooks):
        moment = cooks.match.moment
        assert cooks.arrives(2500).order == ["Ana", "Cy", "Ben"]
        assert cooks.match.moment == moment

    def test_does_not_bring_a_wrong_pan_back(self, cooks):
        cooks.play("wrong").arrives(1000)
        assert cooks.play("wrong").now == ("checking", "Ben")

    def test_opens_the_check_again_when_all_others_were_wrong(self, cooks):
        cooks.play("wrong").play("wrong").arrives(4000)
        assert cooks.play("correct").state.scores["Cy"] == 1

    def test_is_too_late_once_the_card_is_awarded(self, cooks):
        with pytest.raises(Refused, match="Ana has already won this order"):
            cooks.play("correct").arrives(1000)

    def test_does_not_count_for_the_next_order(self, cooks):
        with pytest.raises(Refused, match="too late to count"):
            cooks.play("wrong").play("wrong").play("deal").arrives(1000)

    def test_is_not_one_that_was_made_during_the_check(self, cooks):
        with pytest.raises(Refused, match="too late to count"):
            cooks.press("ring", "Cy", 5000)
        with pytest.raises(Refused, match="too late to ring"):
            cooks.play("ring", "Cy")


def test_a_ring_cannot_start_the_check_once_the_cover_has_been_undone():
    cooks = Cooks(hunger_memory=True, ring_with="seats").play("deal")
    memorising = cooks.state
    cooks.play("cover")
    cooks.state = memorising
    with pytest.raises(Refused):
        cooks.press("ring", "Ana", 1000)


def without_verdicts(cooks):
    return [{**ring, "verdict": None} for ring in cooks.rings]


@pytest.mark.slow
@given(
    presses=st.lists(
        st.tuples(st.sampled_from(NAMES), st.integers(100, 130), st.integers(0, 8)),
        min_size=1,
        max_size=8,
    ),
    data=st.data(),
)
def test_the_same_rings_give_the_same_order_however_they_arrive(presses, data):
    prompt, late = by_seats(5), by_seats(5)
    for player, at, error in sorted(presses, key=lambda press: press[1]):
        with suppress(Refused):
            prompt.press("ring", player, at, error)
    for player, at, error in data.draw(st.permutations(presses)):
        with suppress(Refused):
            late.press("ring", player, at, error)
        for move in data.draw(st.lists(st.sampled_from(["check", "wrong"]), max_size=2)):
            if move in late.moves:
                late.play(move, at=200)
    assert without_verdicts(late) == without_verdicts(prompt)
    assert set(late.order) == {player for player, _, _ in presses}
    assert [ring["ms"] for ring in late.rings] == sorted(
        min(at for who, at, _ in presses if who == player) for player in late.order
    )


def test_a_named_ring_that_is_made_twice_is_one_ring_and_starts_no_check():
    cooks = by_bell(2).press("ring", "Ana", 1000)
    with pytest.raises(Refused, match="Ana has already rung"):
        cooks.press("ring", "Ana", 1166)
    assert (cooks.order, cooks.now) == (["Ana"], ("cooking", None))


@pytest.mark.parametrize("player", ["Ben", None])
def test_a_ring_made_after_the_last_call_is_too_late(player):
    cooks = by_bell(2).ring("Ana").play("last_call").play("check")
    with pytest.raises(Refused, match="too late to count"):
        cooks.press("ring", player, 17_000)
