"""Questions from a deck, with no host."""

from contextlib import closing

import pytest

from hub.engine.play.table_state import replay
from hub.games.moves import Refused
from hub.store.saved import SavedTable
from tests.games.buzzer.quiz import (
    NAMES,
    THINK,
    decks_with,
    quiz,
    quiz_of,
    right,
    ring,
    score,
    slam,
    wrong,
)
from tests.support.screens import Screens
from tests.support.table import Table

CAPITAL = ("Capital of France?", "Paris", "Lyon", "Nice", "Lille", 3, "It is on the Seine.")
OPEN = ("Who wrote Emma?", "Jane Austen", "", "", "", 2, "In 1815.")
SUMS = [(f"{n} + {n}?", 2 * n, 2 * n + 1, 2 * n + 3) for n in range(1, 13)]


def pick(table, words):
    table.pick(words)
    table.wait(THINK)


def verdicts(table):
    return {one["player"]: one["verdict"] for one in table.game["rings"]}


def test_the_first_to_ring_picks_and_the_hub_judges(tmp_path):
    table = quiz_of(tmp_path, [CAPITAL])
    card = table.game["card"]
    assert (card["text"], card["points"], card["answer"]) == ("Capital of France?", 3, None)
    assert sorted(card["choices"]) == ["Lille", "Lyon", "Nice", "Paris"]
    ring(table, "Ben", "Ana")
    assert table.labels == list(card["choices"])
    with pytest.raises(Refused):
        table.play("answer", "Ana", choice=0)
    table.play("answer", choice=card["choices"].index("Paris"))
    assert (score(table), table.game["prompt"]) == ((0, 3, 0), "3 points for Ben!")
    card = table.game["card"]
    assert (card["answer"], card["note"]) == ("Paris", "It is on the Seine.")


def test_a_wrong_pick_passes_on_until_only_one_choice_is_left(tmp_path):
    table = quiz_of(tmp_path, [CAPITAL], "Ana", "Ben", "Cy", "Di", penalty=1)
    ring(table, "Ben", "Ana")
    pick(table, "Lyon")
    assert (table.game["turn"], sorted(table.labels)) == ("Ana", ["Lille", "Nice", "Paris"])
    with pytest.raises(Refused, match="tried already"):
        table.play("answer", choice=table.game["card"]["choices"].index("Lyon"))
    pick(table, "Nice")
    assert (table.phase, table.game["card"]["answer"]) == ("armed", None)
    ring(table, "Cy", "Di")
    pick(table, "Lille")
    assert (table.phase, score(table)) == ("revealed", (-1, -1, -1, 0))
    assert verdicts(table) == {"Ben": "wrong", "Ana": "wrong", "Cy": "wrong", "Di": None}


def test_the_answer_is_shown_when_everybody_has_been_wrong_or_has_run_out_of_time(tmp_path):
    table = quiz_of(tmp_path, [CAPITAL], "Ana", "Ben", answer_time=5)
    ring(table, "Ben", "Ana")
    table.wait(4)
    assert (table.game["turn"], len(table.labels)) == ("Ana", 4)
    assert "allow" not in {offer["move"] for offer in table.state["offers"]}
    table.pick("Nice")
    assert (table.phase, table.game["card"]["answer"]) == ("revealed", "Paris")


@pytest.mark.parametrize(("verdict", "scores"), [(right, (0, 2, 0)), (wrong, (0, 0, 0))])
def test_without_choices_the_bell_shows_the_answer_and_the_question_ends(tmp_path, verdict, scores):
    table = quiz_of(tmp_path, [OPEN])
    ring(table, "Ben", "Ana")
    with pytest.raises(Refused):
        table.play("correct")
    table.tap("bell")
    assert (table.phase, table.game["card"]["answer"]) == ("judging", "Jane Austen")
    with pytest.raises(Refused, match="has been shown"):
        table.play("ring", "Cy")
    table.wait(THINK)
    verdict(table)
    assert (table.phase, table.game["turn"], score(table)) == ("revealed", None, scores)


def test_when_the_player_who_is_being_judged_leaves_nobody_scores(tmp_path):
    table = quiz_of(tmp_path, [OPEN])
    ring(table, "Ben", "Ana")
    table.play("reveal")
    table.play("leave", "Ben")
    assert (table.phase, score(table)) == ("revealed", (0, 0))


@pytest.mark.parametrize(("note", "seconds"), [("", 4), ("So it is.", 8)])
def test_the_next_question_follows_by_itself_and_the_game_ends_with_the_deck(
    tmp_path, note, seconds
):
    table = quiz_of(tmp_path, [(text, "Yes", "", "", "", "", note) for text in ("One?", "Two?")])
    for phase in ("armed", "over"):
        table.play("pass")
        table.wait(seconds - 0.1)
        assert table.game["card"]["answer"] == "Yes"
        table.wait(0.2)
        assert table.phase == phase
    assert (table.game["card"], table.game["prompt"]) == (None, "Nobody wins")


