"""One deck: from a file to a game's cards in every language, and back to a sheet."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any
from unicodedata import category, normalize

from babel.numbers import get_decimal_symbol

from hub import csv_text, installed
from hub.file_reader import FileReader
from hub.games import GAMES
from hub.games.decks import DeckOption, Row, Sheet
from hub.games.moves import Malformed
from hub.language import ENGLISH, Language, Text, reason, sentences
from hub.spreadsheet.cells import cell_name, place
from hub.spreadsheet.reading import Contents, contents
from hub.spreadsheet.table import Headings, Table
from hub.spreadsheet.values import worded
from hub.spreadsheet.writing import workbook
from hub.text_file import BadFile, fault_at

_MOST_WORDS_IN_DOUBT = 5

Rows = Sequence[Sequence[str]]


class BadDeck(Malformed):
    """Its message has a line for each fault."""

    def __init__(self, faults: Sequence[str], game: str | None = None) -> None:
        lines = {f"line{number}": fault for number, fault in enumerate(faults)}
        layout = "\n".join(f"{{{line}}}" for line in lines)
        super().__init__(Text(layout, **lines))
        self.faults, self.game = faults, game


@dataclass(frozen=True)
class Deck:
    game: str
    rows: Mapping[str, Rows]
    cards: Mapping[str, Sequence[Any]]
    """The rows and the cards are kept by language, which decides how numbers and dates read."""
    guess: str | None = None
    """If the file's encoding had to be guessed, this shows the words in doubt, and the cure."""
    left_out: Sequence[str] = ()
    """Sentences that name the columns and sheets that were not read."""


def deck_options() -> dict[str, DeckOption]:
    """Maps the id of each game that has decks to its deck option."""
    return {
        id: option
        for id, game in GAMES.items()
        for option in game.options
        if isinstance(option, DeckOption)
    }


def read_deck(data: bytes, name: str, reader: FileReader) -> Deck:
    """Read a deck of whichever game its headings belong to. Raises `BadDeck`."""
    options, game = deck_options(), None
    try:
        kinds = {id: _headings(id, option) for id, option in options.items()}
        found = reader.read(contents, data, name, kinds)
        game = _game_of(found, name, options)
        deck = _deck(game, found.table or _from_toml(game, found.toml or {}, name), name)
    except BadDeck:
        raise
    except (BadFile, Malformed) as fault:
        raise BadDeck([reason(fault)], game) from None
    except Exception as error:  # One game's mistake must not keep the folder from being read.
        raise BadDeck([fault_at(name, f"{type(error).__name__}: {error}")], game) from error
    return replace(deck, guess=_guess(deck.rows["en"], found.guessed_encoding))


def built_in_cards(game: str, language: str) -> Sequence[Any]:
    option = deck_options()[game]
    rows = option.built_in(installed.catalogues().get(language, game))
    table = _typed(game, rows)
    return _cards(table, _worded(table, ENGLISH), GAMES[game].title)


def as_file(game: str, rows: Iterable[Sequence[str]], say: Language, suffix: str) -> bytes:
    """Write rows under their headings, as .csv, .tsv or else a workbook. No cell is a formula."""
    # The English name comes first, so that a better translation never spoils a saved deck.
    headings = [
        heading if cell_name(say(heading)) == cell_name(heading) else f"{heading} ({say(heading)})"
        for heading in deck_options()[game].all_headings
    ]
    table = [headings, *([*row, *[""] * (len(headings) - len(row))] for row in rows)]
    if suffix == ".tsv":
        return csv_text.written(table, "\t")
    if suffix == ".csv":
        # Where the comma is the decimal sign, Excel needs semicolons to open a file in columns.
        return csv_text.written(table, ";" if get_decimal_symbol(say.locale) == "," else ",")
    widths = [min(60, max(12, *map(len, column)) + 2) for column in zip(*table, strict=True)]
    return workbook(headings, table[1:], widths, to_type_in=True)


def _languages(game: str) -> list[Language]:
    catalogues = installed.catalogues()
    return [catalogues.get(id, game) for id in catalogues.languages]


def _headings(game: str, option: DeckOption) -> Headings:
    languages = _languages(game)
    spellings = {one: [say(one) for say in languages] for one in option.all_headings}
    return Headings(option.headings, spellings)


