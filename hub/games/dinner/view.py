"""What the TV says in each phase, and what the seats do. No sentence reads a card."""

from hub.games.contract import Light, View
from hub.games.dinner.courses import COURSES
from hub.games.dinner.fields import fields
from hub.games.dinner.offers.stops import WHICH_CARD
from hub.games.dinner.state import DROPPED, PLAYING, DinnerState, Penalty
from hub.games.dinner.stopping import LOCKED
from hub.games.moves import Button
from hub.games.words import SAY_WHO, win
from hub.language import ButtonText, Plural, Text, sentences

FACE_DOWN = Text("The card is face down after the undo. The menu has “Show it again”.")
YES_OR_NO = ButtonText(
    "bell challenge",
    Text("Hold the bell for yes, or challenge for no."),
    keys=Text("Hold Space for yes, or Enter for no."),
    without=Text("Answer below."),
)
RING_ONCE = ButtonText(
    "bell",
    Text("Ring once, when the whole row is done."),
    keys=Text("Tap Space once, when the whole row is done."),
    without=Text("Touch “Row done” once, at the end."),
)
RING_AGAIN = ButtonText(
    "bell",
    Text("If nobody calls Stop, ring once more."),
    keys=Text("If nobody calls Stop, tap Space once more."),
    without=Text("This is the last chance to call Stop."),
)
SAY_WHICH = ButtonText(
    "seat",
    Text("Its actor taps their seat, and again for a later card."),
    keys=Text("Its actor taps their key, and again for a later card."),
    without=ButtonText("bell", Text("Pick its number."), without=Text("Touch its number.")),
)
ROUND_OVER = Text("It is too late to call Stop: the round is over.")
MOST_NAMES = 3
"""A headline has room for only this many names."""


def view(state: DinnerState, covered: bool) -> View:
    prompt, detail = _words(state, covered and state.shows_a_secret)
    if state.penalty and state.phase == "review":
        prompt = Text("{player} takes a chip", player=state.penalty.players[0])
        detail = sentences(state.penalty.why.sentence, detail)
    elif state.penalty and state.phase != "over":
        detail = _fined(state.penalty)
    # Nobody is accused until the table has said which card it was.
    turn = None if state.asks_card and not state.knows_card else state.turn
    return View(
        prompt,
        detail,
        turn=turn,
        lights=_lights(state, turn),
        nudges=_nudges(state),
        fields=fields(state, covered),
        hints=_hints(state),
        interval_fields={"card": None},
    )


def _words(state: DinnerState, covered: bool) -> tuple[str, str]:
    if state.phase == "drink":
        return COURSES[state.course - 1].is_served, Text(
            "Wedge your bottles. {player} asks the question, and all answer in chorus.",
            player=state.starter,
        )
    if state.phase == "draw":
        return _draw(state, covered)
    if state.phase in PLAYING:
        return _playing(state)
    if state.phase == "challenge":
        return _challenge(state)
    if state.phase == "verdict":
        return _verdict(state, covered)
    if state.phase == "review":
        return _review(state, covered)
    return _cheer(state), sentences(_ending(state), _sobriety(state))


def _draw(state: DinnerState, covered: bool) -> tuple[str, str]:
    how = Text("Read it out and learn it.") if state.cards else Text("Read it out, show it round.")
    lay = Text("It goes face down as card {card}.", card=len(state.row))
    prompt = Text("{player} draws a card", player=state.starter)
    return prompt, FACE_DOWN if covered else sentences(how, lay)


def _playing(state: DinnerState) -> tuple[str, str]:
    if state.phase == "curtain" and state.pile:
        return Text("Curtain!"), Text("The next card is coming.")
    if state.phase == "curtain":
        return Text("The final curtain!"), RING_AGAIN
    if state.at == 1 and len(state.row) > 1:
        return Text("Act the row! {player} starts", player=state.actor), RING_ONCE
    return Text("{player}, act card {card}", player=state.actor, card=state.james), RING_ONCE


def _challenge(state: DinnerState) -> tuple[str, str]:
    if state.unnamed:
        who = Text("Who else called Stop?") if state.challengers else Text("Who called Stop?")
        return who, SAY_WHO
    if state.asks_card:
        return WHICH_CARD, SAY_WHICH
    if player := state.dropped_by:
        fell = Text("It fell during card {card}.", card=state.james)
        return Text("{player} dropped a bottle", player=player), fell
    against = Text("Against {player} on card {card}.", player=state.actor, card=state.james)
    return Text("Stop!"), against


