"""The names in a spreadsheet's cells, and the names of its places."""

import re
from unicodedata import normalize

from hub.language import Text


def cell_name(cell: str) -> str:
    """Return the name in a cell, in small letters and without any note that follows in brackets."""
    return "-".join(re.findall(r"[^\W_]+", normalize("NFKC", cell[:100]).partition("(")[0].lower()))


def place(name: str, row: int, column: int | None = None) -> str:
    """The column counts from 0, and is named by its letter."""
    if column is None:
        return Text("{file}, row {row}", file=name, row=row)
    return Text("{file}, row {row}, column {column}", file=name, row=row, column=_letters(column))


def _letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)
