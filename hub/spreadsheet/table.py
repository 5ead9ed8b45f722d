"""Finds the headings in a spreadsheet, wherever people put them, and the rows under them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from hub.language import Text
from hub.spreadsheet.cells import cell_name, place
from hub.spreadsheet.pages import MOST_COLUMNS, MOST_ROWS, Page
from hub.spreadsheet.values import Cell, FailedFormula
from hub.text_file import BadFile, fault_at

_MOST_TITLE_ROWS = 20
_LONGEST_CELL = 2000


@dataclass(frozen=True)
class Headings:
    """The headings of one kind of table."""

    needed: Sequence[str]
    spellings: Mapping[str, Sequence[str]]
    """Every heading with the words that may stand for it, of which the first wins."""

    def columns(self, cells: Sequence[Cell]) -> dict[str, int]:
        keys = [_key(cell) for cell in cells[:MOST_COLUMNS]]
        found = {
            heading: [keys.index(key) for key in map(_key, words) if key in keys]
            for heading, words in self.spellings.items()
        }
        return {heading: places[0] for heading, places in found.items() if places}


@dataclass
class Table:
    kind: str
    columns: dict[str, int]
    rows: list[tuple[int, dict[str, Cell]]] = field(default_factory=list)
    faults: dict[tuple[int, int], str] = field(default_factory=dict)
    """The problems of single cells, by row and column."""
    unreadable: list[str] = field(default_factory=list)
    """The faults that kept the rows from being read, each with its place."""
    other_columns: list[str] = field(default_factory=list)
    other_sheets: list[str] = field(default_factory=list)
    """The further sheets that have headings too."""


@dataclass(frozen=True)
class _Top:
    """A row that may be the headings of one kind of table."""

    page: Page
    number: int
    cells: list[Cell]
    kind: str
    columns: dict[str, int]
    likely: bool


def find_table(pages: Sequence[Page], name: str, kinds: Mapping[str, Headings]) -> Table | None:
    """Read the first sheet that has headings, as the kind of which it has the most."""

    def merit(top: _Top) -> tuple[bool, int, int]:
        return top.likely, -pages.index(top.page) if top.page.name else 0, len(top.columns)

    tops = [top for page in pages for top in _tops(page, kinds)]
    if not tops:
        return None
    top = max(tops, key=merit)
    table = Table(top.kind, top.columns, unreadable=list(_bad_headings(top, kinds[top.kind], name)))
    others = (one.page.name for one in tops if one.likely and one.page is not top.page)
    table.other_sheets = list(dict.fromkeys(filter(None, others)))
    table.other_columns = [
        cell[:40]
        for at, cell in enumerate(top.cells[:MOST_COLUMNS])
        if isinstance(cell, str) and cell and at not in top.columns.values()
    ]
    try:
        if not table.unreadable:
            _fill(table, top, kinds[top.kind], name)
    except BadFile as fault:
        table.rows, table.unreadable = [], [fault.args[0]]
    return table


def _tops(page: Page, kinds: Mapping[str, Headings]) -> Iterator[_Top]:
    # With the wrong separator, a text may not split into rows at all.
    with suppress(BadFile):
        for number, cells in islice((page.skim or page.rows)(), _MOST_TITLE_ROWS):
            for kind, headings in kinds.items():
                columns = headings.columns(cells)
                if len(columns) >= min(2, len(headings.needed)):
                    most = 2 * len(columns) > len(headings.spellings)
                    likely = most or columns.keys() >= set(headings.needed)
                    yield _Top(page, number, cells, kind, columns, likely)


def _bad_headings(top: _Top, headings: Headings, name: str) -> Iterator[str]:
    used = {_key(top.cells[at]) for at in top.columns.values()}
    for at, cell in enumerate(top.cells[:MOST_COLUMNS]):
        if _key(cell) in used and at not in top.columns.values():
            problem = Text("this heading is there twice: keep one")
            yield fault_at(place(name, top.number, at), problem)
    for heading in headings.needed:
        if heading not in top.columns:
            problem = Text("the heading {name} is missing", name=heading)
            yield fault_at(place(name, top.number), problem)


def _fill(table: Table, top: _Top, headings: Headings, name: str) -> None:
    for number, cells in top.page.rows():
        row = {heading: cells[at] for heading, at in top.columns.items() if at < len(cells)}
        row = {heading: cell for heading, cell in row.items() if cell != ""}
        repeated = (
            _key(row.get(key, "")) == _key(top.cells[at]) for key, at in top.columns.items()
        )
        if number <= top.number or all(repeated):
            continue
        if top.page.name is None and len(cells) > len(top.cells):
            table.faults |= _split_text(number, cells, top)
        # A sum or a remark beside the table is no row of it.
        if len(row) < 2 and row.keys().isdisjoint(headings.needed):
            continue
        if len(table.rows) == MOST_ROWS:
            problem = Text("a deck can have at most {most} cards: split it in two", most=MOST_ROWS)
            raise BadFile(fault_at(place(name, number), problem))
        for heading, cell in row.items():
            if why := _why_not(cell):
                table.faults[number, top.columns[heading]], row[heading] = why, ""
        table.rows.append((number, row))


def _split_text(number: int, cells: list[Cell], top: _Top) -> dict[tuple[int, int], str]:
    """A line of text that is longer than the headings has a separator inside one of its cells."""
    for at in range(min(top.columns.values()), len(cells)):
        if cells[at] and not any(top.cells[at : at + 1]):
            problem = Text(
                "{words} is under no heading: move it, or put quotes round a text that was split",
                words=repr(str(cells[at])[:40]),
            )
            return {(number, at): problem}
    return {}


def _why_not(cell: Cell) -> str | None:
    if isinstance(cell, FailedFormula):
        return Text(
            "the spreadsheet took this for a formula, and saved {words}: "
            "type it again with ' in front",
            words=str(cell),
        )
    if isinstance(cell, str) and len(" ".join(cell.split())) > _LONGEST_CELL:
        return Text("this text is far too long")
    return None


def _key(cell: Cell) -> str:
    return cell_name(cell).replace("-", "") if isinstance(cell, str) else ""
