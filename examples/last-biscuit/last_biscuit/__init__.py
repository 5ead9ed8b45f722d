"""Last Biscuit: take one or two in turn. Whoever takes the last wins."""

from hub.games.contract import Game
from hub.games.options import Option
from hub.language import ButtonText, Text
from last_biscuit import rules

GAME = Game[rules.Plate](
    id="biscuit",
    title="Last Biscuit",
    players=range(2, 5),
    unit=rules.biscuits(1),
    units=rules.biscuits,
    ask_starter=Text("Who is the hungriest?"),
    options=[Option("big", Text("Plate"), [(False, Text("Small")), (True, Text("Big"))])],
    timers={"dithering": 20.0},
    how_to=[
        (
            Text("One or two?"),
            ButtonText(
                "bell challenge",
                Text("On your turn, the bell takes one biscuit and challenge takes two."),
                keys=Text("On your turn, Space takes one biscuit and Enter takes two."),
                without=Text("On your turn, take one biscuit or two."),
            ),
        ),
        (
            Text("Get the last one"),
            Text("Whoever takes the last biscuit wins. Dither for too long, and you get one."),
        ),
    ],
    strict=True,
    start=rules.start,
    offers=rules.offers,
    apply=rules.apply,
    view=rules.view,
    leave=rules.leave,
)