def _verdict(state: DinnerState, covered: bool) -> tuple[str, str]:
    if state.bottle:
        late = Text("It is too late to call Stop.") if state.bottle in state.bystanders else None
        return Text("Did {player} drop a bottle?", player=state.bottle), sentences(late, YES_OR_NO)
    turn = None if state.cards else Text("Turn over card {card}.", card=state.james)
    prompt = Text("Did {player} get it right?", player=state.actor)
    return prompt, sentences(FACE_DOWN if covered else turn, YES_OR_NO)


def _review(state: DinnerState, covered: bool) -> tuple[str, str]:
    goes_on = Text("Then go on where you were.")
    if state.cards:
        prompt = Text("Remember card {card} of {cards}", card=state.james, cards=len(state.row))
        look = Text("One more look at each card, then {player} starts.", player=state.starter)
        return prompt, FACE_DOWN if covered else look if state.cut else goes_on
    if not state.cut:
        shows = Text("{player} shows each card once.", player=state.starter)
        return Text("One more look"), sentences(shows, goes_on)
    return Text("One more look"), Plural(
        "Keep the last card. {player} shows each once, then starts.",
        "Keep the last {count} cards. {player} shows each once, then starts.",
        len(state.row),
        player=state.starter,
    )


def _cheer(state: DinnerState) -> str:
    if state.winners == state.players:
        return Text("Everyone wins!")
    if len(state.winners) > MOST_NAMES:
        return Plural("{count} shares the win!", "{count} share the win!", len(state.winners))
    return win(state.winners)


def _ending(state: DinnerState) -> str:
    if who := state.at_limit:
        return Plural(
            "{players} reached {limit} chips.",
            "{players} reached {limit} chips.",
            len(who),
            players=who,
            limit=state.chip_limit,
        )
    return Text("Dinner is over.") if state.chips_left else Text("The chips have run out.")


def _sobriety(state: DinnerState) -> str:
    chips, winners = min(state.scores.values()), len(state.winners)
    if not chips:
        return Plural(
            "The winner stayed stone-cold sober.", "The winners stayed stone-cold sober.", winners
        )
    if winners == 1:
        return Plural(
            "The winner took only {count} chip.", "The winner took only {count} chips.", chips
        )
    return Plural(
        "The winners took only {count} chip.", "The winners took only {count} chips.", chips
    )


def _fined(penalty: Penalty) -> str:
    """Describe a false alarm or a dropped bottle. The review announces every other penalty."""
    players = penalty.players
    if penalty.why == DROPPED:
        return Text("{player} takes a chip for a dropped bottle.", player=players[0])
    if len(players) > MOST_NAMES:
        return Text(
            "All {count} challengers take a chip each for a false alarm.", count=len(players)
        )
    return Plural(
        "{players} takes a chip for a false alarm.",
        "{players} take a chip each for a false alarm.",
        len(players),
        players=players,
    )


def _lights(state: DinnerState, turn: str | None) -> dict[str, Light]:
    lights: dict[str, Light] = dict.fromkeys(state.challengers, "on")
    return lights | dict.fromkeys((turn,) if turn else state.winners, "blink")


def _nudges(state: DinnerState) -> dict[str, str]:
    if state.phase == "acting":
        return {state.actor: RING_ONCE}
    if state.phase == "challenge":
        called: dict[str, str] = dict.fromkeys(state.challengers, Text("You have called Stop."))
        return called | ({state.accused: Text("The Stop is against you.")} if state.accused else {})
    if state.phase == "verdict":
        late = state.bystanders
        return {p: LOCKED if p in late else YES_OR_NO for p in state.players}
    return dict.fromkeys(state.players, ROUND_OVER) if _round_is_over(state) else {}


def _hints(state: DinnerState) -> dict[Button, str]:
    if state.phase == "verdict":
        return {
            "bell": ButtonText(
                "bell", Text("For yes, hold the bell down."), keys=Text("For yes, hold Space down.")
            ),
            "challenge": ButtonText(
                "challenge",
                Text("It is too late to call Stop. For no, hold challenge down."),
                keys=Text("It is too late to call Stop. For no, hold Enter down."),
            ),
        }
    return {"challenge": ROUND_OVER} if _round_is_over(state) else {}


def _round_is_over(state: DinnerState) -> bool:
    return state.phase == "review" and not state.goes_on_at
