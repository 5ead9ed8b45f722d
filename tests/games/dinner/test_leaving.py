"""A player drops out, and the others carry on from the same card."""

import pytest

from hub.games.moves import Refused
from tests.games.dinner.party import Party
from tests.support.table import start


@pytest.fixture
def party():
    """Di is acting card 2 of 4. Ana and Ben follow."""
    return Party().scene(2, of=4)


def test_a_leavers_chips_return_to_the_supply(party):
    assert party.give(Ana=2, Ben=1).play("leave", "Ana")["chips_left"] == 14


def test_a_starter_hands_over_to_the_left_and_the_card_stays():
    party = Party(dealer="screen").next()
    moment, card = party.moment, party["card"]
    party.play("leave", "Ana")
    assert (party.view.turn, party.moment, party["card"]) == ("Ben", moment, card)


def test_the_actors_card_passes_to_the_left(party):
    assert party.play("leave", "Di").where == ("acting", 2, "Ana")
    assert party.next().where == ("acting", 3, "Ben")


def test_a_leaver_is_skipped_later_in_the_row(party):
    assert party.play("leave", "Ana").where == ("acting", 2, "Di")
    assert [party.next().view.turn for _ in range(2)] == ["Ben", "Cy"]


def test_the_curtain_falls_when_the_last_actor_leaves(party):
    assert party.until("curtain").play("leave", "Ben").where == ("draw", None, "Cy")


def test_the_challenge_lapses_when_the_accused_leaves(party):
    party.challenge("Ben").play("leave", "Di")
    assert (party.where, party.chips) == (("acting", 2, "Ana"), {})


def test_the_challenge_lapses_when_its_last_challenger_leaves(party):
    party.play("stop", "Ana").play("stop", "Ben")
    assert party.play("leave", "Ana")["challengers"] == ["Ben"]
    assert party.play("leave", "Ben").where == ("acting", 2, "Di")


def test_a_leavers_scene_cannot_be_stopped_or_judged(party):
    party.next().play("leave", "Di")
    with pytest.raises(Refused, match="whose actor is playing"):
        party.play("stop", "Ben", card=2)
    with pytest.raises(Refused, match="whose actor is playing"):
        party.challenge().play("move_james", card=2)


@pytest.mark.parametrize("row_done", [False, True])
@pytest.mark.parametrize("leaver", [0, 3])
def test_a_stop_against_a_whole_row_outlasts_a_leaver_and_keeps_its_actors(row_done, leaver):
    table = start("dinner", "Ana", "Ben", "Cy", "Di")
    while len(table.table_state.match.state.row) < 4 or table.phase != "acting":
        table.play("row_done" if table.phase == "acting" else "next")
    cast = table.table_state.match.state.cast
    if row_done:
        table.play("row_done")
    table.play("stop", cast[1])
    table.play("leave", cast[leaver])
    assert table.game["prompt"] == "Which card was it?"
    table.play("move_james", card=3)
    table.play("lock")
    assert table.play("mistake")["game"]["scores"][cast[2]] == 1
