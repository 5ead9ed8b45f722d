"""An undo stops the clock and shows nothing, and people decide what comes next."""

import pytest

from hub.engine.play.table_state import replay
from tests.support.table import start


def dinner_until(phase, **options):
    table = start("dinner", "Ana", "Ben", "Cy", dealer="screen", **options)
    while table.phase != phase:
        table.play("next")
    table.wait(2)
    return table


def test_redo_outlasts_the_curtain_and_no_card_turns_up():
    table = dinner_until("curtain")
    table.play("next")
    table.request("undo")
    table.wait(60)
    assert (table.phase, table.game["card"], table.state["timer"]["paused"]) == (
        "curtain",
        None,
        True,
    )
    assert table.request("redo")["game"]["phase"] == "draw"


def test_the_bell_plays_the_move_whose_timer_stands_still():
    table = dinner_until("acting")
    table.play("stop", "Ben")
    table.play("lock")
    table.request("undo")
    table.wait(60)
    assert (table.phase, table.game["card"]) == ("challenge", None)
    assert "lock" in [line["move"] for line in table.state["legend"]]
    table.slam()
    assert table.phase == "verdict"


def test_the_timer_runs_again_once_a_person_has_moved():
    table = dinner_until("acting")
    table.play("stop", "Ben")
    table.play("lock")
    table.request("undo")
    table.play("adjust", "Cy", by=1)
    table.wait(3.1)
    assert table.phase == "verdict"


def test_a_card_that_a_stray_bell_hid_is_shown_again_on_purpose_and_in_the_log():
    table = dinner_until("draw")
    card = table.game["card"]
    table.slam()
    table.wait(1)
    table.menu(table.state["undo"])
    assert table.game["card"] is None
    table.hold("challenge")
    assert (table.game["card"], table.state["log"][0]) == (
        card,
        "What the undo hid was shown again",
    )
    table.restart(replay(table.rows))
    assert table.game["card"] == card
    assert table.request("undo")["game"]["card"] is None


def test_nothing_is_offered_to_be_shown_where_nothing_is_hidden():
    table = start("dish", "Ana", "Ben", target=1)
    table.play("served", "Ana")
    table.request("undo")
    assert "show_again" not in [offer["move"] for offer in table.state["offers"]]


def test_undoing_a_correction_leaves_the_card_face_up():
    table = dinner_until("draw")
    card = table.game["card"]
    table.play("adjust", "Ana", by=1)
    assert table.request("undo")["game"]["card"] == card
    assert table.request("redo")["game"]["card"] == card


@pytest.mark.parametrize(("into_the_question", "means"), [(0.5, "stop"), (8, "move_james")])
def test_after_an_undone_answer_the_seats_mean_what_they_did_before(into_the_question, means):
    table = start("dinner", "Ana", "Ben", "Cy")
    while (table.phase, table.game["row"]) != ("acting", 2):
        table.play("next")
    table.tap("Ana")
    table.wait(into_the_question)
    before = table.state["legend"]
    table.play("move_james", card=2)
    table.request("undo")
    assert table.state["legend"] == before
    assert [line["move"] for line in before if line["button"] == "seat"] == [means]
