"""The game as hands play it, at a table in virtual time."""

import pytest

from hub.sim.networks import Network
from tests.games.dinner.party import FOUR, ring_until
from tests.support.table import Table, start


@pytest.fixture
def table():
    """Di is acting card 1 of 3."""
    return ring_until(start("dinner", *FOUR, dealer="screen"), "acting", row=3)


def test_a_double_slam_ends_one_row_but_a_stop_is_never_an_echo(table):
    table.slam()
    table.slam()
    assert (table.phase, table.game["row"]) == ("draw", 4)
    table.tap("Cy")
    assert table.game["challengers"] == ["Cy"]


def test_the_curtain_falls_three_seconds_after_the_last_scene_is_marked(table):
    for _ in range(3):
        table.play("next")
    table.wait(2.8)
    assert table.phase == "curtain"
    table.wait(0.4)
    assert (table.phase, table.game["turn"]) == ("draw", "Cy")


def test_the_card_turns_three_seconds_after_it_is_named_though_others_join(table):
    table.play("stop", "Ana", card=1)
    table.wait(2.5)
    table.tap("Cy")
    assert (table.phase, table.game["card"]) == ("challenge", None)
    table.wait(0.5)
    assert (table.phase, table.game["challengers"]) == ("verdict", ["Ana", "Cy"])
    assert table.game["card"]["text"]


@pytest.mark.parametrize(
    ("held", "pays", "phase"),
    [
        ("challenge", "Di", "review"),
        ("bell", "Ana", "acting"),
    ],
)
def test_a_verdict_is_a_hold_begun_well_after_the_card_turns(table, held, pays, phase):
    table.play("stop", "Ana", card=1)
    table.wait(3.1)
    table.hold(held)
    table.wait(1)
    table.tap(held)
    assert table.phase == "verdict"
    table.hold(held)
    assert (table.phase, table.game["penalty"]["players"]) == (phase, [pays])


def test_two_challengers_and_a_verdict_need_no_seats():
    table = ring_until(start("dinner", *FOUR, table=Table()), "acting")
    for name in ("Cy", "Di"):
        table.tap("challenge")
        table.wait(5)
        table.pick(f"{name} called Stop")
    table.wait(5)
    table.hold("bell")
    assert table.game["scores"] == {"Ana": 0, "Ben": 0, "Cy": 1, "Di": 1}


def test_the_menu_opens_in_a_scene_without_stopping_it(table):
    table.push("challenge", "bell", seconds=1.3)
    assert table.phase == "acting"
    table.pick("More", "A bottle was dropped", "Ben dropped a bottle")
    table.wait(1.5)
    table.pick("Card 1, acted by Di")
    table.wait(3)
    assert (table.phase, table.game["turn"]) == ("review", "Cy")


def test_an_undo_does_not_show_the_card_again(table):
    text = ring_until(table, "draw").game["card"]["text"]
    table.slam()
    table.request("undo")
    assert (table.phase, table.game["card"]) == ("draw", None)
    assert text not in str(table.state)
    assert "Show it again" in table.game["detail"]


def test_an_undo_leaves_a_drink_to_be_read():
    table = start("dinner", *FOUR, dealer="screen")
    drink = table.game["card"]
    table.slam()
    table.request("undo")
    assert (table.game["card"], drink["kind"]) == (drink, "drink")


def test_a_stop_held_up_by_the_network_is_against_the_row_before_the_bell(table):
    table.seat("Ana").up.network = Network(down=0, up=800)
    table.tap("Ana")
    table.slam()
    assert table.phase == "draw"
    table.wait(1)
    assert (table.game["row"], table.game["challengers"]) == (3, ["Ana"])
