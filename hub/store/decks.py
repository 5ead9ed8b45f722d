"""The folder of decks that people have typed in, kept in memory for the table's thread."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hub.games import GAMES
from hub.games.decks import Deck, DeckOption
from hub.games.moves import Malformed
from hub.language import Text, reason, sentences
from hub.state import Event, Pressed, State
from hub.text_file import MAX_BYTES

MOST_BYTES = 8 * MAX_BYTES
"""The limit for all files together. Small ones are read first, so big strays crowd out no deck."""

SUFFIXES = ("", ".toml", ".csv", ".tsv")
"""A deck's name may be given without its suffix."""
HIDDEN = (".", "~$")
"""Files whose names begin like this are skipped. Excel marks an open file with `~$`."""


def deck_options() -> dict[str, DeckOption]:
    """Maps the id of each game that has decks to its deck option."""
    return {
        id: option
        for id, game in GAMES.items()
        for option in game.options
        if isinstance(option, DeckOption)
    }


@dataclass(frozen=True)
class _File:
    content: bytes | None
    """This is None if the file was not read."""
    decks: Mapping[str, Deck] = field(default_factory=dict)
    """The parsed deck, for each game that can play it."""
    faults: Mapping[str, str] = field(default_factory=dict)
    """The reason, for each game that cannot play it."""


class Decks:
    """All games share the folder, and a file is a deck of whichever can read it.

    Only `refresh` touches or parses a file, so the table's thread may call everything else.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._files: Mapping[str, _File] = {}
        self._refreshing = threading.Lock()
        self._reader = ThreadPoolExecutor(1, "decks")
        self._reading: Future[None] | None = None
        self._between_games = True

    def names(self, game: str | None = None) -> list[str]:
        """Lists the files. For a game, these are its decks and the files that no game can read."""
        files = self._files.items()
        return sorted(name for name, f in files if not game or game in f.decks or not f.decks)

    def content(self, name: str) -> bytes | None:
        return file.content if (file := self._files.get(name)) else None

    def deck(self, game: str, name: str) -> Deck:
        """Raises `Malformed` if the deck is missing, or if this game cannot read it."""
        # Only listed files were opened, so no path leads out of the folder.
        files = self._files
        found = [files[name + end] for end in SUFFIXES if name + end in files]
        for file in found:
            if game in file.decks:
                return file.decks[game]
            if not file.decks:
                break
        if found:
            raise Malformed(file.faults[game])
        missing = Text("There is no deck {name} in the decks folder.", name=repr(name))
        names = self.names(game)
        others = Text("It has: {names}.", names=names) if names else Text("It is empty.")
        raise Malformed(sentences(missing, others))

    def read(self, game: str, name: str) -> Sequence[Any]:
        return self.deck(game, name).cards

    def refresh(self) -> None:
        with self._refreshing:
            files, room = {}, MOST_BYTES
            for size, path in sorted(self._listing()):
                room -= min(size, MAX_BYTES)
                files[path.name] = self._load(path) if room >= 0 else _unread(_left_out(path))
            self._files = files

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

    def _load(self, path: Path) -> _File:
        try:
            with path.open("rb") as file:
                content = file.read(MAX_BYTES + 1)
        except OSError as error:
            name, cause = path.name, error.strerror
            return _unread(Text("The deck {name} cannot be read: {cause}.", name=name, cause=cause))
        known = self._files.get(path.name)
        return known if known and known.content == content else _parsed(content, path.name)


def _parsed(content: bytes, name: str) -> _File:
    decks, faults = {}, {}
    for game, option in deck_options().items():
        try:
            decks[game] = option.parse(content, name)
        except Malformed as fault:
            faults[game] = reason(fault)
    return _File(content, decks, faults)


def _unread(why: str) -> _File:
    return _File(None, faults=dict.fromkeys(GAMES, why))


def _left_out(path: Path) -> str:
    return Text(
        "The deck {name} was not read, as the decks folder holds over {size} MB. "
        "Move the other files out.",
        name=path.name,
        size=MOST_BYTES // MAX_BYTES,
    )
