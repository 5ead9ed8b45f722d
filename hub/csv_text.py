"""Reads and writes the CSV and TSV of spreadsheets, in which what people typed stays text."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from unicodedata import normalize

from hub.language import Text
from hub.text_file import BadFile, TextFile, fault_at

SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 20
_FAILED_FORMULA = re.compile(r"#[^\sa-z]{3,}[!?]|#N/?[AV]|(Err|Fehler):\d{3}")

# Where the list separator is a semicolon, Excel starts a cell after one, quoted or not.
_FORMULA = r'(?=[\s"]*[=+\-@＝＋－＠])'
_TRUTHS = re.compile(
    "true|false|wahr|falsch|vrai|faux|vero|falso|verdade(i)?ro|(on)?waar|#.*", re.IGNORECASE
)
# Each spreadsheet reads dates in its own language. These are those of western Europe.
_MONTHS = (
    "jan|jän|ene|gen|feb|f[eé]v|m[aä]r|mrz|mrt|maa|apr|avr|abr|ma[ygij]|mei|ju[nli]|giu|lug|aug|"
    "ao[uû]|ago|se[pt]|o[ckut]t|nov|d[eé]c|de[zs]|dic"
)
_WEEKDAYS = "(mon?|tue|wed|thu|fri?|sat?|sun|die?|mit?|don?|fre|sam|son?)([a-z]*(day|tag|woch))?"
_BESIDE_A_NUMBER = "[ap]m?|[etz]|st|[nr]d|th|er|de|eur|usd|gbp|chf|kr"
_IN_A_VALUE = re.compile(f"({_MONTHS}).*|{_WEEKDAYS}|{_BESIDE_A_NUMBER}", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")
_DIGITS_AND_SIGNS = re.compile(r"[\s.,:/%()$€£¥]*\d[\d\s.,:/%()$€£¥'’+-]*")


def as_text(cell: str) -> str:
    """Add an apostrophe wherever a spreadsheet would see a formula, a number or a date."""
    return f"'{cell}" if _is_a_value(cell) else re.sub(f"(^|;){_FORMULA}", r"\1'", cell)


def as_typed(cell: str) -> str:
    """The reverse of `as_text`."""
    if cell.startswith("'") and _is_a_value(cell[1:]):
        return cell[1:]
    return re.sub(f"(^|;)'{_FORMULA}", r"\1", cell)


def _is_a_value(cell: str) -> bool:
    """Whether a spreadsheet would convert the cell, as it does 007, 1/2, Jan 2, 5 pm and TRUE.

    In doubt the answer is yes, because an extra apostrophe loses nothing.
    """
    if _TRUTHS.fullmatch(cell):
        return True
    only_such_words = all(map(_IN_A_VALUE.fullmatch, _WORD.findall(cell)))
    only_such_signs = _DIGITS_AND_SIGNS.fullmatch(_WORD.sub("0", cell))
    return bool(only_such_words and only_such_signs and re.search(r"\d", cell))


def written(rows: Iterable[Sequence[str]], separator: str) -> bytes:
    out = StringIO()
    csv.writer(out, delimiter=separator).writerows(map(as_text, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")  # Without the byte order mark, Excel garbles accents.


def rows(file: TextFile, separator: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with the number that a spreadsheet shows beside it."""
    text = re.sub(r'\A"?sep=.*\n', "", file.text)  # Excel hides this line.
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells and separator in cells[0] and not any(cells[1:]):
                # A spreadsheet that expects another separator puts each whole row in one cell.
                cells = next(csv.reader([cells[0].replace("\n", " ")], delimiter=separator))
            if any(cells := [cell.strip() for cell in cells]):
                yield number, cells
    except csv.Error:
        problem = Text(
            "a quotation mark is out of place: "
            'put a text that has one in quotes, and double it ("")'
        )
        raise BadFile(fault_at(place(file.name, number + 1), problem)) from None


