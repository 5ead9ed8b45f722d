import pytest

from hub.games.moves import Refused
from tests.games.buzzer.quiz import THINK, order, quiz, right, ring, score, wrong
from tests.support.table import Table


def test_the_first_ring_answers_and_the_rest_stand_in_line():
    table = quiz()
    assert (table.phase, table.game["turn"]) == ("armed", None)
    ring(table, "Cy", "Ana", "Cy", "Ben")
    assert (table.game["turn"], order(table)) == ("Cy", ["Cy", "Ana", "Ben"])
    assert [one["behind_ms"] for one in table.game["rings"]] == pytest.approx([0, 120, 360], abs=3)
    assert [player["light"] for player in table.state["players"]] == ["on", "on", "blink"]


def test_a_right_answer_scores_and_the_buzzers_arm_themselves():
    table = quiz()
    ring(table, "Ben", "Ana")
    right(table)
    assert (score(table), table.phase, table.game["rings"]) == ((0, 1, 0), "armed", [])
    assert [one["verdict"] for one in table.game["previous"]] == ["correct", None]
    ring(table, "Ana")
    assert (table.game["turn"], table.game["question"]) == ("Ana", 2)


def test_a_wrong_answer_passes_on_then_reopens_for_the_others_and_at_last_nobody_gets_it():
    table = quiz()
    ring(table, "Ben", "Ana")
    wrong(table)
    assert table.game["turn"] == "Ana"
    table.tap("challenge")
    assert (table.phase, table.game["may_ring"]) == ("armed", ["Cy"])
    ring(table, "Ben", "Cy")
    assert table.game["turn"] == "Cy"
    wrong(table)
    assert (score(table), table.phase, table.game["question"]) == ((0, 0, 0), "armed", 2)


@pytest.mark.parametrize("rung", [(), ("Ana",)])
def test_a_hold_of_challenge_gives_the_question_up(rung):
    table = quiz()
    ring(table, *rung)
    table.hold("challenge")
    assert (score(table), table.game["question"], order(table)) == ((0, 0, 0), 2, [])


def test_a_straggler_does_not_win_the_next_question():
    table = quiz()
    ring(table, "Ana")
    table.hold("bell")
    ring(table, "Ben")
    assert (table.phase, score(table)) == ("armed", (1, 0, 0))


def test_the_target_ends_the_game_with_its_highlights():
    table = quiz(target=3)
    for _ in range(3):
        ring(table, "Cy", "Ben")
        right(table)
    assert (table.phase, table.game["winners"]) == ("over", ["Cy"])
    told = [one["text"] for one in table.game["highlights"]]
    assert told == ["0.12 s ahead of Ben", "3 answers in a row"]


@pytest.mark.parametrize(
    ("points", "winners"),
    [
        ((0, 0, 0), []),
        ((-1, -1, -1), []),
        ((0, -1, -1), ["Ana"]),
        ((1, 1, 1), ["Ana", "Ben", "Cy"]),
    ],
)
def test_nobody_wins_a_quiz_in_which_all_are_level_and_have_nothing(points, winners):
    table = quiz(target=None, penalty=1)
    for player, own in zip(("Ana", "Ben", "Cy"), points, strict=True):
        if own:
            table.play("ring", player)
            table.play("correct" if own > 0 else "wrong")
    table.play("finish")
    assert (score(table), table.phase, table.game["winners"]) == (points, "over", winners)
    assert (table.game["prompt"] == "Nobody wins") == (not winners)
    assert any(name == "win" for name, _ in table.signals) == bool(winners)
    assert list(table.rows[-1].result.winners) == winners


def test_endless_play_goes_on_until_the_host_finishes_it_from_the_menu():
    table = quiz(target=None)
    for player in ["Ana", "Ben"] * 11:
        table.play("ring", player)
        table.play("correct")
    table.wait(THINK)
    table.menu("Finish: the best score wins")
    assert (score(table), table.game["winners"]) == ((11, 11, 0), ["Ana", "Ben"])


def test_a_penalty_goes_below_zero_and_can_be_corrected():
    table = quiz(penalty=2)
    ring(table, "Ana")
    wrong(table)
    assert score(table) == (-2, 0, 0)
    table.play("adjust", "Ana", by=1)
    assert score(table) == (-1, 0, 0)


def test_each_has_their_own_time_to_answer_which_later_rings_do_not_lengthen():
    table = quiz(answer_time=5, penalty=1)
    ring(table, "Ana")
    ring(table, "Ben")
    table.wait(1)
    assert (table.game["turn"], score(table)) == ("Ben", (-1, 0, 0))
    table.wait(4.5)
    assert table.game["turn"] == "Ben"
    table.wait(0.5)
    assert score(table) == (-1, -1, 0)


@pytest.mark.parametrize("wrong_before", [(), ("Ben",)])
def test_a_host_who_was_slower_than_the_timer_can_allow_the_answer(wrong_before):
    table = quiz("Ana", "Ben", answer_time=5, penalty=1)
    for player in wrong_before:
        ring(table, player)
        wrong(table)
    ring(table, "Ana")
    table.wait(4)
    assert table.game["scores"]["Ana"] == -1
    table.menu("Ana was right in time")
    assert (table.game["scores"]["Ana"], table.game["question"]) == (1, 2)
    assert table.game["previous"][-1]["verdict"] == "correct"


def test_a_false_start_is_locked_out_for_the_first_second():
    table = quiz(false_starts=True)
    ring(table, "Ana")
    assert (table.phase, table.game["locked_out"], table.dings) == ("ready", ["Ana"], [])
    table.slam()
    table.tap("Ana")
    assert (order(table), "too early" in table.notice) == ([], True)
    with pytest.raises(Refused, match="too early"):
        table.play("ring", "Ana")
    table.tap("Ben")
    table.wait(0.8)
    ring(table, "Ana")
    assert order(table) == ["Ben", "Ana"]
    right(table)
    assert (table.phase, table.game["locked_out"]) == ("ready", [])


def test_one_undo_takes_back_a_verdict_and_another_the_whole_race():
    table = quiz()
    ring(table, "Ben", "Ana")
    right(table)
    table.request("undo")
    assert (table.game["turn"], score(table)) == ("Ben", (0, 0, 0))
    table.request("undo")
    table.wait(THINK)
    ring(table, "Cy")
    assert (table.game["turn"], order(table)) == ("Cy", ["Cy"])


def test_a_late_guest_waits_for_the_next_question_and_starts_level_with_the_last():
    table = quiz("Ana", "Ben")
    for player in ("Ana", "Ana", "Ben"):
        table.play("ring", player)
        table.play("correct")
    table.request("join", name="Cy", after="Ana")
    table.play("ring", "Ana")
    table.request("join", name="Di")
    assert list(table.game["scores"].items()) == [("Ana", 2), ("Cy", 1), ("Ben", 1)]
    table.play("correct")
    assert (table.game["scores"]["Di"], "Di" in table.game["may_ring"]) == (1, True)


def test_when_the_player_who_is_answering_leaves_the_next_is_asked():
    table = quiz()
    ring(table, "Ben", "Cy")
    table.play("leave", "Ben")
    table.wait(0.1)
    assert (table.game["turn"], order(table)) == ("Cy", ["Cy"])


@pytest.mark.parametrize(("seated", "way"), [(("Ana", "Ben"), "seats"), (("Ana",), "bell")])
def test_ringing_by_seat_is_the_default_only_where_all_have_one(seated, way):
    assert quiz("Ana", "Ben", table=Table(seated)).game["options"]["ring_with"] == way
