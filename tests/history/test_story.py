"""A past game's story, options and download."""

import csv
from datetime import datetime

from tests.support.decks import cells_of
from tests.support.journals import Past, history_client
from tests.support.table import Table


def played(data):
    """Ana makes a miss, and then Ben fills his check."""
    with Past(data) as past:
        past.start("dish", "Ana", "=Ben", dealer="screen", checks=2, target=1)
        state = past.referee.match.state
        tiles = list(state.tiles)
        for pair in (["matt", "matt"], state.checks[1].open[:2], state.checks[1].open[2:]):
            for picture in pair:
                place = tiles.index(picture)
                tiles[place] = None
                past.move("flip", tile=place)
            past.move("next")
    return history_client(data)


def test_a_screen_game_is_told_by_its_matches_and_tips_with_its_options(tmp_path):
    client = played(tmp_path)
    page = client.get("/history/1").text
    for line in ("Ana had no luck.", "=Ben found a match. =Ben earned a tip."):
        assert f"<p>{line}</p>" in page
    assert "<dt>Cards</dt><dd>On the screen</dd>" in page
    assert "<dt>Guest checks</dt><dd>2</dd>" in page
    assert "turned over" not in page
    assert client.get("/history/1?all").text.count("turned over") == 6


def test_a_game_and_all_results_can_be_downloaded_and_names_stay_text(tmp_path):
    client = played(tmp_path)
    moves, results = client.get("/history/1.csv"), client.get("/history.csv")
    assert moves.headers["Content-Disposition"] == "attachment; filename=tablebell-game-1.csv"
    rows = list(csv.DictReader(moves.data.decode("utf-8-sig").splitlines()))
    assert (len(rows), rows[-1]["label"]) == (10, "'=Ben found a match. =Ben earned a tip.")
    rows = csv.DictReader(results.data.decode("utf-8-sig").splitlines())
    assert [(row["player"], row["won"]) for row in rows] == [("Ana", "0"), ("'=Ben", "1")]
    assert client.get("/history/2.csv").status_code == 404


def test_the_pages_download_workbooks_in_which_names_are_text_and_times_are_numbers(tmp_path):
    client = played(tmp_path)
    for page in ("/history", "/history/1"):
        assert f'href="{page}.xlsx"' in client.get(page).text
    _, ana, ben = cells_of(client.get("/history.xlsx").data)
    assert (ana[5:], ben[5:]) == (["Ana", 0, 0], ["=Ben", 1, 1])
    top, *moves = cells_of(client.get("/history/1.xlsx").data)
    rows = list(csv.reader(client.get("/history/1.csv").data.decode("utf-8-sig").splitlines()))
    assert top == rows[0]
    assert [(row[1].replace(microsecond=0), row[2]) for row in moves] == [
        (datetime.fromisoformat(row[1]), float(row[2]) if row[2] else None) for row in rows[1:]
    ]
    assert client.get("/history/2.xlsx").status_code == 404


def test_a_game_under_way_does_not_tell_where_a_crank_lies(tmp_path):
    """Two tables that met different cranks must read the same, in the log and in the history."""
    told = []
    for crank in (0, -1):
        with Past(tmp_path / str(crank)) as past:
            past.start("dish", "Ana", "Ben", dealer="screen")
            tiles = past.referee.match.state.tiles
            past.move("flip", tile=[n for n, tile in enumerate(tiles) if tile == "crank"][crank])
            past.move("next")
            past.save("2026-03-06 20:00")
        client, table = history_client(tmp_path / str(crank)), Table()
        table.restart(past.referee.table_state)
        pages = [client.get(path).text for path in ("/history/1?all", "/history/1.csv")]
        told.append((*pages, table.state["log"], table.state["undo"]))
    assert "Ana had no luck." in told[0][1]
    assert told[0] == told[1]
