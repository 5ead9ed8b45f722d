"""Workbooks as LibreOffice saved them, and the formats that Excel writes."""

from datetime import date, time, timedelta

import pytest

from hub import installed
from hub.games.dinner.house_deck import HOUSE_CARDS
from hub.spreadsheet.reading import contents
from hub.spreadsheet.table import Headings
from hub.spreadsheet.values import worded
from hub.text_file import BadFile
from tests.support.decks import deck, workbook
from tests.support.programs import ROOT

SAVED = ROOT / "tests/fixtures/workbooks"
QUIZ = Headings(["question", "answer"], {name: [name] for name in ("question", "answer", "points")})
TYPED = [
    ("3", "3"),
    ("2.5", "2,5"),
    ("-40", "-40"),
    ("50%", "50 %"),
    ("12.5%", "12,5 %"),
    ("20 July 1969", "20. Juli 1969"),
    ("15:30", "15:30"),
    ("True", "Wahr"),
    ("3", "3"),
    ("0.3", "0,3"),
    ("0.5", "0,5"),
    ("Lima", "Lima"),
    ("", ""),
]
FORMATTED = [
    ("3", "3"),
    ("3.14", "3,14"),
    ("3", "3"),
    ("1,234", "1.234"),
    ("1.234", "1,234"),
    ("1,234.5", "1.234,5"),
    ("007", "007"),
    ("42.2 km", "42,2 km"),
    ("1/2", "1/2"),
    ("6.02E+23", "6,02E+23"),
    ("-€3.50", "-3,50 €"),
    ("$1,200", "1.200 $"),
    ("CHF 9.90", "CHF 9,90"),
    ("25 December", "25. Dezember"),
    ("July 1969", "Juli 1969"),
    ("20 July 1969, 20:17", "20. Juli 1969, 20:17"),
    ("2:00:35", "2:00:35"),
    ("18 June 1815", "18. Juni 1815"),
    ("25%", "25 %"),
    ("£3.50", "3,50 £"),
]


def table_in(data):
    return contents(data, "ours", {"quiz": QUIZ}).table


def answers(table):
    """Each in English and in German."""
    languages = [installed.catalogues().get(id) for id in ("en", "de")]
    return [
        tuple(worded(row["answer"], say).replace("\xa0", " ") for say in languages)
        for _, row in table.rows
    ]


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
@pytest.mark.parametrize("author", ["english", "german"])
def test_values_and_results_read_as_a_person_would_write_them_in_the_tables_language(author, kind):
    typed = table_in((SAVED / f"typed-in-{author}.{kind}").read_bytes())
    assert answers(typed) == TYPED
    assert [(place, "saved #NAME?" in why) for place, why in typed.faults.items()] == [
        ((14, 1), True)
    ]
    assert answers(table_in((SAVED / f"formatted-in-{author}.{kind}").read_bytes())) == FORMATTED


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_title_merged_cells_links_comments_and_further_columns_and_sheets_do_no_harm(kind):
    found = deck((SAVED / f"untidy.{kind}").read_bytes(), "ours.csv")
    assert (found.game, found.cards["de"]) == ("dinner", HOUSE_CARDS)
    assert found.left_out == [
        "These columns are left out: Who wrote it.",
        "A deck is one sheet, so these are left out: Last year.",
    ]


def test_excels_own_formats_read_as_they_are_shown():
    shown = {
        (1969, "General"): "1969",
        (1000000, "@"): "1000000",
        (0.07, "0%"): "7%",
        (1 / 3, "0.0%"): "33.3%",
        (7, '0"%"'): "7%",
        (0, '_-* #,##0.00\\ "€"_-;\\-* #,##0.00\\ "€"_-;_-* "-"??\\ "€"_-;_-@_-'): "€0",
        (-2.5, "$#,##0.00_);[Red]($#,##0.00)"): "-$2.50",
        (-0.001, "0.0"): "0",
        (1500, '#,##0,"k"'): "1500",
        (1.75, "# ??/??"): "1 3/4",
        (100, 'General\\ "°C"'): "100 °C",
        (1e300, "0.00"): "1E+300",
        (date(1969, 7, 20), "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy"): "20 July 1969",
        (date(1969, 7, 20), "dddd"): "Sunday",
        (date(1969, 7, 20), "mmmm"): "July",
        (date(1969, 7, 20), "yyyy"): "1969",
        (time(15, 30), "h:mm AM/PM"): "15:30",
        (time(0, 3, 59, 400_000), "mm:ss.0"): "3:59.40",
        (timedelta(hours=26, minutes=5), "[h]:mm:ss"): "26:05",
        ("#NAME?", "@"): "#NAME?",
        ("one\rtwo", "General"): "one\rtwo",
    }
    table = table_in(workbook([["question", "answer"], *(["?", cell] for cell in shown)]))
    assert [english for english, _ in answers(table)] == list(shown.values())


def test_a_sum_under_the_table_and_repeated_headings_are_no_cards():
    top = ["Points", "Question", "Answer"]
    table = table_in(workbook([top, [1, "A?", "a"], top, [2, "B?", "b", "a remark"], [3]]))
    assert ([number for number, _ in table.rows], table.faults) == ([2, 4], {})


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_workbook_that_is_cut_short_is_called_damaged(kind):
    with pytest.raises(BadFile, match=r"^ours: this file is damaged"):
        table_in((SAVED / f"untidy.{kind}").read_bytes()[:-100])


def test_an_old_or_locked_workbook_is_refused_with_its_cure():
    with pytest.raises(BadFile, match=r"save it as \.xlsx or \.ods, with no password"):
        table_in(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500))
