"""Buzzer: the first to ring answers a question, from a deck or a host. Or it is just the bell."""

from hub.games.buzzer import deck, rules
from hub.games.buzzer.highlights import highlights, records
from hub.games.buzzer.offers import offers
from hub.games.buzzer.state import BuzzerState
from hub.games.buzzer.view import view
from hub.games.contract import Game, Kit
from hub.games.options import Option, Options
from hub.games.words import OWN_SEAT, THE_BELL
from hub.language import ButtonText, Plural, Text

SCORING = {"scoring": True}
OPTIONS = (
    deck.DECK,
    Option(
        "scoring",
        Text("Scoring"),
        ((True, Text("Points")), (False, Text("Just the bell"))),
        among_games=True,
    ),
    Option(
        "target",
        Text("Play to"),
        (
            *((n, Plural("{count} point", "{count} points", n)) for n in (10, 5, 20)),
            (None, Text("No end")),
        ),
        whole_numbers=range(1, 101),
        only_with=SCORING,
    ),
    Option(
        "ring_with",
        Text("Ring with"),
        (("seats", OWN_SEAT), ("bell", THE_BELL)),
        needs_bell=True,
    ),
    Option(
        "penalty",
        Text("A wrong answer"),
        ((0, Text("Costs nothing")), (1, Text("Costs a point"))),
        whole_numbers=range(11),
        only_with=SCORING,
    ),
    Option(
        "answer_time",
        Text("Time to answer"),
        ((None, Text("No limit")), *((n, Text("{seconds} s", seconds=n)) for n in (5, 10, 20))),
        whole_numbers=range(3, 301),
        only_with=SCORING,
    ),
    Option("false_starts", Text("False starts"), ((False, Text("Off")), (True, Text("On")))),
)

HOW_TO = (
    (
        Text("Who asks?"),
        Text(
            "Choose some questions in the lobby, and the TV asks them. Or a host brings their "
            "own. In Just the bell nobody asks, and the TV only says who was first."
        ),
    ),
    (
        Text("Know it? Ring!"),
        ButtonText(
            "bell",
            Text(
                "Hit your own button. If you share the one bell, slam with both hands: one on your "
                "seat, one on the bell."
            ),
            keys=Text("Hit your own number key. If you all ring with Space, hit both at once."),
            without=Text("Touch your animal, on your phone or at the foot of the screen."),
        ),
    ),
    (
        Text("The first one answers"),
        Text("The TV shows who was first, and by how much. Ring even so: you may be next in line."),
    ),
    (
        Text("Right or wrong?"),
        ButtonText(
            "bell",
            Text(
                "If the question has choices, pick one. If not, the table judges: hold the bell "
                "for right, and tap challenge for wrong. If nobody knows, hold challenge."
            ),
            keys=Text(
                "If the question has choices, pick one. If not, the table judges: hold Space "
                "for right, and tap Enter for wrong. If nobody knows, hold Enter."
            ),
            without=Text(
                "If the question has choices, touch one. If not, the table judges, and "
                "somebody touches “Right” or “Wrong”."
            ),
        ),
    ),
)


def infer(kit: Kit) -> Options:
    """Use the bell if some player has no seat, unless the TV would never ask who rang."""
    needs_the_bell = None in kit.seats and kit.options["scoring"]
    return {"ring_with": "bell" if kit.bell and needs_the_bell else "seats"}


GAME = Game[BuzzerState](
    id="buzzer",
    title="Buzzer",
    players=range(2, 8),
    unit=Text("point"),
    units=lambda score: Plural("point", "points", abs(score)),
    strict=True,
    options=OPTIONS,
    timers={"first_shown": 1.0, "answer_shown": 4.0, "note_shown": 8.0},
    open_ended={"scoring": False},
    how_to=HOW_TO,
    minor_moves=("open", "unlock", "press_seat", "name", "ask_who", "reveal"),
    infer=infer,
    shuffle=deck.shuffle,
    had=rules.had,
    start=rules.start,
    offers=offers,
    moves=rules.MOVES,
    view=view,
    race=rules.race,
    rang=rules.rang,
    adjust=rules.adjust,
    below_zero=lambda state: state.penalty > 0,
    leave=rules.leave,
    join=rules.join,
    why_not=rules.why_not,
    highlights=lambda state: list(highlights(state)),
    records=records,
)
