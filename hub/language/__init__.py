"""What the table says, and the languages that it can say it in."""

from hub.language.text import (
    ENGLISH,
    ButtonText,
    InContext,
    Language,
    Plural,
    Text,
    reason,
    sentences,
)

__all__ = [
    "ENGLISH",
    "ButtonText",
    "InContext",
    "Language",
    "Plural",
    "Text",
    "reason",
    "sentences",
]
