import pytest

from hub.engine.play.table_state import replay
from hub.games.moves import Malformed
from tests.support.table import Table, start


def seated(table):
    return [(player["name"], player["seat"]) for player in table.state["players"]]


def test_a_tap_joins_with_a_colour_and_a_hold_leaves():
    table = Table(["a", "b"])
    for seat in ("b", "wired-2", "a", "a"):
        table.tap(seat)
    assert seated(table) == [("Fox", "b"), ("Owl", "wired-2"), ("Frog", "a")]
    assert (table.seat("a").light.rgb, table.seat("a").light.mode) == ("35c759", "on")
    assert table.lamps["wired-2"] == "on"
    table.hold("b")
    assert (seated(table)[0], table.seat("b").light.mode) == (("Owl", "wired-2"), "off")


def test_pickers_choose_the_game_its_options_and_who_starts():
    table = Table(["a"])
    table.tap("a")
    table.pick("Add a player with no seat")
    table.pick("Add a player with no seat")
    table.pick("Game", "Dinner for One")
    table.pick("Short or full?", "Very short, 5–25 min")
    table.pick("Players", "Goes first")
    assert table.state["picker"]["title"] == "Who is the oldest?"
    table.pick("Owl")
    table.hold("bell")
    assert (list(table.game["scores"]), table.game["turn"]) == (["Owl", "Frog", "Fox"], "Owl")
    assert table.game["options"]["chip_limit"] == 2


def test_too_few_players_are_told_why_the_game_does_not_start():
    table = Table(["a"])
    table.tap("a")
    table.pick("Game", "Dinner for One")
    table.hold("bell")
    assert (table.phase, table.notice) == ("lobby", "Dinner for One is for 2 to 7 players.")


def test_a_half_filled_lobby_survives_a_restart():
    table = Table(["a", "b"])
    table.tap("a")
    table.pick("Game", "Dish It Up!")
    table.restart(replay(table.rows))
    table.wait(5)
    table.tap("b")
    assert (seated(table), table.state["lobby"]["game"]) == ([("Fox", "a"), ("Owl", "b")], "dish")


def test_players_stay_seated_for_another_game_but_not_those_who_left():
    table = start("dish", "Ana", "Ben", "Cy", target=1)
    table.play("leave", "Ben")
    table.play("served", "Cy")
    table.wait(2)
    table.hold("challenge")
    assert (table.phase, seated(table)) == ("lobby", [("Ana", "ana"), ("Cy", "cy")])


def test_the_starter_stays_when_their_name_is_typed_in():
    table = Table()
    table.request("lobby", players=[{}, {}], starter="Owl")
    table.request("lobby", players=[{"animal": "fox"}, {"name": "Ben", "animal": "owl"}])
    assert table.state["lobby"]["starter"] == "Ben"


def test_nobody_is_given_a_name_that_someone_has_typed():
    table = Table()
    table.request("lobby", players=[{"name": "Owl"}, {}])
    assert [name for name, _ in seated(table)] == ["Owl", "Frog"]


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["Ana", " Ana "], "The name Ana is used twice"),
        (["Zo\u00eb", "Zoe\u0308"], "is used twice"),
        (["  "], "cannot be blank"),
        (["A\nB"], "line break"),
        (["x" * 33], "at most 32 characters"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(names, cause):
    with pytest.raises(Malformed, match=cause):
        Table().request("lobby", players=[{"name": name} for name in names])


def test_a_reopened_list_marks_the_chosen_value_and_starts_there():
    table = Table()
    for line, value in [("Game", "Dinner for One"), ("Short or full?", "Very short, 5–25 min")]:
        table.pick(line, value)
        table.pick(line)
        picker = table.state["picker"]
        assert [item["label"] for item in picker["items"] if item["chosen"]] == [value]
        assert table.labels[picker["cursor"]] == value
        table.pick("Back")
