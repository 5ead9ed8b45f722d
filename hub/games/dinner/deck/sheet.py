"""A deck as a spreadsheet has it: a row of headings, and then a row for each card.

Courses and cards have the same names in every language, so that a better translation never spoils
a saved deck. What follows a name in brackets is only for the person who reads it.
"""

from collections.abc import Collection, Iterator

from hub.games.decks import Row, Sheet, cell_name
from hub.games.dinner.cards import LINES, OPTIONAL, ROLES, Card, hint, lines_of, why_not_shown
from hub.games.dinner.courses import COURSES
from hub.games.dinner.house_deck import HOUSE_CARDS
from hub.language import InContext, Language, Text

HEADINGS = (
    InContext("in a deck's sheet", "course"),
    InContext("in a deck's sheet", "card"),
    InContext("in a deck's sheet", "wedge"),
    InContext("in a deck's sheet", "question"),
    InContext("in a deck's sheet", "answer"),
    InContext("in a deck's sheet", "say"),
    InContext("in a deck's sheet", "do"),
)
_KINDS = {
    "drink": InContext("in a deck's sheet", "drink"),
    "dish": InContext("in a deck's sheet", "dish"),
}
_COURSES = [course.id for course in COURSES]


def house_rows(say: Language) -> Iterator[list[str]]:
    def named(name: str, meaning: str) -> str:
        return name if cell_name(say(meaning)) == name else f"{name} ({say(meaning)})"

    for card in HOUSE_CARDS:
        course = COURSES[card.course - 1]
        names = named(course.id, course.drink), named(card.role, _KINDS.get(card.role, card.role))
        yield [*names, *(say(getattr(card, key)) for key in LINES)]


def cards(sheet: Sheet) -> Iterator[Card]:
    found: dict[tuple[str, str], Row] = {}
    course = ""
    for row in sheet:
        # An empty cell repeats the course above it, because that is how merged cells are saved.
        if row["course"] or not course:
            course = _one_of(_COURSES, row, "course") or "?"
        role = _one_of(ROLES, row, "card") or "?"
        _check_words(row, course, role)
        first = found.setdefault((course, role), row)
        if first is not row and "?" not in (course, role):
            id, number = f"{course}.{role}", first.number
            row.fault("card", Text("[{card}] is in row {row} too: keep one", card=id, row=number))
    wanted = [(course, role) for course in _COURSES for role in ROLES]
    for course, role in wanted:
        if lines := found.get((course, role)):
            yield Card(_COURSES.index(course) + 1, role, **{key: lines[key] for key in LINES})
        elif len(sheet.rows) < len(wanted):  # Otherwise a row with a wrong name is this card.
            sheet.fault(
                Text(
                    "add a row with the course {course} and the card {card}",
                    course=course,
                    card=role,
                )
            )


def _one_of(known: Collection[str], row: Row, heading: str) -> str | None:
    if (name := cell_name(row[heading])) in known:
        return name
    problem = Text("this cell is empty: {hint}", hint=hint("", known))
    if row[heading]:
        problem = Text(
            "a deck has nothing called {name}: {hint}",
            name=repr(row[heading][:40]),
            hint=hint(name, known),
        )
    row.fault(heading, problem)
    return None


def _check_words(row: Row, course: str, role: str) -> None:
    card, lines = f"{course}.{role}", lines_of(role)
    for key in LINES:
        problem = why_not_shown(row[key], key, card)
        if role in ROLES and row[key] and key not in lines:
            problem = Text(
                "[{card}] has only {names}, so leave this cell empty", card=card, names=list(lines)
            )
        elif role in ROLES and not row[key] and key in lines and key not in OPTIONAL:
            problem = Text("[{card}] needs some words under {key}", card=card, key=key)
        if problem:
            row.fault(key, problem)
