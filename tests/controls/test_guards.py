from hub.engine.controls.guard import DOUBLE, MOVED_ON, TOO_SOON
from tests.support.table import Table, start


def cooking(**options):
    table = start("omelette", "Ana", "Ben", **options)
    table.slam()
    table.wait(3)
    return table


def checking():
    table = cooking(ring_with="seats")
    table.tap("Ana")
    table.tap("Ben")
    return table


def test_a_ring_acts_as_the_bell_goes_down_and_dings_with_its_place():
    table = cooking()
    table.slam()
    table.wait(0.5)
    table.move("bell", True)
    table.wait(0.003)
    assert len(table.game["rings"]) == 2
    assert [ding["place"] for ding in table.dings] == [None, 1, 2]


def test_a_ring_is_never_also_a_hold():
    table = cooking(ring_with="seats")
    table.tap("Ben")
    table.play("check")
    table.play("wrong")
    table.play("deal")
    table.wait(2)
    table.move("Ana", True)
    table.wait(0.1)
    table.play("check")
    table.wait(5)
    assert (table.phase, table.game["scores"]["Ana"]) == ("checking", 0)


def test_a_press_just_after_the_deal_is_an_echo():
    table = start("omelette", "Ana", "Ben")
    table.slam()
    table.wait(0.9)
    table.slam()
    assert (table.phase, table.game["rings"]) == ("cooking", [])
    table.slam()
    assert len(table.game["rings"]) == 1


def test_a_press_within_three_seconds_of_the_cover_is_an_echo():
    table = cooking(hunger_memory=True, ring_with="seats")
    table.tap("Ana")
    table.wait(2.8)
    table.tap("Ben")
    assert (table.phase, table.game["rings"]) == ("cooking", [])
    table.tap("Ben")
    assert table.game["rings"][0]["player"] == "Ben"


def test_a_stop_is_never_an_echo():
    table = start("dinner", "Ana", "Ben", "Cy")
    table.play("next")
    table.play("next")
    table.tap("Cy")
    assert table.game["challengers"] == ["Cy"]


def test_a_verdict_begun_too_soon_decides_nothing():
    table = checking()
    table.wait(1.3)
    table.hold("bell")
    assert (table.phase, table.notice) == ("checking", "Too soon, so that did not count.")
    table.hold("bell")
    assert table.game["scores"] == {"Ana": 1, "Ben": 0}


def test_each_pan_has_its_own_guard():
    table = checking()
    table.wait(2)
    table.tap("challenge")
    table.tap("challenge")
    assert (table.phase, table.game["turn"]) == ("checking", "Ben")


def test_only_the_cooks_own_seat_takes_the_card():
    table = checking()
    table.wait(2)
    table.hold("Ben")
    table.tap("Ana")
    assert (table.phase, table.notice) == (
        "checking",
        "Ana: Hold your seat if your omelette is right.",
    )
    table.hold("Ana")
    assert table.game["scores"] == {"Ana": 1, "Ben": 0}


def test_the_screens_are_told_when_a_hold_begins_to_fill():
    table = checking()
    table.wait(2)
    table.hold("Ana")
    presses = [(data["down"], data["hold"]) for name, data in table.signals if name == "press"]
    assert presses[-2:] == [(True, "It's right"), (False, None)]


def test_a_hold_that_outlasts_its_question_is_dropped():
    table = checking()
    table.wait(2)
    table.move("bell", True)
    table.wait(0.5)
    table.play("wrong")
    table.wait(3)
    table.move("bell", False)
    table.wait(1)
    assert (table.game["turn"], table.game["scores"]) == ("Ben", {"Ana": 0, "Ben": 0})


def test_a_slow_tap_is_a_tap_where_no_hold_is_on_offer():
    table = start("omelette", "Ana", "Ben")
    table.hold("bell")
    assert table.phase == "cooking"


def test_a_stuck_button_is_flagged_and_ignored_until_it_comes_up():
    table = start("omelette", "Ana", "Ben")
    table.move("challenge", True)
    table.wait(11)
    assert "challenge button is stuck" in table.state["faults"][0]
    table.slam()
    table.wait(2)
    table.move("challenge", False)
    table.wait(1)
    assert (table.phase, table.state["timer"], table.state["faults"]) == ("cooking", None, [])


