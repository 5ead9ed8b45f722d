"""Cards that a table writes for itself: all that a game needs in order to have decks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from babel.numbers import get_decimal_symbol

from hub import csv_text
from hub.csv_text import Row, cell_name, has_headings, read_sheet
from hub.games.moves import Malformed
from hub.games.options import Option, Value
from hub.language import ENGLISH, Language, Text, reason
from hub.text_file import WORLDWIDE, BadFile, TextFile, decode, fault_at
from hub.toml_text import parse as parse_toml

__all__ = [
    "SHEET_SUFFIXES",
    "BadFile",
    "Deck",
    "DeckOption",
    "Row",
    "TextFile",
    "cell_name",
    "fault_at",
    "has_headings",
    "parse_toml",
    "read_sheet",
]

SHEET_SUFFIXES = (".csv", ".tsv")


@dataclass(frozen=True)
class Deck:
    cards: tuple[Any, ...]
    guess: str | None
    """A warning that says how to save the file, if its encoding had to be guessed."""


@dataclass(frozen=True, kw_only=True)
class DeckOption(Option):
    """With one of these among its options, a game has decks in the lobby, on the settings page
    and in `tablebell deck`. Its value is the name of a file, or None for the built-in cards."""

    name: str = "deck"
    label: str = Text("Deck")
    choices: Sequence[tuple[Value, str]] = ((None, Text("Built in")),)

    built_in: Sequence[Any]
    """The game's own cards, which people can download as a start for their own deck."""
    read: Callable[[TextFile], Iterable[Any]]
    """Returns the cards in a file. Raises `BadFile` for a faulty one, or for another game's
    deck."""
    rows: Callable[[Sequence[Any], Language], Iterable[Sequence[str]]]
    """Turns cards into the rows of a spreadsheet, beginning with the headings."""
    describe: Callable[[Any, Language], str] = lambda card, say: str(card)
    """Describes a card in one line, for `tablebell deck check`."""
    as_toml: Callable[[Language], str] | None = None
    """Returns the built-in cards as a TOML file. Give it only if `read` accepts TOML."""

    def accepts(self, value: Any) -> bool:
        return type(value) is str or super().accepts(value)

    def expected(self) -> str:
        return "the name of a file in the decks folder, or null"

    def parse(self, data: bytes, name: str) -> Deck:
        """Read a deck from a file's bytes. Raises `Malformed`, saying what is wrong and where."""
        try:
            file = decode(data, name, WORLDWIDE)
            cards = tuple(self.read(file))
            guess = self._guess(file, cards) if file.guessed else None
        except (BadFile, Malformed) as fault:
            raise Malformed(reason(fault)) from None
        except Exception as error:  # One game's mistake must not keep the folder from being read.
            raise Malformed(fault_at(name, f"{type(error).__name__}: {error}")) from error
        if not cards:
            raise Malformed(fault_at(name, Text("it has no cards")))
        return Deck(cards, guess)

    def sheet(self, cards: Sequence[Any], say: Language, *, tabs: bool = False) -> bytes:
        # Where the comma is the decimal sign, Excel needs semicolons to open a file in columns.
        separator = ";" if get_decimal_symbol(say.locale) == "," else ","
        return csv_text.written(self.rows(cards, say), "\t" if tabs else separator)

    def _guess(self, file: TextFile, cards: Sequence[Any]) -> str | None:
        in_doubt = [cell for row in self.rows(cards, ENGLISH) for cell in row if not cell.isascii()]
        if not in_doubt:
            return None
        return Text(
            "{file} does not say how its letters are stored, and {encoding} is a guess. If "
            "“{words}” looks wrong, save it again as UTF-8, which Excel calls “CSV UTF-8”.",
            file=file.name,
            encoding=file.encoding,
            words=max(in_doubt, key=lambda words: sum(not letter.isascii() for letter in words)),
        )
