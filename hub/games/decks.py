"""Cards that a table writes for itself: all that a game needs in order to have decks."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hub.games.options import Option, Value
from hub.language import Language, Text
from hub.spreadsheet.cells import cell_name

__all__ = ["DeckOption", "Row", "Sheet", "cell_name"]


@dataclass(frozen=True)
class Row:
    """A row of a deck. `row["question"]` is the text under that heading, or "" if there is none."""

    number: int
    """The number that the spreadsheet shows beside it."""
    cells: Mapping[str, str]
    faults: dict[str, str] = field(default_factory=dict)

    def __getitem__(self, heading: str) -> str:
        return self.cells[heading]

    def text(self, heading: str, longest: int, *, needed: bool = True) -> str:
        """Return a cell, and note a fault if it is too long, or is empty though it is needed."""
        words = self[heading]
        if needed and not words:
            self.fault(heading, Text("this cell is empty"))
        elif len(words) > longest:
            problem = Text(
                "this has {length} characters, and only {longest} fit the TV",
                length=len(words),
                longest=longest,
            )
            self.fault(heading, problem)
        return words

    def fault(self, heading: str, problem: str) -> None:
        """Note what is wrong in a cell. Carry on, so that people see all the faults at once."""
        self.faults.setdefault(heading, problem)


@dataclass(frozen=True)
class Sheet:
    """The rows under a deck's headings. Loop over it to get them."""

    rows: Sequence[Row]
    faults: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def fault(self, problem: str) -> None:
        """Note what is wrong with the deck as a whole."""
        self.faults.append(problem)


@dataclass(frozen=True, kw_only=True)
class DeckOption(Option):
    """With one of these among its options, a game has decks in the lobby, on the settings page
    and in `tablebell deck`. Its value is one of `choices`, or the name of a file."""

    name: str = "deck"
    label: str = Text("Deck")
    choices: Sequence[tuple[Value, str]] = ((None, Text("Built in")),)
    """The last one is the built-in deck, which is chosen when the table's file is deleted."""

    headings: Sequence[str]
    """The headings that a sheet must have. A `Text` is found in every language."""
    optional: Sequence[str] = ()
    cards: Callable[[Sheet], Iterable[Any]]
    """Turns the rows into cards, and notes their faults. A deck with a fault is never played."""
    built_in: Callable[[Language], Iterable[Sequence[str]]]
    """The rows of the game's own deck, with their cells in the order of `all_headings`."""
    describe: Callable[[Any, Language], str] = lambda card, say: str(card)
    """Describes a card in one line, as it will be read out."""
    from_toml: Callable[[Mapping[str, Any], Sheet], Iterable[Sequence[str]]] | None = None
    """Turns a TOML deck into rows, if the game has those too, and notes faults on the sheet."""
    as_toml: Callable[[Language], str] | None = None
    """Returns the built-in deck as such a file."""

    @property
    def all_headings(self) -> tuple[str, ...]:
        return (*self.headings, *self.optional)

    def accepts(self, value: Any) -> bool:
        return type(value) is str or super().accepts(value)

    def expected(self) -> str:
        return f"the name of a file in the decks folder, or {super().expected()}"
