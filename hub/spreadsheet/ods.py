"""Reads LibreOffice's workbooks, in which a cell has a value and the text that was shown for it."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import partial
from io import BytesIO

from odfdo import Document, Element

from hub.spreadsheet.pages import MOST_COLUMNS, MOST_ROWS, Page, Rows
from hub.spreadsheet.values import Cell, Day, FailedFormula, Number, clock_time

# This leaves out a cell's comment and the addresses of its links.
_WORDS = " | ".join(
    f"text:p{inside}" for inside in ("", "//text()", "//text:s", "//text:tab", "//text:line-break")
)
_SHOWN_NUMBER = re.compile(r"(\D*?)([.,]?\d+(?:[.,'’\s]\d+)*)(\D*)")


def pages(data: bytes) -> Iterator[Page]:
    book = Document(BytesIO(data))
    for number, sheet in enumerate(book.body.tables):
        if book.get_table_displayed(number):
            yield Page(sheet.name or "", partial(_rows, sheet))


def _rows(sheet: Element) -> Rows:
    """Equal neighbours are stored once, and odfdo would spell out a million empty rows."""
    number = 1
    for row in sheet.get_elements("descendant::table:table-row"):
        cells: list[Cell] = []
        for cell in row.children[:MOST_COLUMNS]:
            cells += [_cell(cell)] * min(_repeats(cell, "columns"), MOST_COLUMNS - len(cells))
        repeats = _repeats(row, "rows")
        if any(cell != "" for cell in cells):
            yield from ((number + more, cells) for more in range(min(repeats, MOST_ROWS + 1)))
        number += repeats


def _repeats(element: Element, way: str) -> int:
    return int(element.get_attribute_string(f"table:number-{way}-repeated") or 1)


def _cell(cell: Element) -> Cell:
    if cell.tag != "table:table-cell":  # It is covered by a merged cell.
        return ""
    shown = "".join(one if isinstance(one, str) else " " for one in cell.xpath(_WORDS)).strip()
    if cell.get_attribute_string("calcext:value-type") == "error":
        return FailedFormula(shown)
    kind = cell.get_attribute_string("office:value-type")
    match value := None if kind == "string" else getattr(cell, "value", None):
        case bool():
            return value
        case int() | Decimal():
            return _number(Decimal(value) * (100 if kind == "percentage" else 1), shown)
        case date():
            return _day(value, shown)
        case timedelta() if shown.count(":") != 1:
            return clock_time(value)
    return shown


def _number(value: Decimal, shown: str) -> Cell:
    """The text is in its author's language, so the value tells which mark was the decimal one."""
    if not (found := _SHOWN_NUMBER.fullmatch(shown)):
        return shown if "/" in shown else Number(value)
    before, after = (re.sub(r"^[-−(]|[-−)]$", "", words) for words in (found[1], found[3]))
    groups = re.split(r"\D", found[2])
    for places in (0, len(groups[-1])):
        if abs(abs(value).scaleb(places) - int("".join(groups))) <= Decimal("0.5"):
            whole = groups[:-1] if places else groups
            return Number(value, places, len(whole) > 1, len("".join(whole[:1])), before, after)
    return shown


def _day(value: date, shown: str) -> Cell:
    fields = re.findall(r"\d+|[^\W\d]+", shown)
    if len(fields) == 1:
        return shown
    if len(fields) == 2:  # It is a month, with either a day or a year.
        numbers = sorted(int(field) for field in fields if field.isdecimal())
        has_day = numbers in ([value.day], sorted([value.day, value.month]))
        return Day(value, "MMMMd" if has_day else "yMMMM")
    if isinstance(value, datetime) and ":" in shown and value.time() != time():
        return Day(value, time=clock_time(value - value.replace(hour=0, minute=0, second=0)))
    return Day(value)
