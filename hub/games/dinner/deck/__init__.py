"""Reading a deck file, and stacking its cards into a pile."""

from random import Random
from typing import Any

from hub.games.contract import ReadDeck
from hub.games.decks import DeckOption
from hub.games.dinner.cards import ROLES, Card
from hub.games.dinner.deck import sheet, toml_file
from hub.games.dinner.house_deck import HOUSE_CARDS, deck_file
from hub.games.options import Options
from hub.language import ENGLISH

DECK = DeckOption(
    only_with={"dealer": "screen"},
    headings=sheet.HEADINGS,
    cards=sheet.cards,
    built_in=sheet.house_rows,
    describe=lambda card, say: f"[{card.id}] {say(card.text)}",
    from_toml=toml_file.rows,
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
