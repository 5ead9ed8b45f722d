"""Opens a saved spreadsheet of any kind as pages of rows."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from zipfile import ZipFile

from hub import csv_text
from hub.language import Text
from hub.spreadsheet.values import Cell, FailedFormula
from hub.text_file import MAX_BYTES, BadFile, TextFile, fault_at

MOST_ROWS = 2000
MOST_COLUMNS = 100
"""A workbook's further columns are not read."""
MOST_UNPACKED = 10 * MAX_BYTES

_FAILED_FORMULA = re.compile(r"#[^\sa-z]{3,}[!?]|#N/?[AV]|(Err|Fehler):\d{3}")

Rows = Iterator[tuple[int, list[Cell]]]
"""The rows that are not empty, each with the number that a spreadsheet shows beside it."""


@dataclass(frozen=True)
class Page:
    """A sheet of a workbook, or a text as one separator splits it."""

    name: str | None
    """A text has none."""
    rows: Callable[[], Rows]
    skim: Callable[[], Rows] | None = None
    """Like `rows`, but it overlooks faults, for finding the headings."""


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def workbook_pages(data: bytes, name: str) -> list[Page]:
    """The sheets that are not hidden. A damaged file raises whatever the libraries raise."""
    with ZipFile(BytesIO(data)) as packed:
        # No part is ever unpacked beyond the size that is stated here.
        if sum(part.file_size for part in packed.infolist()) > MOST_UNPACKED:
            problem = Text(
                "unpacked, the workbook is over {size} MB: copy the cards into a new one",
                size=MOST_UNPACKED // MAX_BYTES,
            )
            raise BadFile(fault_at(name, problem))
        is_ods = "content.xml" in packed.namelist()
    # Each library is slow to import, so only the one that is needed is.
    if is_ods:
        from hub.spreadsheet.ods import pages
    else:
        from hub.spreadsheet.xlsx import pages
    return list(pages(data))


def text_pages(file: TextFile) -> list[Page]:
    return [
        Page(None, partial(_rows, file, separator, True), partial(_rows, file, separator, False))
        for separator in csv_text.SEPARATORS
    ]


def _rows(file: TextFile, separator: str, strict: bool) -> Rows:
    for number, cells in csv_text.rows(file, separator, strict=strict):
        yield number, [_as_typed(cell) for cell in cells]


def _as_typed(cell: str) -> str:
    return FailedFormula(cell) if _FAILED_FORMULA.fullmatch(cell) else csv_text.as_typed(cell)
