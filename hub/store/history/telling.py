"""The words of one past game, in the language that it is to be told in."""

from typing import Any

from hub import installed
from hub.engine.play.setup import ANIMALS
from hub.language import ENGLISH, Language, Text
from hub.store.history.archive import StoredSetup


def language_of(setup: StoredSetup, id: str) -> Language:
    """Returns the language with that game's words, and with its players' animals translated."""
    if id == ENGLISH.id:
        return ENGLISH
    typed = {one.name for one in setup.players if one.name != ANIMALS.get(one.animal)}
    # The animals that nobody began with may be late guests.
    names = tuple((str(animal), animal) for animal in ANIMALS.values() if animal not in typed)
    return installed.catalogues().get(id, setup.game, names)


def retold(english: str, stored: Any, language: Language) -> str:
    """Translates a stored label. Rows from the first release have only their English."""
    return english if language.id == ENGLISH.id else language(Text.restored(stored, english))
