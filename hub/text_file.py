"""Turns a file that somebody saved into text, and words the faults that are found in it."""

import re
from contextlib import suppress
from dataclasses import dataclass

from hub.language import Text

MAX_BYTES = 1_000_000

WESTERN = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
"""For a file that is too short to tell one code page from another."""
WORLDWIDE = (
    *WESTERN,
    *(f"cp{page}" for page in (874, 932, 949, 1250, 1251, *range(1253, 1259))),
    *("gb18030", "big5hkscs", "mac-roman"),
)
"""What Excel and Notepad write, by the country of their computer."""

_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")


class BadFile(ValueError):
    """One line that names the file, the place and the likely cure."""


@dataclass(frozen=True)
class TextFile:
    name: str
    text: str
    """Its lines end in a line feed alone."""
    encoding: str

    @property
    def guessed(self) -> bool:
        """Only Unicode can be told for sure."""
        return not self.encoding.lower().startswith(("ascii", "utf"))


def decode(data: bytes, name: str, among: tuple[str, ...] = WESTERN) -> TextFile:
    if data.startswith(_DOCUMENTS):
        if name.lower().endswith((*WORKBOOKS, ".csv", ".tsv")):
            problem = Text("this is a workbook: save or export it as CSV")
        else:
            problem = Text("this is a word processor's document: save it as plain text")
        raise BadFile(fault_at(name, problem))
    if len(data) > MAX_BYTES:
        problem = Text("the file is over {size} MB", size=MAX_BYTES // 1_000_000)
        raise BadFile(fault_at(name, problem))
    data = data.rstrip(b"\x1a")  # MS-DOS's end of file.
    encoding = _encoding(data, among)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        problem = Text("this is not text in a known encoding: save it as UTF-8")
        raise BadFile(fault_at(name, problem))
    text = re.sub(r"(?<!\r)\r+\n", "\n", text.lstrip("\ufeff")).replace("\r", "\n")
    return TextFile(name, text, encoding)


def _encoding(data: bytes, among: tuple[str, ...]) -> str:
    with suppress(UnicodeDecodeError):
        if "\0" not in data.decode():  # UTF-16 can pass for UTF-8, but for its zeros.
            return "utf-8"
    import chardet  # Only now, as its first guess takes 27 MB for good.

    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=among, prefer_superset=True)
    return found["encoding"] or "utf-8"


def fault_at(place: str, problem: str) -> str:
    return Text("{place}: {problem}", place=place, problem=problem)
