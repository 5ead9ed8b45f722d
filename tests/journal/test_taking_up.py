"""A game that was left can be taken up again, across restarts, and is one game in the history."""

import sqlite3
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from hub.engine.play.setup import Guest
from hub.engine.play.table_state import replay
from hub.games import GAMES
from hub.games.moves import Refused
from hub.store.history import History
from hub.store.journal import reading
from hub.store.journal.format import FILE
from hub.store.saved import SavedTable
from tests.support.journals import Past, every_row, told
from tests.support.playing import dealt_by
from tests.support.sampling import sample


def restarted(past):
    past.save()
    with closing(SavedTable(past.journal.path.parent)) as saved:
        assert (saved.warning, saved.set_aside) == (None, None)
        return saved.table_state


def essence(table_state):
    def of(match):
        return match and (match.state, match.undo_label, match.redo_label, list(match.plays()))

    left = table_state.left and (
        table_state.left.number,
        table_state.left.setup,
        of(table_state.left.match),
    )
    return (
        table_state.rev,
        table_state.number,
        table_state.games,
        table_state.setup,
        of(table_state.match),
        left,
    )


def seats(setup):
    return {player.name: player.seat for player in setup.players}


@pytest.fixture
def past(tmp_path):
    with Past(tmp_path) as past:
        yield past


def test_it_outlasts_the_lobby_and_unplayed_games_but_not_a_move_in_another(past):
    past.start("dish", "Ana", "Ben")
    past.move("served", "Ana")
    match, referee = past.referee.match, past.referee
    assert referee.table_state.left is None
    past.lobby.end()
    past.lobby.arrange(referee.setup.with_game("dinner").with_players([Guest("Cy"), Guest("Di")]))
    past.lobby.start()
    past.lobby.end()
    past.start("omelette", "Ed", "Flo")
    past.lobby.reseat("Ed", "e")
    assert (referee.table_state.left.number, referee.table_state.left.match) == (1, match)
    assert restarted(past).left.match.state == match.state
    past.move("deal")
    referee.undo()
    assert referee.table_state.left is restarted(past).left is None
    with pytest.raises(Refused, match="no game to take up"):
        past.take_up()


def test_a_win_that_was_left_for_a_rematch_is_undone_and_counts_once(past, tmp_path):
    past.win("Ana", "Ben")
    past.lobby.start()
    past.take_up()
    past.referee.undo()
    past.move("adjust", "Ana", by=-1)
    while past.referee.match.offers:
        playing = past.referee.match.state.phase == "playing"
        past.move(*(("served", "Ben") if playing else ("next",)))
    assert restarted(past).number == 1
    past.referee.resume(restarted(past))
    past.win("Cy", "Ben")
    games, trouble = told(tmp_path)
    assert [game.outcome for game, _ in games] == ["Ben won", "Not finished", "Cy won"]
    assert ([move.move for move in games[1][1]], trouble) == (["start"], None)
    turn = [move.move for move in games[0][1]].index("resume")
    assert [(move.move, move.status) for move in games[0][1][turn - 1 : turn + 2]] == [
        ("served", "undone"),
        ("resume", "played"),
        ("undo", "played"),
    ]
    standings = History(tmp_path).page().night.standings
    assert {one.name: (one.wins, one.played) for one in standings} == {
        "Ana": (0, 1),
        "Ben": (1, 2),
        "Cy": (1, 1),
    }


def test_finished_next_day_it_does_not_bring_its_evening_along(past, tmp_path):
    past.win("Ana", "Ben", at="2026-03-06 20:00")
    past.start("dish", "Ana", "Ben")
    past.move("served", "Ana")
    past.start("dinner", "Ana", "Ben")
    past.save("2026-03-06 21:00")
    past.take_up()
    past.finish()
    past.save("2026-03-07 20:00")
    assert [game.number for game in History(tmp_path).page().night.games] == [2]


