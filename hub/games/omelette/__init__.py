"""Omelette Express: everyone cooks at once, and the first right omelette takes the card."""

from hub.games.contract import Game, Kit
from hub.games.omelette import rules
from hub.games.omelette.highlights import highlights, records
from hub.games.omelette.offers import offers
from hub.games.omelette.state import OmeletteState
from hub.games.omelette.view import view
from hub.games.options import DEALER, Option, Options
from hub.games.words import OWN_SEAT, THE_BELL
from hub.language import ButtonText, Plural, Text

HOW_TO = (
    (
        Text("Set the table"),
        ButtonText(
            "bell",
            Text(
                "Every cook gets a pan and six two-sided tiles: from the box, printed, or on a "
                "phone. The bell goes in the middle, with the orders face down beside it."
            ),
            keys=Text(
                "Every cook gets a pan and six two-sided tiles: from the box, printed, or on a "
                "phone. The keyboard goes in the middle, where all can reach it."
            ),
            without=Text(
                "Every cook gets a pan and six two-sided tiles: from the box, printed, or on a "
                "phone. The orders lie face down in the middle, or the screen deals them."
            ),
        ),
    ),
    (
        Text("Cook the order"),
        ButtonText(
            "bell",
            Text(
                "Ring to start an order. Everyone cooks it at once, as it looks from their own "
                "seat."
            ),
            keys=Text(
                "Space starts an order. Everyone cooks it at once, as it looks from where they sit."
            ),
            without=Text(
                "Start an order with the yellow button. Everyone cooks it at once, as it looks "
                "from where they sit."
            ),
        ),
    ),
    (
        Text("Mind the flip"),
        Text(
            "Your pan will be turned over. Left and right change places, and every tile shows its "
            "other side. So cook the mirror image, with the faces that you want underneath."
        ),
    ),
    (
        ButtonText(
            "bell",
            Text("Done? Slam with both hands"),
            keys=Text("Done? Be quick!"),
            without=Text("Done? Be quick!"),
        ),
        ButtonText(
            "bell",
            Text(
                "One hand on your seat, one on the bell. If everyone has their own bell, just hit "
                "your seat. Someone slow? The challenge button starts the last call."
            ),
            keys=Text(
                "Hit your own number key. If you all ring with Space, hit both at once. Someone "
                "slow? Enter starts the last call."
            ),
            without=Text(
                "Touch your animal, on your phone or at the foot of the screen. Someone slow? "
                "Touch “Last call”."
            ),
        ),
    ),
    (
        Text("Flip and check"),
        ButtonText(
            "bell",
            Text(
                "Flip in the order that you rang. Right: hold your seat to take the card. Wrong: "
                "tap challenge. A card that nobody wins goes to the next winner. Five cards win "
                "the game."
            ),
            keys=Text(
                "Flip in the order that you rang. Right: hold your key to take the card. Wrong: "
                "tap Enter. A card that nobody wins goes to the next winner. Five cards win "
                "the game."
            ),
            without=Text(
                "Flip in the order that you finished, and answer right or wrong. A card that "
                "nobody wins goes to the next winner. Five cards win the game."
            ),
        ),
    ),
)


def infer(kit: Kit) -> Options:
    """Use the one bell only with real buttons. A phone's pan is sent with its own seat's ring."""
    pans = "phone" in kit.seats and not kit.box
    own_bells = None not in kit.seats and {"phone", "key"} & set(kit.seats)
    return {"ring_with": "seats" if pans or own_bells or not kit.bell else "bell"}


GAME = Game[OmeletteState](
    id="omelette",
    title="Omelette Express",
    players=range(2, 6),
    unit=Text("card"),
    units=lambda score: Plural("card", "cards", score),
    alone={"dealer": "screen"},
    minor_moves=("end_head_start", "rival_rings"),
    strict=True,
    options=(
        DEALER,
        Option(
            "ring_with",
            Text("Ring with"),
            (("bell", THE_BELL), ("seats", OWN_SEAT)),
            needs_bell=True,
        ),
        Option("hunger_memory", Text("Hunger Memory"), ((False, Text("Off")), (True, Text("On")))),
    ),
    timers={"countdown": 3.0, "cover_echo": 3.0, "last_call": 15.0, "judging": 4.0},
    infer=infer,
    how_to=HOW_TO,
    shuffle=rules.shuffle,
    start=rules.start,
    offers=offers,
    moves=rules.MOVES,
    view=view,
    race=rules.race,
    rang=rules.rang,
    adjust=rules.adjust,
    join=rules.join,
    why_not=rules.why_not,
    highlights=highlights,
    records=records,
    with_head_starts=rules.with_head_starts,
    notes=rules.notes,
    with_notes=rules.with_notes,
)
