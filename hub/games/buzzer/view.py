"""All that the table is shown: the prompt, the fields, and what the seats do."""

from hub.games.buzzer.state import BuzzerState, QuizQuestion
from hub.games.contract import Light, View
from hub.games.moves import Button
from hub.games.race import ShownRing, shown_rings
from hub.games.words import OWN_SEATS, win
from hub.language import ButtonText, Plural, Text, sentences
from hub.state import Record

TOUCH = Text("Touch your animal.")
RING = ButtonText("bell", Text("Ring the bell!"), keys=Text("Hit Space!"), without=TOUCH)


class ShownCard(Record, frozen=True):
    text: str
    choices: tuple[str, ...]
    ruled_out: tuple[int, ...]
    points: int
    answer: str | None
    note: str | None


class BuzzerFields(Record, frozen=True):
    question: int
    card: ShownCard | None
    rings: tuple[ShownRing, ...]
    previous: tuple[ShownRing, ...]
    target: int | None
    locked_out: tuple[str, ...]
    may_ring: tuple[str, ...]


def view(state: BuzzerState, covered: bool) -> View:
    prompt, detail = _prompt_and_detail(state)
    return View(
        prompt,
        detail,
        turn=state.turn,
        lights=_lights(state),
        nudges=_nudges(state),
        fields=_fields(state),
        hints=_hints(state),
        interval_fields={"card": None},
    )


def _prompt_and_detail(state: BuzzerState) -> tuple[str, str]:
    question = state.question
    if state.phase == "over":
        best = max(state.scores.values())
        points = Plural("With {count} point.", "With {count} points.", best)
        return win(state.winners), points if state.winners else Text("Nobody has a point.")
    if state.card and state.answer_shown:
        return _result(state), state.card.answer
    if state.phase == "answering":
        return _answering(state)
    if state.phase == "ready":
        return Text("Wait for it…"), sentences(_just_now(state), _false_starts(state))
    if state.was_first:
        close = state.past[-1].ranking.too_close
        detail = _false_starts(state) or (Text("Photo finish!") if close else _how_to_ring(state))
        return Text("{player} was first", player=state.was_first), detail
    if state.phase == "armed":
        prompt = Text("Who else knows?") if question.wrong else Text("Buzzers open!")
        return prompt, sentences(_just_now(state), _false_starts(state) or _how_to_ring(state))
    # The race adds its own question about a slam that has no name.
    asks = state.scoring and question.ranking.waiting[0].player is None
    return Text("Who rang?") if asks else Text("Ding!"), ""


def _answering(state: BuzzerState) -> tuple[str, str]:
    player, question = state.turn, state.question
    if state.scoring:
        prompt = Text("{player}, your answer?", player=player)
    else:
        prompt = Text("{player} was first", player=player)
    if overlooked := question.ranking.overlooked:
        late = Text("{player} pressed first, but the press came late.", player=overlooked)
        return prompt, late
    close = len(question.ranking.waiting) > 1 and question.ranking.waiting[0].photo_finish
    just_now = _just_now(state) if question.wrong else None
    aloud = Text("Say it aloud.") if state.card and not state.card.choices else None
    return prompt, sentences(just_now, Text("Photo finish!") if close else None, aloud)


def _result(state: BuzzerState) -> str:
    if state.phase == "judging":
        return Text("Was {player} right?", player=state.turn)
    return _scored(state.question.winner, state.points)


def _scored(winner: str | None, points: int) -> str:
    if winner is None:
        return Text("Nobody got that one.")
    return Plural("A point for {player}!", "{count} points for {player}!", points, player=winner)


def _just_now(state: BuzzerState) -> str | None:
    if state.timed_out:
        return Text("{player} ran out of time.", player=state.timed_out.ranking.turn)
    if state.question.wrong:
        return Text("{player} was wrong.", player=state.question.wrong[-1])
    if not state.past or state.cards:
        return None
    if not state.scoring:
        return None if state.past[-1].ranking.turn else Text("That slam had no name.")
    return _scored(state.past[-1].winner, 1)


def _false_starts(state: BuzzerState) -> str | None:
    if state.locked_out:
        return Text("Too early: {players}.", players=state.locked_out)
    return Text("Ring only when the buzzers open.") if state.phase == "ready" else None


def _how_to_ring(state: BuzzerState) -> str:
    if state.by_seats:
        return ButtonText(
            "seat", Text("Hit your own button."), keys=Text("Hit your own key."), without=TOUCH
        )
    return ButtonText(
        "bell seat",
        Text("One hand on your seat, one on the bell!"),
        keys=Text("One hand on your key, one on Space!"),
        without=RING,
    )


def _lights(state: BuzzerState) -> dict[str, Light]:
    if state.phase == "over":
        return dict.fromkeys(state.winners, "blink")
    if state.was_first:
        return {state.was_first: "on"}
    if state.phase == "revealed":
        return {state.question.winner: "blink"} if state.question.winner else {}
    waiting = state.question.ranking.waiting
    lights: dict[str, Light] = {ring.player: "on" for ring in waiting if ring.player}
    return lights | {state.turn: "blink"} if state.turn else lights


def _nudges(state: BuzzerState) -> dict[str, str]:
    question = state.question
    early = dict.fromkeys(state.locked_out, Text("Wait until the buzzers open."))
    wrong = dict.fromkeys(question.wrong, Text("You have had your go at this question."))
    return {**early, **wrong}


def _hints(state: BuzzerState) -> dict[Button, str]:
    by_a_host = state.phase == "answering" and state.scoring and not state.cards
    if state.phase == "judging" or (by_a_host and state.by_seats):
        return {
            "bell": ButtonText(
                "bell",
                Text("Hold the bell if the answer is right."),
                keys=Text("Hold Space if the answer is right."),
            )
        }
    if state.phase == "ready" and not state.by_seats:
        return {"bell": Text("The buzzers are not open yet.")}
    if state.phase != "armed":
        return {}
    hints: dict[Button, str] = {"bell": OWN_SEATS}
    if state.scoring:
        hints["challenge"] = ButtonText(
            "challenge",
            Text("Hold challenge if nobody gets this one."),
            keys=Text("Hold Enter if nobody gets this one."),
        )
    return hints


def _card(state: BuzzerState) -> ShownCard | None:
    if (card := state.card) is None:
        return None
    return ShownCard(
        text=card.text,
        choices=card.choices,
        ruled_out=state.question.ruled_out,
        points=card.points,
        answer=card.answer if state.answer_shown else None,
        note=card.note if state.answer_shown and card.note else None,
    )


def _fields(state: BuzzerState) -> BuzzerFields:
    def rings(question: QuizQuestion, turn: str | None) -> tuple[ShownRing, ...]:
        return shown_rings(question.ranking, state.players, turn, question.winner)

    return BuzzerFields(
        question=state.question.number,
        card=_card(state),
        rings=rings(state.question, state.turn),
        previous=rings(state.past[-1], None) if state.past else (),
        target=state.target,
        locked_out=state.locked_out,
        may_ring=state.may_ring,
    )