def test_its_players_come_back_to_todays_seats_and_sound(past):
    referee = past.referee
    past.start("omelette", "Ana", "Ben", "Cy", "Di", hunger_memory=True)
    for name in ("Ana", "Ben", "Cy", "Di"):
        past.lobby.reseat(name, name.lower())
    past.move("deal")
    past.lobby.end()
    today = referee.setup.with_options({"hunger_memory": False}).with_game("dish")
    today = today.with_players([Guest("Ana", "ben"), Guest("Cy"), Guest("Eve", "di")])
    past.lobby.arrange(replace(today.with_options({"cranks": 1}), sound="off"))
    past.take_up()
    setup = restarted(past).setup
    assert seats(setup) == {"Ana": "ben", "Ben": None, "Cy": "cy", "Di": "di"}
    assert (setup.game, setup.chosen["hunger_memory"], setup.sound) == ("omelette", True, "off")
    assert setup.options["dish"]["cranks"] == 1


@pytest.mark.parametrize("seed", sample(range(4), 0))
def test_a_restart_at_any_point_finds_what_the_table_had(tmp_path, seed):
    rng, resumed = Random(seed), 0
    with Past(tmp_path, seed) as past:
        referee = past.referee
        acts = {
            lambda: past.start(
                id := rng.choice(list(GAMES)), "Ana", "Ben", **dealt_by(id, "screen")
            ): 3,
            lambda: past.lobby.reseat("Ana", rng.choice("abc")): 2,
            lambda: referee.match and referee.match.offers and past.any_move(): 4,
            past.lobby.end: 2,
            referee.undo: 1,
            past.take_up: 3,
        }
        for act in rng.choices(list(acts), acts.values(), k=120):
            try:
                act()
            except Refused:
                continue
            resumed += act == past.take_up
            assert essence(restarted(past)) == essence(referee.table_state)
        rows = every_row(past.journal)
    assert essence(replay(rows)) == essence(referee.table_state)
    games, trouble = told(tmp_path)
    assert (trouble, len(games), resumed > 3) == (None, referee.table_state.games, True)
    for game, moves in games:
        own = [row for row in rows if row.game == game.number]
        labels = [
            row.label for row in own if type(row.entry).__name__ not in ("InLobby", "Arrange")
        ]
        assert [move.label for move in moves] == labels
        assert [move.move for move in moves].count("start") == 1


@pytest.mark.parametrize("harm", ["damage", "no rules"])
def test_harm_to_it_costs_only_that_chance(past, tmp_path, monkeypatch, harm):
    past.win("Ana", "Ben")
    past.start("omelette", "Ana", "Ben")
    past.save()
    if harm == "damage":
        with closing(sqlite3.connect(tmp_path / FILE, isolation_level=None)) as db:
            db.execute("UPDATE rows SET crc = 0 WHERE id = 3")
    else:
        monkeypatch.delitem(GAMES, "dish")
    table_state = restarted(past)
    assert (table_state.left, table_state.number, table_state.match.game.id) == (
        None,
        2,
        "omelette",
    )


def test_a_lost_undo_after_it_was_taken_up_does_not_bring_the_win_back(past, tmp_path):
    past.win("Ana", "Ben")
    past.lobby.end()
    past.take_up()
    past.referee.undo()
    past.win("Ben", "Ana")
    with closing(sqlite3.connect(tmp_path / FILE, isolation_level=None)) as db:
        db.execute("UPDATE rows SET crc = 0 WHERE body LIKE '%Undo:%' OR body LIKE '%resume%'")
    assert [game.status for game, _ in told(tmp_path)[0]] == ["damaged", "finished"]


def test_start_up_reads_no_game_before_it(past, monkeypatch):
    for _ in range(3):
        first = past.journal.length + 1
        past.win("Ana", "Ben")
    past.lobby.end()
    read = []
    monkeypatch.setattr(reading, "intact", lambda id, *_: read.append(id) or True)
    assert (restarted(past).left.number, min(read)) == (3, first)
