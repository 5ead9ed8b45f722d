"""What people typed stays text in a spreadsheet, and comes back as they typed it."""

import pytest
from babel.dates import get_month_names

from hub.csv_text import as_text, as_typed

VALUES = (
    *("Jan 2", "jan2", "Jan-2", "2 Jan", "2. März", "MARCH1", "Sept 2", "May 5, 2020", "2nd Jan"),
    *("Mon Jan 2", "Friday, 6 March", "2 de mayo", "5 pm", "5 a", "3:30 AM", "2026-03-06T19:00"),
    *("007", "1/2", "1e5", "1E+5", "50%", "5 €", "CHF 5", "1'000", "(3)", "TRUE", "Wahr", "#N/A"),
)


@pytest.mark.parametrize("typed", VALUES)
def test_what_a_spreadsheet_would_take_for_a_value_is_marked_as_text(typed):
    assert as_text(typed) == f"'{typed}"
    assert as_typed(as_text(typed)) == typed


@pytest.mark.parametrize(
    "language", ["en", "de", "de_AT", "fr", "es", "it", "nl", "pt", "sv", "nb"]
)
def test_a_second_player_called_after_a_month_is_marked_as_text(language):
    for width in ("wide", "abbreviated"):
        for month in get_month_names(width, locale=language).values():
            assert as_text(f"{month} 2") == f"'{month} 2"


@pytest.mark.parametrize(
    "typed", ["Jan", "May", "Ana 2", "Team 1", "R2D2", "Jan 2 rang", "Eve", ""]
)
def test_other_words_are_left_as_they_are(typed):
    assert as_text(typed) == typed
