"""What the buttons do, on a page to keep by the bell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from hub.language import Text
from hub.sheets.paper import CREAM, Box, Paper


@dataclass(frozen=True, kw_only=True)
class Crib:
    """A game's sheets.py exports one as `CRIB`, with a few lines for each button. **This** is
    bold."""

    title: str = ""
    """If this is empty, the game's title is used."""
    bell: Sequence[str] = ()
    challenge: Sequence[str] = ()
    seat: Sequence[str] = ()


BUTTONS = {"bell": Text("Bell"), "challenge": Text("Challenge"), "seat": Text("Your seat")}
LOBBY = Crib(
    title=Text("Before a game"),
    bell=[Text("**Tap:** select"), Text("**Hold:** start the game")],
    challenge=[Text("**Tap:** next line")],
    seat=[Text("**Tap:** join, one by one, clockwise"), Text("**Hold:** leave")],
)
PICKER = Crib(
    title=Text("In the menu, or when asked"),
    bell=[Text("**Tap:** select")],
    challenge=[Text("**Tap:** next line"), Text("**Hold:** back, or close")],
    seat=[Text("**Tap:** it was me")],
)
POINTS = 11.5
HEAD, FOOT, TITLE, GAP = 27.0, 24.0, 9.0, 2.0
"""Heights, in millimetres."""


def draw(games: Mapping[str, Crib], paper: Paper, players: int) -> None:
    """Rows that do not fit go on to another page."""
    rows = [(None, LOBBY), *games.items(), (None, PICKER)]
    while rows:
        room = _page(paper)
        heights: list[float] = []
        for paper.game, row in rows:
            height = min(room.height, _height(paper, row, room))
            if sum(heights) + height > room.height:
                break
            heights.append(height)
        top, spare = room.y, min(TITLE, (room.height - sum(heights)) / len(heights))
        for height in heights:
            paper.game, row = rows.pop(0)
            _row(paper, row, replace(room, y=top, height=height + spare))
            top += height + spare


def _page(paper: Paper) -> Box:
    """Start a page, and return the room between the buttons' pictures and the menu's panel."""
    paper.game = None
    room = paper.page(
        Text("What the buttons do"),
        Text("A hold lasts one second. The bottom of the TV shows what each button does now."),
    )
    for (button, name), cell in zip(BUTTONS.items(), _columns(room), strict=True):
        paper.picture(button, replace(cell, height=HEAD - TITLE))
        paper.heading(name, replace(cell, y=cell.y + HEAD - TITLE, height=TITLE), 18)
    _menu(paper, replace(room, y=room.y + room.height - FOOT, height=FOOT))
    return replace(room, y=room.y + HEAD, height=room.height - HEAD - FOOT)


def _height(paper: Paper, row: Crib, room: Box) -> float:
    width = _columns(room)[0].width
    return TITLE + GAP + max(paper.height_of(text, width, POINTS) for text in _texts(paper, row))


def _row(paper: Paper, row: Crib, box: Box) -> None:
    paper.rule(replace(box, height=0))
    paper.heading(row.title, replace(box, y=box.y + 1, height=TITLE - 1), 15, "L")
    under = replace(box, y=box.y + TITLE, height=box.height - TITLE)
    for text, cell in zip(_texts(paper, row), _columns(under), strict=True):
        paper.text(text, cell, POINTS, "L")


def _texts(paper: Paper, row: Crib) -> list[str]:
    return ["\n".join(map(paper.say, lines)) for lines in (row.bell, row.challenge, row.seat)]


def _columns(row: Box) -> list[Box]:
    return [cell.part(0, 0, 0.93, 1) for cell in row.grid(len(BUTTONS), 1)]


def _menu(paper: Paper, box: Box) -> None:
    paper.panel(box, CREAM, radius=4)
    paper.picture("bell", box.part(0.02, 0.1, 0.11, 0.8))
    paper.picture("challenge", box.part(0.14, 0.1, 0.11, 0.8))
    paper.heading(Text("Hold both for the menu"), box.part(0.28, 0.1, 0.7, 0.36), 20, "L")
    text = Text("Undo comes first. It also has every move, and corrects a score or ends the game.")
    paper.text(text, box.part(0.28, 0.5, 0.7, 0.46), 11, "L")
