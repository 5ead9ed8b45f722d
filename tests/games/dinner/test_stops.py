"""From a Stop to the turning of the card, however late the press arrives."""

import pytest

from hub.games.moves import CHALLENGE_PRESS, PICK, Refused, guarded, seat
from tests.games.dinner.party import Party


@pytest.fixture
def party():
    """Cy is acting card 1 of 4. Di, Ana and Ben follow."""
    return Party().scene(1, of=4)


def test_every_seat_is_stop_and_so_is_the_challenge_button(party):
    stops = [offer for offer in party.offers if offer.move.name == "stop"]
    assert {gesture for offer in stops for gesture in offer.gestures} == {
        CHALLENGE_PRESS,
        *(seat(player, "press") for player in party.players),
    }
    assert all(offer.late and offer.urgent for offer in stops)


def test_nobody_can_stop_a_row_that_they_act_alone():
    with pytest.raises(Refused, match="Ana is acting"):
        Party().until("acting").play("stop", "Ana")


@pytest.mark.parametrize("phase", ["drink", "draw"])
def test_there_is_nothing_to_stop_before_the_curtain_rises(phase):
    with pytest.raises(Refused):
        Party().until(phase).play("stop", "Ben")


def test_more_challengers_join_without_restarting_the_lock(party):
    moment = party.play("stop", "Di", card=1).moment
    assert party.play("stop", "Ana").moment == moment
    assert party["challengers"] == ["Di", "Ana"]
    assert party.offer("lock").after == "lock"
    with pytest.raises(Refused, match="Di has called Stop already"):
        party.play("stop", "Di")


def test_challengers_are_locked_before_the_card_is_turned(party):
    party.play("stop", "Di")
    with pytest.raises(Refused, match="which card"):
        party.play("mistake")
    party.play("lock")
    with pytest.raises(Refused, match="too late"):
        party.play("stop", "Ana")


def test_a_stop_that_arrives_at_the_verdict_joins_it_only_with_a_name(party):
    in_time = party.next().play("stop", "Ana").moment
    verdict = party.play("lock").moment
    with pytest.raises(Refused, match="too late"):
        party.arrives(None, in_time)
    party.arrives("Ben", made_in=in_time)
    assert (party.moment, party["challengers"]) == (verdict, ["Ana", "Ben"])


def test_an_unnamed_stop_asks_who_and_waits(party):
    party.play("stop")
    assert (party.view.prompt, party["challengers"]) == ("Who called Stop?", [])
    assert not any(offer.after for offer in party.offers)
    picks = [offer.label for offer in party.offers if guarded(PICK)[0] in offer.gestures]
    assert picks == [*(f"{player} called Stop" for player in party.players), "Nobody: play on"]
    with pytest.raises(Refused, match="who called Stop"):
        party.play("lock")
    assert party.play("stop", "Ben").view.prompt == "Which card was it?"


def test_nobody_withdraws_it(party):
    assert party.play("stop").play("withdraw").where == ("acting", 1, "Cy")
    assert party.chips == {}


def test_with_two_players_it_need_not_ask():
    party = Party("Ana", "Ben").scene(1, of=1).play("stop")
    assert (party["challengers"], party["unnamed"]) == (["Ben"], False)


def test_a_table_without_seats_names_a_second_challenger_with_the_shared_button(party):
    party.play("stop").play("stop", "Ben").play("move_james", card=1).play("stop")
    assert party.view.prompt == "Who else called Stop?"
    assert party.offer("lock").after is None
    party.play("stop", "Di").play("stop").play("withdraw")
    assert (party.phase, party["challengers"]) == ("challenge", ["Ben", "Di"])
    assert party.offer("lock").after == "lock"


def test_the_last_scene_can_be_stopped_in_the_curtain(party):
    assert party.until("curtain").play("stop", "Ana").where == ("challenge", 4, "Ben")


def test_after_a_false_alarm_on_an_earlier_card_play_goes_on_where_it_was(party):
    party.next().play("stop", "Di").play("move_james", card=1)
    assert (party.where, party["challengers"]) == (("challenge", 1, "Cy"), ["Di"])
    assert party.play("lock").play("no_mistake").where == ("acting", 2, "Di")


def test_a_stop_made_during_the_scene_joins_the_challenge(party):
    moment = party.moment
    party.arrives("Di", made_in=moment).arrives("Ana", made_in=moment)
    assert party["challengers"] == ["Di", "Ana"]


@pytest.mark.parametrize(("row", "after"), [(4, "draw"), (5, "drink"), (20, "over")])
@pytest.mark.parametrize("made_in", ["acting", "curtain"])
def test_a_stop_made_in_time_outlasts_the_curtain(row, after, made_in):
    party = Party(dealer="screen").scene(row, of=row).until(made_in)
    moment, pile, actor = party.moment, party["pile"], party.turn
    drawn = party.until("curtain").next()["card"]
    assert party.phase == after
    party.arrives(party.left_of(actor), made_in=moment)
    assert (party.where, party.winners) == (("challenge", row, actor), ())
    assert (party["row"], party["pile"]) == (row, pile)
    party.play("lock").play("no_mistake").next()
    assert (party.phase, party["card"]) == (after, drawn)


@pytest.mark.parametrize(
    "settle",
    [
        lambda party: party.challenge().play("no_mistake"),
        lambda party: party.challenge().play("mistake"),
        lambda party: party.challenge().play("mistake").next(),
        lambda party: party.scene(1, of=5),
    ],
    ids=["cleared", "in the review", "after the review", "next round"],
)
def test_a_stop_cannot_reach_back_past_a_verdict_or_into_an_old_round(party, settle):
    moment = party.moment
    with pytest.raises(Refused, match="too late"):
        settle(party).arrives("Ana", made_in=moment)


def test_moving_james_changes_the_actor_who_is_then_no_challenger(party):
    party.challenge("Ana", "Ben").play("move_james", card=3)
    assert (party.where, party["challengers"]) == (("verdict", 3, "Ana"), ["Ben"])
    party.play("mistake")
    assert (party.chips, party["row"]) == ({"Ana": 1}, 2)


@pytest.mark.parametrize(("card", "resumes"), [(1, 2), (4, 4)])
def test_after_james_has_moved_play_resumes_at_the_furthest_card_reached(party, card, resumes):
    party.next().challenge("Ana").play("move_james", card=card).play("no_mistake")
    assert (party.phase, party["james"]) == ("acting", resumes)


def test_a_saved_false_alarm_that_named_nobody_to_pay_still_costs_nothing(party):
    party.challenge("Di").play("move_james", card=2).play("no_mistake")
    assert (party.chips, party["penalty"]) == ({}, None)


@pytest.mark.parametrize("card", [0, 1, 5])
def test_james_moves_only_to_another_card_of_the_row(party, card):
    with pytest.raises(Refused, match="from 1 to 4"):
        party.challenge().play("move_james", card=card)
