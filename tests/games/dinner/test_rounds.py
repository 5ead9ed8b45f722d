"""Who draws, who acts and who starts, while nobody slips."""

import pytest

from hub.games.dinner import GAME
from hub.games.moves import BELL_TAP, Refused
from tests.games.dinner.party import FOUR, SEVEN, Party
from tests.support.sampling import sample


def walk(party):
    while party.phase != "over":
        yield party.where
        party.next()


@pytest.mark.parametrize("dealer", ["box", "screen"])
@pytest.mark.parametrize("players", sample(range(2, 8), 4))
def test_a_flawless_game_has_210_scenes_and_everyone_wins(players, dealer):
    party = Party(*SEVEN[:players], dealer=dealer)
    phases = [phase for phase, _, _ in walk(party)]
    counts = {phase: phases.count(phase) for phase in set(phases)}
    assert counts == {"drink": 4, "draw": 20, "acting": 210, "curtain": 20}
    assert (party.winners, party.view.prompt) == (SEVEN[:players], "Everyone wins!")
    assert (party["pile"], party["row"], party["chips_left"]) == (0, 20, 15)


@pytest.mark.parametrize("players", [1, 8])
def test_it_is_for_two_to_seven(players):
    assert players not in GAME.players


def test_the_rulebooks_four_player_example():
    # Rounds 1 to 3 have six scenes, so Sarah starts round 4 if Claudine was the oldest.
    party = Party("Claudine", "Stefan", "Sarah", "Markus").until("draw", row=4)
    assert party.view.turn == "Sarah"
    assert [party.next().where for _ in range(4)] == [
        ("acting", 1, "Sarah"),
        ("acting", 2, "Markus"),
        ("acting", 3, "Claudine"),
        ("acting", 4, "Stefan"),
    ]
    assert party.next(2).where == ("draw", None, "Sarah")


def test_the_first_player_is_the_oldest_and_draws_the_drink_and_the_card_after_it():
    party = Party()
    assert GAME.ask_starter == "Who is the oldest?"
    assert (party.where, party["pile"], party["row"]) == (("drink", None, "Ana"), 23, 0)
    party.next()
    assert (party.where, party["pile"], party["row"]) == (("draw", None, "Ana"), 22, 1)


def test_the_first_round_is_one_scene_and_the_second_is_two():
    assert list(walk(Party()))[2:8] == [
        ("acting", 1, "Ana"),
        ("curtain", 1, "Ana"),
        ("draw", None, "Ben"),
        ("acting", 1, "Ben"),
        ("acting", 2, "Cy"),
        ("curtain", 2, "Cy"),
    ]


def test_the_next_starter_is_left_of_whoever_acted_last_not_of_the_last_starter():
    starters = [turn for phase, _, turn in walk(Party()) if phase == "draw"]
    assert starters[:6] == ["Ana", "Ben", "Di", "Cy", "Cy", "Di"]


def test_a_row_longer_than_the_table_goes_round_again():
    party = Party("Ana", "Ben", "Cy").scene(1, of=5)
    actors = [party.view.turn, *(party.next().view.turn for _ in range(4))]
    assert actors == ["Ben", "Cy", "Ana", "Ben", "Cy"]


def test_each_course_opens_with_a_drink_that_stays_out_of_the_row():
    party = Party()
    seen = [(party["course"], party["pile"], party["row"]) for at in walk(party) if "drink" in at]
    assert seen == [(1, 23, 0), (2, 17, 5), (3, 11, 10), (4, 5, 15)]


@pytest.mark.parametrize(("dealer", "wedge"), [("box", None), ("screen", "under your right arm")])
def test_bottles_add_up_and_the_chorus_is_prompted(dealer, wedge):
    party = Party(dealer=dealer).until("drink", course=2)
    assert "chorus" in party.view.detail
    party.until("acting")
    assert [bottle["drink"] for bottle in party["bottles"]] == ["sherry", "white wine"]
    assert party["bottles"][1]["wedge"] == wedge


def test_the_bell_moves_on_and_the_curtain_falls_by_itself():
    party = Party()
    for phase, _, _ in walk(party):
        offer = party.offer("row_done" if phase == "acting" else "next")
        assert (offer.gestures, offer.echo) == ((BELL_TAP,), "echo")
        assert offer.after == ("curtain" if phase == "curtain" and party.pile else None)


def test_every_scene_and_every_card_is_a_moment_of_its_own():
    party = Party(dealer="screen").scene(2, of=4)
    moments = [party.moment, party.challenge().moment, party.play("mistake").moment]
    moments += [party.moment for _ in walk(party.next())]
    assert len(set(moments)) == len(moments)


def test_lights_show_who_is_up_and_who_has_challenged():
    party = Party()
    assert party.view.lights == {"Ana": "blink"}
    party.scene(2, of=2).challenge("Ana", "Di")
    assert party.view.lights == {"Cy": "blink", "Ana": "on", "Di": "on"}


def test_nothing_is_played_after_the_end():
    party = Party().until("over")
    assert (party.winners, party.view.turn, party["james"]) == (FOUR, None, None)
    with pytest.raises(Refused, match="over"):
        party.play("dropped", "Ana")
