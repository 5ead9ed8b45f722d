"""The verdict's question, at a table in virtual time."""

import pytest

from hub.sim.networks import Network
from tests.games.dinner.party import FOUR, Party, ring_until
from tests.support.table import start


def stopped_by(caller, *players):
    """Ben has been stopped on card 1 of 2."""
    table = ring_until(start("dinner", *players or FOUR), "acting", row=2)
    table.play("stop", caller, card=1)
    return table


@pytest.fixture
def table():
    """Ana's Stop is being judged."""
    table = stopped_by("Ana")
    table.wait(5)
    return table


def chips(table):
    return {player: chips for player, chips in table.game["scores"].items() if chips}


def test_the_headline_asks_a_question_and_says_how_to_answer(table):
    assert table.game["prompt"] == "Did Ben get it right?"
    assert table.game["detail"].endswith("Hold the bell for yes, or challenge for no.")


@pytest.mark.parametrize("button", ["Di", "challenge"])
def test_a_late_stop_is_told_that_it_was_late(button):
    table = stopped_by("Ana")
    table.wait(3.5)
    table.tap(button)
    assert "too late" in table.notice
    assert (table.phase, table.game["challengers"]) == ("verdict", ["Ana"])


def test_a_stop_in_the_review_is_told_so_too(table):
    table.play("mistake")
    table.wait(2)
    table.tap("Cy")
    assert "too late" in table.notice


def test_a_stop_made_before_the_card_was_turned_joins_however_slow_its_network():
    table = stopped_by("Ana")
    table.wait(2.7)
    table.seat("Di").up.network = Network(down=0, up=400)
    table.tap("Di")
    table.wait(0.5)
    assert [row.entry.name for row in table.rows[-2:]] == ["lock", "stop"]
    assert (table.phase, table.game["challengers"]) == ("verdict", ["Ana", "Di"])


def test_a_late_stop_that_leans_on_its_seat_costs_nothing(table):
    table.hold("Cy")
    assert (table.game["prompt"], chips(table)) == ("Did Cy drop a bottle?", {})
    assert "too late" in table.game["detail"]
    table.wait(1.5)
    table.hold("challenge")
    table.wait(1.5)
    table.hold("bell")
    assert (chips(table), table.game["row"]) == ({"Ana": 1}, 2)


@pytest.mark.parametrize("player", ["Ana", "Ben", "Cy"], ids=["challenger", "actor", "bystander"])
def test_anyone_owns_up_to_a_bottle_by_seat_and_one_undo_takes_it_back(table, player):
    table.hold(player)
    table.wait(1.5)
    table.hold("bell")
    assert table.game["penalty"] == {"players": [player], "why": "a dropped bottle"}
    table.request("undo")
    assert (table.game["prompt"], chips(table)) == ("Did Ben get it right?", {})


def test_a_yes_begun_for_the_scene_does_not_answer_for_a_bottle(table):
    table.move("Cy", True)
    table.wait(0.5)
    table.hold("bell")
    assert (table.game["bottle_of"], chips(table)) == ("Cy", {})


def test_the_question_about_a_bottle_leaves_with_its_player(table):
    table.hold("Cy")
    table.play("leave", "Cy")
    assert table.game["prompt"] == "Did Ben get it right?"


@pytest.mark.parametrize(
    ("players", "caller", "pays"), [(("Ana", "Ben"), "Ana", "Ben"), (FOUR, "Cy", "Cy")]
)
def test_a_false_alarm_costs_somebody_when_james_is_moved_onto_the_challenger(
    players, caller, pays
):
    table = stopped_by(caller, *players)
    table.play("lock")
    table.play("move_james", card=2)
    assert (table.game["turn"], table.game["callers"]) == (caller, [pays])
    table.play("no_mistake")
    assert chips(table) == {pays: 1}


def test_the_challenge_lapses_when_its_only_challenger_leaves_at_the_verdict(table):
    table.play("leave", "Ana")
    assert (table.phase, table.game["turn"], chips(table)) == ("acting", "Ben", {})
    table.request("undo")
    assert (table.phase, table.game["challengers"]) == ("verdict", ["Ana"])


@pytest.mark.parametrize(("verdict", "fined"), [("mistake", {"Ana": 1}), ("no_mistake", {})])
def test_a_saved_verdict_that_came_after_its_challenger_left_still_stands(verdict, fined):
    party = Party("Ana", "Ben", "Cy").until("acting").challenge("Ben").play("leave", "Ben")
    assert party.play(verdict).chips == fined
