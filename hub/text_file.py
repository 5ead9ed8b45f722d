"""Turns a file that somebody saved into text, and words the faults that are found in it."""

import re
from dataclasses import dataclass

from hub.language import Text

MAX_BYTES = 1_000_000

WESTERN = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
"""These encodings are tried on a file that is too short to tell one code page from another."""
WORLDWIDE = (
    *WESTERN,
    *(f"cp{page}" for page in (874, 932, 949, 1250, 1251, *range(1253, 1259))),
    *("gb18030", "big5hkscs", "mac-roman"),
)
"""These are the encodings that Excel and Notepad write in different countries."""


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
        """Whether the encoding is a guess. Only ASCII and Unicode can be recognised for sure."""
        return not (self.text.isascii() or self.encoding.lower().startswith("utf"))


def check_size(data: bytes, name: str) -> None:
    if len(data) > MAX_BYTES:
        problem = Text("the file is over {size} MB", size=MAX_BYTES // 1_000_000)
        raise BadFile(fault_at(name, problem))


def decode(data: bytes, name: str, among: tuple[str, ...] = WESTERN) -> TextFile:
    """The hub calls this through `hub.file_reader`, because chardet takes 33 MB for good."""
    import chardet

    check_size(data, name)
    data = data.rstrip(b"\x1a")  # Some programs end a file with this mark, as MS-DOS did.
    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=among, prefer_superset=True)
    encoding = found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise _not_plain_text(name) from None
    if "\0" in text or text.startswith("{\\rtf"):  # A Mac's TextEdit saves rich text by default.
        raise _not_plain_text(name)
    text = re.sub(r"(?<!\r)\r+\n", "\n", text.lstrip("\ufeff")).replace("\r", "\n")
    return TextFile(name, text, encoding)


def _not_plain_text(name: str) -> BadFile:
    problem = Text("this is not plain text: save it as plain text in UTF-8")
    return BadFile(fault_at(name, problem))


def fault_at(place: str, problem: str) -> str:
    return Text("{place}: {problem}", place=place, problem=problem)
