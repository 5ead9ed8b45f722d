from contextlib import closing

import pytest

from hub.store.history.archive import Archive
from hub.store.history.moves import read_moves
from hub.store.journal.format import FILE
from hub.store.saved import SavedTable
from tests.support.table import Table, start


def cooking(**options):
    table = start("omelette", "Ana", "Ben", "Cy", **options)
    table.slam()
    table.wait(3)
    return table


def test_undo_comes_first_and_ending_the_game_takes_a_hold():
    table = cooking()
    table.slam()
    table.request("undo")
    table.wait(1)
    table.chord()
    assert table.labels == [
        "Undo: Order 1 was dealt",
        "Pause",
        "Players",
        "End the game",
        "More",
        "Close the menu",
    ]
    for _ in range(table.labels.index("End the game")):
        table.tap("challenge")
    table.slam()
    assert table.phase == "cooking"
    table.hold("bell")
    assert (table.phase, table.state["picker"]["kind"]) == ("lobby", "lobby")


def test_the_rest_is_folded():
    table = cooking()
    table.slam()
    table.request("undo")
    table.wait(1)
    table.menu("More")
    moves = ["Order up!", "Ring for a player", "Last call", "Check the pans now"]
    assert table.labels == ["Redo: The bell rang", *moves, "Sound", "How to play", "Back"]
    table.pick("Back", "Players")
    people = ["Add a player with no seat", "Correct a score", "A player leaves", "Replace a seat"]
    assert table.labels == [*people, "Teams", "Back"]


def test_a_seat_goes_back_a_line():
    table = cooking()
    table.chord()
    for button in ("challenge", "challenge", "Ben"):
        table.tap(button)
    assert (table.labels[table.state["picker"]["cursor"]], table.game["rings"]) == ("Pause", [])


def test_the_chord_withdraws_its_own_ring_but_not_a_seats():
    table = cooking(ring_with="seats", hunger_memory=True)
    table.chord()
    assert table.phase == "memorise"
    table = start("dinner", "Ana", "Ben", "Cy")
    table.play("next")
    table.play("next")
    table.move("challenge", True)
    table.move("bell", True)
    table.wait(0.3)
    table.play("dropped", "Cy")
    table.wait(1)
    assert table.state["log"][0] == "Cy took a chip for a dropped bottle"
    assert "Stop was called" not in table.state["log"]


def test_a_chord_that_is_let_go_early_is_neither_tap_nor_menu():
    table = start("omelette", "Ana", "Ben")
    table.push("bell", "challenge", seconds=0.9)
    assert (table.phase, table.state["picker"]) == ("ready", None)


def test_a_hand_that_rests_on_the_bell_keeps_its_ring():
    table = cooking()
    table.move("bell", True)
    table.wait(3)
    table.hold("challenge")
    assert (table.state["picker"]["kind"], len(table.game["rings"])) == ("menu", 1)


def test_the_menu_pauses_timers():
    table = cooking()
    table.tap("challenge")
    table.wait(10)
    table.chord()
    table.wait(60)
    assert table.state["timer"]["paused"]
    table.hold("challenge")
    table.wait(3)
    assert table.phase == "cooking"
    table.wait(1)
    assert table.phase == "ready"


def test_a_score_is_corrected_and_a_player_leaves():
    table = cooking()
    table.menu("Correct a score", "One card more for Ben")
    table.menu("A player leaves", "Cy leaves")
    assert (table.game["scores"], table.state["picker"]) == ({"Ana": 0, "Ben": 1}, None)


def test_a_spare_replaces_a_dead_seat():
    players = Table(["Ana", "Ben", "spare"])
    table = start("omelette", "Ana", "Ben", table=players, ring_with="seats")
    table.seat("Ana").connected = False
    table.menu("Replace a seat", "Ana")
    table.tap("Ben")
    assert table.notice == "That is Ben's seat."
    table.tap("spare")
    table.slam()
    table.wait(2)
    table.tap("spare")
    assert table.game["rings"][0]["player"] == "Ana"
    assert table.seat("spare").light.rgb == table.state["players"][0]["colour"]


