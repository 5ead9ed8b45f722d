"""Dinner for One: what the table is laid with."""

from collections.abc import Iterator

from hub.games.dinner.courses import COURSES, GUESTS
from hub.games.dinner.state import CHIPS
from hub.language import Text
from hub.sheets.crib import Crib
from hub.sheets.paper import CREAM, Box, Paper, Sheet

DINERS = {"sophie": "Miss Sophie", **GUESTS}
SITS = {
    "sophie": Text("At the head of the table"),
    "toby": Text("On Miss Sophie’s left"),
    "admiral": Text("On Sir Toby’s left"),
    "pommeroy": Text("On Mr. Winterbottom’s right"),
    "winterbottom": Text("On Miss Sophie’s right, with the vase"),
}
CHIP = 42.0


def names(paper: Paper, players: int) -> None:
    advice = Text("Cut out, fold on the dashed line, and stand one at each place setting.")
    cells = _cells(paper, Text("Dinner for One: name plates"), advice, 2, 3)
    for (diner, name), cell in zip(DINERS.items(), cells, strict=False):
        portrait = f"guest-{diner}" if diner in GUESTS else diner
        for side in paper.tent(cell):
            paper.picture(f"dinner/{portrait}", side.part(0.03, 0.08, 0.32, 0.84))
            paper.heading(name, side.part(0.37, 0, 0.59, 1), 24)


def places(paper: Paper, players: int) -> None:
    advice = Text(
        "The five places belong to the guests, not to the players. Bring four real glasses."
    )
    cells = _cells(paper, Text("Dinner for One: place settings"), advice, 1, 2)
    for (diner, name), cell in zip(DINERS.items(), cells, strict=False):
        mat = cell.inset(2)
        paper.panel(mat, radius=8)
        paper.picture("dinner/plate", mat.part(0.05, 0.04, 0.66, 0.72))
        paper.heading(name, mat.part(0.05, 0.77, 0.9, 0.12), 28)
        paper.text(SITS[diner], mat.part(0.05, 0.9, 0.9, 0.08), 12)
        if diner != "sophie":
            coaster = Box.around(*mat.part(0.72, 0.04, 0.24, 0.5).middle, 42)
            paper.panel(coaster, CREAM, radius=20.9)
            paper.heading(Text("Glass"), coaster, 14)
    _dishes(paper, next(cells))


def tiger(paper: Paper, players: int) -> None:
    advice = Text("Lean it against a box beside your path round the table. Only pretend to trip.")
    paper.picture("dinner/tiger", paper.page(Text("Dinner for One: the tiger"), advice))


def bottles(paper: Paper, players: int) -> None:
    advice = Text(
        "A row for each player. Tape each bottle to a cardboard tube or a rolled-up sock. "
        "The TV says where to wedge it."
    )
    cells = _cells(paper, Text("Dinner for One: bottles"), advice, len(COURSES), 2)
    for course, cell in zip(COURSES * players, cells, strict=False):
        paper.panel(cell)
        paper.picture(f"dinner/bottle-{course.id}", cell.part(0.06, 0.03, 0.88, 0.83))
        paper.heading(course.drink_title, cell.part(0.06, 0.87, 0.88, 0.1), 18)


def chips(paper: Paper, players: int) -> None:
    advice = Text("The hub keeps the score. These are for the shame of it.")
    cells = _cells(paper, Text("Dinner for One: tipsy chips"), advice, 3, 5)
    for _, cell in zip(range(CHIPS), cells, strict=False):
        paper.picture("dinner/chip", Box.around(*cell.middle, CHIP))


def _dishes(paper: Paper, room: Box) -> None:
    """Draw the dishes on the half page that is left after the five place settings."""
    for course, cell in zip(COURSES, room.inset(2).grid(2, 2), strict=True):
        paper.panel(cell)
        paper.picture(f"dinner/dish-{course.dish}", cell.part(0.05, 0.05, 0.9, 0.72))
        paper.heading(course.dish_title, cell.part(0, 0.78, 1, 0.18), 16)


def _cells(paper: Paper, title: str, advice: str, columns: int, rows: int) -> Iterator[Box]:
    """Yield cells without end, and start a new page whenever one is full."""
    while True:
        yield from paper.page(title, advice).grid(columns, rows)


SHEETS = {sheet.__name__: Sheet(sheet) for sheet in (names, places, tiger, bottles, chips)}
CRIB = Crib(
    bell=[Text("**Tap:** row done, next"), Text("**Hold** at the verdict: yes")],
    challenge=[Text("**Hit:** Stop!"), Text("**Hold** at the verdict: no")],
    seat=[
        Text("**Hit:** Stop! After a Stop: my card"),
        Text("**Hold** at the verdict: I dropped a bottle"),
    ],
)
