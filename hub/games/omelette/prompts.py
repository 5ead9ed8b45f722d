"""What the TV says in each phase: a prompt, and its detail."""

from typing import NamedTuple

from hub.games.omelette.state import OmeletteState, Plate, Round
from hub.games.words import win
from hub.language import ButtonText, Plural, Text, sentences

AGAIN = Text("The menu has “Show it again”.")
COVERED = sentences(Text("The pan is covered after the undo."), AGAIN)
TOUCH_WHEN_DONE = Text("Done? Touch your animal.")
RING_WHEN_DONE = ButtonText(
    "bell", Text("Done? Ring the bell!"), keys=Text("Done? Hit Space!"), without=TOUCH_WHEN_DONE
)


class Name(NamedTuple):
    in_a_sentence: str
    at_its_start: str


# An ingredient's id is its English name, so a template can translate it with `Text(face)`.
NAMES: dict[str | None, Name] = {
    "tomato": Name(Text("tomato"), Text("Tomato")),
    "basil": Name(Text("basil"), Text("Basil")),
    "cheese": Name(Text("cheese"), Text("Cheese")),
    "olive": Name(Text("olive"), Text("Olive")),
    "mushroom": Name(Text("mushroom"), Text("Mushroom")),
    "bacon": Name(Text("bacon"), Text("Bacon")),
    "pepper": Name(Text("pepper"), Text("Pepper")),
    "prawn": Name(Text("prawn"), Text("Prawn")),
    "onion": Name(Text("onion"), Text("Onion")),
    "broccoli": Name(Text("broccoli"), Text("Broccoli")),
    "chilli": Name(Text("chilli"), Text("Chilli")),
    "fish": Name(Text("fish"), Text("Fish")),
    None: Name(Text("nothing"), Text("Nothing")),
}


def prompt_and_detail(state: OmeletteState, covered: bool) -> tuple[str, str]:
    if state.rival_is_up:
        plate = state.shown_plate(covered)
        return Text("The robot's omelette"), _judgement(plate) if plate else COVERED
    if state.phase == "checking":  # While the race asks who rang, its question takes this place.
        return _checking(state, state.turn, covered) if state.turn else ("", "")
    if state.counting_down:
        return Text("Get ready!"), _head_starts(state) or Text("The order is coming.")
    if state.phase == "ready":
        prompt, detail = _ready(state)
        return prompt, sentences(_head_starts(state), detail)
    if state.phase == "memorise":
        return _memorise(covered and bool(state.orders))
    if state.phase == "cooking":
        return _cook(state), _still_cooking(state)
    if state.rival_cards and not state.winners:
        return Text("The robot wins!"), Text("It cooks at your pace, so try again.")
    return win(state.winners), _how_won(state)


def no_last_call(cook: str) -> str:
    return Text("The last call waits for {player}'s head start.", player=cook)


def own_verdict(round: Round, plate: Plate) -> str:
    """What a cook's own phone says once the card is won."""
    if plate.player == round.winner:
        return Text("Yours was right!")
    if plate.player in round.right:
        return Text("Yours was right too!")
    return Text("The table said no.") if plate.difference is None else _judgement(plate)


def _head_starts(state: OmeletteState) -> str:
    """Says who has how much, or why they have none."""
    seconds = state.next_head_starts
    given = [
        Text("{player} has a head start of {seconds:.1f} seconds.", player=cook, seconds=own)
        for cook, own in seconds.items()
        if own
    ]
    if given or not seconds:
        return sentences(*given)
    if any(cook in times for times in state.times for cook in seconds):
        return Text("No head start is needed.")
    return Text("The head start begins after this order.")


