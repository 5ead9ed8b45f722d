"""Follows a game's race through one move, and decides what the game is to be handed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from hub.engine.race import corrections, odds, presses
from hub.engine.race.evidence import Decision, Evidence, WhoRang
from hub.engine.race.habits import Habits
from hub.engine.race.line import Line
from hub.games.contract import Game, State
from hub.games.race import Race, Ranking
from hub.inputs.timing.span import SECOND, Span

MOVES: dict[str, Callable[..., Line]] = {
    "ring": presses.ring,
    "press_seat": presses.press_seat,
    "unlock": presses.unlock,
    "ask_who": corrections.ask_who,
    "claim": corrections.claim,
    "dismiss": corrections.dismiss,
    "name": corrections.name,
    "overrule": corrections.name,
    "swap": corrections.swap,
    "reorder": corrections.reorder,
    "pick": corrections.pick,
    "stop_picking": corrections.stop_picking,
}
LONGEST_WAIT = 1 * SECOND
"""How long a final name waits for a seat that is silent."""
MOST_DECISIONS = 10


@dataclass(frozen=True)
class Races:
    """What the hub keeps of a game's races."""

    last: Decision | None = None
    habits: Habits = field(default_factory=Habits)
    """The habits that were learnt from all races before the last."""

    @classmethod
    def at_the_start(cls, game: Game[Any], state: State) -> "Races":
        """A game may begin with its first race open."""
        race = game.race(state)
        return cls(Decision(_begun(race, state, 0), Ranking())) if race else cls()

    def habits_for(self, number: int) -> Habits:
        ended = self.last and self.last.evidence.number != number
        return self._habits_after_the_last if ended else self.habits

    def after(self, decision: Decision) -> "Races":
        return Races(decision, self.habits_for(decision.evidence.number))

    @cached_property
    def _habits_after_the_last(self) -> Habits:
        return self.habits.after(self.last) if self.last else self.habits


@dataclass(frozen=True)
class Occasion:
    """What the hub knew as a move was played, beside the move itself."""

    at: int
    seated: tuple[str, ...] | None = None
    """The players who had a seat, if that was noted."""
    resumed: int = 0
    """When the game's clock last restarted after a gap of unknown length."""
    span: Span | None = None
    """When the button went down, if one did."""


def decide(
    game: Game[Any],
    state: State,
    races: Races,
    occasion: Occasion,
    change: Callable[[Line], Line] | None = None,
) -> Iterator[Decision]:
    """Yields the decisions after a game's own move, or after the `change` of a race's move.

    A game may answer a ranking by closing its race or opening the next, so there can be several.
    """
    answered = None
    for _ in range(MOST_DECISIONS):
        race = game.race(state)
        if race is None or (race, state.players) == answered:
            return
        answered = race, state.players
        line = _updated_line(race, state, races, occasion)
        last = races.last and (races.last.evidence, races.last.ranking.done)
        if not change and (line.evidence, race.done) == last:
            return
        line = _named(change(line) if change else line, occasion)
        line, before = _with_question(line, occasion.at), line
        if line is not before:  # That can change the reading, and so what there is to ask.
            line = _with_question(line, occasion.at)
        decision, change = Decision(line.evidence, line.ranking), None
        yield decision
        state, races = game.rang(state, decision.ranking), races.after(decision)
    raise ValueError("`rang` changes the race every time that it is called")


def players_of(race: Race, state: State) -> tuple[str, ...]:
    return tuple(one for one in state.players if race.players is None or one in race.players)


def _begun(race: Race, state: State, at: int) -> Evidence:
    opened = None if race.stage == "early" else at
    return Evidence(race.number, players_of(race, state), at, opened)


def _updated_line(race: Race, state: State, races: Races, occasion: Occasion) -> Line:
    """Returns the line, with its evidence updated to the race's current stage and players."""
    if races.last and races.last.evidence.number == race.number:
        evidence = races.last.evidence
    else:
        evidence = _begun(race, state, occasion.at)
    line, players = Line(race, evidence, races.habits_for(race.number)), players_of(race, state)
    for leaver in [player for player in evidence.players if player not in players]:
        line = presses.without(line, leaver)
    opened = None if race.stage == "early" else _or(evidence.opened, occasion.at)
    restarted = opened is not None and occasion.resumed > opened
    return line.changed(
        players=players,
        opened=opened,
        closed=_or(evidence.closed, occasion.at) if race.stage == "closed" else None,
        restarts=tuple(sorted({*evidence.restarts, *[occasion.resumed] * restarted})),
        seated=evidence.seated if occasion.seated is None else occasion.seated,
    )


def _or(time: int | None, otherwise: int) -> int:
    return otherwise if time is None else time


def _named(line: Line, occasion: Occasion) -> Line:
    """In a final race, names the next in line at once if no press can overtake them."""
    if not line.race.final or line.turn or line.asking or not line.waiting:
        return line
    first = line.waiting[0]
    requested = first.hit.request and first.hit.player
    by_the_table = requested or (first.hit, first.player) in line.evidence.answers
    # A press that has only just arrived may have been held up together with an earlier one.
    old = not occasion.span and occasion.at > first.hit.latest + odds.TOGETHER + LONGEST_WAIT
    return corrections.put_first(line, first) if first.player and (by_the_table or old) else line


def _with_question(line: Line, at: int) -> Line:
    """Notes which slam the TV asks about, so that a seat's press can be read as the answer."""
    slam, before, question = line.unnamed, line.evidence.question, None
    if slam and line.race.asks and set(line.missing) & set(line.evidence.seated):
        place = line.places.index(slam) + 1
        since = before.since if before and before.place == place else at
        question = WhoRang(since, place, slam.hit.time)
    return line if question == before else line.changed(question=question)
