"""The lobby asks once whether the table has the box, and infers the rest."""

import pytest

from hub.engine.play.table_state import replay
from hub.games.moves import Malformed
from tests.support.page import Page
from tests.support.screens import Screens
from tests.support.table import Table

PHONES = ("phone-a", "phone-b")


def seat(table, *seats):
    table.request("lobby", players=[{"seat": one} for one in seats])
    return table


def way(table):
    options = table.state["lobby"]["options"]
    return options["dealer"], options["ring_with"]


@pytest.mark.parametrize(
    ("box", "seats", "ring_with"),
    [
        (False, PHONES, "seats"),
        (False, ("phone-a", None), "seats"),
        (False, ("wired-1", "a1"), "bell"),
        (True, ("phone-a", "wired-1"), "seats"),
        (True, ("key-1", "key-2"), "seats"),
        (True, ("phone-a", None), "bell"),
        (True, ("wired-1", "a1"), "bell"),
    ],
)
def test_how_cooks_ring_follows_who_has_which_buttons_even_if_they_come_later(
    box, seats, ring_with
):
    table = Table()
    table.request("lobby", box=box)
    assert way(seat(table, *seats)) == ("box" if box else "screen", ring_with)


def test_what_somebody_has_chosen_is_not_inferred():
    table = seat(Table(), *PHONES)
    table.pick("Do you have the box?", "No, on the screen")
    assert way(table) == ("screen", "seats")
    table.pick("Ring with", "The one bell")
    assert way(seat(table, *PHONES, "phone-c")) == ("screen", "bell")


def test_holding_the_bell_asks_once_for_each_game_even_through_a_restart():
    table = seat(Table(), *PHONES)
    table.hold("bell")
    assert (table.phase, table.state["picker"]["title"]) == ("lobby", "Do you have the box?")
    table.pick("Start without it")
    assert (table.phase, way(table)) == ("ready", ("screen", "seats"))
    table.request("end")
    table.restart(replay(table.rows))
    table.wait(2)
    table.hold("bell")
    assert (table.phase, way(table)) == ("ready", ("screen", "seats"))
    table.request("end")
    assert table.request("lobby", game="dinner")["lobby"]["ask_box"]
    assert not table.request("lobby", game="buzzer")["lobby"]["ask_box"]


def test_a_page_cannot_start_without_being_asked():
    table = seat(Table(), *PHONES)
    screens = Screens(table)
    for html in (screens.host(), screens.draw("seat", seat="phone-a")):
        assert "Start without it" in html
    Page(table).tap("Start")
    table.wait(1)
    assert (table.phase, table.state["picker"]["title"]) == ("lobby", "Do you have the box?")
    assert screens.tv().count('data-post="/api/pick"') == len(table.labels)


def test_a_program_gets_the_defaults_and_is_asked_nothing():
    table = seat(Table(), *PHONES)
    table.request("start")
    assert (table.phase, way(table)) == ("ready", ("box", "bell"))
    table.request("end")
    table.request("lobby", options={"dealer": "screen"})
    assert way(table) == ("screen", "bell")
    table.request("lobby", box=False)
    table.request("game", game="omelette", players=[{"seat": one} for one in PHONES])
    assert way(table) == ("box", "bell")


def test_a_game_with_no_box_refuses_the_answer():
    with pytest.raises(Malformed, match="buzzer has no box"):
        Table().request("lobby", game="buzzer", box=True)


@pytest.mark.parametrize("phones_come_first", [True, False])
def test_the_one_bell_that_was_chosen_for_the_box_leaves_phones_their_pans(phones_come_first):
    table = seat(Table(), "wired-1", "wired-2")
    table.request("lobby", box=True, options={"ring_with": "bell"})
    table.request("start")
    table.request("end")
    if not phones_come_first:
        table.request("lobby", box=False)
    seat(table, *PHONES).request("start", box=False)
    assert way(table) == ("screen", "seats")


def test_a_choice_for_real_buttons_outlasts_the_answer_about_the_box():
    table = seat(Table(), "wired-1", "wired-2")
    table.request("lobby", options={"ring_with": "seats"})
    table.request("lobby", box=False)
    assert way(table) == ("screen", "seats")


def test_players_on_keys_ring_with_their_own_and_are_asked_about_the_box():
    table = seat(Table(wired=()), "key-1", "key-2", "key-3")
    assert way(table) == ("box", "seats")
    assert table.state["lobby"]["ask_box"]


@pytest.mark.parametrize("game", ["omelette", "buzzer"])
def test_a_table_with_no_bell_is_neither_offered_nor_given_the_one_bell(game):
    table = seat(Table(wired=()), "phone-a", None)
    table.request("lobby", game=game)
    assert "Ring with" not in table.labels
    table.request("start", box=True if game == "omelette" else None)
    assert table.game["options"]["ring_with"] == "seats"
