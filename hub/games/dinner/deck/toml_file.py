"""A deck in TOML: a heading for each card, and its lines under it."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from hub.games.decks import Sheet
from hub.games.dinner.cards import LINES, OPTIONAL, ROLES, hint, lines_of, tidy, why_not_shown
from hub.games.dinner.courses import COURSES
from hub.language import Text

VERSION = 1


def rows(deck: Mapping[str, Any], sheet: Sheet) -> Iterator[list[str]]:
    if problem := _wrong_version(deck.get("version")):
        sheet.fault(problem)
    _table(deck, ["version", *(course.id for course in COURSES)], "", sheet)
    for course in COURSES:
        cards = _table(deck.get(course.id, {}), ROLES, course.id, sheet)
        for role in ROLES if cards is not None else ():
            id, lines = f"{course.id}.{role}", lines_of(role)
            if not cards or role not in cards:
                sheet.fault(Text("the card [{card}] is missing", card=id))
            elif (card := _table(cards[role], lines, id, sheet)) is not None:
                words = {key: _line(card.get(key, ""), id, key, sheet) for key in lines}
                yield [course.id, role, *(words.get(key, "") for key in LINES)]


def _wrong_version(version: Any) -> str | None:
    if version is None:
        return Text(
            "a deck needs the line version = {version} above its first card", version=VERSION
        )
    if type(version) is not int:
        return Text("version must be the number {version}, without quotes", version=VERSION)
    if version != VERSION:
        return Text(
            "this Tablebell reads version = {version}, not {given}", version=VERSION, given=version
        )
    return None


def _table(
    given: Any, known: Collection[str], heading: str, sheet: Sheet
) -> Mapping[str, Any] | None:
    if not isinstance(given, dict):
        sheet.fault(Text("write a heading in single square brackets: [{heading}]", heading=heading))
        return None
    for key in given:
        if key not in known:
            sheet.fault(_unknown(key, known, heading))
    return given


def _unknown(key: str, known: Collection[str], heading: str) -> str:
    meant = hint(key, known)
    if not heading:
        return Text("a deck has nothing called {name}: {hint}", name=repr(key), hint=meant)
    return Text(
        "[{heading}] has nothing called {name}: {hint}", heading=heading, name=repr(key), hint=meant
    )


def _line(given: Any, card: str, key: str, sheet: Sheet) -> str:
    if not isinstance(given, str):
        sheet.fault(Text("{key} in [{card}] must be text in quotation marks", key=key, card=card))
        return ""
    text = tidy(given)
    if not text and key not in OPTIONAL:
        sheet.fault(Text('[{card}] needs a line like {key} = "some words"', key=key, card=card))
    elif unfit := why_not_shown(text, key, card):
        sheet.fault(unfit)
    return text
