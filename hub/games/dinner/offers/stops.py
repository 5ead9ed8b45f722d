"""The offers to call Stop, and to say who called it and which card it was."""

from collections.abc import Iterator
from dataclasses import replace

from hub.games.dinner.state import DRAWING, DinnerState
from hub.games.moves import CHALLENGE_PRESS, PICK, Move, Offer, guarded, seat
from hub.language import Text

STOP = Text("Stop!")
STOP_THE_ROW = Text("Stop the last row!")
ME_TOO = Text("Me too!")
FOR_A_PLAYER = Text("Stop for a player")
WHICH_CARD = Text("Which card was it?")
ANSWER = guarded(PICK)


def calls(state: DinnerState) -> Iterator[Offer]:
    label = STOP_THE_ROW if state.phase in DRAWING else STOP
    if bystanders := state.bystanders:
        yield _shared_button(label)
    yield from (_call(player, label) for player in bystanders)


def challenge(state: DinnerState) -> Iterator[Offer]:
    yield from _who_called(state) if state.unnamed else _which_card(state)
    if state.dropped_by or not state.knows_card or not state.callers:
        return
    done = Text("Card {card} was turned over", card=state.james)
    label = Text("Turn card {card}", card=state.james)
    waits = state.unnamed or state.asks_card
    yield Offer(Move("lock"), label, done, after=None if waits else "lock")


def cards(state: DinnerState) -> Iterator[Offer]:
    """Yield an offer for each card, from the last that is known to have been reached.

    A row that has ended is asked about from its first card.
    """
    first = state.at if state.asks_card else state.james or 1
    for card in sorted(state.stoppable, key=lambda card: card < first):
        if card != state.james or state.asks_card:
            yield Offer(
                Move("move_james", args={"card": card}),
                Text("Card {card}, acted by {player}", card=card, player=state.cast[card - 1]),
                Text("The Stop was about card {card}", card=card),
                ANSWER if state.asks_card else (),
                group=None if state.asks_card else WHICH_CARD,
                joins="move_james",
            )


def _who_called(state: DinnerState) -> Iterator[Offer]:
    for player in state.bystanders:
        call = _call(player, Text("It was me"))
        yield replace(call, label=call.done, gestures=(*call.gestures, *ANSWER), group=None)
    goes_on = state.challengers or state.dropped_by
    yield _withdraw(Text("Nobody else") if goes_on else Text("Nobody: play on"))


def _which_card(state: DinnerState) -> Iterator[Offer]:
    """Each player's seat names their next card, unless they have called Stop or have none."""
    stepping = set()
    for offer in cards(state):
        player = state.cast[offer.move.args["card"] - 1]
        if player in stepping or player in state.challengers:
            yield offer
            continue
        stepping.add(player)
        legend = Text("My next card") if player == state.accused else Text("It was my card")
        yield replace(offer, gestures=(*offer.gestures, seat(player, "press")), legend=legend)
    if state.asks_card:
        yield _withdraw(Text("Never mind: play on"))
    bystanders = state.bystanders
    if bystanders and not (state.asks_card and len(state.players) == 2):
        yield _shared_button(Text("Someone else too"))
    for player in bystanders:
        call = _call(player, ME_TOO)
        yield replace(call, gestures=()) if player in stepping else call
        if player in stepping and state.asks_card:
            # A seat that is hit together with the first Stop is a Stop too, and no answer.
            yield replace(call, lasts="verdict_guard", listed=False)


def _shared_button(label: str) -> Offer:
    done, gestures = Text("Stop was called"), (CHALLENGE_PRESS,)
    return Offer(Move("stop"), label, done, gestures, late=True, urgent=True, takes=("card",))


def _call(player: str, legend: str) -> Offer:
    return Offer(
        Move("stop", player),
        Text("{player} calls Stop", player=player),
        Text("{player} called Stop", player=player),
        (seat(player, "press"),),
        legend=legend,
        group=FOR_A_PLAYER,
        late=True,
        urgent=True,
        takes=("card",),
    )


def _withdraw(label: str) -> Offer:
    return Offer(Move("withdraw"), label, Text("A Stop was withdrawn"), ANSWER, echo="echo")
