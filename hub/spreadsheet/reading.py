"""Turns a deck's bytes into a table or a TOML document. The hub runs this in a child process."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hub import toml_text
from hub.language import Text
from hub.spreadsheet.pages import is_workbook, text_pages, workbook_pages
from hub.spreadsheet.table import Headings, Table, find_table
from hub.text_file import WORLDWIDE, BadFile, check_size, decode, fault_at

_VERSION_LINE = re.compile(r"""^[ \t]*["']?version["']?[ \t]*=""", re.MULTILINE)


@dataclass(frozen=True)
class Contents:
    """A file that has neither a table nor TOML has no known headings."""

    table: Table | None = None
    toml: Mapping[str, Any] | None = None
    guessed_encoding: str | None = None


def contents(data: bytes, name: str, kinds: Mapping[str, Headings]) -> Contents:
    """What a file holds counts for more than its name, because Excel saves tabs as .txt."""
    check_size(data, name)
    if is_workbook(data):
        try:
            return Contents(find_table(workbook_pages(data, name), name, kinds))
        except BadFile:
            raise
        except Exception:  # The libraries have no one error for a file that they cannot read.
            raise _unreadable(name) from None
    try:
        file = decode(data, name, WORLDWIDE)
    except BadFile:
        raise _unreadable(name) from None
    guess, is_toml = file.encoding if file.guessed else None, _VERSION_LINE.search(file.text)
    table = None if is_toml else find_table(text_pages(file), name, kinds)
    if is_toml or (table is None and name.lower().endswith(".toml")):
        return Contents(toml=toml_text.parse(file), guessed_encoding=guess)
    return Contents(table, guessed_encoding=guess)


def _unreadable(name: str) -> BadFile:
    problem = Text(
        "this file is damaged, or of a kind that Tablebell does not read: "
        "save it as .xlsx or .ods, with no password"
    )
    return BadFile(fault_at(name, problem))
