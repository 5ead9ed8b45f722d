"""The test of the buttons, in which a press plays nothing."""

import pytest

from hub.setup.settings.page import TryButtons
from tests.support import table as virtual


@pytest.fixture
def table():
    table = virtual.start("omelette", "Ana", "Ben")
    table.play("deal")
    table.wait(2)
    return table


def test_each_press_is_counted_and_plays_nothing(table):
    rev, dings = table.ask(TryButtons(True))["rev"], len(table.dings)
    for button in ("bell", "Ana", "Ana"):
        table.tap(button)
    table.chord()
    table.move("Ben", True)
    table.wait(0.1)
    assert {one["id"]: (one["presses"], one["down"]) for one in table.state["tried"]} == {
        "bell": (2, False),
        "challenge": (1, False),
        "ana": (2, False),
        "ben": (1, True),
    }
    assert (table.state["rev"], table.state["picker"], len(table.dings)) == (rev, None, dings)
    assert "being tested" in table.notice


def test_a_press_that_outlasts_the_test_plays_nothing_and_the_next_one_plays(table):
    table.ask(TryButtons(True))
    table.move("challenge", True)
    table.wait(0.1)
    rev = table.ask(TryButtons(False))["rev"]
    table.move("challenge", False)
    table.wait(2)
    assert table.state["rev"] == rev
    table.slam()
    assert table.game["rings"]


def test_it_ends_by_itself_after_a_minute_and_with_a_new_game(table):
    table.ask(TryButtons(True))
    table.wait(59)
    assert table.state["tried"] == []
    table.wait(2)
    assert table.state["tried"] is None
    table.ask(TryButtons(True))
    virtual.start("omelette", "Ana", "Ben", table=table)
    assert table.state["tried"] is None


def test_the_page_shows_which_buttons_have_been_pressed(start):
    hub = start()
    hub.post("settings/buttons", on=True)
    hub.tap("bell")
    assert "Bell 1 press Challenge not yet" in hub.words


def test_a_games_timer_stands_still_while_no_press_can_beat_it(table):
    left = table.play("last_call")["timer"]["left"]
    table.ask(TryButtons(True))
    table.wait(59)
    assert (table.phase, table.state["timer"]["left"]) == ("cooking", left)
    table.wait(2 + left)
    assert table.phase != "cooking"
