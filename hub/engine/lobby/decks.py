"""What becomes of a chosen deck when its file is gone."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from hub.engine.play.setup import Setup
from hub.games import GAMES
from hub.games.decks import DeckOption
from hub.language import Text

DeckNames = Callable[[str | None], Sequence[str]]
"""Lists the files of a game, or all files."""


def with_decks_at_hand(setup: Setup, names: DeckNames) -> tuple[Setup, str | None]:
    """Replaces each deck that is gone, and says so if the chosen game would have dealt it."""
    options, notice = dict(setup.options), None
    for game, chosen in setup.options.items():
        for option in GAMES[game].options if game in GAMES else ():
            name, labels = chosen.get(option.name), dict(option.choices)
            if not isinstance(option, DeckOption) or not isinstance(name, str) or name in labels:
                continue
            files = names(game)
            if name in files or name in map(_stem, files):
                continue
            # A workbook that replaced ours.csv is called ours.xlsx.
            heir = next((one for one in files if _stem(one) == _stem(name)), option.choices[-1][0])
            options[game] = {**chosen, option.name: heir}
            if game == setup.game and option.only_with.items() <= setup.chosen.items():
                notice = Text(
                    "The deck {file} is gone, so the deck is now “{deck}”.",
                    file=name,
                    deck=labels.get(heir, heir),
                )
    return replace(setup, options=options), notice


def _stem(file: str) -> str:
    return file.rpartition(".")[0] or file
