"""The templates' words: `Text`, `Plural` and `InContext` as in the rules, and a few filters."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from flask import Flask

from hub.language import ENGLISH, InContext, Language, Plural, Text
from web_dashboard.table import table

PICTURES = {
    "fox": InContext("picture", "fox"),
    "owl": InContext("picture", "owl"),
    "frog": InContext("picture", "frog"),
    "bear": InContext("picture", "bear"),
    "cat": InContext("picture", "cat"),
    "whale": InContext("picture", "whale"),
    "rabbit": InContext("picture", "rabbit"),
    "bell": InContext("picture", "bell"),
    "challenge": InContext("picture", "challenge"),
    "seat": InContext("picture", "seat"),
}

_language: ContextVar[Language] = ContextVar("language", default=ENGLISH)


def speak(language: Language) -> None:
    """Set the language for everything that this thread renders from now on."""
    _language.set(language)


def language() -> Language:
    return _language.get()


def add_to(app: Flask) -> None:
    def said(kind: Callable[..., Text]) -> Callable[..., str]:
        return lambda *words, **args: language()(kind(*words, **args))

    def picture_word(name: str) -> str:
        return language()(PICTURES.get(name, name))

    def say(value: Any, how: str = "") -> str:
        return language().say(value, how)

    app.before_request(lambda: speak(table().state().language))
    app.jinja_env.globals |= {kind.__name__: said(kind) for kind in (Text, Plural, InContext)}
    app.jinja_env.globals |= {"language": language, "picture_word": picture_word}
    app.jinja_env.filters |= {"say": say, "ordinal": lambda place: say(place, "ordinal")}
