"""Decks, down from the settings page and up to it."""

from base64 import b64encode
from dataclasses import replace

import pytest

from hub.games import GAMES
from hub.games.decks import DeckOption
from hub.games.dinner.deck import DECK
from hub.games.dinner.house_deck import HOUSE_DECK
from hub.language import ENGLISH
from hub.setup.settings import deck_files
from hub.store.decks.deck import as_file
from tests.support.decks import cells_of, read, workbook

SHEET = as_file("dinner", DECK.built_in(ENGLISH), ENGLISH, ".csv")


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


def test_a_workbook_that_replaces_a_csv_takes_its_place_under_its_own_suffix(start, tmp_path):
    hub = start()
    upload(hub, "oma.csv")
    file = hub.get("/settings/deck.xlsx?name=oma.csv").body
    assert upload(hub, "new.xlsx", file, instead_of="oma.csv")[1]["deck"] == "oma.xlsx"
    assert stored(tmp_path) == {"oma.xlsx": file}


def test_a_downloaded_sheet_is_changed_uploaded_shown_and_dealt_at_once(start):
    hub = start()
    hub("settings", language="de")
    rows = cells_of(hub.get("/settings/deck.xlsx?game=dinner").body)
    rows[1][2] = "<b>hinters Ohr"
    assert upload(hub, "Omas Sprüche.xlsx", workbook(rows))[1]["deck"] == "Omas Sprüche.xlsx"
    shown = hub.get("/settings/deck?name=Omas+Spr%C3%BCche.xlsx").body.decode()
    assert "Klemmt euch den Sherry &lt;b&gt;hinters Ohr." in shown
    state = hub.start_game("dinner", "Ana", "Ben", dealer="screen", deck="Omas Sprüche.xlsx")
    assert state["game"]["bottles"][0]["wedge"] == "<b>hinters Ohr"
    assert "Omas Sprüche.xlsx 24 Karten für Dinner for One" in hub.words


def test_a_quiz_is_told_from_dinner_and_its_numbers_follow_the_tables_language(start):
    hub = start()
    upload(hub, "quiz.xlsx", workbook([["Card", "Frage", "Antwort"], [1, (0.125, "0.0%"), "Yes"]]))
    assert "quiz.xlsx 1 card for Buzzer" in hub.words
    for language, asked in (("en", "12.5%"), ("de", "12,5 %")):
        hub("settings", language=language)
        assert hub.start_game("buzzer", "Ana", "Ben", deck="quiz")["game"]["card"]["text"] == asked
    misspelt = upload(hub, "ours.csv", SHEET.replace(b"course", b"corse"))[1]["error"]
    assert misspelt.endswith("Die Überschrift Gang fehlt")


def test_no_deck_can_be_seen_or_downloaded_while_its_game_is_under_way(start):
    def seen():
        paths = "deck?name=ours.csv", "deck.xlsx?name=ours.csv", "deck.xlsx?game=dinner"
        page, *files = (hub.get(f"/settings/{path}") for path in paths)
        return ["Küsse" in page.body.decode(), *(file.status == 200 for file in files)]

    hub = start()
    upload(hub, "ours.csv", saying("Küsse").decode("utf-8-sig").encode("cp1252"), sure=True)
    hub.start_game("dinner", "Ana", "Ben", dealer="screen", deck="ours.csv")
    assert seen() == [False] * 3
    assert hub.get("/settings/deck.xlsx?name=ours.csv&game=buzzer").status == 404
    assert "Küsse" not in hub.words
    hub.start_game("omelette", "Ana", "Ben")
    assert seen() == [True] * 3


@pytest.mark.parametrize(
    ("encoding", "words"), [("mac-roman", "Grüße"), ("cp1250", "Na zdraví, Jiří")]
)
def test_an_encoding_that_is_a_guess_is_shown_and_asked_about_before_it_is_saved(
    start, tmp_path, encoding, words
):
    hub, file = start(), saying(f'"{words}"').decode("utf-8-sig").encode(encoding)
    question = upload(hub, "ours.csv", file)[1]["question"]
    assert f"is a guess. It gives “{read(file, 'ours.csv')[9].do}”" in question
    assert not list(tmp_path.rglob("*.csv"))
    assert upload(hub, "ours.csv", file, sure=True)[1]["deck"] == "ours.csv"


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
    assert "(and 3 more faults)" in hub.words
    assert "old.toml 24 cards for Dinner for One Its accented letters are a guess." in hub.words
    shown = hub.get("/settings/deck?name=old.toml").body.decode()
    assert "Windows-1252 is a guess. It gives “Küsse.”" in shown


