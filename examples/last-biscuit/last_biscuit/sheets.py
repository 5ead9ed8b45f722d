"""`tablebell print` draws these biscuits to cut out, and the game's row of the crib."""

from hub.language import Text
from hub.sheets.crib import Crib
from hub.sheets.paper import Paper, Sheet


def biscuits(paper: Paper, players: int) -> None:
    room = paper.page(Text("Last Biscuit: biscuits"), Text("For when the tin is empty."))
    for cell in room.grid(3, 4):
        paper.picture("biscuit/biscuit", cell.inset(5))


SHEETS = {"biscuits": Sheet(biscuits)}
CRIB = Crib(bell=[Text("**Tap:** take one")], challenge=[Text("**Tap:** take two")])
