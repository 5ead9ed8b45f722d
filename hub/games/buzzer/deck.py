"""A quiz as a deck: its columns, the family pack, and dealing it."""

import csv
import re
from collections.abc import Iterator
from importlib.resources import files
from random import Random
from typing import Any

from msgspec import structs, to_builtins

from hub.games.buzzer.state import Card
from hub.games.contract import ReadDeck
from hub.games.decks import DeckOption, Row, Sheet
from hub.games.options import Options
from hub.language import InContext, Language, Plural, Text

LONGEST_QUESTION = 200
LONGEST_ANSWER = 80
LONGEST_NOTE = 200
MOST_POINTS = 1000
WRONG = (
    InContext("in a deck's sheet", "wrong 1"),
    InContext("in a deck's sheet", "wrong 2"),
    InContext("in a deck's sheet", "wrong 3"),
)
PACKS = {
    file.name.removesuffix(".csv"): list(csv.reader(file.read_text("utf-8").splitlines()))[1:]
    for file in files("hub.games.buzzer").joinpath("packs").iterdir()
    if file.name.endswith(".csv")
}
"""The rows of the family quiz, by language. They are read at import, as play reads no file."""


def _cards(sheet: Sheet) -> Iterator[Card]:
    for row in sheet:
        answer = row.text("answer", LONGEST_ANSWER)
        yield Card(
            row.text("question", LONGEST_QUESTION),
            answer,
            _choices(row, answer),
            _points(row),
            row.text("note", LONGEST_NOTE, needed=False),
        )


def _choices(row: Row, answer: str) -> tuple[str, ...]:
    choices = [answer]
    for heading in WRONG:
        if wrong := row.text(heading, LONGEST_ANSWER, needed=False):
            if wrong in choices:
                row.fault(heading, Text("this row has that answer twice: change one"))
            choices.append(wrong)
    return tuple(choices) if len(choices) > 1 else ()


def _points(row: Row) -> int:
    # A script may write 2.0 in a CSV. Three zeros could as well be thousands, so they are refused.
    whole = re.fullmatch(r"(\d{1,9})([.,]00?)?", row["points"] or "1")
    if whole and 1 <= int(whole[1]) <= MOST_POINTS:
        return int(whole[1])
    row.fault("points", Text("write a whole number from 1 to {most}", most=MOST_POINTS))
    return 1


def _described(card: Card, say: Language) -> str:
    parts = [card.text, f"✓ {card.answer}", *(f"✗ {wrong}" for wrong in card.choices[1:])]
    if card.points > 1:
        parts.append(say(Plural("{count} point", "{count} points", card.points)))
    return " · ".join(filter(None, (*parts, card.note)))


DECK = DeckOption(
    label=Text("Questions"),
    choices=((None, Text("A host asks")), ("built-in", Text("Family quiz"))),
    only_with={"scoring": True},
    headings=(InContext("in a deck's sheet", "question"), InContext("in a deck's sheet", "answer")),
    optional=(
        *WRONG,
        InContext("in a deck's sheet", "points"),
        InContext("in a deck's sheet", "note"),
    ),
    cards=_cards,
    built_in=lambda say: PACKS.get(say.id, PACKS["en"]),
    describe=_described,
)


def shuffle(options: Options, rng: Random, read_deck: ReadDeck) -> Any:
    """Shuffles each card's choices. The hub has shuffled the cards, as the game has `had`."""
    if options["deck"] is None or not options["scoring"]:
        return None
    return [
        to_builtins(structs.replace(card, choices=rng.sample(card.choices, len(card.choices))))
        for card in read_deck(str(options["deck"]))
    ]
