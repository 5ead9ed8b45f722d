"""The folder of decks that people have typed in, kept in memory for the table's thread."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hub.games.moves import Malformed
from hub.language import Text, sentences
from hub.text_file import MAX_BYTES

log = logging.getLogger(__name__)

LOOK_EVERY = 0.5
"""Seconds: less than the hold that starts a game."""
SETTLED_AFTER = 2.0
"""Seconds. A disk's clock is coarse, so a file that is newer may change and keep its stamp."""
MOST_BYTES = 8 * MAX_BYTES
"""Of all the files together. The smallest come first, so big strays cannot crowd out a deck."""

SUFFIXES = ("", ".toml", ".csv", ".tsv")
"""A deck may be asked for without one."""
HIDDEN = (".", "~$")
"""The second is how Excel marks a file as open."""

Check = Callable[[bytes, str], bytes]
"""Parses a file ahead of time, from its content and name. It gives the same bytes back."""


@dataclass(frozen=True)
class _File:
    content: bytes | str
    """Or why there is none."""
    stamp: tuple[int, ...] | None = None
    """While it has this stamp, it need not be read again."""


class Decks:
    """`names` and `read` touch no file. The rest is for other threads than the table's."""

    def __init__(self, folder: Path | None = None, check: Check = lambda data, name: data) -> None:
        self._folder = folder
        self._check = check
        self._files: Mapping[str, _File] = {}
        self._refreshing = threading.Lock()
        self._closed = threading.Event()

    def names(self) -> list[str]:
        return sorted(self._files)

    def read(self, name: str) -> bytes:
        # Only listed files were opened, so no path leads out of the folder.
        files = self._files
        file = next(filter(None, (files.get(name + suffix) for suffix in SUFFIXES)), None)
        if file is None:
            missing = Text("There is no deck {name} in the decks folder.", name=repr(name))
            others = (
                Text("It has: {names}.", names=sorted(files)) if files else Text("It is empty.")
            )
            raise Malformed(sentences(missing, others))
        if isinstance(file.content, str):
            raise Malformed(file.content)
        return file.content

    def refresh(self) -> None:
        with self._refreshing:
            files, room = {}, MOST_BYTES
            for path, status in sorted(self._listing(), key=lambda found: found[1].st_size):
                room -= min(status.st_size, MAX_BYTES)
                files[path.name] = self._load(path, status) if room >= 0 else _left_out(path)
            self._files = files

    def watch(self) -> None:
        """Refreshes on a thread of its own, until it is closed."""
        threading.Thread(target=self._keep_fresh, name="decks", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _keep_fresh(self) -> None:
        while not self._closed.wait(LOOK_EVERY):
            try:
                self.refresh()
            except Exception:  # The folder may be mended, so keep looking.
                log.exception("The decks folder could not be read")

    def _listing(self) -> Iterator[tuple[Path, os.stat_result]]:
        with suppress(OSError):
            for path in self._folder.iterdir() if self._folder else ():
                with suppress(OSError):
                    if (
                        path.name.isprintable()
                        and not path.name.startswith(HIDDEN)
                        and path.is_file()
                    ):
                        yield path, path.stat()

    def _load(self, path: Path, status: os.stat_result) -> _File:
        known = self._files.get(path.name)
        stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if known and known.stamp == stamp:
            return known
        changes = status.st_ctime, status.st_mtime  # On Windows, the first is when it was made.
        settled = all(abs(time.time() - change) > SETTLED_AFTER for change in changes)
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            return _File(
                Text(
                    "The deck {name} cannot be read: {cause}.", name=path.name, cause=error.strerror
                )
            )
        content = known.content if known and known.content == data else self._check(data, path.name)
        return _File(content, stamp if settled else None)


def _left_out(path: Path) -> _File:
    return _File(
        Text(
            "The deck {name} was not read, as the decks folder holds over {size} MB. "
            "Move the other files out.",
            name=path.name,
            size=MOST_BYTES // MAX_BYTES,
        )
    )
