"""The decks folder, as the settings page shows and changes it."""

import re
import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path, PurePath
from unicodedata import normalize

from hub import installed, system
from hub.engine.requests import Request
from hub.file_reader import FileReader
from hub.games import GAMES
from hub.games.moves import Malformed, Refused
from hub.inputs.devices.secret_file import write_secret
from hub.language import Language, Text, sentences
from hub.spreadsheet.pages import MOST_ROWS, MOST_UNPACKED
from hub.state import Record, State
from hub.store.decks import HIDDEN, MOST_BYTES, SUFFIXES, Decks, File, for_another_game
from hub.store.decks.deck import Deck, as_file, deck_options, read_deck
from hub.text_file import MAX_BYTES

MOST_DECKS = 50
LONGEST_NAME = 60
_NOT_IN_A_NAME = re.compile(r'[/\\:*?"<>|]')


class AddDeck(Request, frozen=True):
    name: str
    file: bytes
    instead_of: str | None = None
    """The deck to replace. Without it, every deck is kept."""
    sure: bool = False
    """The user has seen the words whose encoding is a guess, and says that they are right."""


class RemoveDeck(Request, frozen=True):
    name: str


class Uploaded(Record, frozen=True):
    """It has either the name under which the deck was saved, or a question to ask first."""

    deck: str | None = None
    question: str | None = None


class DeckLine(Record, frozen=True):
    name: str
    title: str | None
    cards: int
    fault: str | None
    guessed: bool
    closed: bool
    """Its game is under way, so nobody may look at it."""


class GameLine(Record, frozen=True):
    id: str
    title: str
    closed: bool


class DeckList(Record, frozen=True):
    games: Sequence[GameLine]
    files: Sequence[DeckLine]
    most_cards: int = MOST_ROWS
    most_mb: int = MAX_BYTES // 1_000_000
    most_unpacked_mb: int = MOST_UNPACKED // 1_000_000
    most_decks: int = MOST_DECKS


class Preview(Record, frozen=True):
    about: DeckLine
    notes: Sequence[str] = ()
    cards: Sequence[str] = ()


