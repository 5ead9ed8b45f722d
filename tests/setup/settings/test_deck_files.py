"""Decks, down from the settings page and up to it."""

from base64 import b64encode
from dataclasses import replace

import pytest

from hub.games import GAMES
from hub.games.decks import DeckOption, read_sheet
from hub.games.dinner.deck import DECK
from hub.games.dinner.house_deck import HOUSE_CARDS, HOUSE_DECK
from hub.language import ENGLISH
from hub.setup.settings import deck_files

SHEET = DECK.sheet(HOUSE_CARDS, ENGLISH)


def upload(hub, name, file=SHEET, **more):
    return hub("settings/deck", name=name, file=b64encode(file).decode(), **more)


def saying(words):
    return SHEET.replace(b"Giggle.", words.encode())


def stored(data):
    return {file.name: file.read_bytes() for file in (data / "decks").iterdir()}


def test_decks_that_are_uploaded_under_one_name_are_all_kept(start, tmp_path):
    hub = start()
    for name, words in (("ours.csv", "A"), ("ours.csv", "B"), ("OURS.csv", "C"), ("ours.csv", "B")):
        assert upload(hub, name, saying(words))[0] == 200
    assert stored(tmp_path) == {
        "ours.csv": saying("A"),
        "ours 2.csv": saying("B"),
        "OURS 3.csv": saying("C"),
    }


def test_a_deck_is_replaced_when_that_is_asked_for_and_keeps_its_name(start, tmp_path):
    hub = start("# Ours")
    upload(hub, "oma.csv", saying("A"))
    upload(hub, "oma (1).csv", saying("B"), instead_of="oma.csv")
    assert stored(tmp_path) == {"oma.csv": saying("B")}
    upload(hub, "opa.csv", instead_of="../config.toml")
    assert set(stored(tmp_path)) == {"oma.csv", "opa.csv"}
    assert (tmp_path / "config.toml").read_text() == "# Ours"


def test_a_downloaded_sheet_is_changed_uploaded_and_dealt_at_once(start):
    hub = start()
    hub("settings", language="de")
    file = hub.get("/settings/deck.csv").body.replace(b"unter den linken Arm", b"<b>hinters Ohr")
    assert upload(hub, "Omas Sprüche.csv", file)[0] == 200
    state = hub.start_game("dinner", "Ana", "Ben", dealer="screen", deck="Omas Sprüche.csv")
    assert state["game"]["bottles"][0]["wedge"] == "<b>hinters Ohr"
    assert "Omas Sprüche.csv Spielbereit" in hub.words


def test_a_deck_with_a_fault_is_explained_and_does_not_replace_a_good_one(start, tmp_path):
    hub = start()
    upload(hub, "ours.csv")
    status, answer = upload(
        hub, "ours.csv", SHEET.replace(b"toby", b"tobby"), instead_of="ours.csv"
    )
    assert status == 400
    assert answer["error"].startswith("ours.csv, row 3, column B")
    assert (tmp_path / "decks/ours.csv").read_bytes() == SHEET


def test_the_page_reads_out_the_faults_and_guesses_of_the_folder(start, tmp_path):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks/bad.csv").write_bytes(SHEET.replace(b"toby", b"<i>"))
    (tmp_path / "decks/old.toml").write_text(HOUSE_DECK.replace("Giggle", "Küsse"), "cp1252")
    hub = start()
    assert "bad.csv, row 3, column B: a deck has nothing called '<i>'" in hub.words
    assert "Windows-1252 is a guess. If “Küsse.” looks wrong" in hub.words


def test_a_deck_comes_down_as_a_sheet_without_formulas(start):
    hub = start()
    upload(hub, "ours.toml", HOUSE_DECK.replace("Giggle.", "=1+1").encode())
    answer = hub.get("/settings/deck.csv?name=ours.toml")
    assert b",'=1+1\r\n" in answer.body
    assert "ours.csv" in answer.getheader("Content-Disposition")


def test_no_name_leads_out_of_the_decks_folder(start, tmp_path):
    hub = start("# Ours")
    names = ["../config.toml", str(tmp_path / "x.csv"), "a\\b.csv", ".csv", "", "a\0.csv", "x.py"]
    for name in [*names, "x" * 300 + ".csv"]:
        status, answer = upload(hub, name)
        assert (status, "plain name" in answer["error"]) == (400, True)
        hub("settings/remove-deck", name=name)
    assert hub.get("/settings/deck.csv?name=../config.toml").status == 404
    assert (tmp_path / "config.toml").read_text() == "# Ours"
    assert not list(tmp_path.rglob("*.csv"))


def test_uploads_keep_to_the_limits_that_the_page_states(start, monkeypatch):
    hub = start()
    assert "At most 100 kB a deck, and 50 decks" in hub.words
    assert "at most 100 kB" in upload(hub, "big.csv", SHEET + b"\n" * 100_000)[1]["error"]
    assert upload(hub, "huge.csv", b"\n" * 300_000)[0] == 413
    monkeypatch.setattr(deck_files, "MOST_DECKS", 1)
    assert [upload(hub, name)[0] for name in ("a.csv", "a.csv", "b.csv")] == [200, 200, 409]
    hub("settings/remove-deck", name="a.csv")
    assert upload(hub, "b.csv")[0] == 200


def questions(file):
    for row in read_sheet(file, ["question", "points"]):
        yield row.cells["question"], int(row.cells["points"])


@pytest.fixture
def dealt(monkeypatch):
    """Adds a quiz that has decks, and gives what its `shuffle` is handed."""
    handed = []
    option = DeckOption(
        built_in=[("Why?", 1)],
        read=questions,
        rows=lambda cards, say: [("question", "points"), *((q, str(n)) for q, n in cards)],
    )

    def shuffle(options, rng, read_deck):
        handed.append(read_deck(options["deck"]) if options["deck"] else None)

    buzzer = GAMES["buzzer"]
    quiz = replace(buzzer, id="quiz", title="Quiz", options=(*buzzer.options, option))
    monkeypatch.setitem(GAMES, "quiz", replace(quiz, shuffle=shuffle))
    return handed


def test_an_added_game_has_decks_of_its_own_beside_dinners(dealt, start):
    hub = start()
    assert "Your own cards Quiz" in hub.words
    file = hub.get("/settings/deck.csv?game=quiz").body.replace(b"Why?", b"Who?")
    assert upload(hub, "ours.csv")[0] == upload(hub, "ours.csv", file, game="quiz")[0] == 200
    for game, name in (("dinner", "ours.csv"), ("quiz", "ours 2.csv")):
        lobby = hub.post("lobby", game=game, **{"box": False} if game == "dinner" else {})["lobby"]
        (option,) = (one for one in lobby["choices"] if one["name"] == "deck")
        assert [choice["value"] for choice in option["choices"]] == [None, name]
    hub.start_game("quiz", "Ana", "Ben", deck="ours 2")
    assert dealt[-1] == (("Who?", 1),)


def test_a_deck_is_judged_by_the_game_that_it_is_uploaded_for(dealt, start, tmp_path):
    hub = start()
    for file, game, fault in (
        (SHEET, "quiz", "must have the headings question and points"),
        (b"question,points\n", "quiz", "it has no cards"),
        (b"question,points\nWho?,many", "quiz", "ours.csv: ValueError"),
        (SHEET, "dish", "The games that have decks are: dinner, quiz"),
    ):
        status, answer = upload(hub, "ours.csv", file, game=game)
        assert (status, fault in answer["error"]) == (400, True), answer
    assert not list(tmp_path.rglob("*.csv"))