def test_a_ring_that_arrives_during_checking_takes_its_true_place():
    table = cooking(ring_with="seats")
    table.seat("Ana").connected = False
    table.tap("Ana")
    table.tap("Ben")
    table.play("check")
    assert table.game["turn"] == "Ben"
    table.seat("Ana").connected = True
    table.wait(1)
    assert [ring["player"] for ring in table.game["rings"]] == ["Ana", "Ben"]
    assert table.game["turn"] == "Ana"


def test_a_stop_that_arrives_after_the_bell_is_against_its_row():
    table = start("dinner", "Ana", "Ben", "Cy")
    while (table.game["row"], table.phase) != (2, "acting"):
        table.play("next")
    table.wait(2)
    cast = table.game["cast"]
    table.seat("Ana").connected = False
    table.tap("Ana")
    table.slam()
    assert table.phase == "draw"
    table.seat("Ana").connected = True
    table.wait(0.5)
    assert (table.phase, table.game["cast"]) == ("challenge", cast)


def test_a_ring_held_up_by_the_network_outlives_the_undo_of_a_mistaken_last_call():
    table = cooking(ring_with="seats")
    table.tap("challenge")
    table.seat("Ana").connected = False
    table.tap("Ana")
    table.request("undo")
    table.seat("Ana").connected = True
    table.wait(1)
    assert [ring["player"] for ring in table.game["rings"]] == ["Ana"]


def test_a_ring_for_an_order_that_was_undone_does_not_count_for_the_next_deal():
    table = cooking(ring_with="seats")
    table.seat("Ana").connected = False
    table.tap("Ana")
    table.request("undo")
    table.play("deal")
    table.seat("Ana").connected = True
    table.wait(1)
    assert (table.game["rings"], table.notice) == ([], MOVED_ON)


def test_last_call_ends_in_the_check():
    table = cooking(ring_with="seats")
    table.tap("Ben")
    table.tap("challenge")
    table.wait(14.8)
    assert table.phase == "cooking"
    table.wait(0.3)
    assert (table.phase, table.game["turn"]) == ("checking", "Ben")


def test_a_seat_that_is_not_playing_is_told_how_to_join():
    table = start("omelette", "Ana", "Ben", table=Table(["Ana", "Ben", "spare"]))
    table.tap("spare")
    assert table.notice.startswith("A new guest!")
    table.wait(5)
    assert table.notice is None


def test_a_guard_runs_from_when_its_question_is_shown():
    table = checking()
    table.wait(2)
    with table.slow_disk():
        table.tap("challenge")
        table.wait(2)
        table.tap("challenge")
        table.wait(0.4)
    table.wait(1)
    table.tap("challenge")
    assert (table.game["turn"], table.notice) == ("Ben", TOO_SOON)
    table.wait(0.5)
    table.tap("challenge")
    assert table.phase == "ready"


def test_a_bell_tapped_again_because_the_tv_is_slow_passes_the_turn_once():
    table = start("dish", "Ana", "Ben", "Cy")
    with table.slow_disk():
        table.slam()
        table.wait(2)
        table.slam()
    assert table.game["turn"] == "Ben"


def test_a_double_tap_in_the_menu_does_not_reach_the_game():
    table = start("dish", "Ana", "Ben")
    table.play("served", "Ana")
    table.chord()
    table.slam()
    table.wait(0.1)
    table.slam()
    assert (table.game["turn"], table.game["scores"]["Ana"], table.notice) == ("Ana", 0, DOUBLE)


def test_a_double_tap_on_a_row_of_tiles_turns_none():
    table = start("dish", "Ana", "Ben", dealer="screen")
    table.slam()
    table.slam()
    assert (table.game["turned"], table.notice) == ([], DOUBLE)


def test_a_seat_that_rings_just_after_the_last_call_is_told_that_it_is_late():
    table = cooking(ring_with="seats")
    table.tap("Ana")
    table.tap("challenge")
    table.wait(15.5)
    table.tap("Ben")
    assert table.notice == "Ben: The pans are being checked: it is too late to ring."
