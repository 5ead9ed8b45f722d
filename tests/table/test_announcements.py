"""The events `start`, `score` and `win`."""

from tests.support.table import start


def announced(table):
    return [(name, data) for name, data in table.signals if name in ("start", "score", "win")]


def names(table):
    return [name for name, _ in announced(table)]


def point(table, player):
    table.tap(player)
    table.wait(2)
    table.play("correct")
    table.wait(2)


def test_a_game_tells_its_start_each_score_and_its_win_with_the_players_colours():
    table = start("buzzer", "Ana", "Ben", target=2)
    for player in ("Ben", "Ana", "Ana"):
        point(table, player)
    assert names(table) == ["start", "score", "score", "score", "win"]
    began, scored, *_, won = (data for _, data in announced(table))
    colours = {player["name"]: player["colour"] for player in table.state["players"]}
    for data in (began, scored, won):
        assert (data["game"], data["number"]) == ("buzzer", 1)
        assert {player["name"]: player["colour"] for player in data["players"]} == colours
    assert scored["changes"] == {"Ben": 1}
    assert (won["winners"], [player["score"] for player in won["players"]]) == (["Ana"], [2, 1])


def test_each_follows_the_state_that_shows_it_and_none_is_lost_behind_a_slow_disk():
    table = start("buzzer", "Ana", "Ben")
    table.signals.clear()
    with table.slow_disk():
        table.play("adjust", "Ana", by=1)
        table.play("adjust", "Ana", by=-1)
        assert not table.signals
    assert [name for name, _ in table.signals] == ["state", "score", "score"]
    assert [data["changes"] for _, data in announced(table)] == [{"Ana": 1}, {"Ana": -1}]


def test_a_restart_an_undo_a_redo_and_taking_up_repeat_nothing():
    table = start("buzzer", "Ana", "Ben", target=1)
    point(table, "Ana")
    table.restart(table.table_state)
    for route in ("undo", "redo", "end", "resume"):
        table.wait(2)
        table.request(route)
    assert table.game["winners"] == ["Ana"]
    assert names(table) == ["start", "score", "win"]


def test_a_rematch_starts_again_and_a_leaver_scores_nothing():
    table = start("buzzer", "Ana", "Ben", "Cy", target=1)
    table.play("leave", "Cy")
    point(table, "Ana")
    table.request("start")
    assert names(table) == ["start", "score", "win", "start"]
    assert [player["name"] for player in announced(table)[-1][1]["players"]] == ["Ana", "Ben"]
