"""The gettext catalogues: `language/ID.po`, in the hub's folder and in each game's."""

import logging
from collections.abc import Mapping
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from hub.language.text import Language

log = logging.getLogger(__name__)

CORE = Path(__file__).parent


class Catalogues:
    """Reads all the catalogues at once, so that a change of language never waits for a file."""

    def __init__(self, games: Mapping[str, Path], core: Path = CORE) -> None:
        ids = ["en", *sorted(file.stem for file in core.glob("*.po"))]
        self.languages = {id: (Locale.parse(id).display_name or id).capitalize() for id in ids}
        """Each id with the language's own name for itself."""
        folders = {None: core} | {game: folder / "language" for game, folder in games.items()}
        self._compiled = {
            id: {game: _compiled(folder / f"{id}.po") for game, folder in folders.items()}
            for id in ids
        }
        self._catalogue = lru_cache(maxsize=8)(self._chain)
        self.get = lru_cache(maxsize=16)(self._language)

    def _language(
        self,
        id: str,
        game: str | None = None,
        names: tuple[tuple[str, str], ...] = (),
        buttons: tuple[tuple[str, str | None], ...] = (),
    ) -> Language:
        """Return the language, or English if it is no longer installed."""
        id = id if id in self.languages else "en"
        return Language(id, self._catalogue(id, game), dict(names), dict(buttons))

    def _chain(self, id: str, game: str | None) -> NullTranslations:
        """A game's own words come first, as two games may translate one message differently."""
        compiled, chain = self._compiled[id], NullTranslations()
        for owner in dict.fromkeys((game, None, *compiled)):
            if catalogue := compiled.get(owner):
                chain.add_fallback(GNUTranslations(BytesIO(catalogue)))
        return chain


def _compiled(file: Path) -> bytes | None:
    if not file.is_file():
        return None
    compiled = BytesIO()
    try:
        with file.open("rb") as source:
            write_mo(compiled, read_po(source, file.stem, abort_invalid=True))
    except Exception as error:  # A bad file from one game must not keep the hub from starting.
        log.warning("%s cannot be read, so its words stay English: %s", file, error)
        return None
    return compiled.getvalue()