@pytest.mark.parametrize("asked", [CAPITAL, OPEN])
def test_a_late_slam_neither_picks_nor_shows_the_answer(tmp_path, asked):
    table = quiz_of(tmp_path, [asked], ring_with="bell")
    slam(table, "Ben")
    table.wait(0.7)
    slam(table, "Cy")
    table.wait(THINK)
    assert (table.phase, verdicts(table)) == ("answering", {"Ben": "checking", "Cy": None})


def test_with_false_starts_the_buzzers_open_once_the_question_has_been_read(tmp_path):
    table = quiz_of(tmp_path, [CAPITAL], false_starts=True)
    assert (table.phase, table.game["card"]["text"]) == ("ready", "Capital of France?")
    table.wait(2.1)
    assert table.phase == "armed"


def test_nobody_can_study_the_question_in_an_interval(tmp_path):
    table = quiz_of(tmp_path, [CAPITAL])
    table.request("pause", paused=True)
    assert table.game["card"] is None
    assert "France" not in "".join(Screens(table).all())


def test_an_undo_hides_the_answer_again_and_a_restart_needs_no_file(tmp_path):
    table = quiz_of(tmp_path, [CAPITAL, CAPITAL])
    card = table.game["card"]
    ring(table, "Ben")
    table.pick("Paris")
    table.wait(9)
    assert table.game["question"] == 2
    table.request("undo")
    assert (table.game["turn"], table.game["card"], score(table)) == ("Ben", card, (0, 0, 0))
    other = Table(NAMES)
    other.restart(replay(table.rows))
    other.wait(THINK)
    other.pick("Paris")
    assert score(other) == (0, 3, 0)


def test_questions_that_the_table_has_had_come_last_also_after_a_restart(tmp_path):
    def ask(table, count):
        asked = [table.game["card"]["text"]]
        while len(asked) < count:
            table.play("pass")
            asked.append(table.play("next")["game"]["card"]["text"])
        return asked

    decks = decks_with(tmp_path, SUMS)
    with closing(SavedTable(tmp_path)) as saved:
        table = quiz(table=Table(saved=saved, decks=decks), deck="ours.csv")
        first = ask(table, 4)
        second = ask(quiz("Di", "Ed", table=table, deck="ours.csv"), 4)
        table.request("end")
    with closing(SavedTable(tmp_path)) as saved:
        table = Table(saved=saved, decks=decks, seed=1)
        table.request("start")
        third = ask(table, 12)
    assert first != [row[0] for row in SUMS[:4]]
    assert len({*first, *second, *third[:4]}) == 12
    assert ({*third[4:8]}, {*third[8:]}) == ({*first}, {*second})
    assert third[4:] != first + second


@pytest.mark.slow
def test_twelve_buttons_in_four_teams_play_from_the_lobby_to_a_winner(tmp_path):
    teams = ("Ana", "Ben", "Cy", "Di")
    table = Table(
        [f"{team}{n}" for team in teams for n in ("", 2, 3)], decks=decks_with(tmp_path, SUMS)
    )
    for team in teams:
        table.tap(team)
        table.wait(THINK)
    names = [player["name"] for player in table.state["players"]]
    for team, name in zip(teams, names, strict=True):
        for member in (2, 3):
            table.request("join", team=name, seat=f"{team.lower()}{member}")
    table.pick("Game", "Buzzer")
    table.pick("Questions", "ours.csv")
    table.hold("bell")
    while table.phase != "over":
        table.wait(THINK)
        number, half = table.game["question"], int(table.game["card"]["text"].split()[0])
        ring(table, "Ben3", "Ben2", f"Cy{('', 2, 3)[number % 3]}")
        pick(table, str(2 * half + 1))
        assert table.game["turn"] == names[2]
        pick(table, str(2 * half))
        table.wait(THINK)
    assert (score(table), table.game["winners"]) == ((0, 0, 10, 0), [names[2]])
    assert table.game["highlights"][-1]["text"] == "10 answers in a row"


@pytest.mark.parametrize(("sound", "spoken"), [("on", True), ("voice", True), ("off", False)])
def test_the_tv_reads_the_question_out_until_somebody_rings(tmp_path, sound, spoken):
    table = quiz_of(tmp_path, [OPEN])
    table.request("sound", sound=sound)
    screens = Screens(table)
    assert ('data-say="Who wrote Emma?"' in screens.tv()) == spoken
    ring(table, "Ana")
    assert 'data-say="Who' not in screens.tv()
    table.play("reveal")
    assert ('data-say="Jane Austen. In 1815."' in screens.tv()) == spoken


def test_a_question_whose_answer_is_up_has_been_had_though_a_correction_ends_the_game():
    table = quiz(deck="built-in", target=5)
    table.play("pass")
    assert table.play("adjust", "Ana", by=5)["game"]["winners"] == ["Ana"]
    table.request("end")
    assert len(table.table_state.setup.had) == 1
