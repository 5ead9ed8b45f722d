"""A deck in TOML: a heading for each card, and its lines under it."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from hub.games.decks import BadFile, TextFile, fault_at, parse_toml
from hub.games.dinner.cards import OPTIONAL, ROLES, Card, hint, lines_of, tidy, why_not_shown
from hub.games.dinner.courses import COURSES
from hub.language import Text, reason

VERSION = 1


class _Fault(Exception):
    """A fault in the deck. Its message names the card."""


def read(file: TextFile) -> tuple[Card, ...]:
    try:
        return tuple(_cards(parse_toml(file)))
    except _Fault as fault:
        raise BadFile(fault_at(file.name, reason(fault))) from None


def _cards(deck: Mapping[str, Any]) -> Iterator[Card]:
    version = deck.get("version")
    if version is None:
        raise _Fault(
            Text("a deck needs the line version = {version} above its first card", version=VERSION)
        )
    if type(version) is not int:
        raise _Fault(Text("version must be the number {version}, without quotes", version=VERSION))
    if version != VERSION:
        raise _Fault(
            Text(
                "this Tablebell reads version = {version}, not {given}",
                version=VERSION,
                given=version,
            )
        )
    _table(deck, ["version", *(course.id for course in COURSES)])
    for number, course in enumerate(COURSES, 1):
        cards = _table(deck.get(course.id, {}), ROLES, course.id)
        for role in ROLES:
            if role not in cards:
                heading = f"{course.id}.{role}"
                raise _Fault(Text("the card [{card}] is missing", card=heading))
            lines = lines_of(role)
            card = _table(cards[role], lines, course.id, role)
            words = {key: _line(card.get(key), course.id, role, key) for key in lines}
            yield Card(number, role, **words)


def _table(given: Any, known: Collection[str], *keys: str) -> Mapping[str, Any]:
    heading = ".".join(keys)
    if not isinstance(given, dict):
        raise _Fault(
            Text("write a heading in single square brackets: [{heading}]", heading=heading)
        )
    for key in given:
        if key not in known:
            raise _Fault(_unknown(key, known, heading))
    return given


def _unknown(key: str, known: Collection[str], heading: str) -> str:
    meant = hint(key, known)
    if not heading:
        return Text("a deck has nothing called {name}: {hint}", name=repr(key), hint=meant)
    return Text(
        "[{heading}] has nothing called {name}: {hint}", heading=heading, name=repr(key), hint=meant
    )


def _line(given: Any, course: str, role: str, key: str) -> str:
    card = f"{course}.{role}"
    if given is not None and not isinstance(given, str):
        problem = Text("{key} in [{card}] must be text in quotation marks", key=key, card=card)
        raise _Fault(problem)
    text = tidy(given or "")
    if not text and key not in OPTIONAL:
        problem = Text('[{card}] needs a line like {key} = "some words"', key=key, card=card)
        raise _Fault(problem)
    if unfit := why_not_shown(text, key, card):
        raise _Fault(unfit)
    return text
