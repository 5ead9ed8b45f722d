"""Reading a deck file, and stacking its cards into a pile."""

import re
from collections.abc import Iterable
from random import Random
from typing import Any

from hub.games.contract import ReadDeck
from hub.games.decks import SHEET_SUFFIXES, DeckOption, TextFile, has_headings
from hub.games.dinner.cards import ROLES, Card
from hub.games.dinner.deck import sheet, toml_file
from hub.games.dinner.house_deck import HOUSE_CARDS, deck_file
from hub.games.options import Options
from hub.language import ENGLISH

_VERSION_LINE = re.compile(r"""^[ \t]*["']?version["']?[ \t]*=""", re.MULTILINE)


def _read(file: TextFile) -> Iterable[Card]:
    return sheet.read(file) if _is_sheet(file) else toml_file.read(file)


DECK = DeckOption(
    only_with={"dealer": "screen"},
    built_in=HOUSE_CARDS,
    read=_read,
    rows=sheet.rows,
    describe=lambda card, say: f"[{card.id}] {say(card.text)}",
    as_toml=deck_file,
)


def shuffle(options: Options, rng: Random, read_deck: ReadDeck) -> Any:
    if options["dealer"] == "box":
        return None
    name = options["deck"]
    cards = read_deck(name) if isinstance(name, str) else HOUSE_CARDS
    pile: list[Card] = []
    for top in range(0, len(cards), len(ROLES)):
        drink, *scenes = cards[top : top + len(ROLES)]
        pile += [drink, *rng.sample(scenes, len(scenes))]
    return [_stored(card) for card in pile]


def _stored(card: Card) -> dict[str, Any]:
    lines = {key: ENGLISH(words) for key, words in card.lines.items()}
    return {"course": card.course, "role": card.role, **lines}


def _is_sheet(file: TextFile) -> bool:
    """Look at the content too, because Excel saves tabs as .txt and TOML may have any name."""
    if _VERSION_LINE.search(file.text):
        return False
    return file.name.lower().endswith(SHEET_SUFFIXES) or has_headings(file, sheet.COLUMNS)
