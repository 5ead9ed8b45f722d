"""Reads and writes the CSV and TSV of spreadsheets, in which what people typed stays text."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

from hub.language import Text
from hub.spreadsheet.cells import place
from hub.text_file import BadFile, TextFile, fault_at

SEPARATORS = ",;\t|"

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