def test_sound_goes_round_and_the_game_does_not_change():
    table = cooking(ring_with="seats")
    table.menu("Sound")
    rev, heard = table.state["rev"], [table.state["sound"]]
    for _ in range(2):
        table.slam()
        heard.append(table.state["sound"])
    assert (heard, table.state["rev"]) == (["voice", "off", "on"], rev)


def test_how_to_play_is_stepped_with_the_bell_and_can_be_skipped():
    table = cooking()
    table.menu("How to play")
    table.slam()
    assert (table.state["how_to"]["page"], table.game["rings"]) == (2, [])
    table.tap("challenge")
    assert (table.state["how_to"], table.state["timer"]) == (None, None)


def test_shutting_down_is_offered_only_where_it_is_possible():
    asked = []
    table = Table(shut_down=lambda: asked.append(True))
    table.menu("Shut down")
    assert asked == [True]
    table = Table()
    table.chord()
    assert "Shut down" not in table.labels


def test_a_question_that_nobody_answers_closes():
    table = start("dish", "Ana", "Ben")
    table.hold("bell")
    assert table.labels == ["Ana filled a check", "Ben filled a check", "Never mind"]
    table.wait(21)
    table.slam()
    assert (table.game["turn"], table.game["scores"]) == ("Ben", {"Ana": 0, "Ben": 0})


def acting():
    table = start("dinner", "Ana", "Ben", "Cy", table=Table(["Ana", "Ben", "Cy", "spare"]))
    while table.phase != "acting":
        table.play("next")
    table.wait(2)
    return table


@pytest.mark.parametrize("lines", [(), ("Replace a seat", "Ana"), ("How to play",)])
def test_a_seat_calls_no_stop_behind_the_menu(lines):
    table = acting()
    table.menu(*lines)
    assert "stop" not in [line["move"] for line in table.state["legend"]]
    table.tap("Ben")
    moved = table.state["picker"] and table.state["picker"]["cursor"]
    assert (table.phase, bool(moved or table.notice)) == ("acting", True)


def test_a_stop_from_before_the_menu_opened_still_counts():
    table = acting()
    table.seat("Ben").connected = False
    table.tap("Ben")
    table.chord()
    table.seat("Ben").connected = True
    table.wait(0.5)
    assert table.game["challengers"] == ["Ben"]


@pytest.mark.parametrize("buttons", [("bell", "challenge"), ("challenge", "bell")])
def test_a_tap_on_the_key_for_both_buttons_plays_nothing(buttons):
    table = acting()
    table.push(*buttons)
    assert (table.phase, table.game["james"], "for the menu" in table.notice) == ("acting", 1, True)


def test_a_stop_stands_when_the_actor_hits_the_bell_a_moment_later():
    table = acting()
    table.move("challenge", True)
    table.wait(0.08)
    table.slam()
    table.move("challenge", False)
    table.wait(0.1)
    assert table.phase == "challenge"


def test_a_seat_that_waits_for_its_slam_is_forgotten_with_its_game():
    table = cooking()
    table.tap("Ana")
    table.request("game", game="omelette", players=[{"name": "Ana", "seat": "ana"}, {}])
    table.play("deal")
    table.play("ring")
    assert ([ring["player"] for ring in table.game["rings"]], table.notice) == ([None], None)


def test_the_history_says_that_a_claim_fell_with_the_ring_that_opened_the_menu(tmp_path):
    with closing(SavedTable(tmp_path)) as saved:
        table = start("omelette", "Ana", "Ben", table=Table(["Ana", "Ben"], saved=saved))
        table.play("deal")
        table.wait(2)
        table.move("bell", True)
        table.wait(0.1)
        table.move("challenge", True)
        table.play("claim", "Ana")
        table.wait(1.2)
    with closing(Archive(tmp_path / FILE)) as archive:
        fates = {move.move: move.status for move in read_moves(archive, 1)}
    assert (table.game["rings"], fates["ring"], fates["claim"]) == ([], "withdrawn", "withdrawn")
