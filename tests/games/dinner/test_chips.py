"""Who takes a chip, what becomes of the row, and how the game ends."""

import pytest

from hub.games.dinner import GAME
from hub.games.dinner.state import REASONS
from hub.games.moves import BELL_HOLD, CHALLENGE_HOLD, Malformed, guarded, seat
from tests.games.dinner.party import Party


@pytest.fixture
def party():
    """Cy is acting card 4 of 6."""
    return Party().scene(4, of=6)


def test_a_wrong_challenger_takes_a_chip_and_the_round_goes_on(party):
    party.challenge("Ana").play("no_mistake")
    assert (party.chips, party["chips_left"], party["row"]) == ({"Ana": 1}, 14, 6)
    assert party.where == ("acting", 4, "Cy")
    assert party.view.detail == "Ana takes a chip for a false alarm."
    assert party.next()["penalty"] is None


def test_every_wrong_challenger_takes_one(party):
    party.challenge("Ana", "Di").play("no_mistake")
    assert party.chips == {"Ana": 1, "Di": 1}
    assert party["penalty"] == {"players": ["Ana", "Di"], "why": "a false alarm"}


def test_a_false_alarm_in_the_curtain_goes_back_to_the_curtain(party):
    assert party.until("curtain").challenge().play("no_mistake").where == ("curtain", 6, "Ana")


def test_for_a_mistake_the_actor_takes_one_chip_however_many_saw_it(party):
    party.challenge("Ana", "Ben", "Di").play("mistake")
    assert (party.chips, party.view.prompt) == ({"Cy": 1}, "Cy takes a chip")


def test_after_a_mistake_the_player_left_of_the_accused_starts_and_draws_nothing(party):
    pile = party["pile"]
    party.challenge("Ana").play("mistake")
    assert (party.where, party["row"], party["pile"]) == (("review", 1, "Di"), 3, pile)
    assert (party.next().where, party["pile"]) == (("acting", 1, "Di"), pile)
    assert (party.until("draw").view.turn, party["row"]) == ("Cy", 4)


def test_a_mistake_on_card_4_of_6_leaves_4_5_and_6_which_are_reviewed_once():
    party = Party(dealer="screen")
    drawn = [party.until("draw", row=row)["card"] for row in range(1, 7)]
    assert party.scene(4, of=6).challenge()["card"] == drawn[3]
    party.play("mistake")
    for place, card in enumerate(drawn[3:], 1):
        assert (party.phase, party["james"], party["card"]) == ("review", place, card)
        party.next()
    assert (party.phase, party["card"]) == ("acting", None)
    assert party.next().challenge()["card"] == drawn[4]


def test_with_the_pile_used_up_a_mistake_is_still_reviewed_and_the_rest_acted():
    party = Party().scene(19, of=20).challenge().play("mistake")
    assert (party.phase, party["row"], party["pile"]) == ("review", 2, 0)
    assert [party.next().phase for _ in range(4)] == ["acting", "acting", "curtain", "over"]


def test_only_the_two_shared_buttons_give_a_verdict_and_every_seat_means_the_same(party):
    party.challenge("Ana", "Di")
    assert {
        (offer.move.name, offer.move.player): offer.gestures
        for offer in party.offers
        if offer.gestures
    } == {
        ("no_mistake", None): guarded(BELL_HOLD),
        ("mistake", "Cy"): guarded(CHALLENGE_HOLD),
        **{("ask_dropped", player): (seat(player, "hold"),) for player in party.players},
    }


def test_each_of_the_eight_reasons_may_be_given(party):
    verdict = party.challenge().state
    assert len(party["reasons"]) == 8
    for reason in party["reasons"]:
        party.state = verdict
        party.play("mistake", reason=reason["id"])
        assert party["penalty"] == {"players": ["Cy"], "why": REASONS[reason["id"]].label}


@pytest.mark.parametrize("reason", ["clumsy", "", 3, ["stalling"], {}])
def test_an_unknown_reason_is_refused_with_the_list(party, reason):
    with pytest.raises(Malformed, match="wrong_guest, wrong_actions"):
        party.challenge().play("mistake", reason=reason)


@pytest.mark.parametrize("moves", [[], [("stop", "Di")], [("stop", "Di"), ("lock",)]])
def test_a_bottle_dropped_during_a_scene_is_a_mistake_by_whoever_dropped_it(party, moves):
    for move in moves:
        party.play(*move)
    party.play("dropped", "Ana")
    assert (party.chips, party["row"], party.where) == ({"Ana": 1}, 3, ("review", 1, "Ben"))
    assert party["penalty"]["why"] == "a dropped bottle"


def test_a_bottle_dropped_in_the_curtain_leaves_the_last_card(party):
    party.until("curtain").play("dropped", "Ben")
    assert (party["row"], party.where) == (1, ("review", 1, "Cy"))


@pytest.mark.parametrize("phase", ["drink", "draw", "review"])
def test_a_bottle_dropped_between_scenes_is_only_a_chip(party, phase):
    party.play("dropped", "Di").until(phase)
    before = party.moment, party.where, party["row"]
    party.play("dropped", "Ben")
    assert (party.moment, party.where, party["row"]) == before
    assert party.chips == {"Ben": 1, "Di": 1}


def test_the_last_chip_ends_the_game_and_the_fewest_win(party):
    party.give(Ana=5, Ben=2, Cy=4, Di=3)
    assert (party.phase, party["chips_left"]) == ("acting", 1)
    party.challenge().play("mistake")
    assert (party.phase, party.winners) == ("over", ("Ben",))
    assert party.view.detail == "The chips have run out. The winner took only 2 chips."


def test_all_chips_of_a_verdict_are_given_even_past_the_fifteenth_and_a_tie_is_shared(party):
    party.give(Ana=3, Ben=3, Cy=5, Di=3).challenge("Ana", "Ben").play("no_mistake")
    assert party.chips == {"Ana": 4, "Ben": 4, "Cy": 5, "Di": 3}
    assert (party["chips_left"], party.winners) == (0, ("Di",))
    tied = Party().scene(4, of=6).give(Ana=3, Ben=3, Cy=5, Di=3)
    assert tied.challenge("Ana", "Ben", "Di").play("no_mistake").winners == ("Ana", "Ben", "Di")


@pytest.mark.parametrize("limit", [2, 3])
def test_the_short_game_ends_when_someone_has_that_many(limit):
    party = Party(chip_limit=limit).play("dropped", "Ben")
    for _ in range(limit):
        assert party.phase == "drink"
        party.play("dropped", "Ana")
    assert party.winners == ("Cy", "Di")
    assert party.view.detail.startswith(f"Ana reached {limit} chips.")


def test_a_correction_moves_a_chip_to_or_from_the_supply_and_can_end_the_game():
    party = Party(chip_limit=2).give(Ana=1).play("adjust", "Ana", by=-1)
    assert party["chips_left"] == 15
    assert party.give(Ana=2).phase == "over"


def test_the_highlights_are_the_longest_run_and_the_best_challenger(party):
    party.challenge("Ana", "Ben").play("mistake").scene(2, of=3)
    party.challenge("Ben").play("no_mistake").give(Di=13)
    assert [(each.title, each.players, each.text) for each in GAME.highlights(party.state)] == [
        ("Longest flawless run", (), "18 scenes without a slip"),
        ("Best challenger", ("Ana",), "1 mistake caught in 1 Stop"),
    ]


def test_a_flawless_game_is_one_run_and_has_no_best_challenger():
    highlights = GAME.highlights(Party().until("over").state)
    assert [highlight.text for highlight in highlights] == ["210 scenes without a slip"]
