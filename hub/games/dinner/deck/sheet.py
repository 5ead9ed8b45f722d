"""A deck as a spreadsheet saves it: a row of headings, and then a row for each card.

Headings, courses and cards have the same names in every language, so that a better translation
never spoils a saved deck. What follows a name in brackets is only for the person who reads it.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from hub.games.decks import BadFile, Row, TextFile, cell_name, fault_at, read_sheet
from hub.games.dinner.cards import LINES, OPTIONAL, ROLES, Card, hint, lines_of, tidy, why_not_shown
from hub.games.dinner.courses import COURSES
from hub.language import InContext, Language, Text

COLUMNS = {
    "course": InContext("in a deck's sheet", "course"),
    "card": InContext("in a deck's sheet", "card"),
    "wedge": InContext("in a deck's sheet", "wedge"),
    "question": InContext("in a deck's sheet", "question"),
    "answer": InContext("in a deck's sheet", "answer"),
    "say": InContext("in a deck's sheet", "say"),
    "do": InContext("in a deck's sheet", "do"),
}
_KINDS = {
    "drink": InContext("in a deck's sheet", "drink"),
    "dish": InContext("in a deck's sheet", "dish"),
}
_COURSES = [course.id for course in COURSES]


def rows(cards: Sequence[Card], say: Language) -> Iterator[list[str]]:
    def named(name: str, meaning: str) -> str:
        return name if cell_name(say(meaning)) == name else f"{name} ({say(meaning)})"

    yield [named(*column) for column in COLUMNS.items()]
    for card in cards:
        course = COURSES[card.course - 1]
        names = named(course.id, course.drink), named(card.role, _KINDS.get(card.role, card.role))
        yield [*names, *(say(getattr(card, key)) for key in LINES)]


def read(file: TextFile) -> Iterator[Card]:
    found: dict[tuple[str, str], tuple[int, Card]] = {}
    course = ""
    for row in read_sheet(file, COLUMNS):
        # An empty cell repeats the course above it, because that is how merged cells are saved.
        course = _one_of(_COURSES, row, "course", row.cells["course"] or course)
        role = _one_of(ROLES, row, "card", row.cells["card"])
        if earlier := found.get((course, role)):
            id = f"{course}.{role}"
            problem = Text("[{card}] is in row {row} too: keep one", card=id, row=earlier[0])
            raise row.fault(problem, "card")
        found[course, role] = row.number, _card(row, course, role)
    for course in _COURSES:
        for role in ROLES:
            if (course, role) not in found:
                problem = Text(
                    "add a row with the course {course} and the card {card}",
                    course=course,
                    card=role,
                )
                raise BadFile(fault_at(file.name, problem))
            yield found[course, role][1]


def _card(row: Row, course: str, role: str) -> Card:
    words = {key: tidy(row.cells[key]) for key in LINES}
    for key in LINES:
        if wrong := _why_not(words[key], key, f"{course}.{role}", lines_of(role)):
            raise row.fault(wrong, key)
    return Card(_COURSES.index(course) + 1, role, **words)


def _one_of(known: Collection[str], row: Row, heading: str, typed: str) -> str:
    if (name := cell_name(typed)) in known:
        return name
    problem = Text("this cell is empty: {hint}", hint=hint("", known))
    if typed:
        problem = Text(
            "a deck has nothing called {name}: {hint}",
            name=repr(typed[:40]),
            hint=hint(name, known),
        )
    raise row.fault(problem, heading)


def _why_not(words: str, key: str, card: str, lines: Mapping[str, int]) -> str | None:
    if words and key not in lines:
        return Text(
            "[{card}] has only {names}, so leave this cell empty", card=card, names=list(lines)
        )
    if not words and key in lines and key not in OPTIONAL:
        return Text("[{card}] needs some words under {key}", card=card, key=key)
    return why_not_shown(words, key, card)
