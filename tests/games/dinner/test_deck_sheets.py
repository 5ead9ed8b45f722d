"""Decks as spreadsheets save them."""

import csv
import io
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hub import installed
from hub.games.dinner import GAME
from hub.games.dinner.deck import DECK
from hub.games.dinner.house_deck import HOUSE_CARDS, HOUSE_DECK
from hub.games.moves import Malformed
from hub.language import ENGLISH, reason
from hub.store.decks import Decks
from hub.store.decks.deck import as_file
from tests.games.dinner.test_decks import tablebell
from tests.support.decks import deck, read
from tests.support.programs import ROOT


def house_sheet(say, suffix=".csv"):
    return as_file("dinner", DECK.built_in(say), say, suffix)


GERMAN = installed.catalogues().get("de", "dinner")
SHEET = house_sheet(ENGLISH).decode("utf-8-sig")
ROWS = list(csv.reader(io.StringIO(SHEET)))
TOAST = '"Tally-ho, old girl!"'


def saved(rows, separator=",", **how):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **how).writerows(rows)
    return out.getvalue()


def cards(text, name="ours.csv", encoding="utf-8"):
    return deck(text.encode(encoding), name).cards["en"]


AS_SAVED = {
    "semicolons": saved(ROWS, ";"),
    "tabs": saved(ROWS, "\t"),
    "all quoted": saved(ROWS, quoting=csv.QUOTE_ALL),
    "an old Mac's line ends": saved(ROWS, lineterminator="\r"),
    "a title and empty rows": saved([["Table 1"], [], *ROWS[:9], [""] * 7, *ROWS[9:], []], ";"),
    "Excel's separator line": "sep=;\r\n" + saved(ROWS, ";"),
    "empty columns": saved([["", *row, "", ""] for row in ROWS]),
    "notes": saved([[*row, "notes"] for row in ROWS] + [[""] * 7 + ["by Gran"]]),
    "notes under no heading": saved([[*row, "" if row is ROWS[0] else "ha"] for row in ROWS]),
    "German headings": saved([[GERMAN(heading) for heading in DECK.headings], *ROWS[1:]]),
    "notes under a German heading": saved([["Frage", *row] for row in ROWS]),
    "sorted": saved([ROWS[0], *sorted(ROWS[1:])]),
    "columns moved": saved([row[::-1] for row in ROWS]),
    "capitals": saved(
        [[row[0].title().replace("-", " "), row[1].upper(), *row[2:]] for row in ROWS]
    ),
    "merged courses": saved([[row[0] * (row[1] in ("card", "drink")), *row[1:]] for row in ROWS]),
    "each row in one cell": saved([[line] for line in SHEET.splitlines()], ";"),
    "a break in a cell": SHEET.replace("ho, old", "ho,\nold"),
}


@pytest.mark.parametrize("text", AS_SAVED.values(), ids=AS_SAVED)
def test_a_sheet_as_people_save_it_reads_the_same(text):
    assert cards(text) == HOUSE_CARDS


def test_what_a_file_holds_counts_for_more_than_its_name():
    assert cards(saved(ROWS, "\t"), "ours.txt", "utf-16") == HOUSE_CARDS
    assert cards(HOUSE_DECK, "ours.csv") == HOUSE_CARDS


def test_the_first_sheet_format_still_reads():
    file = ROOT / "tests/fixtures/sheet-1/ours.csv"
    found = deck(file.read_bytes(), file.name)
    assert (len(found.cards["en"]), found.guess) == (24, None)
    assert found.cards["en"][1].say == 'Sie sagt "Prost"; à votre santé!'
    assert found.cards["en"][18].wedge == "unters Kinn"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (
            "sherry,toby",
            "sherry,tobby",
            ", row 3, column B: a deck has nothing called 'tobby': did",
        ),
        ("sherry,toby", "sherry,", ", row 3, column B: this cell is empty: it can have drink, "),
        ("sherry,toby", "beer,toby", ", row 3, column A: a deck has nothing called 'beer'"),
        ("sherry,admiral", "sherry,toby", ", row 4, column B: [sherry.toby] is in row 3 too"),
        (TOAST, "", ", row 3, column F: [sherry.toby] needs some words under say"),
        (TOAST, "a" * 81, ", row 3, column F: say in [sherry.toby] has 81 characters"),
        (TOAST, "#NAME?", ", row 3, column F: the spreadsheet took this for a formula"),
        (TOAST, "Err:509", ", row 3, column F: the spreadsheet took this for a formula"),
        (TOAST, "Hi, Gran", ", row 3, column H: 'Twirl your moustache.' is under no heading"),
        (TOAST, '"Hi" she said', ", row 3: a quotation mark is out of place"),
        ("toby,,", "toby,knee,", ", row 3, column C: [sherry.toby] has only say and do"),
        ("say,do", "say,act", ", row 1: the heading do is missing"),
        ("say,do", "say,do,Say", ", row 1, column H: this heading is there twice"),
        (
            SHEET.splitlines()[0],
            "",
            ": the first row must have headings. Dinner for One needs course",
        ),
        (SHEET.splitlines()[-1], "", ": add a row with the course port and the card dish"),
    ],
    ids=range(15),
)
def test_a_fault_names_its_row_and_column(old, new, fault):
    with pytest.raises(Malformed) as error:
        cards(SHEET.replace(old, new, 1))
    assert str(error.value).startswith(f"ours.csv{fault}")