def _game_of(found: Contents, name: str, options: Mapping[str, DeckOption]) -> str:
    if found.table:
        return found.table.kind
    for game, option in options.items():
        if option.from_toml and found.toml is not None:
            return game
    wanted = [
        Text("{game} needs {names}.", names=list(option.headings), game=GAMES[game].title)
        for game, option in options.items()
    ]
    raise BadFile(fault_at(name, sentences(Text("the first row must have headings."), *wanted)))


def _from_toml(game: str, document: Mapping[str, Any], name: str) -> Table:
    from_toml, sheet = deck_options()[game].from_toml, Sheet(())
    table = _typed(game, from_toml(document, sheet) if from_toml else ())
    table.unreadable = [fault_at(name, problem) for problem in sheet.faults]
    return table


def _typed(game: str, rows: Iterable[Sequence[str]]) -> Table:
    """The table of a sheet that has these rows right under the game's headings."""
    headings = deck_options()[game].all_headings
    return Table(
        game,
        {heading: column for column, heading in enumerate(headings)},
        [(n, dict(zip_longest(headings, row, fillvalue=""))) for n, row in enumerate(rows, 2)],
    )


def _deck(game: str, table: Table, name: str) -> Deck:
    if table.unreadable:
        raise BadDeck(table.unreadable, game)
    rows: dict[str, Rows] = {}
    cards: dict[str, Sequence[Any]] = {}
    for say in _languages(game):
        # Most rows read the same in every language, and are then kept only once.
        words, english = _worded(table, say), rows.get("en", ())
        rows[say.id] = [one if row == one else row for row, one in zip_longest(words, english)]
        cards[say.id] = cards["en"] if words == english else _cards(table, rows[say.id], name)
    return Deck(game, rows, cards, left_out=list(_left_out(table)))


def _worded(table: Table, say: Language) -> Rows:
    headings = deck_options()[table.kind].all_headings
    return [
        tuple(_tidy(worded(cells.get(heading, ""), say)) for heading in headings)
        for _, cells in table.rows
    ]


def _tidy(words: str) -> str:
    return " ".join(normalize("NFC", words).split())


def _cards(table: Table, rows: Rows, name: str) -> Sequence[Any]:
    option = deck_options()[table.kind]
    sheet = Sheet(
        [
            Row(number, dict(zip(option.all_headings, cells, strict=True)))
            for (number, _), cells in zip(table.rows, rows, strict=True)
        ]
    )
    for row in sheet:
        _check_letters(row)
    cards = tuple(option.cards(sheet))
    # A fault under a heading that the sheet lacks is told by its row alone.
    in_cells = {
        (row.number, table.columns.get(heading, -1)): problem
        for row in sheet
        for heading, problem in row.faults.items()
    }
    faults = [
        fault_at(place(name, row, None if column < 0 else column), problem)
        for (row, column), problem in sorted((in_cells | table.faults).items())
    ]
    faults += [fault_at(name, problem) for problem in sheet.faults]
    if faults or not cards:
        raise BadDeck(faults or [fault_at(name, Text("it has no cards"))], table.kind)
    return cards


def _check_letters(row: Row) -> None:
    for heading, words in row.cells.items():
        for letter in "" if words.isprintable() else words:
            if category(letter) in ("Cc", "Cs"):
                problem = Text("the character {character} cannot be shown", character=repr(letter))
                row.fault(heading, problem)


def _left_out(table: Table) -> Iterator[str]:
    if table.other_columns:
        yield Text("These columns are left out: {names}.", names=table.other_columns)
    if table.other_sheets:
        yield Text("A deck is one sheet, so these are left out: {names}.", names=table.other_sheets)


def _guess(rows: Rows, encoding: str | None) -> str | None:
    cells = dict.fromkeys(cell for row in rows for cell in row if encoding and not cell.isascii())
    if not cells:
        return None
    # The cells with the most different letters beyond ASCII show a wrong guess best.
    telling = sorted(cells, key=lambda cell: -len({one for one in cell if not one.isascii()}))
    return Text(
        "The file does not say how its letters are stored, and {encoding} is a guess. It gives "
        "{words}. If that looks wrong, save the file as a workbook, or in UTF-8.",
        encoding=encoding,
        words=[Text("“{words}”", words=cell) for cell in telling[:_MOST_WORDS_IN_DOUBT]],
    )
