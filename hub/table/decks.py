"""The folder of decks that people have typed in, kept in memory for the table's thread."""

import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from hub.games.moves import Malformed
from hub.language import Text, sentences
from hub.state import Event, Pressed, State
from hub.text_file import MAX_BYTES

MOST_BYTES = 8 * MAX_BYTES
"""Of all the files together. The smallest come first, so big strays cannot crowd out a deck."""

SUFFIXES = ("", ".toml", ".csv", ".tsv")
"""A deck may be asked for without one."""
HIDDEN = (".", "~$")
"""The second is how Excel marks a file as open."""

Check = Callable[[bytes, str], bytes]
"""Parses a file ahead of time, from its content and name. It gives the same bytes back."""


class Decks:
    """Only `refresh` touches a file, so the table's thread may call everything else."""

    def __init__(self, folder: Path | None = None, check: Check = lambda data, name: data) -> None:
        self._folder = folder
        self._check = check
        self._files: Mapping[str, bytes | str] = {}
        """The content of each, or a sentence that says why it was not read."""
        self._refreshing = threading.Lock()
        self._reader = ThreadPoolExecutor(1, "decks")
        self._reading: Future[None] | None = None
        self._between_games = True

    def names(self) -> list[str]:
        return sorted(self._files)

    def read(self, name: str) -> bytes:
        # Only listed files were opened, so no path leads out of the folder.
        files = self._files
        file = next((files[name + end] for end in SUFFIXES if name + end in files), None)
        if file is None:
            missing = Text("There is no deck {name} in the decks folder.", name=repr(name))
            others = (
                Text("It has: {names}.", names=sorted(files)) if files else Text("It is empty.")
            )
            raise Malformed(sentences(missing, others))
        if isinstance(file, str):
            raise Malformed(file)
        return file

    def refresh(self) -> None:
        with self._refreshing:
            files, room = {}, MOST_BYTES
            for size, path in sorted(self._listing()):
                room -= min(size, MAX_BYTES)
                files[path.name] = self._load(path) if room >= 0 else _left_out(path)
            self._files = files

    def tell(self, event: Event) -> None:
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

    def _load(self, path: Path) -> bytes | str:
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            return Text(
                "The deck {name} cannot be read: {cause}.", name=path.name, cause=error.strerror
            )
        known = self._files.get(path.name)
        return known if known == data else self._check(data, path.name)


def _left_out(path: Path) -> str:
    return Text(
        "The deck {name} was not read, as the decks folder holds over {size} MB. "
        "Move the other files out.",
        name=path.name,
        size=MOST_BYTES // MAX_BYTES,
    )
