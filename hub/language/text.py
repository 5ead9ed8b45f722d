"""A message with its arguments, and a language that can put it into words.

    Text("{player} rang {place:ordinal}", player="Ana", place=2)
    Plural("{players} takes a chip", "{players} take a chip each", len(who), players=who)

An argument is a player's name or other plain text, another `Text`, a number (`{gap:.2f}`,
`{place:ordinal}`), a list, which is joined with "and", or a date (`{day:date}`).
"""

from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from functools import lru_cache
from gettext import NullTranslations
from typing import Any, Self

from babel import Locale
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal

from hub.language.names import isolated

BUTTONS = ("bell", "challenge", "seat")


class Text(str):
    """A message that can be translated. As a `str` it is its English, so it fits wherever one does.

    Anything that makes a new string of it, such as an f-string, keeps only the English.
    """

    message: str
    plural: str | None
    context: str | None
    args: Mapping[str, Any]
    _last_said: "tuple[Language, str] | None" = None
    """Each state repeats most of the last one's texts, so they keep their translation."""

    def __new__(cls, message: str, /, **args: Any) -> Self:
        return cls._of(message, None, None, args)

    @classmethod
    def _of(
        cls, message: str, plural: str | None, context: str | None, args: Mapping[str, Any]
    ) -> Self:
        english = plural if plural is not None and args["count"] != 1 else message
        text = str.__new__(cls, _fill(ENGLISH, english, args) if args else english)
        text.message, text.plural, text.context, text.args = message, plural, context, args
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        return Text._of, (self.message, self.plural, self.context, self.args)

    def stored(self) -> dict[str, Any]:
        """Return the message and its arguments as plain JSON values."""
        parts = {"plural": self.plural, "context": self.context, "args": _stored(self.args)}
        return {"message": self.message} | {name: part for name, part in parts.items() if part}

    @staticmethod
    def restored(stored: Any, english: str) -> str:
        """Rebuild a `Text` from what `stored` returned, or return `english` if that cannot be
        read."""
        if stored:
            with suppress(LookupError, TypeError, ValueError, AttributeError):
                return _restored(stored)  # type: ignore[no-any-return]
        return english


class Plural(Text):
    """A message whose form depends on a count, which is also its argument `count`."""

    def __new__(cls, one: str, many: str, count: int, /, **args: Any) -> Self:
        return cls._of(one, many, None, {**args, "count": count})


class InContext(Text):
    """A short message that is translated in more than one way, depending on its context."""

    def __new__(cls, context: str, message: str, /, **args: Any) -> Self:
        return cls._of(message, None, context, args)


class ButtonText(Text):
    """A sentence that names buttons, with other words for a table that lacks them.

        ButtonText("bell", Text("Ring!"), keys=Text("Hit Space!"), without=Text("Touch “Go”!"))

    `buttons` is any of "bell", "challenge" and "seat", with spaces between. `without` is said
    if one of them is missing, and `keys` if one is a key of the keyboard.
    """

    _buttons: list[str]
    _usual: Text
    _keys: str
    _without: str

    def __new__(
        cls, buttons: str, text: Text, /, keys: str | None = None, without: str | None = None
    ) -> Self:
        if unknown := set(buttons.split()) - set(BUTTONS):
            raise ValueError(f"There is no button {unknown.pop()!r}: use bell, challenge or seat.")
        made = cls._of(text.message, text.plural, text.context, text.args)
        made._buttons, made._usual = buttons.split(), text
        made._keys = text if keys is None else keys
        made._without = text if without is None else without
        return made

    def at_a_table_with(self, buttons: Mapping[str, str | None]) -> str:
        kinds = [buttons[name] for name in self._buttons]
        return self._without if None in kinds else self._keys if "key" in kinds else self._usual


def sentences(*texts: str | None) -> str:
    """Whole sentences, one after the other. Empty ones are left out."""
    args = {f"s{n}": text for n, text in enumerate(filter(None, texts))}
    if len(args) < 2:
        return next(iter(args.values()), "")
    return Text._of(" ".join(f"{{{name}}}" for name in args), None, None, args)


def reason(error: BaseException) -> str:
    """An exception's message, still as a `Text` if it was one."""
    said = error.args[0] if len(error.args) == 1 else None
    return said if isinstance(said, Text) else str(error)


