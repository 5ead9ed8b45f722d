"""Writes a workbook in which what people typed stays text, and numbers and dates are values."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from io import BytesIO

Value = str | float | datetime | None


def workbook(
    headings: Sequence[str],
    rows: Iterable[Sequence[Value]],
    widths: Sequence[int],
    *,
    to_type_in: bool = False,
) -> bytes:
    """With `to_type_in`, whatever people add stays text too, even 1/2 or =."""
    from xlsxwriter import Workbook  # The hub does without its memory until somebody asks.

    out = BytesIO()
    with Workbook(out, {"constant_memory": True, "remove_timezone": True}) as book:
        sheet = book.add_worksheet()
        text = book.add_format({"num_format": "@", "text_wrap": to_type_in, "valign": "top"})
        moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss", "align": "left"})
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width, text if to_type_in else None)
        sheet.freeze_panes(1, 0)
        bold = book.add_format({"bold": True, "bottom": 1})
        for column, heading in enumerate(headings):
            sheet.write_string(0, column, heading, bold)
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                if isinstance(value, datetime):
                    sheet.write_datetime(number, column, value.astimezone(), moment)
                elif isinstance(value, int | float):
                    sheet.write_number(number, column, value)
                elif value:
                    sheet.write_string(number, column, value, text)
    return out.getvalue()
