"""The optional config file: pins, lamps, timers and the broker."""

from pathlib import Path

from hub import toml_text
from hub.file_reader import read_text
from hub.store.config.checks import Mistake, read
from hub.store.config.settings import Config
from hub.text_file import MAX_BYTES, BadFile

__all__ = ["BadFile", "Config", "load"]


def load(path: Path | None, data: Path) -> Config:
    """Reads `path`, or else `config.toml` in the data folder if there is one."""
    file = path or data / "config.toml"
    try:
        if path is None and not file.exists():
            _refuse_hidden_extension(file)
            return Config()
        with file.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadFile(f"{file}: cannot be read: {error.strerror}") from None
    try:
        return read(toml_text.parse(read_text(content, str(file))))
    except Mistake as mistake:
        raise BadFile(f"{file}: {mistake}") from None


def _refuse_hidden_extension(file: Path) -> None:
    saved_as = file.with_name(f"{file.name}.txt")
    if saved_as.exists():
        raise BadFile(f"{saved_as}: an editor added .txt: rename the file to {file.name}")
