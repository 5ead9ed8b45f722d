"""The folder of decks that people have typed in, kept in memory for the table's thread."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from hub.file_reader import FileReader
from hub.games import GAMES
from hub.games.moves import Malformed
from hub.games.options import Value
from hub.language import Plural, Text, sentences
from hub.state import Event, Pressed, State
from hub.store.decks.deck import BadDeck, Deck, built_in_cards, deck_options, read_deck
from hub.text_file import MAX_BYTES

MOST_BYTES = 8 * MAX_BYTES
"""The limit for all files together. Small ones are read first, so big strays crowd out no deck."""

SUFFIXES = (".toml", ".csv", ".tsv", ".xlsx", ".ods")
"""A deck's name may be given without one of these."""
HIDDEN = (".", "~$")
"""Files whose names begin like this are skipped. Excel marks an open file with `~$`."""


@dataclass(frozen=True)
class File:
    """It has either a deck or a fault."""

    game: str | None = None
    """The game that its headings belong to, if any."""
    deck: Deck | None = None
    fault: str | None = None
    digest: bytes | None = None
    size: int = 0

    def holds(self, content: bytes) -> bool:
        return self.digest == sha256(content).digest()


class Decks:
    """All games share the folder, and a file's headings say whose deck it is.

    Only `refresh` touches or parses a file, so the table's thread may call everything else.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self.files: Mapping[str, File] = {}
        self._built_in = cache(built_in_cards)
        self._refreshing = threading.Lock()
        self._reader = ThreadPoolExecutor(1, "decks")
        self._reading: Future[None] | None = None
        self._between_games = True

    def names(self, game: str | None = None) -> list[str]:
        """Lists the files. For a game, these are its decks and the files that belong to no game."""
        files = self.files.items()
        return sorted(name for name, file in files if not game or file.game in (game, None))

    def read(self, game: str, name: Value, language: str = "en") -> Sequence[Any]:
        """The cards of a file, or the built-in ones. Raises `Malformed` if they cannot be had."""
        if name in dict(deck_options()[game].choices):
            return self._built_in(game, language)
        # Only listed files were opened, so no path leads out of the folder.
        files = self.files
        found = [files[whole] for end in ("", *SUFFIXES) if (whole := f"{name}{end}") in files]
        for file in found:
            if file.game in (game, None):
                if file.deck is None:
                    raise Malformed(file.fault)
                return file.deck.cards.get(language, file.deck.cards["en"])
        if found:
            raise Malformed(for_another_game(str(name), found[0].game or game))
        missing = Text("There is no deck {name} in the decks folder.", name=repr(name))
        names = self.names(game)
        others = Text("It has: {names}.", names=names) if names else Text("It is empty.")
        raise Malformed(sentences(missing, others))

    def refresh(self, just_read: Mapping[bytes, Deck] = {}) -> None:
        """`just_read` has decks by their files' content, which then need not be read again."""
        with self._refreshing, closing(FileReader()) as reader:
            files, room = {}, MOST_BYTES
            for size, path in sorted(self._listing()):
                room -= min(size, MAX_BYTES)
                fits = room >= 0
                files[path.name] = self._load(path, reader, just_read) if fits else _left_out(path)
            self.files = files

    def on_event(self, event: Event) -> None:
        """Reads the folder in the background whenever the table does something between games.

        So a deck that was copied in by hand has been read before a hold of the bell can end.
        """
        if isinstance(event, State):
            self._between_games = event.game is None or event.game.phase == "over"
        idle = self._reading is None or self._reading.done()
        if idle and self._between_games and isinstance(event, State | Pressed):
            self._reading = self._reader.submit(self.refresh)

    def close(self) -> None:
        self._reader.shutdown()

    def _listing(self) -> Iterator[tuple[int, Path]]:
        with suppress(OSError):
            for path in self._folder.iterdir() if self._folder else ():
                with suppress(OSError):
                    hidden = path.name.startswith(HIDDEN) or not path.name.isprintable()
                    if not hidden and path.is_file():
                        yield path.stat().st_size, path

    def _load(self, path: Path, reader: FileReader, just_read: Mapping[bytes, Deck]) -> File:
        name = path.name
        try:
            with path.open("rb") as file:
                content = file.read(MAX_BYTES + 1)
        except OSError as error:
            cause = error.strerror
            return File(
                fault=Text("The deck {name} cannot be read: {cause}.", name=name, cause=cause)
            )
        if (known := self.files.get(name)) and known.holds(content):
            return known
        digest, size = sha256(content).digest(), len(content)
        try:
            deck = just_read.get(content) or read_deck(content, name, reader)
        except BadDeck as bad:
            return File(bad.game, None, _in_short(bad.faults), digest, size)
        return File(deck.game, deck, None, digest, size)


def for_another_game(name: str, game: str) -> str:
    return Text("{file} is a deck for {game}.", file=name, game=GAMES[game].title)


def _in_short(faults: Sequence[str]) -> str:
    """The lobby has room for one fault. An upload and `tablebell deck check` list them all."""
    more = Plural("(and {count} more fault)", "(and {count} more faults)", len(faults) - 1)
    return sentences(faults[0], more if faults[1:] else None)


def _left_out(path: Path) -> File:
    fault = Text(
        "The deck {name} was not read, as the decks folder holds over {size} MB. "
        "Move the other files out.",
        name=path.name,
        size=MOST_BYTES // MAX_BYTES,
    )
    return File(fault=fault)
