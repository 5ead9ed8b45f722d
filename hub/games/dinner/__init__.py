"""Dinner for One: act a growing row of scenes from memory, and catch the others out."""

from hub.games.contract import Game
from hub.games.dinner import deck, rules, stopping, verdicts
from hub.games.dinner.offers import offers
from hub.games.dinner.state import DinnerState
from hub.games.dinner.view import view
from hub.games.options import DEALER, Option
from hub.language import ButtonText, InContext, Plural, Text

MOVES = {
    "next": rules.go_on,
    "row_done": rules.row_done,
    "review": rules.review,
    "stop": stopping.stop,
    "withdraw": stopping.withdraw,
    "lock": stopping.lock,
    "lapse": stopping.lapse,
    "move_james": stopping.move_james,
    "mistake": verdicts.mistake,
    "no_mistake": verdicts.no_mistake,
    "ask_dropped": verdicts.ask_about_bottle,
    "not_dropped": verdicts.ask_about_bottle,
    "dropped": verdicts.dropped,
}

HOW_TO = (
    (
        Text("Lay the table"),
        Text(
            "Miss Sophie's place is at the head, with a glass for each of her four guests and "
            "the dishes at the far end. The tiger lies in your way. Everyone needs four bottles: "
            "rolled-up socks will do."
        ),
    ),
    (
        Text("Wedge a bottle"),
        Text(
            "Each of the four courses opens with a drink. Everyone wedges that bottle and keeps "
            "it there to the end. The starter asks the question, and all answer in chorus."
        ),
    ),
    (
        Text("Learn the card"),
        Text(
            "Each round the starter draws one card. Look hard: it goes face down at the end of "
            "the row, and the row keeps growing."
        ),
    ),
    (
        Text("Be James"),
        ButtonText(
            "bell",
            Text(
                "Take turns to act the row from memory, a card each, and ring once at its "
                "end. Use your right hand, walk clockwise, and always trip over the tiger."
            ),
            keys=Text(
                "Take turns to act the row from memory, a card each, and tap Space once at "
                "its end. Use your right hand, walk clockwise, and always trip over the tiger."
            ),
            without=Text(
                "Take turns to act the row from memory, a card each, and touch “Row done” at "
                "its end. Use your right hand, walk clockwise, and always trip over the tiger."
            ),
        ),
    ),
    (
        Text("Call Stop!"),
        ButtonText(
            "bell",
            Text(
                "Hit your seat, and say which card. Right? Hold the bell for yes, challenge for "
                "no. A slip, a false alarm or a dropped bottle costs a chip. Fewest chips win."
            ),
            keys=Text(
                "Hit your key, and say which card. Right? Hold Space for yes, Enter for no. A "
                "slip, a false alarm or a dropped bottle costs a chip. Fewest chips win."
            ),
            without=Text(
                "Seen a slip? Touch “Stop!” and the card, and say whether James was right. A slip, "
                "a false alarm or a dropped bottle costs a chip. Fewest chips win."
            ),
        ),
    ),
)


GAME = Game[DinnerState](
    id="dinner",
    title="Dinner for One",
    players=range(2, 8),
    unit=InContext("unit", "chip"),
    units=lambda score: Plural("chip", "chips", score),
    ask_starter=Text("Who is the oldest?"),
    strict=True,
    options=(
        DEALER,
        Option(
            "chip_limit",
            Text("Short or full?"),
            (
                (None, Text("Full, {least}–{most} min", least=25, most=45)),
                (3, Text("Short, {least}–{most} min", least=10, most=35)),
                (2, Text("Very short, {least}–{most} min", least=5, most=25)),
            ),
            suggested=3,
        ),
        deck.DECK,
    ),
    timers={"curtain": 3.0, "lock": 3.0},
    how_to=HOW_TO,
    shuffle=deck.shuffle,
    start=rules.start,
    offers=offers,
    moves=MOVES,
    view=view,
    adjust=rules.adjust,
    leave=rules.leave,
    join=rules.join,
    after_join=rules.after_join,
    why_not=stopping.why_not,
    highlights=lambda state: state.whole_tally.highlights(state.players),
    records=lambda state: state.whole_tally.records(),
)
