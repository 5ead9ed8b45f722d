"""Reads Excel's workbooks, in which a cell has a value and a code for how to show it."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from functools import partial
from io import BytesIO
from typing import Any

from openpyxl import load_workbook

from hub.spreadsheet.pages import MOST_COLUMNS, Page, Rows
from hub.spreadsheet.values import Cell, Day, FailedFormula, Number, clock_time

_LITERAL = r'"[^"]*"|\\.|\[[^\]]*\]|[_*].'
_NUMBER_CODE = re.compile(
    rf"(?P<before>(?:{_LITERAL}|[^#0?;])*?)"
    r"(?:General|(?P<whole>[#0?]+(?:,[#0?]+)*)(?:\.(?P<places>[#0?]*))?)"
    rf"(?P<after>(?:{_LITERAL}|[^#0?;,])*+)(?:;.*)?"
)
_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-F])_")


def pages(data: bytes) -> Iterator[Page]:
    book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield Page(sheet.title, partial(_rows, sheet))


def _rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [_cell(cell) for cell in row[:MOST_COLUMNS]]
        if any(cell != "" for cell in cells):
            yield number, cells


def _cell(cell: Any) -> Cell:
    match value := cell.value:
        case None:
            return ""
        case str() if cell.data_type == "e":
            return FailedFormula(value)
        case str():
            return _ESCAPED_CONTROL.sub(lambda found: chr(int(found[1], 16)), value).strip()
        case bool():
            return value
        case int() | float():
            return _number(Decimal(f"{value:.15g}"), cell.number_format)
    return _moment(value, _without_literals(cell.number_format).lower())


def _number(value: Decimal, code: str) -> Cell:
    if fraction := re.search(r"[?#]/(\?+|\d+)", _without_literals(code)):
        most = int(fraction[1].replace("?", "9")) or 1
        whole, part = divmod(Fraction(abs(value)).limit_denominator(most), 1)
        return "-" * (value < 0) + (" ".join(str(one) for one in (whole, part) if one) or "0")
    if not (found := _NUMBER_CODE.fullmatch(code)):
        return Number(value)
    return Number(
        value * 100 if "%" in _without_literals(code) else value,
        places=len(found["places"] or "") if found["whole"] else None,
        grouped="," in (found["whole"] or ""),
        digits=(found["whole"] or "").count("0"),
        before=_shown(found["before"]),
        after=_shown(found["after"]),
    )


def _moment(value: date | time | timedelta, code: str) -> Cell:
    if isinstance(value, timedelta):
        return clock_time(value, hours=not code.startswith(":ss"))
    moment = datetime.combine(date.min, value) if isinstance(value, time) else value
    moment = moment if isinstance(moment, datetime) else datetime.combine(moment, time())
    since_midnight = moment - datetime.combine(moment, time())
    if isinstance(value, time) or not re.search("[yd]|^[^hs]*$", code):
        return clock_time(since_midnight, hours="h" in code)
    shown = {"y": "y", "MMMM": "^[^h]*m", "d": "(?<!d)dd?(?!d)"}
    parts = "".join(part for part, letters in shown.items() if re.search(letters, code))
    at = clock_time(since_midnight) if "h" in code and since_midnight else ""
    return Day(moment.date(), parts or "EEEE", at)


def _without_literals(code: str) -> str:
    return re.sub(_LITERAL, "", code).partition(";")[0]


def _shown(code: str) -> str:
    """Return the words in a part of a code, without its colours and padding."""

    def words(literal: re.Match[str]) -> str:
        if currency := re.match(r"\[\$([^\]-]*)", literal[0]):
            return currency[1]
        return literal[0][1:].removesuffix('"') if literal[0][0] in '"\\' else ""

    return re.sub(_LITERAL, words, code)
