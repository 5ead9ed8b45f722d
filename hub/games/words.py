"""Words that the games share."""

from collections.abc import Sequence

from hub.language import ButtonText, InContext, Plural, Text

THE_BELL = ButtonText("bell", Text("The one bell"), keys=InContext("key", "Space"))
OWN_SEAT = ButtonText(
    "seat", Text("Your own seat"), keys=Text("Your own key"), without=Text("Your own button")
)
OWN_SEATS = ButtonText(
    "seat",
    Text("In this game everyone rings with their own seat."),
    keys=Text("In this game everyone rings with their own key."),
    without=Text("In this game everyone touches their own animal."),
)
PICK_THE_NAME = ButtonText("bell", Text("Pick the name."), without=Text("Touch the name."))
SAY_WHO = ButtonText(
    "seat",
    Text("Tap your seat, or pick the name."),
    keys=Text("Tap your key, or pick the name."),
    without=PICK_THE_NAME,
)


def win(winners: Sequence[str]) -> str:
    if not winners:
        return Text("Nobody wins")
    return Plural("{players} wins!", "{players} win!", len(winners), players=winners)
