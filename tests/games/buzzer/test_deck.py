"""A quiz as a sheet, and the family quiz."""

from collections import Counter

import pytest

from hub.games.buzzer.deck import PACKS
from hub.games.moves import Malformed
from tests.games.buzzer.quiz import decks_with, quiz
from tests.support.decks import read, workbook
from tests.support.table import Table


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_family_quiz_has_100_questions_in_the_language_of_the_table(language):
    table = Table()
    table.request("settings", language=language)
    cards = quiz(table=table, deck="built-in").table_state.match.state.cards
    assert {card.text for card in cards} == {row[0] for row in PACKS[language]}
    assert len({card.text for card in cards}) == 100
    assert {len(set(card.choices)) for card in cards} == {4}
    # Whoever always picks the longest or the shortest choice must do little better than by luck.
    for telling in (max, min):
        lengths = [(len(card.answer), Counter(map(len, card.choices))) for card in cards]
        assert sum(1 / all_[own] for own, all_ in lengths if own == telling(all_)) < 35


def test_german_headings_and_gaps_among_the_wrong_answers_do_no_harm():
    rows = [
        ("Frage", "Antwort", "Falsch 1", "Falsch 2", "Falsch 3", "Punkte", "Notiz"),
        ("Ist 7 gerade?", "Nein", "", "", "Ja", 2, "Sie ist eine Primzahl."),
        ("Wie viel ist 1 + 2?", 3),
    ]
    closed, aloud = read(workbook(rows))
    assert (closed.choices, closed.points) == (("Nein", "Ja"), 2)
    assert closed.note == "Sie ist eine Primzahl."
    assert (aloud.answer, aloud.choices, aloud.points) == ("3", (), 1)


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        (("Why?", ""), "column B: this cell is empty"),
        (("x" * 201, "So"), "column A: this has 201 characters"),
        (("Why?", "So", "No", "So"), "column D: this row has that answer twice"),
        *(
            (("Why?", "So", "", "", "", points), "column F: write a whole number")
            for points in ("0", "1.5", "two", "²", "1001", "1.000")
        ),
    ],
)
def test_a_faulty_cell_is_named(tmp_path, row, fault):
    with pytest.raises(Malformed, match=f"row 2, {fault}"):
        decks_with(tmp_path, [row]).read("buzzer", "ours.csv")


@pytest.mark.parametrize("points", ["2", "2.0", "2,00"])
def test_whole_points_may_be_written_with_decimals(tmp_path, points):
    (card,) = decks_with(tmp_path, [("Why?", "So", "", "", "", points)]).read("buzzer", "ours.csv")
    assert card.points == 2