class DeckFiles:
    def __init__(self, folder: Path, decks: Decks, state: Callable[[], State]) -> None:
        self._folder = folder
        self._decks = decks
        self._state = state
        self._writing = threading.Lock()

    def listed(self) -> DeckList:
        self._decks.refresh()
        return DeckList(
            [GameLine(id, GAMES[id].title, self._under_way(id)) for id in deck_options()],
            [self._line(name, file) for name, file in sorted(self._decks.files.items())],
        )

    def preview(self, name: str, language: Language) -> Preview | None:
        """A deck's cards as they will be read out, unless its game is under way."""
        if (file := self._decks.files.get(name)) is None:
            return None
        about, deck = self._line(name, file), file.deck
        if deck is None or about.closed:
            return Preview(about)
        describe, say = deck_options()[deck.game].describe, _as_in(deck.game, language)
        notes = [*filter(None, [deck.guess]), *deck.left_out]
        return Preview(about, notes, [say(describe(card, say)) for card in deck.cards[say.id]])

    def workbook(self, game: str | None, name: str | None, language: Language) -> bytes | None:
        """A deck, or else a game's built-in one, unless the game is under way.

        It is written afresh from its rows, so that no cell can be a formula.
        """
        deck = self._decks.files.get(name, File()).deck if name else None
        game = deck.game if deck else None if name else game
        if game not in deck_options() or self._under_way(game):
            return None
        say = _as_in(game, language)
        rows = deck.rows[say.id] if deck else deck_options()[game].built_in(say)
        return as_file(game, rows, say, ".xlsx")

    def add(self, asked: AddDeck) -> Uploaded:
        """Save an uploaded deck, but only if it can be played."""
        name = normalize("NFC", asked.name)
        with self._writing:  # One file is read at a time, however many phones upload.
            with closing(FileReader()) as reader:
                deck = read_deck(asked.file, name[:LONGEST_NAME], reader)
            _check_name(name)
            if deck.guess and not asked.sure:
                return Uploaded(question=sentences(deck.guess, Text("Are these words right?")))
            self._decks.refresh()
            # Only a listed name is accepted, so that no path can lead out of the folder.
            old = asked.instead_of if asked.instead_of in self._decks.files else None
            name = self._name_instead_of(old, name, deck) if old else name
            name = name if name == old else self._free_name(name, asked.file)
            self._check_room({name, old}, len(asked.file))
            try:
                write_secret(self._folder / name, asked.file)
            except OSError as error:
                problem = Text("{file} cannot be saved: {cause}.", file=name, cause=error.strerror)
                raise Refused(problem) from None
            if old and old != name:
                self._delete(old)
            self._decks.refresh({asked.file: deck})
        return Uploaded(deck=name)

    def remove(self, asked: RemoveDeck) -> None:
        with self._writing:
            # Only a listed name is accepted, so that no path can lead out of the folder.
            if asked.name in self._decks.files:
                self._delete(asked.name)
            self._decks.refresh()

    def _delete(self, name: str) -> None:
        try:
            system.once_nobody_reads(lambda: (self._folder / name).unlink(missing_ok=True))
        except OSError as error:
            problem = Text("{file} cannot be removed: {cause}.", file=name, cause=error.strerror)
            raise Refused(problem) from None

    def _name_instead_of(self, old: str, new: str, deck: Deck) -> str:
        """A deck keeps its name, with the suffix of the new file."""
        file, suffix = self._decks.files[old], PurePath(new).suffix
        if file.deck and file.deck.game != deck.game:
            raise Refused(
                sentences(for_another_game(old, file.deck.game), for_another_game(new, deck.game))
            )
        return old if old.lower().endswith(suffix.lower()) else PurePath(old).stem + suffix

    def _free_name(self, wish: str, content: bytes) -> str:
        """Number a name that is taken, as in "ours 2.csv", unless that file has the same
        content."""
        stem, _, suffix = wish.rpartition(".")
        numbered = (f"{stem} {number}.{suffix}" for number in count(2))
        files = self._decks.files
        # Windows and macOS ignore case in file names.
        taken = {normalize("NFC", name).casefold(): name for name in files}
        name = wish
        while other := taken.get(name.casefold()):
            if files[other].holds(content):
                return other
            name = next(numbered)
        return name

    def _check_room(self, replaced: set[str | None], size: int) -> None:
        files = self._decks.files
        staying = [file.size for name, file in files.items() if name not in replaced]
        if len(staying) >= max(MOST_DECKS, len(files)) or sum(staying) + size > MOST_BYTES:
            problem = Text(
                "There is room for {most} decks, of {size} MB together. Remove one first.",
                most=MOST_DECKS,
                size=MOST_BYTES // MAX_BYTES,
            )
            raise Refused(problem)

    def _line(self, name: str, file: File) -> DeckLine:
        return DeckLine(
            name,
            title=GAMES[file.game].title if file.game else None,
            cards=len(file.deck.cards["en"]) if file.deck else 0,
            fault=file.fault,
            guessed=bool(file.deck and file.deck.guess),
            closed=self._under_way(file.game),
        )

    def _under_way(self, game: str | None) -> bool:
        played = self._state().game
        return played is not None and played.id == game and played.phase != "over"


def _as_in(game: str, language: Language) -> Language:
    """The table's language, with that game's own words."""
    return installed.catalogues().get(language.id, game)


def _check_name(name: str) -> None:
    plain = name.isprintable() and not _NOT_IN_A_NAME.search(name) and not name.startswith(HIDDEN)
    known = name.lower().endswith((*SUFFIXES, ".xlsm", ".txt"))
    if not (plain and known and len(name) <= LONGEST_NAME):
        raise Malformed(
            Text(
                "Give the file a plain name of at most {longest} characters, such as ours.xlsx.",
                longest=LONGEST_NAME,
            )
        )
