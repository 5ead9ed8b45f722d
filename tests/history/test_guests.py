from contextlib import closing

from hub.store.history import History
from hub.store.history.games import read_game
from hub.store.history.moves import read_moves
from hub.store.saved import SavedTable
from tests.support.table import Table, start


def test_only_guests_who_came_to_play_are_among_a_games_players(tmp_path):
    with closing(SavedTable(tmp_path)) as saved:
        table = start("omelette", "Ana", "Ben", table=Table(saved=saved))
        table.request("join", name=None, after="Ana")
        table.request("join", name="Mistake")
        table.request("undo")
        for paused in (True, False):
            table.request("pause", paused=paused)
        for _ in range(5):
            table.play("adjust", "Frog", by=1)
        table.request("join", name="Too late")
    with History(tmp_path).open() as archive:
        game, moves = read_game(archive, 1, "de"), read_moves(archive, 1)
    players = [(player.label, player.animal) for player in game.players]
    assert players == [("Ana", "fox"), ("Frosch", "frog"), ("Ben", "owl")]
    assert game.outcome.startswith("Frosch")
    assert [(move.label, move.status) for move in moves[1:6]] == [
        ("Frog joined", "played"),
        ("Mistake joined", "undone"),
        ("Undo: Mistake joined", "played"),
        ("The interval began", "played"),
        ("The interval ended", "played"),
    ]
