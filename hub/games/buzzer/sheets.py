"""Buzzer's row of the crib sheet. The game has no cards to cut out."""

from hub.language import Text
from hub.sheets.crib import Crib

CRIB = Crib(
    bell=[Text("**Hold:** right"), Text("**Tap:** open the buzzers, or show the answer")],
    challenge=[Text("**Tap:** wrong"), Text("**Hold:** nobody gets it")],
    seat=[Text("**Press:** I know it! With the one bell, slam both")],
)
