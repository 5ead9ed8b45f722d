"""The config file of a hub that is running."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from hub.file_reader import read_text
from hub.games.moves import Malformed, Refused
from hub.inputs.devices.secret_file import write_secret
from hub.language import Text, reason
from hub.store import config
from hub.store.config import BadFile, Config
from hub.store.config.checks import Mistake
from hub.store.config.editing import edited


class ConfigFile:
    def __init__(self, named: Path | None, data: Path, loaded: Config) -> None:
        self.path = named or data / "config.toml"
        self.config = loaded
        """The config as it was at the start, or after the last change."""
        self._named, self._data = named, data
        self._watchers: list[Callable[[Config], object]] = []
        self._writing = threading.Lock()

    def watch(self, watcher: Callable[[Config], object]) -> None:
        self._watchers.append(watcher)

    def load(self) -> Config:
        """Read the file as the next start will. Raises `BadFile`."""
        return config.load(self._named, self._data)

    def change(self, changes: Mapping[str, Any], along_with: Callable[[], object] = bool) -> None:
        """Save the changes, and then apply them. If `along_with` raises, the old file is put
        back."""
        with self._writing:
            before = self._bytes()
            text = "" if before is None else read_text(before, str(self.path)).text
            try:
                text, changed = edited(text, changes)
            except Mistake as mistake:
                raise Malformed(Text("{problem}.", problem=reason(mistake))) from None
            self._write(text.encode())
            try:
                along_with()
            except Exception:
                self._write(before)
                raise
            self.config = changed
            for watcher in self._watchers:
                watcher(changed)

    def _write(self, content: bytes | None) -> None:
        """Write the file, or delete it if `content` is None."""
        try:
            if content is None:
                self.path.resolve().unlink()
            else:
                write_secret(self.path.resolve(), content)  # It may hold the broker's password.
        except OSError as error:
            problem = Text(
                "{file} cannot be saved: {cause}.", file=str(self.path), cause=error.strerror
            )
            raise Refused(problem) from None

    def _bytes(self) -> bytes | None:
        """Read the file again, so that an edit by hand is not lost."""
        try:
            self.load()
            return self.path.read_bytes() if self.path.exists() else None
        except (BadFile, OSError) as fault:
            raise Refused(
                Text("Mend the config file first. {fault}", fault=reason(fault))
            ) from None
