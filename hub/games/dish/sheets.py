"""This game's row of the crib sheet. The screen can deal, so there is nothing to cut out."""

from hub.language import Text
from hub.sheets.crib import Crib

CRIB = Crib(
    title=Text("Dish It Up! from the box"),
    bell=[
        Text("**Tap:** next player, or next round"),
        Text("**Hold:** a check is full, and the TV asks whose"),
    ],
    challenge=[Text("**Hold:** Matt has his mitt, or a community check is full")],
    seat=[Text("**Hold:** my check is full"), Text("**Hold** when asked: I found the mitt")],
)
