"""Decks as bytes, and as the hub reads them."""

from contextlib import closing
from io import BytesIO

from hub.file_reader import FileReader
from hub.store.decks.deck import read_deck


def deck(data, name="ours.xlsx"):
    with closing(FileReader()) as reader:
        return read_deck(data, name, reader)


def read(data, name="ours.xlsx", language="en"):
    return deck(data, name).cards[language]


def workbook(rows, **further_sheets):
    """An .xlsx with these rows. A cell is a value, or a value with its number format."""
    from xlsxwriter import Workbook

    out = BytesIO()
    with Workbook(out, {"in_memory": True, "strings_to_formulas": False}) as book:
        for name, its_rows in {"Sheet1": rows, **further_sheets}.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(its_rows):
                for column, cell in enumerate(row):
                    value, *code = cell if isinstance(cell, tuple) else (cell,)
                    formats = (book.add_format({"num_format": one}) for one in code)
                    sheet.write(number, column, value, *formats)
    return out.getvalue()


def cells_of(data):
    """The values in a workbook's first sheet. A formula gives its result, and not its source."""
    from openpyxl import load_workbook

    sheet = load_workbook(BytesIO(data), data_only=True).active
    return [list(row) for row in sheet.iter_rows(values_only=True)]
