"""The decks folder, as the settings page shows and changes it."""

import re
import threading
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from unicodedata import normalize

from hub import installed, system
from hub.engine.requests import Request
from hub.games import GAMES
from hub.games.decks import SHEET_SUFFIXES
from hub.games.moves import Malformed, Refused
from hub.inputs.devices.secret_file import write_secret
from hub.language import Language, Text, reason
from hub.state import Record
from hub.store.decks import HIDDEN, Decks, deck_options

MOST_KB = 100
MOST_DECKS = 50
LONGEST_NAME = 60
SUFFIXES = (*SHEET_SUFFIXES, ".toml", ".txt")
_NOT_IN_A_NAME = re.compile(r'[/\\:*?"<>|]')


class AddDeck(Request, frozen=True):
    name: str
    file: bytes
    instead_of: str | None = None
    """The deck to replace. Without it, every deck is kept."""
    game: str | None = None


class RemoveDeck(Request, frozen=True):
    name: str


class DeckFile(Record, frozen=True):
    name: str
    fault: str | None = None
    guess: str | None = None


class GameDecks(Record, frozen=True):
    game: str
    title: str
    files: Sequence[DeckFile]


class DeckFiles:
    def __init__(self, folder: Path, decks: Decks) -> None:
        self._folder = folder
        self._decks = decks
        self._writing = threading.Lock()

    def listed(self) -> list[GameDecks]:
        self._decks.refresh()
        return [
            GameDecks(id, GAMES[id].title, [self._judged(id, one) for one in self._decks.names(id)])
            for id in deck_options()
        ]

    def as_sheet(self, game: str | None, name: str | None, language: Language) -> bytes | None:
        """Return a deck as CSV, or the built-in deck if no name is given.

        It is written afresh from its cards, so that no cell can be a formula.
        """
        try:
            game = _game_with_decks(game)
            option = deck_options()[game]
            cards = self._decks.read(game, name) if name else option.built_in
        except Malformed:
            return None
        return option.sheet(cards, installed.catalogues().get(language.id, game))

    def add(self, asked: AddDeck) -> None:
        """Save an uploaded deck, but only if it can be played."""
        name = normalize("NFC", asked.name)
        option = deck_options()[game := _game_with_decks(asked.game)]
        if len(asked.file) > MOST_KB * 1000:
            raise Malformed(Text("A deck can have at most {size} kB.", size=MOST_KB))
        option.parse(asked.file, name[:LONGEST_NAME])
        _check_name(name)
        with self._writing:
            self._decks.refresh()
            # Only a listed name is accepted, so that no path can lead out of the folder.
            if asked.instead_of in self._decks.names(game):
                name = asked.instead_of
                # The deck is checked again, because its name affects how it is read.
                option.parse(asked.file, name)
            else:
                name = self._free_name(name, asked.file)
            if len({*self._decks.names(), name}) > max(MOST_DECKS, len(self._decks.names())):
                raise Refused(
                    Text("There is room for {most} decks. Remove one first.", most=MOST_DECKS)
                )
            try:
                write_secret(self._folder / name, asked.file)
            except OSError as error:
                problem = Text("{file} cannot be saved: {cause}.", file=name, cause=error.strerror)
                raise Refused(problem) from None
            self._decks.refresh()

    def remove(self, asked: RemoveDeck) -> None:
        with self._writing:
            try:
                # Only a listed name is accepted, so that no path can lead out of the folder.
                if asked.name in self._decks.names():
                    file = self._folder / asked.name
                    system.once_nobody_reads(lambda: file.unlink(missing_ok=True))
            except OSError as error:
                problem = Text(
                    "{file} cannot be removed: {cause}.", file=asked.name, cause=error.strerror
                )
                raise Refused(problem) from None
            self._decks.refresh()

    def _free_name(self, wish: str, content: bytes) -> str:
        """Number a name that is taken, as in "ours 2.csv", unless that file has the same
        content."""
        stem, _, suffix = wish.rpartition(".")
        numbered = (f"{stem} {number}.{suffix}" for number in count(2))
        # Windows and macOS ignore case in file names.
        taken = {normalize("NFC", name).casefold(): name for name in self._decks.names()}
        name = wish
        while other := taken.get(name.casefold()):
            if self._decks.content(other) == content:
                return other
            name = next(numbered)
        return name

    def _judged(self, game: str, name: str) -> DeckFile:
        try:
            return DeckFile(name, guess=self._decks.deck(game, name).guess)
        except Malformed as fault:
            return DeckFile(name, fault=reason(fault))


def _game_with_decks(asked: str | None) -> str:
    """Return the game that was asked for, or else the first one that has decks."""
    games = list(deck_options())
    if not games or (asked and asked not in games):
        raise Malformed(f"The games that have decks are: {', '.join(games) or 'none'}.")
    return asked or games[0]


def _check_name(name: str) -> None:
    plain = name.isprintable() and not _NOT_IN_A_NAME.search(name) and not name.startswith(HIDDEN)
    if not (plain and len(name) <= LONGEST_NAME and name.lower().endswith(SUFFIXES)):
        raise Malformed(
            Text(
                "Give the file a plain name of at most {longest} characters, such as ours.csv.",
                longest=LONGEST_NAME,
            )
        )
