"""The rules as they are played, with buttons and timers, in virtual time."""

import pytest

from hub.games.omelette.pans import flipped
from tests.games.omelette.cooks import PHONES
from tests.support.table import start


def dealt(*names, **options):
    table = start("omelette", *names, **options)
    table.slam()
    table.wait(5 if options.get("dealer") == "screen" else 2)
    return table


def pan_for(table, player):
    return list(flipped(table.game["orders"][player]))


@pytest.mark.parametrize(("memory", "phase"), [(False, "cooking"), (True, "memorise")])
def test_an_order_on_the_screen_comes_after_a_countdown_that_no_press_cuts_short(memory, phase):
    table = start("omelette", "Ana", "Ben", hunger_memory=memory, **PHONES)
    table.slam()
    table.wait(1.5)
    table.push("bell", "Ana")
    table.wait(1.1)
    assert (table.game["countdown"], table.game["orders"], table.game["rings"]) == (True, None, [])
    table.wait(0.4)
    assert (table.phase, table.game["countdown"]) == (phase, False)
    table.request("undo")
    table.wait(5)
    assert (table.phase, table.game["countdown"], table.state["undo"]) == ("ready", False, None)


@pytest.mark.parametrize("moves", [["deal"], ["count_down", "deal"]])
def test_a_program_deals_at_once(moves):
    table = start("omelette", "Ana", "Ben", **PHONES)
    for move in moves:
        table.play(move)
    table.wait(5)
    assert (table.phase, table.game["deck"]) == ("cooking", 35)


def test_a_claim_does_not_restart_the_last_call():
    table = dealt("Ana", "Ben", "Cy")
    table.tap("challenge")
    table.wait(10)
    table.slam()
    table.tap("Cy")
    table.wait(4)
    assert table.phase == "cooking"
    table.wait(1)
    assert (table.phase, table.game["turn"]) == ("checking", "Cy")


def test_the_hub_judges_one_pan_every_four_seconds():
    table = dealt("Ana", "Ben", **PHONES)
    table.play("ring", "Ana", pan=table.game["orders"]["Ana"])
    table.play("ring", "Ben", pan=pan_for(table, "Ben"))
    seen = []
    for seconds in (3.9, 0.2, 3.8, 0.2):
        table.wait(seconds)
        seen.append(table.game["turn"])
    assert seen == ["Ana", "Ben", "Ben", None]
    assert table.game["scores"] == {"Ana": 0, "Ben": 1}


def test_an_undo_of_the_hubs_own_verdict_goes_back_to_the_check():
    table = dealt("Ana", "Ben", **PHONES)
    for cook in ("Ana", "Ben"):
        table.play("ring", cook, pan=pan_for(table, cook))
        table.wait(0.5)
    table.wait(5)
    table.request("undo")
    table.wait(10)
    assert (table.phase, table.game["turn"], len(table.game["rings"])) == ("checking", "Ana", 2)


@pytest.mark.parametrize(("right", "turn"), [(True, "Ana"), (False, None)])
def test_a_photo_finish_that_decides_the_card_waits_for_the_table(right, turn):
    table = dealt("Ana", "Ben", **PHONES)
    table.play("ring", "Ana", pan=pan_for(table, "Ana") if right else [None] * 6)
    table.play("ring", "Ben", pan=pan_for(table, "Ben"))
    table.wait(30)
    assert (table.game["turn"], table.game["scores"]["Ana"]) == (turn, 0)


@pytest.mark.parametrize("hunger_memory", [False, True])
def test_after_an_undo_a_right_pan_and_a_wrong_one_look_the_same(hunger_memory):
    def undone(right):
        table = dealt("Ana", "Ben", hunger_memory=hunger_memory, **PHONES)
        pan = pan_for(table, "Ana") if right else [None] * 6
        if hunger_memory:
            table.play("cover")
        table.play("ring", "Ana", pan=pan)
        table.play("check")
        assert (table.game["plate"]["difference"] is None) == right
        table.play("correct")
        return table.request("undo")

    assert undone(right=True) == undone(right=False)


def test_while_the_hub_judges_its_verdict_comes_first_and_overruling_it_is_deliberate():
    table = dealt("Ana", "Ben", **PHONES)
    table.play("ring", "Ana", pan=table.game["orders"]["Ana"])
    table.play("ring", "Ben", pan=pan_for(table, "Ben"))
    offers = [(offer["move"], offer["group"]) for offer in table.state["offers"][:3]]
    assert offers == [("judge", None), *((m, "Overrule the hub") for m in ("correct", "wrong"))]
    table.wait(1.6)
    table.hold("bell")
    assert (table.game["turn"], table.game["scores"]["Ana"]) == ("Ben", 0)
    table.wait(1.6)
    table.tap("challenge")
    assert table.game["turn"] == "Ben"
    table.menu("Overrule the hub", "Ben's omelette is wrong")
    assert table.game["prompt"] == "Nobody got it right"
