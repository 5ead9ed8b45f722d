"""Parses TOML, and gives the parser's errors the name of the file."""

import re
import tomllib
from typing import Any

from hub.language import Text
from hub.text_file import BadFile, TextFile, fault_at

LONGEST_LINE = 2000
"""Lines are limited, as the parser's time and memory grow with the square of a dotted key's
length."""


def parse(file: TextFile) -> dict[str, Any]:
    lines = file.text.rstrip("\n").split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE and not line.lstrip().startswith("#"):
            raise _fault(file, number, Text("this line is far too long"))
    try:
        return tomllib.loads(file.text)
    except tomllib.TOMLDecodeError as error:
        problem, _, where = str(error).rpartition(" (at ")
        # There is no line number if the error is at the end of the document.
        found = re.match(r"line (\d+)", where)
        raise _fault(file, int(found[1]) if found else len(lines), problem) from None
    except RecursionError:
        raise BadFile(fault_at(file.name, Text("a value is too deeply nested"))) from None


def _fault(file: TextFile, line: int, problem: str) -> BadFile:
    return BadFile(fault_at(Text("{file}, line {line}", file=file.name, line=line), problem))
