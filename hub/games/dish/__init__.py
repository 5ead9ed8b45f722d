"""Dish It Up!: remember where the tiles lie, fill your guest checks, and collect the tips."""

from hub.games.contract import Game
from hub.games.dish import claims, joining, matching, menu, rules
from hub.games.dish.highlights import highlights, records
from hub.games.dish.offers import offers, why_not
from hub.games.dish.state import DishState
from hub.games.dish.view import view
from hub.games.moves import Move
from hub.games.options import DEALER, Option
from hub.language import ButtonText, InContext, Plural, Text


def _next(state: DishState, move: Move) -> DishState:
    if state.phase == "shuffle":
        return rules.deal(state, move.dealt)
    return matching.clear(state) if state.phase == "showing" else rules.pass_turn(state)


MOVES = {
    "next": _next,
    "flip": matching.flip,
    "served": rules.served,
    "mitt": rules.mitt,
    "ask_mitt": rules.ask_mitt,
    "no_mitt": rules.no_mitt,
    "redeal": rules.redeal,
    "claim_check": claims.claim_check,
    "claim_mitt": claims.claim_mitt,
    "confirm": claims.confirm,
    "decline": claims.decline,
}

OPTIONS = (
    DEALER,
    Option(
        "little",
        Text("Made for"),
        ((False, Text("Big kids")), (True, Text("Little ones"))),
        presets={True: {"target": 2, "checks": 4, "matts": 1, "cranks": 2}},
    ),
    Option(
        "cooperative",
        InContext("how the game is won", "Play"),
        ((False, Text("To win")), (True, Text("All together"))),
    ),
    Option(
        "target",
        Text("Tips to win"),
        (
            (5, Text("${tips}", tips=5)),
            (6, Text("${tips}, for three", tips=6)),
            (10, Text("${tips}, for two", tips=10)),
            (2, Text("${tips}, a short game", tips=2)),
        ),
        whole_numbers=range(1, 100),
        only_with={"cooperative": False},
    ),
    Option("checks", Text("Guest checks"), [(n, str(n)) for n in range(len(menu.CHECKS), 1, -1)]),
    Option("matts", Text("Matts and mitts"), ((2, "2"), (1, "1"))),
    Option(
        "cranks",
        Text("Cranks"),
        [(n, str(n) if n else InContext("cranks", "None")) for n in range(4, -1, -1)],
    ),
)

HOW_TO = (
    (
        Text("Set the table"),
        Text(
            "Mix the tiles face down, and share out the guest checks face up. With no box, the "
            "screen does it for you. The youngest goes first."
        ),
    ),
    (
        Text("Turn over two"),
        ButtonText(
            "bell",
            Text(
                "Are both pictures on your checks? Keep them and go again. If not, both go back: "
                "remember where! With the box, ring the bell for the next player."
            ),
            keys=Text(
                "Are both pictures on your checks? Keep them and go again. If not, both go "
                "back: remember where! With the box, tap Space for the next player."
            ),
            without=Text(
                "Are both pictures on your checks? Keep them and go again. If not, both go "
                "back: remember where! Then it is the next player’s turn."
            ),
        ),
    ),
    (
        Text("Fill a check, get a tip"),
        ButtonText(
            "bell",
            Text(
                "A cook, a main dish, a side and a drink fill a check. With the box, hold your "
                "seat down to get your dollar. The first to $5 wins."
            ),
            keys=Text(
                "A cook, a main dish, a side and a drink fill a check. With the box, hold your "
                "key down to get your dollar. The first to $5 wins."
            ),
            without=Text(
                "A cook, a main dish, a side and a drink fill a check. With the box, touch your "
                "animal at the foot of the screen, or hold it down on your phone, to get your "
                "dollar. The first to $5 wins."
            ),
        ),
    ),
    (
        Text("Matt and the cranks"),
        ButtonText(
            "challenge",
            Text(
                "Matt with his mitt earns a tip and another go: with the box, hold challenge, and "
                "the TV asks who found it. A cranky customer ends your turn at once."
            ),
            keys=Text(
                "Matt with his mitt earns a tip and another go: with the box, hold Enter, and "
                "the TV asks who found it. A cranky customer ends your turn at once."
            ),
            without=Text(
                "Matt with his mitt earns a tip and another go: with the box, touch who found "
                "it. A cranky customer ends your turn at once."
            ),
        ),
    ),
    (
        Text("Or play all together"),
        Text(
            "Can't use a tile? Pass it left and say “Dish it up, please!” Cranks stop nobody, and "
            "everybody wins when the last check is full."
        ),
    ),
)


def _tips(score: int) -> Text:
    return Plural("tip", "tips", score)


GAME = Game[DishState](
    id="dish",
    title="Dish It Up!",
    players=range(2, 5),
    alone={"cooperative": True},
    unit=_tips(1),
    units=_tips,
    ask_starter=Text("Who is the youngest?"),
    strict=True,
    options=OPTIONS,
    timers={"showing": 3.0, "pointing": 1.0},
    how_to=HOW_TO,
    shuffle=menu.shuffle,
    start=rules.start,
    offers=offers,
    moves=MOVES,
    view=view,
    adjust=rules.adjust,
    leave=rules.leave,
    join=joining.join,
    after_join=joining.after_join,
    why_not=why_not,
    highlights=highlights,
    records=records,
    minor_moves=("flip", "ask_mitt", "no_mitt", "claim_check", "claim_mitt", "decline"),
)