class Language:
    """Translates and formats messages for one table.

    `names` gives the animal's word for each player who goes by their animal. `buttons` says which
    of the table's buttons are a "key", and which are missing (None).
    """

    def __init__(
        self,
        id: str,
        catalogue: NullTranslations,
        names: Mapping[str, str] | None = None,
        buttons: Mapping[str, str | None] | None = None,
    ) -> None:
        self.id = id
        self.locale = _locale(id)
        self._catalogue = catalogue
        self.buttons = {**dict.fromkeys(BUTTONS, "button"), **(buttons or {})}
        self.as_written = id == "en" and {"key", None}.isdisjoint(self.buttons.values())
        """Whether every `Text` comes out unchanged, so that translating can be skipped."""
        self._names = {name: self(animal) for name, animal in (names or {}).items()}

    @property
    def tag(self) -> str:
        """The language's tag for the `lang` attribute of a page."""
        return str(self.locale).replace("_", "-")

    def __call__(self, text: str) -> str:
        """Translate a `Text`. A plain `str` is left alone, because somebody may have typed it."""
        if not isinstance(text, Text):
            return text
        last = text._last_said
        if last is None or last[0] is not self:
            last = text._last_said = self, self._translate(text)
        return last[1]

    def _translate(self, text: Text) -> str:
        if isinstance(text, ButtonText):
            return self(text.at_a_table_with(self.buttons))
        if self.id != "en" or any(isinstance(one, Text) for one in text.args.values()):
            # A faulty translation falls back to English.
            with suppress(LookupError, ValueError, AttributeError):
                words = self._look_up(text)
                return _fill(self, words, text.args) if text.args else words
        return str.__str__(text)

    def without_keys(self) -> "Language":
        """The same language, for somebody who has no keyboard."""
        other = copy(self)
        other.buttons = {id: None if kind == "key" else kind for id, kind in self.buttons.items()}
        return other

    def name(self, player: str) -> str:
        return self._names.get(player, player)

    def fill(self, words: str, args: Mapping[str, Any]) -> str:
        return words.format_map({name: _Argument(value, self) for name, value in args.items()})

    def say(self, value: Any, how: str = "") -> str:
        """Format one argument of a message."""
        if isinstance(value, str):
            return self(value) if isinstance(value, Text) else isolated(self.name(value))
        if isinstance(value, list | tuple):
            return format_list([self.say(one, how) for one in value], locale=self.locale)
        if how == "ordinal":
            return self(_ordinal(self.locale.ordinal_form(value), value))
        if how == "date":
            return format_skeleton("yMMMEd", value, locale=self.locale)
        if isinstance(value, float) or how:
            places = int(how.strip(".f") or 0)
            return format_decimal(value, f"0.{'0' * places}".rstrip("."), locale=self.locale)
        return str(value)

    def _look_up(self, text: Text) -> str:
        message = text.message
        if text.plural is not None:
            return self._catalogue.ngettext(message, text.plural, text.args["count"])
        if text.context is not None:
            return self._catalogue.pgettext(text.context, message)
        words = self._catalogue.gettext(message)
        # Debian 12's Python does not find a word that the catalogue has only with its plural.
        return self._catalogue.ngettext(words, words, 1) if words == message else words


class _Argument:
    def __init__(self, value: Any, language: Language) -> None:
        self._value = value
        self._language = language

    def __format__(self, how: str) -> str:
        return self._language.say(self._value, how)


def _fill(language: Language, words: str, args: Mapping[str, Any]) -> str:
    """Fill in a message. Simple ones are cached, because every state makes the same few again."""
    # Two texts that are equal in English may differ in another language.
    plain = _PLAIN_IN_ENGLISH if language is ENGLISH else _PLAIN
    if plain.issuperset(map(type, args.values())):
        return _filled(language, words, **args)
    return language.fill(words, args)


@lru_cache(maxsize=1024, typed=True)
def _filled(language: Language, words: str, /, **args: str | int) -> str:
    return language.fill(words, args)


@lru_cache
def _locale(id: str) -> Locale:
    return Locale.parse("en_GB" if id == "en" else id)


@lru_cache(maxsize=256)
def _ordinal(form: str, number: int) -> Text:
    """`form` is one of Unicode's ordinal forms, of which German uses only `other`."""
    match form:
        case "one":
            return InContext("ordinal: one", "{number}st", number=number)
        case "two":
            return InContext("ordinal: two", "{number}nd", number=number)
        case "few":
            return InContext("ordinal: few", "{number}rd", number=number)
    return InContext("ordinal: other", "{number}th", number=number)


def _stored(args: Mapping[str, Any]) -> dict[str, Any]:
    def value(one: Any) -> Any:
        if isinstance(one, list | tuple):
            return [value(each) for each in one]
        if isinstance(one, Text):
            return one.stored()
        return one if isinstance(one, str | int | float) else str(one)

    return {name: value(one) for name, one in args.items()}


def _restored(stored: Any) -> Any:
    if isinstance(stored, list):
        return [_restored(one) for one in stored]
    if not isinstance(stored, dict):
        return stored
    args = {name: _restored(one) for name, one in stored.get("args", {}).items()}
    return Text._of(stored["message"], stored.get("plural"), stored.get("context"), args)


_PLAIN = frozenset({str, int})
_PLAIN_IN_ENGLISH = _PLAIN | {Text, InContext}
ENGLISH = Language("en", NullTranslations())
