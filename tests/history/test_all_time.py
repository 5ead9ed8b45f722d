"""The standings and records over every game."""

from msgspec.structs import replace

from hub.engine.play.standings import StoredBest
from hub.store.history import History
from hub.store.history.archive import Archive
from hub.store.journal.format import FILE
from tests.support.journals import Past, history_client


def standings(history):
    return [(one.name, one.wins, one.played) for one in history.page().all_time.standings]


def win_with_a_run(past, winner, loser, run):
    past.start("dish", winner, loser, target=1)
    past.move("served", winner)
    best = StoredBest("dish", "run", (winner,), run, False, False, "Run", f"{run}", (None, None))
    *_, last = past.referee.rows
    past.referee.rows[-1] = replace(last, result=replace(last.result, bests=(best,)))
    past.save()


def test_every_evening_counts_and_an_undone_win_does_not(tmp_path):
    history = History(tmp_path)
    with Past(tmp_path) as past:
        past.win("Ana", "Ben", at="2020-01-01")
        past.win("Ben", "Cy", at="2021-01-01")
        past.win("ben", "Ana")
        assert standings(history) == [("ben", 2, 3), ("Ana", 1, 2), ("Cy", 0, 1)]
        past.referee.undo()
        past.save()
        assert standings(history) == [("Ana", 1, 1), ("Ben", 1, 2), ("Cy", 0, 1)]


def test_a_record_belongs_to_the_game_that_first_reached_it(tmp_path):
    with Past(tmp_path) as past:
        for winner, run in (("Ana", 2), ("Ben", 5), ("Cy", 5), ("Di", 3)):
            win_with_a_run(past, winner, "Ed", run)
    (record,) = History(tmp_path).page().all_time.records
    assert (record.who, record.text, record.game.number) == ("Ben", "5", 2)
    assert "Record in Dish It Up!" in history_client(tmp_path).get("/history").text


def test_old_games_are_read_once_unless_the_journal_is_another(tmp_path, monkeypatch):
    history, read, last_move_of = History(tmp_path), [], Archive.last_move_of
    with Past(tmp_path) as past:
        for _ in range(15):
            win_with_a_run(past, "Ana", "Ben", 0)
    history.page()
    monkeypatch.setattr(Archive, "last_move_of", lambda a, n: read.append(n) or last_move_of(a, n))
    with history.open() as archive:
        assert history._totals.all_time(archive, "en").finished == 15
    assert set(read) == {1, 15}  # The first holds the record.
    (tmp_path / FILE).unlink()
    with Past(tmp_path) as past:
        for _ in range(15):
            win_with_a_run(past, "Cy", "Di", 0)
    assert standings(history) == [("Cy", 15, 15), ("Di", 0, 15)]


def test_a_games_players_are_in_order_of_score_even_if_the_lowest_wins(tmp_path):
    with Past(tmp_path) as past:
        past.start("dish", "Ana", "Ben", "Cy", target=2)
        for player in ("Ben", "Cy", "Cy"):
            past.move("adjust", player, by=1)
        past.start("dinner", "Ana", "Ben", "Cy", chip_limit=2)
        for player in ("Ben", "Ana", "Ana"):
            past.move("adjust", player, by=1)
    for number in (1, 2):
        page = history_client(tmp_path).get(f"/history/{number}").text
        players = page.partition('class="standings"')[2]
        assert sorted(("Ana", "Ben", "Cy"), key=players.index) == ["Cy", "Ben", "Ana"]
