"""The decks folder, as the settings page shows and changes it."""

import re
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path
from unicodedata import normalize

from hub import system
from hub.devices.secret_file import write_secret
from hub.games.dinner import deck
from hub.games.dinner.deck import sheet
from hub.games.dinner.house_deck import HOUSE_CARDS
from hub.games.moves import Malformed, Refused
from hub.language import Language, Text, reason
from hub.state import Record
from hub.table.decks import HIDDEN, Decks
from hub.table.requests import Request

MOST_KB = 100
MOST_DECKS = 50
LONGEST_NAME = 60
SUFFIXES = (*sheet.SUFFIXES, ".toml", ".txt")
_NOT_IN_A_NAME = re.compile(r'[/\\:*?"<>|]')


class AddDeck(Request, frozen=True, forbid_unknown_fields=True):
    name: str
    file: bytes
    instead_of: str | None = None
    """The deck to replace. Without it, every deck is kept."""


class RemoveDeck(Request, frozen=True, forbid_unknown_fields=True):
    name: str


class DeckFile(Record, frozen=True):
    name: str
    fault: str | None = None
    guess: str | None = None


class DeckFiles:
    def __init__(self, folder: Path, decks: Decks) -> None:
        self._folder = folder
        self._decks = decks
        self._writing = threading.Lock()

    def listed(self) -> list[DeckFile]:
        self._decks.refresh()
        return [self._judged(name) for name in self._decks.names()]

    def as_sheet(self, name: str | None, language: Language) -> bytes | None:
        """With no name, the built-in deck. It is written anew, so no cell is a formula."""
        try:
            return sheet.written(self._read(name).cards if name else HOUSE_CARDS, language)
        except Malformed:
            return None

    def add(self, asked: AddDeck) -> None:
        """Only if it can be played."""
        name = normalize("NFC", asked.name)
        if len(asked.file) > MOST_KB * 1000:
            raise Malformed(Text("A deck can have at most {size} kB.", size=MOST_KB))
        deck.read(asked.file, name[:LONGEST_NAME])
        _check_name(name)
        with self._writing:
            self._decks.refresh()
            if asked.instead_of in self._decks.names():  # So no path leads out of the folder.
                name = asked.instead_of
                deck.read(asked.file, name)  # The name has a say in how a file is read.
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
                if asked.name in self._decks.names():  # So no path leads out of the folder.
                    file = self._folder / asked.name
                    system.once_nobody_reads(lambda: file.unlink(missing_ok=True))
            except OSError as error:
                problem = Text(
                    "{file} cannot be removed: {cause}.", file=asked.name, cause=error.strerror
                )
                raise Refused(problem) from None
            self._decks.refresh()

    def _free_name(self, wish: str, content: bytes) -> str:
        """As in "ours 2.csv". A file that is uploaded twice stays one deck."""
        stem, _, suffix = wish.rpartition(".")
        numbered = (f"{stem} {number}.{suffix}" for number in count(2))
        # To Windows and macOS, Ours.csv is ours.csv.
        taken = {normalize("NFC", name).casefold(): name for name in self._decks.names()}
        name = wish
        while other := taken.get(name.casefold()):
            with suppress(Malformed):
                if self._decks.read(other) == content:
                    return other
            name = next(numbered)
        return name

    def _read(self, name: str) -> deck.Deck:
        return deck.check(self._decks.read(name), name).deck()

    def _judged(self, name: str) -> DeckFile:
        try:
            return DeckFile(name, guess=self._read(name).guess)
        except Malformed as fault:
            return DeckFile(name, fault=reason(fault))


def _check_name(name: str) -> None:
    plain = name.isprintable() and not _NOT_IN_A_NAME.search(name) and not name.startswith(HIDDEN)
    if not (plain and len(name) <= LONGEST_NAME and name.lower().endswith(SUFFIXES)):
        raise Malformed(
            Text(
                "Give the file a plain name of at most {longest} characters, such as ours.csv.",
                longest=LONGEST_NAME,
            )
        )