def test_a_deck_comes_down_as_a_sheet_without_formulas(start):
    hub = start()
    upload(hub, "ours.toml", HOUSE_DECK.replace("Giggle.", "=1+1").encode())
    answer = hub.get("/settings/deck.xlsx?name=ours.toml")
    assert read(answer.body)[9].do == "=1+1"
    assert "ours.xlsx" in answer.getheader("Content-Disposition")


def test_no_name_leads_out_of_the_decks_folder(start, tmp_path):
    hub = start("# Ours")
    names = ["../config.toml", str(tmp_path / "x.csv"), "a\\b.csv", ".csv", "", "a\0.csv", "x.py"]
    for name in [*names, "x" * 300 + ".csv"]:
        status, answer = upload(hub, name)
        assert (status, "plain name" in answer["error"]) == (400, True)
        hub("settings/remove-deck", name=name)
    assert hub.get("/settings/deck.xlsx?name=../config.toml").status == 404
    assert (tmp_path / "config.toml").read_text() == "# Ours"
    assert not list(tmp_path.rglob("*.csv"))


def test_uploads_keep_to_the_limits_that_the_page_states(start, monkeypatch):
    hub = start()
    assert "at most 2000 cards and 1 MB, or 10 MB unpacked. There is room for 50" in hub.words
    assert "over 1 MB" in upload(hub, "big.csv", SHEET + b"\n" * 1_000_000)[1]["error"]
    assert upload(hub, "huge.csv", b"\n" * 1_100_000)[0] == 413
    monkeypatch.setattr(deck_files, "MOST_DECKS", 1)
    assert [upload(hub, name)[0] for name in ("a.csv", "a.csv", "b.csv")] == [200, 200, 409]
    hub("settings/remove-deck", name="a.csv")
    assert upload(hub, "b.csv")[0] == 200


def test_an_upload_never_crowds_another_deck_out_of_the_folder(start, monkeypatch):
    hub = start()
    monkeypatch.setattr(deck_files, "MOST_BYTES", len(SHEET) + 100)
    assert [upload(hub, name)[0] for name in ("a.csv", "a.csv", "b.csv")] == [200, 200, 409]


@pytest.fixture
def dealt(monkeypatch):
    """Adds a game that has decks, and gives what its `shuffle` is handed."""
    handed = []
    option = DeckOption(
        headings=["riddle", "points"],
        cards=lambda sheet: [(row.text("riddle", 10), int(row["points"])) for row in sheet],
        built_in=lambda say: [("Why?", "1")],
    )

    def shuffle(options, rng, read_deck):
        handed.append(read_deck(options["deck"]))
        return dish.shuffle(options, rng, read_deck)

    dish = GAMES["dish"]
    riddles = replace(dish, id="riddles", title="Riddles", options=(*dish.options, option))
    monkeypatch.setitem(GAMES, "riddles", replace(riddles, shuffle=shuffle))
    return handed


def test_an_added_game_has_decks_of_its_own_beside_dinners(dealt, start):
    hub = start()
    assert "Download a sheet for Riddles" in hub.words
    top, _ = cells_of(hub.get("/settings/deck.xlsx?game=riddles").body)
    assert upload(hub, "ours.csv")[0] == 200
    assert upload(hub, "ours.xlsx", workbook([top, ["Who?", 2]]))[0] == 200
    for game, name in (("dinner", "ours.csv"), ("riddles", "ours.xlsx")):
        lobby = hub.post("lobby", game=game, box=False)["lobby"]
        (option,) = (one for one in lobby["choices"] if one["name"] == "deck")
        assert [choice["value"] for choice in option["choices"]] == [None, name]
    for deck, cards in (("ours", (("Who?", 2),)), (None, (("Why?", 1),))):
        hub.start_game("riddles", "Ana", "Ben", deck=deck)
        assert dealt[-1] == cards


def test_a_deck_is_judged_by_the_game_whose_headings_it_has(dealt, start, tmp_path):
    hub = start()
    for file, fault in (
        (b"joke,points\n", "Riddles needs riddle and points."),
        (b"riddle,points\n", "it has no cards"),
        (b"riddle,points\nWho?,many", "ours.csv: ValueError"),
        (b"riddle,points\n,1", "row 2, column A: this cell is empty"),
        (b"riddle,points\nWhat is this?,1", "this has 13 characters, and only 10 fit"),
    ):
        status, answer = upload(hub, "ours.csv", file)
        assert (status, fault in answer["error"]) == (400, True), answer
    assert not list(tmp_path.rglob("*.csv"))


def test_a_deck_is_not_replaced_by_one_for_another_game(dealt, start, tmp_path):
    hub = start()
    upload(hub, "ours.csv")
    _, answer = upload(hub, "new.csv", b"riddle,points\nWho?,1", instead_of="ours.csv")
    assert answer["error"].startswith(
        "ours.csv is a deck for Dinner for One. new.csv is a deck for"
    )
    assert stored(tmp_path) == {"ours.csv": SHEET}