def _ready(state: OmeletteState) -> tuple[str, str]:
    round = state.round
    if not state.dealt:
        turn = ButtonText(
            "bell",
            Text("Turn over the first order and ring."),
            keys=Text("Turn over the first order and tap Space."),
            without=Text("Turn over the first order, and touch “First order”."),
        )
        return Text("Pans ready?"), ButtonText(
            "bell",
            Text("Ring for the first order."),
            keys=Text("Tap Space for the first order."),
            without=Text("Touch “First order” when all are ready."),
        ) if state.orders else turn
    turn = ButtonText(
        "bell",
        Text("Turn over the next order and ring."),
        keys=Text("Turn over the next order and tap Space."),
        without=Text("Turn over the next order, and touch “Next order”."),
    )
    go = (
        ButtonText(
            "bell",
            Text("Ring for the next order."),
            keys=Text("Tap Space for the next order."),
            without=Text("Touch “Next order” when all are ready."),
        )
        if state.orders
        else turn
    )
    if cook := round.winner:
        takes = Plural(
            "{player} takes {count} card", "{player} takes {count} cards", round.paid, player=cook
        )
        return takes, go
    if round.paid:
        return Plural(
            "The robot takes {count} card", "The robot takes {count} cards", round.paid
        ), go
    rang = round.ranking.rings or round.rival
    stays = Text("The card stays, so the next is worth {worth}.", worth=state.worth)
    return Text("Nobody got it right") if rang else Text("Nobody rang"), sentences(stays, go)


def _memorise(face_down: bool) -> tuple[str, str]:
    if face_down:
        detail = sentences(
            ButtonText(
                "bell",
                Text("Ring to cook from memory."),
                keys=Text("Tap Space to cook from memory."),
                without=Text("Touch “Cover the order” to cook from memory."),
            ),
            AGAIN,
        )
        return Text("The order is face down after the undo"), detail
    detail = ButtonText(
        "bell",
        Text("Hands off the tiles. Whoever has it rings, and it is covered."),
        keys=Text("Hands off the tiles. Whoever has it taps Space, and it is covered."),
        without=Text("Hands off the tiles. Whoever has it touches “Cover the order”."),
    )
    return Text("Memorise the order"), detail


def _cook(state: OmeletteState) -> str:
    if state.round.last_call and not state.round.catching_up:
        return Text("Last call!")
    return Text("Cook from memory!") if state.hunger_memory else Text("Cook!")


def _still_cooking(state: OmeletteState) -> str:
    ranking, rival = state.round.ranking, state.round.rival
    if rival and rival.rang is not None:
        return Text("The robot has rung, but it may be wrong. Keep going!")
    if rival:
        return Text("Tap a tile to turn it, and drag it in. The pan gets flipped!")
    if cook := state.round.catching_up:
        return Text("{player} can still be first!", player=cook)
    if ranking.rings:
        left = len(state.players) - len(ranking.rings)
        if left <= 2 and not ranking.place(None):
            return Text("Still cooking: {players}.", players=ranking.missing(state.players))
        return Plural("Still cooking: {count} of you.", "Still cooking: {count} of you.", left)
    if state.by_seats:
        return ButtonText(
            "seat",
            Text("Done? Hit your own button."),
            keys=Text("Done? Hit your own key."),
            without=TOUCH_WHEN_DONE,
        )
    return ButtonText(
        "bell seat",
        Text("Done? One hand on your seat, one on the bell!"),
        keys=Text("Done? One hand on your key, one on Space!"),
        without=RING_WHEN_DONE,
    )


def _checking(state: OmeletteState, cook: str, covered: bool) -> tuple[str, str]:
    close = Text("Photo finish!") if state.round.ranking.waiting[0].photo_finish else None
    if state.plate_of(cook):
        prompt = Text("{player}'s omelette", player=cook)
        if plate := state.shown_plate(covered):
            waits = Text("Was it first?") if state.photo_finish_decides else None
            return prompt, sentences(close, _judgement(plate), waits)
        return prompt, sentences(close, COVERED)
    prompt = Text("{player}, flip your pan", player=cook)
    if covered and state.hunger_memory and state.orders:
        return prompt, sentences(close, Text("The order is face down: judge from memory."), AGAIN)
    return prompt, sentences(close, Text("Is it just like the order, from that seat?"))


def _judgement(plate: Plate) -> str:
    if not any(plate.pan):
        return Text("The pan is empty.")
    if plate.difference is None:
        return Text("Just as ordered.")
    return Text(
        "{served} where the order has {wanted}.",
        served=NAMES[plate.served[plate.difference]].at_its_start,
        wanted=NAMES[plate.wanted[plate.difference]].in_a_sentence,
    )


def _how_won(state: OmeletteState) -> str:
    cards = max(state.scores.values())
    if not state.winners:
        return Text("The orders have run out, and nobody has a card.")
    if state.has_master_chef:
        return Plural("Master chef, with {count} card.", "Master chef, with {count} cards.", cards)
    return Plural(
        "The orders have run out. Best, with {count} card.",
        "The orders have run out. Best, with {count} cards.",
        cards,
    )