def test_all_faults_are_listed_at_once_and_each_only_once():
    text = SHEET.replace(TOAST, "").replace("port,toby", "port,tobby").replace("Sob.", "a" * 81)
    with pytest.raises(Malformed) as error:
        cards(text.replace("Giggle.", "#NAME?"))
    places = [line.partition(":")[0] for line in str(error.value).splitlines()]
    cells = [(3, "F"), (11, "G"), (21, "B"), (23, "G")]
    assert places == [f"ours.csv, row {row}, column {column}" for row, column in cells]


def test_a_row_is_numbered_as_the_spreadsheet_shows_it_and_told_in_german():
    text = "sep=,\nOurs\n\n" + SHEET.replace("here, James", "here,\nJames").replace(TOAST, "")
    with pytest.raises(Malformed) as error:
        cards(text)
    assert GERMAN(reason(error.value)) == (
        "ours.csv, Zeile 5, Spalte F: [sherry.toby] braucht einen Text unter say"
    )


@pytest.mark.parametrize("words", ["=1+1", "- Cheers!", "@Gran", "a;=b", "90", "1/2", "#NAME?"])
def test_what_people_typed_stays_text_in_a_spreadsheet_and_comes_back(words):
    ours = (HOUSE_CARDS[0], replace(HOUSE_CARDS[1], say=words), *HOUSE_CARDS[2:])
    rows = [[cell.replace(TOAST[1:-1], words) for cell in row] for row in ROWS[1:]]
    assert read(as_file("dinner", rows, ENGLISH, ".xlsx")) == ours
    file = as_file("dinner", rows, ENGLISH, ".csv")
    cell = list(csv.reader(io.StringIO(file.decode())))[2][5]
    assert cell in (f"'{words}", "a;'=b")
    assert read(file, "ours.csv") == ours


@given(st.text(",;\t\"\n a('#", max_size=12), st.integers(0, 200))
def test_any_slip_gives_a_deck_or_a_fault(slip, at):
    with suppress(Malformed):
        assert len(cards(SHEET[:at] + slip + SHEET[at:])) == 24


@pytest.mark.parametrize("name", ["ours.csv", "OURS.TSV"])
@pytest.mark.parametrize("language", ["en", "de"])
def test_a_new_sheet_checks_as_a_new_toml_deck_does(tmp_path, name, language):
    printed = []
    for file in (tmp_path / name, tmp_path / "ours.toml"):
        tablebell("new", file, "--language", language)
        printed.append(tablebell("check", file, "--language", language).stdout)
    assert printed[0] == printed[1]
    assert printed[0].endswith("All 24 cards are ready to play.\n")
    separator = "\t" if name == "OURS.TSV" else {"en": ",", "de": ";"}[language]
    lines = (tmp_path / name).read_text("utf-8-sig").splitlines()
    assert [len(row) for row in csv.reader(lines, delimiter=separator)] == [7] * 25


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_new_workbook_checks_as_a_new_toml_deck_does(tmp_path, language):
    files = tmp_path / "ours.xlsx", tmp_path / "ours.toml"
    for file in files:
        tablebell("new", file, "--language", language)
    assert tablebell("check", files[0]).stdout == tablebell("check", files[1]).stdout != ""
    assert "ours.xlsx, which any spreadsheet" in tablebell("new", tmp_path / "ours.ods").stderr


@pytest.mark.parametrize(
    ("source", "name"), [(SHEET, "ours.csv"), (HOUSE_DECK, "ours.toml")], ids=["CSV", "TOML"]
)
def test_a_code_page_is_a_guess_that_is_named_with_its_cure(tmp_path, source, name):
    for card in HOUSE_CARDS:
        source = source.replace(card.say or card.question, "За ваше здоровье дорогая")
    (tmp_path / name).write_bytes(source.encode("cp1251"))
    last = tablebell("check", tmp_path / name).stdout.splitlines()[-1]
    assert (
        "Windows-1251 is a guess. It gives “За ваше здоровье дорогая”. If that looks wrong" in last
    )
    assert "ready to play" not in last


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
def test_german_as_excel_saves_it_keeps_its_umlauts(encoding):
    text = house_sheet(GERMAN).decode("utf-8-sig")
    assert cards(text, encoding=encoding) == cards(text)


def test_a_wedge_that_ends_in_a_full_stop_gets_no_second():
    drink = cards(SHEET.replace("left arm", "left arm."))[0]
    assert drink.steps[0].text == "Wedge the sherry here: under your left arm."


def test_the_table_deals_a_sheet_and_does_not_list_excels_lock(tmp_path):
    (tmp_path / "ours.csv").write_text(SHEET.replace("Tally-ho", "Cheers"))
    (tmp_path / "~$ours.csv").write_text("")
    decks = Decks(tmp_path)
    decks.refresh()
    assert decks.names() == ["ours.csv"]
    pile = GAME.shuffle(
        {"dealer": "screen", "deck": "ours"}, Random(0), partial(decks.read, "dinner")
    )
    assert "Cheers, old girl!" in [card.get("say") for card in pile]
