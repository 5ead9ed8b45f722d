"""What people type as a name: which ones look alike, and how one stands in a sentence."""

import re
from collections.abc import Collection
from functools import lru_cache
from unicodedata import bidirectional, category, normalize

_INKLESS = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
"""These marks only choose a glyph, and draw nothing. The same goes for Unicode's category Cf."""
_GAPS = re.compile("[\u115f\u1160\u2800]")
"""Letters that are drawn as a space: Hangul's fillers and Braille's blank."""
_AS_LATIN = str.maketrans(
    "\N{CYRILLIC SMALL LETTER A}\u0432\u0435\u043a\u043c\u043d\u043e\u0440\u0441\u0442\u0443\u0445"
    "\u0455\u0456\u0458"
    "\N{GREEK SMALL LETTER ALPHA}\u03b2\u03b5\u03b6\u03b7\u03b9\u03ba\u03bc\u03bd\u03bf\u03c1\u03c4"
    "\u03c5\u03c7"
    "\N{RIGHT SINGLE QUOTATION MARK}\u2018\u02bc\N{HYPHEN}\u2013",
    "abekmhopctyxsijabezhikmnoptyx'''--",
)
"""Letters whose capitals are drawn like Latin ones, and what keyboards make of ' and -."""
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_ISOLATE, _END_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


@lru_cache(maxsize=256)
def looks(name: str) -> str:
    """Return a key that is equal for names that look alike or differ only in case.

    It is empty for a name that shows nothing.
    """
    inked = "".join(letter for letter in _INKLESS.sub("", name) if category(letter) != "Cf")
    plain = normalize("NFKD", normalize("NFKD", inked).casefold())
    words = " ".join(_GAPS.sub(" ", plain).split())
    return words.translate(_AS_LATIN) if any(category(one)[0] not in "MZ" for one in words) else ""


def same_name(typed: str, names: Collection[str]) -> str | None:
    """The one of these names that was meant, as it is spelled there.

    An exact match comes first, because an earlier release let Sam sit beside sam.
    """
    if typed in names:
        return typed
    return next((name for name in names if looks(name) == looks(typed)), None)


def isolated(text: str) -> str:
    """Isolate right-to-left text, so that it cannot reorder the words and numbers around it."""
    return text if text.isascii() else _isolated(text)


@lru_cache(maxsize=256)
def _isolated(text: str) -> str:
    # A name pasted from a phone's contacts can have direction marks that break the isolation.
    plain = _DIRECTION_MARKS.sub("", text)
    turns = any(bidirectional(letter) in ("R", "AL", "AN") for letter in plain)
    return f"{_ISOLATE}{plain}{_END_ISOLATE}" if turns else plain