@dataclass(frozen=True)
class Row:
    """A row under a sheet's headings."""

    file: str
    number: int
    cells: Mapping[str, str]
    """The cells by their headings, as they were typed."""
    columns: Mapping[str, int]

    def fault(self, problem: str, heading: str | None = None) -> BadFile:
        """Return an error to raise, which names the file, this row and that heading's column."""
        column = self.columns[heading] if heading else None
        return _fault(self.file, self.number, column, problem)


def cell_name(cell: str) -> str:
    """Return the name in a cell, in small letters and without any note that follows in brackets."""
    return "-".join(re.findall(r"[^\W_]+", normalize("NFKC", cell[:100]).partition("(")[0].lower()))


def has_headings(file: TextFile, headings: Collection[str]) -> bool:
    return _find_headings(file, headings) is not None


def read_sheet(file: TextFile, headings: Collection[str]) -> Iterator[Row]:
    """The rows that have anything under these headings, which are given as `cell_name` gives them.

    The columns may be in any order, with a title above them. Raises `BadFile`.
    """
    if (found := _find_headings(file, headings)) is None:
        problem = Text("the first row must have the headings {names}", names=list(headings))
        raise BadFile(fault_at(file.name, problem))
    separator, top = found
    below = (one for one in rows(file, separator) if one[0] >= top)
    _, top_cells = next(below)
    columns = _columns(file.name, top, top_cells, headings)
    for number, cells in below:
        saved = {heading: "".join(cells[at : at + 1]) for heading, at in columns.items()}
        if all(cell_name(saved[heading]) == heading for heading in saved):
            continue  # The headings are repeated.
        for at in range(min(columns.values()), len(cells)):
            if problem_here := _why_not(cells[at], top_cells[at : at + 1], at in columns.values()):
                raise _fault(file.name, number, at, problem_here)
        if any(saved.values()):
            yield Row(file.name, number, {key: as_typed(saved[key]) for key in saved}, columns)


def _find_headings(file: TextFile, headings: Collection[str]) -> tuple[str, int] | None:
    """Return the separator and the row number that give the most headings."""
    found = []
    for separator in SEPARATORS:
        with suppress(BadFile):
            for row, cells in islice(rows(file, separator, strict=False), _MOST_TITLE_ROWS):
                found.append((len({*headings} & {*map(cell_name, cells[:100])}), separator, row))
    count, separator, row = max(found, key=lambda one: one[0], default=(0, "", 0))
    return (separator, row) if count >= min(2, len(headings)) else None


def _columns(file: str, row: int, cells: list[str], headings: Collection[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, name in enumerate(map(cell_name, cells)):
        if name in columns:
            raise _fault(file, row, at, Text("this heading is there twice: keep one"))
        if name in headings:
            columns[name] = at
    for name in headings:
        if name not in columns:
            raise _fault(file, row, None, Text("the heading {name} is missing", name=name))
    return columns


def _why_not(cell: str, heading: list[str], wanted: bool) -> str | None:
    """Say what is wrong with a cell, if anything.

    Notes may stand under a heading of their own. A cell under no heading means a split text.
    """
    if cell and not any(heading):
        return Text(
            "{words} is under no heading: move it, or put quotes round a text that was split",
            words=repr(cell[:40]),
        )
    if wanted and _FAILED_FORMULA.fullmatch(cell):
        return Text(
            "the spreadsheet took this for a formula, and saved {words}: "
            "type it again with ' in front",
            words=cell,
        )
    return None


def _fault(file: str, row: int, column: int | None, problem: str) -> BadFile:
    return BadFile(fault_at(place(file, row, column), problem))


def place(name: str, row: int, column: int | None = None) -> str:
    """The column counts from 0, and is named by its letter."""
    if column is None:
        return Text("{file}, row {row}", file=name, row=row)
    return Text("{file}, row {row}, column {column}", file=name, row=row, column=_letters(column))


def _letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)
