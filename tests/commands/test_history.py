import csv
import json
import sqlite3
from contextlib import closing
from io import StringIO

import pytest
from click.testing import CliRunner

from hub.commands import main
from hub.store.journal.format import FILE
from tests.support.journals import Past


def history(data, *words):
    return CliRunner().invoke(
        main, ["history", *words, "--data", str(data)], catch_exceptions=False
    )


def sheet(data, *words):
    printed = history(data, "--csv", *words).stdout_bytes
    assert printed.startswith(b"\xef\xbb\xbf")
    assert printed.endswith(b"\r\n")
    return list(csv.DictReader(StringIO(printed.decode("utf-8-sig"))))


@pytest.fixture
def data(tmp_path):
    with Past(tmp_path) as past:
        past.win("[bold]Ana[/] :cat:", "[/Ben]")
        past.start("omelette", "Ana", "Ben")
        past.move("deal")
        past.referee.undo()
    return tmp_path


def test_the_list_keeps_names_as_typed(data):
    first, second = history(data).stdout.splitlines()
    assert first.endswith("[bold]Ana[/] :cat: won ([bold]Ana[/] :cat: 5, [/Ben] 0)")
    assert second.endswith("Not finished (Ana, Ben)")
    assert history(data, "--last", "1").stdout.split() == second.split()
    assert len(history(data, "--last", "9").stdout.splitlines()) == 2


def test_a_game_move_by_move(data):
    assert history(data, "2").stdout.splitlines()[-2:] == [
        "  0:01  Order 1 was dealt  (undone)",
        "        Undo: Order 1 was dealt",
    ]
    assert [row["status"] for row in sheet(data, "2")] == ["played", "undone", "played"]


def test_json_has_these_fields_and_no_others(data):
    printed = json.loads(history(data, "--json").stdout)
    game = printed["games"][0]
    assert (printed["format"], len(printed["games"])) == (1, 2)
    assert " ".join(game) == (
        "number game title unit status outcome started ended players highlights options moves"
    )
    assert game["players"][1] == {"name": "[/Ben]", "animal": "owl", "score": 0, "won": False}
    assert " ".join(game["moves"][1]) == "move label player date seconds status"
    assert json.loads(history(data, "1", "--json").stdout)["games"] == [game]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+x", "-x", "@x", "＝1", '"=1', "007", "1/2")),
        *((name, name) for name in ('Zoë "Z", Jr', "Anne-Marie", "2Pac", "李", "O'Neil")),
        ("x;=1+1", "x;'=1+1"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(tmp_path, name, cell):
    with Past(tmp_path) as past:
        past.win(name, "Ben")
    results = [(row["player"], row["score"], row["won"]) for row in sheet(tmp_path)]
    assert results == [(cell, "5", "1"), ("Ben", "0", "0")]
    move = sheet(tmp_path, "1")[1]
    label = name if name[0].isdigit() else cell
    assert (move["player"], move["label"]) == (cell, f"{label} served a check")


@pytest.mark.parametrize(
    ("folder", "words", "cause"),
    [
        (".", ["3"], "There is no game 3. The journal has 2 games."),
        (".", ["0"], "There is no game 0."),
        (".", ["9" * 30], "There is no game 999"),
        (".", ["--json", "--csv"], "Choose one"),
        (".", ["1", "--last", "1"], "Choose one"),
        ("elsewhere", [], "There is no journal"),
        (f"{FILE}/below", [], "cannot be opened"),
    ],
)
def test_a_mistake_gets_one_line(data, folder, words, cause):
    result = history(data / folder, *words)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr
    assert [file.name for file in data.iterdir()] == [FILE]


def test_a_damaged_journal_is_listed_and_fails(data):
    with closing(sqlite3.connect(data / FILE, isolation_level=None)) as db:
        db.execute("UPDATE rows SET body = 'x' WHERE id = 1")
    for words in ([], ["1"], ["--json"], ["--csv"]):
        result = history(data, *words)
        assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
        assert "damaged" in result.stderr
        assert "[/Ben]" in result.stdout
