"""A past game, told from its stored dates and result. The rules are not replayed."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from hub.engine.play.entries import Stamp
from hub.games import GAMES
from hub.language import Language, Plural, Text
from hub.store.history.archive import Archive, StoredEntry, StoredHighlight, StoredRow
from hub.store.history.telling import language_of, retold

_LOST_START = StoredEntry("start")

Status = Literal["finished", "unfinished", "played", "damaged"]
"""A game that can have no result is `played`."""


class PastPlayer(Struct, frozen=True):
    name: str
    label: str
    """The name on a screen."""
    animal: str | None
    score: int | None
    """This is None if they left, or the game was not finished."""
    unit: str
    """This is singular or plural, to go with the score."""
    won: bool


class PastHighlight(Struct, frozen=True):
    title: str
    players: tuple[str, ...]
    who: str
    """The players as a list in words."""
    text: str


class PastOption(Struct, frozen=True):
    name: str
    value: Any
    label: str
    choice: str
    """The value in words."""


class PastGame(Struct, frozen=True):
    """Its words are in the language that was asked for."""

    number: int
    game: str | None
    title: str
    unit: str
    status: Status
    outcome: str
    started: datetime | None
    ended: datetime | None
    """The time of its last move."""
    players: tuple[PastPlayer, ...]
    highlights: tuple[PastHighlight, ...]
    options: tuple[PastOption, ...]
    began_in: Stamp | None
    ended_in: Stamp | None
    """The stamps of its first row and last move. The first release did not store them."""


def read_game(archive: Archive, number: int, language: str = "en") -> PastGame:
    """Reads only the game's first and last rows, however long it was."""
    first, last = archive.start_of(number), archive.last_move_of(number)
    start, result = first.entry if first else _LOST_START, last.result if last else None
    said = language_of(start.setup, language)
    seated = (*(last.players if last else ()), *start.setup.players)
    animals = {one.name: one.animal for one in seated if not one.out}
    scores, winners = (result.scores, result.winners) if result else ({}, ())
    status, outcome = _outcome(start, last)
    return PastGame(
        number=number,
        game=start.setup.game or None,
        title=said(_title(start)),
        unit=said(_unit(start, 1)),
        status=status,
        outcome=said(outcome),
        started=first.date if first else None,
        ended=last.date if last else None,
        players=tuple(
            PastPlayer(
                name=name,
                label=said.name(name),
                animal=animals.get(name),
                score=scores.get(name),
                unit=said(_unit(start, scores.get(name, 0))),
                won=name in winners,
            )
            for name in animals | scores
        ),
        highlights=tuple(_highlight(one, said) for one in (result.highlights if result else ())),
        options=tuple(_options(start, said)),
        began_in=first.stamp if first else None,
        ended_in=last.stamp if last else None,
    )


def _options(start: StoredEntry, said: Language) -> Iterator[PastOption]:
    """Yields the options that applied. For an uninstalled game, names stand in for labels."""
    rules, chosen = GAMES.get(start.setup.game), start.setup.options.get(start.setup.game, {})
    known = {option.name: option for option in rules.options} if rules else {}
    for name, value in chosen.items():
        if (option := known.get(name)) is None:
            yield PastOption(name, value, name, str(value))
        elif all(chosen.get(other, needed) == needed for other, needed in option.only_with.items()):
            choice = next((label for one, label in option.choices if one == value), str(value))
            yield PastOption(name, value, said(option.label), said(choice))


def _title(start: StoredEntry) -> str:
    if rules := GAMES.get(start.setup.game):
        return rules.title_with(start.setup.options.get(rules.id, {}))
    return start.title or start.setup.game or Text("Unknown game")


def _unit(start: StoredEntry, score: int) -> str:
    if rules := GAMES.get(start.setup.game):
        return rules.unit_for(score)
    if start.unit:  # The game is uninstalled, so its plural is unknown.
        return start.unit if score == 1 else f"{start.unit}s"
    return Plural("point", "points", score)


def _highlight(stored: StoredHighlight, said: Language) -> PastHighlight:
    title = retold(stored.title, stored.texts[0], said)
    text = retold(stored.text, stored.texts[1], said)
    return PastHighlight(title, stored.players, said.say(stored.players), text)


def _outcome(start: StoredEntry, last: StoredRow | None) -> tuple[Status, Text]:
    if last is None:
        return "damaged", Text("The result cannot be read")
    if last.result is None and _is_open_ended(start):
        return "played", Text("No score was kept")
    if last.result is None:
        return "unfinished", Text("Not finished")
    if winners := last.result.winners:
        return "finished", Plural("{players} won", "{players} won", len(winners), players=winners)
    return "finished", Text("Nobody won")


def _is_open_ended(start: StoredEntry) -> bool:
    rules, chosen = GAMES.get(start.setup.game), start.setup.options.get(start.setup.game, {})
    needed = rules.open_ended if rules else None
    return needed is not None and needed.items() <= chosen.items()
