"""Past games are told in the table's language, whichever they were played in."""

import json
import re
import threading
from html import unescape
from pathlib import Path
from shutil import copy

import pytest
from click.testing import CliRunner

from hub.commands import main
from hub.games import GAMES
from hub.store.history import History
from hub.store.journal.format import FILE
from tests.support.journals import Past, client_with_key, history_client
from tests.support.table import Table


def shown(client, path):
    return " ".join(unescape(re.sub("<[^>]*>", " ", client.get(path).text)).split())


def german_table():
    table = Table()
    table.request("settings", language="de")
    return table


@pytest.fixture
def data(tmp_path):
    with Past(tmp_path) as past:
        past.win("Fox", "Ana", at="2020-03-04 12:00")
    return tmp_path


def test_a_game_played_in_english_is_told_in_german(data):
    client = history_client(data, german_table())
    listed, story = shown(client, "/history"), shown(client, "/history/1")
    assert "Letztes Mal 1 Spiel beendet · Mi., 4. März 2020" in listed
    assert "1. Fuchs 1 Spiel 1 Sieg" in listed
    assert "Am fleißigsten Fuchs : 5 Bestellungen serviert" in story
    assert "Fuchs hat gewonnen Fuchs 5 Trinkgelder" in story
    assert story.count("Fuchs hat eine Bestellung serviert") == 5
    assert '<html lang="de"' in client.get("/history/1").text
    assert "Fox" not in listed + story
    assert "Spiel 2 gibt es nicht" in shown(client, "/history/2")


def test_only_those_who_went_by_their_animal_in_that_game_are_translated(tmp_path):
    with Past(tmp_path) as past:
        past.win("Fox", "Ana")
        past.win("Ana", "Fox")  # Ana has the fox, so this Fox is a name that somebody typed.
    games = History(tmp_path).page(language="de").games
    assert [[one.label for one in game.players] for game in games] == [
        ["Ana", "Fox"],
        ["Fuchs", "Ana"],
    ]


def test_a_game_played_in_german_is_told_and_exported_in_english(tmp_path):
    table = german_table()
    table.request(
        "game", game="dish", players=[{"name": "Fox"}, {"name": "Ana"}], options={"target": 1}
    )
    table.play("served", "Fox")
    with Past(tmp_path) as past:
        past.journal.append(table.rows)
    assert "Fox served a check" in shown(history_client(tmp_path), "/history/1")
    printed = CliRunner().invoke(main, ["history", "--data", str(tmp_path), "--json"]).output
    (game,) = json.loads(printed)["games"]
    assert (game["unit"], game["outcome"]) == ("tip", "Fox won")
    assert game["players"][0] == {"name": "Fox", "animal": "fox", "score": 1, "won": True}
    assert game["highlights"] == [
        {"title": "Busiest server", "players": ["Fox"], "text": "served 1 check"}
    ]
    assert " ".join(game) == (
        "number game title unit status outcome started ended players highlights options moves"
    )
    assert " ".join(game["moves"][-1]) == "move label player date seconds status"


def test_the_moves_of_the_first_release_stay_english(tmp_path):
    copy(Path(__file__).parents[1] / "fixtures" / "format-1" / FILE, tmp_path)
    german, english = (History(tmp_path).story(1, language) for language in ("de", "en"))
    assert german.moves == english.moves != []
    assert german.game.outcome != english.game.outcome


def test_a_game_that_is_no_longer_installed_keeps_its_title_and_unit(data, monkeypatch):
    monkeypatch.delitem(GAMES, "dish")
    game = History(data).story(1, "de").game
    assert (game.title, game.outcome) == ("Dish It Up!", "Fuchs hat gewonnen")
    assert [(one.score, one.unit) for one in game.players] == [(5, "tips"), (0, "tips")]


def test_a_missing_journal_is_said_in_german(tmp_path):
    client = history_client(tmp_path, german_table())
    assert "Es gibt noch kein Spielprotokoll." in shown(client, "/history")


def test_a_page_is_not_shared_across_a_change_of_language(data, monkeypatch):
    table, pages, asked = Table(), {}, threading.Semaphore(0)
    client = history_client(data, table)
    pacer = client.application.extensions["pacer"]
    places = pacer._places.acquire
    monkeypatch.setattr(pacer._places, "acquire", lambda **how: asked.release() or places(**how))

    def read(language):
        pages[language] = shown(client_with_key(client.application), "/history")

    readers = {id: threading.Thread(target=read, args=[id]) for id in ("en", "de")}
    with pacer._turn:  # Both wait for the same address.
        for language, reader in readers.items():
            table.request("settings", language=language)
            reader.start()
            assert asked.acquire(timeout=30)
    for reader in readers.values():
        reader.join()
    assert "Fox won" in pages["en"]
    assert "Fuchs hat gewonnen" in pages["de"]
