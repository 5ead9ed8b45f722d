"""A break in mid-game."""

from contextlib import closing

import pytest

from hub.games.moves import Refused
from hub.store.saved import SavedTable
from tests.support.table import Table, start


def cooking(table=None):
    table = start("omelette", "Ana", "Ben", "Cy", table=table, ring_with="seats")
    table.play("deal")
    table.wait(5)
    return table


def on_the_second_of_two_cards(dealer):
    table = start("dinner", "Ana", "Ben", "Cy", dealer=dealer)
    while (table.phase, table.game["james"]) != ("acting", 2):
        table.play("next")
    return table


def interval(table):
    table.request("pause", paused=True)
    table.wait(2)
    table.hold("bell")
    table.wait(1)


def test_presses_play_nothing_until_someone_holds_the_bell():
    table = cooking()
    table.menu("Pause")
    before = table.game
    for button in ("bell", "challenge", "Ana"):
        table.tap(button)
        assert table.notice == "It is the interval, so everything waits."
    table.hold("challenge")
    table.hold("Ana")
    assert (table.state["paused"], table.game) == (True, before)
    assert [line["label"] for line in table.state["legend"]] == ["Play on", "Menu"]
    table.hold("bell")
    assert (table.state["paused"], table.phase, table.game["rings"]) == (False, "cooking", [])


def test_only_people_and_scores_change_in_an_interval():
    table = cooking()
    table.request("pause", paused=True)
    assert {offer["move"] for offer in table.state["offers"]} == {"adjust", "leave"}
    with pytest.raises(Refused, match="interval"):
        table.play("ring", "Ana")
    table.play("leave", "Cy")
    table.request("join", name="Eve")
    assert table.request("undo")["paused"]


def test_the_timer_and_the_cooks_times_stand_still():
    table = cooking()
    table.play("last_call")
    table.wait(10)
    table.request("pause", paused=True)
    table.wait(60)
    assert (table.state["timer"]["paused"], table.state["timer"]["left"]) == (True, 5)
    table.request("pause", paused=False)
    table.wait(4)
    table.tap("Ana")
    (ring,) = table.game["rings"]
    assert (ring["ms"], ring["timed"]) == (pytest.approx(19_000, abs=10), True)
    table.wait(1)
    assert table.phase == "checking"


@pytest.mark.parametrize("still_paused", [True, False])
def test_a_ring_from_before_the_interval_keeps_its_time(still_paused):
    table = cooking()
    table.seat("Ben").connected = False
    table.tap("Ben")
    table.request("pause", paused=True)
    table.wait(0.5)
    table.request("pause", paused=still_paused)
    table.seat("Ben").connected = True
    table.wait(1)
    assert [ring["ms"] for ring in table.game["rings"]] == [pytest.approx(5000, abs=10)]


def test_an_interval_outlasts_a_restart_and_loses_no_time(tmp_path):
    with closing(SavedTable(tmp_path)) as saved:
        cooking(Table(["Ana", "Ben", "Cy"], saved=saved)).request("pause", paused=True)
    with closing(SavedTable(tmp_path)) as saved:
        table = Table(["Ana"], saved=saved)
        assert (table.state["paused"], table.notice) == (True, None)
        table.request("pause", paused=False)
        table.wait(2)
        table.tap("Ana")
    (ring,) = table.game["rings"]
    assert (ring["ms"], ring["timed"]) == (pytest.approx(7000, abs=10), True)


@pytest.mark.parametrize(
    ("game", "options", "move", "args", "field"),
    [
        ("omelette", {"hunger_memory": True}, "deal", {}, "orders"),
        ("omelette", {}, "deal", {}, "orders"),
        ("dinner", {}, "adjust", {"player": "Ana", "by": 1}, "card"),
        ("dinner", {}, "next", {}, "card"),
        ("dish", {}, "flip", {"tile": 0}, "turned"),
        ("dish", {}, "flip", {"tile": 0}, "tiles"),
    ],
)
def test_a_secret_is_covered_and_then_shown_again(game, options, move, args, field):
    table = start(game, "Ana", "Ben", dealer="screen", **options)
    shown = table.play(move, **args)["game"]
    covered = table.request("pause", paused=True)["game"][field]
    assert shown[field] != covered
    assert set(covered or ()) <= {"down"}
    assert table.request("pause", paused=False)["game"] == shown


def test_undo_and_redo_pass_an_interval_by():
    table = cooking()
    table.play("ring", "Ana")
    table.request("undo")
    interval(table)
    assert (table.state["undo"], table.state["redo"]) == (
        "Undo: Order 1 was dealt",
        "Redo: Ana rang",
    )


def test_there_is_no_interval_without_a_game():
    with pytest.raises(Refused, match="No game"):
        Table().request("pause", paused=True)


@pytest.mark.parametrize(("dealer", "looks"), [("screen", 2), ("box", 1)])
def test_dinner_offers_to_review_the_row_and_goes_on_where_it_was(dealer, looks):
    table = on_the_second_of_two_cards(dealer)
    before = table.game
    assert "review" not in [offer["move"] for offer in table.state["offers"]]
    interval(table)
    assert table.labels == ["Review the row", "Play on"]
    table.pick("Review the row")
    table.request("join", name="Eve")
    for card in range(1, looks + 1):
        assert (table.phase, table.game["james"]) == ("review", card)
        table.wait(1.1)
        table.slam()
    later = {"moment": table.game["moment"]}
    assert (table.game, table.state["picker"]) == (before | later, None)


def test_the_review_can_be_declined_and_undo_asks_again():
    table = on_the_second_of_two_cards("screen")
    before = table.game
    interval(table)
    table.pick("Play on")
    assert (table.game, table.state["picker"]) == (before, None)
    with pytest.raises(Refused):
        table.play("review")
    table.request("undo")
    assert table.labels == ["Review the row", "Play on"]


def test_an_interval_at_the_curtain_brings_the_review_with_the_next_card():
    table = on_the_second_of_two_cards("screen")
    table.play("next")
    interval(table)
    table.wait(3)
    table.pick("Review the row")
    assert (table.phase, table.game["row"]) == ("review", 3)


def test_a_review_at_a_drink_leads_back_to_the_drink():
    table = start("dinner", "Ana", "Ben")
    interval(table)
    while table.game["course"] == 1:
        assert table.state["picker"] is None
        table.play("next")
    before = table.game
    interval(table)
    table.pick("Review the row")
    assert table.play("next")["game"] | {"moment": before["moment"]} == before
