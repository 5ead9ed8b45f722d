"""Omelette Express: two-sided tiles, and a pan that folds over on to its plate."""

from dataclasses import replace
from xml.etree import ElementTree

from hub.games.omelette import GAME
from hub.games.omelette.pans import TILES
from hub.language import Text
from hub.sheets.crib import Crib
from hub.sheets.paper import CREAM, Box, Paper, Sheet

PAN = 112.0
TILE = PAN / 4
"""A tile is as wide as a place in the drawing of the pan."""
BLEED = 1.5
"""How far a back's colour runs past the cut, for printers that feed a little askew."""
ROW = 42.0
COOKS = GAME.players[-1]
HALVES = {"pan": Text("Pan"), "plate": Text("Plate")}


def tiles(paper: Paper, players: int) -> None:
    room = paper.page(
        Text("Omelette Express: tiles"),
        Text(
            "Print this page and the next on the two sides of one card, flipped on the long edge, "
            "at actual size. Or glue the two pages back to back. Cut round the black rings: a row "
            "for each cook."
        ),
    )
    fronts = _places(room, min(players, COOKS))
    for box, (front, _) in fronts:
        paper.picture(f"omelette/{front}", box)
    paper.page(Text("Omelette Express: backs of the tiles"), Text("Cut from the other side."))
    for box, (_, back) in fronts:
        behind = replace(box, x=2 * room.middle[0] - box.x - box.width)
        paper.svg(_with_bleed(paper.art(f"omelette/{back}")), behind.inset(-BLEED))


def pans(paper: Paper, players: int) -> None:
    for _ in range(min(players, COOKS)):
        room = paper.page(
            Text("Omelette Express: pan and plate"),
            Text(
                "Cut out the mat and crease the dashed line. Cook in the pan. To serve, close the "
                "plate over the pan, pinch the mat shut, turn it over like a page, and open it."
            ),
            wide=True,
        )
        paper.panel(room, radius=6)
        paper.rule(room.part(0.5, 0, 0, 1), fold=True)
        for half, (name, heading) in zip(room.grid(2, 1), HALVES.items(), strict=True):
            dish = Box.around(half.middle[0], half.y + 20 + PAN / 2, PAN)
            paper.heading(heading, replace(half, y=half.y + 4, height=13), 28)
            if name == "pan":
                paper.picture("omelette/handle", dish.part(0.4, 0.98, 0.2, 0.28))
            else:
                _pairs(paper, dish.part(0, 1.04, 1, 0.24))
            paper.picture(f"omelette/{name}", dish)


def _places(room: Box, cooks: int) -> list[tuple[Box, tuple[str, str]]]:
    cells = replace(room, height=cooks * ROW).grid(len(TILES), cooks)
    boxes = (Box.around(*cell.middle, TILE) for cell in cells)
    return list(zip(boxes, TILES * cooks, strict=True))


def _with_bleed(face: bytes) -> bytes:
    """Enlarge the face's disc and remove its ring, so that a slightly crooked cut does not show."""
    svg = ElementTree.fromstring(face)
    extra = 100 * BLEED / TILE
    svg.set("viewBox", f"{-extra} {-extra} {100 + 2 * extra} {100 + 2 * extra}")
    disc = svg.findall(".//{*}circle")[0]
    disc.attrib |= {"r": str(50 + extra), "stroke": "none"}
    return bytes(ElementTree.tostring(svg, xml_declaration=True))


def _pairs(paper: Paper, box: Box) -> None:
    """Draw a key that shows which two faces are on each tile."""
    for cell, faces in zip(box.grid(3, 2), TILES, strict=True):
        pair = cell.part(0.14, 0.04, 0.72, 0.92)
        paper.panel(pair, CREAM, radius=3)
        for half, face in zip(pair.inset(0.8).grid(2, 1), faces, strict=True):
            paper.picture(f"omelette/{face}", half)


SHEETS = {"tiles": Sheet(tiles, two_sided=True), "pans": Sheet(pans)}
CRIB = Crib(
    bell=[
        Text("**Tap:** next order"),
        Text("**Slam, with your seat:** order up!"),
        Text("**Hold:** the omelette is right"),
    ],
    challenge=[
        Text("**Tap** while cooking: last call"),
        Text("**Tap** at the check: it is wrong"),
        Text("**Hold** at a photo finish: set the order"),
    ],
    seat=[
        Text("**Slam:** one hand on your seat, one on the bell, unless seats are the bells"),
        Text("**Hold:** mine is right"),
    ],
)
