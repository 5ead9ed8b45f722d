"""How each player rings the shared bell, as learnt from the game's earlier races."""

from dataclasses import dataclass
from functools import cached_property

from hub.engine.race import odds
from hub.engine.race.evidence import Decision, SeatPress
from hub.engine.race.odds import Habit

MOST_TAPS = 8
"""A player's pace is averaged over about this many taps."""
REMEMBERED = 12
"""Habits are learnt from this many recent races."""


@dataclass(frozen=True)
class Habits:
    """Habits are computed only when a press needs them, so a replay never computes them."""

    races: tuple[Decision, ...] = ()
    """The last decision of each race, oldest first."""

    def after(self, race: Decision) -> "Habits":
        return Habits((*self.races, race)[-REMEMBERED:]) if race.evidence.seats else self

    def of(self, entrant: str) -> Habit:
        """People copy each other, so the others' habit of waiting to be asked counts a little."""
        own = self._learnt.get(entrant, Habit())
        others = sum(habit.waits for name, habit in self._learnt.items() if name != entrant)
        return own._replace(waits=_step(own.waits, (others > 0) - (others < 0), odds.WAITS))

    @cached_property
    def _learnt(self) -> dict[str, Habit]:
        habits: dict[str, Habit] = {}
        for race in self.races:
            for ring in race.ranking.rings:
                slam = (race.evidence.opened or 0) + ring.time
                presses = [press for press in race.evidence.seats if press.player == ring.player]
                if ring.player and presses:
                    press = min(presses, key=lambda press: abs(press.time - slam))
                    habit = habits.get(ring.player, Habit())
                    habits[ring.player] = _after(habit, press, slam, ring.photo_finish)
        return habits


def _after(habit: Habit, press: SeatPress, slam: int, in_doubt: bool) -> Habit:
    """Each race moves a habit by one step, so it soon follows a player who changes."""
    delay = press.time - slam
    if abs(delay) <= odds.TOGETHER:
        return habit._replace(hands=_step(habit.hands, 1, odds.HANDS))
    asked = press.question
    # Only a press much too late for a tap shows that its player waits to be asked.
    waited = asked is not None and odds.answer(press.time - asked.since) + 40 < odds.tap(
        habit, delay
    )
    habit = habit._replace(
        hands=_step(habit.hands, -1, odds.HANDS),
        waits=_step(habit.waits, 1 if waited else -1, odds.WAITS),
    )
    if in_doubt or not odds.TOGETHER < delay <= odds.NEAR or habit.waits > 0:
        return habit
    taps = min(habit.taps + 1, MOST_TAPS)
    return habit._replace(pace=(habit.pace * (taps + 1) + delay) // (taps + 2), taps=taps)


def _step(value: int, by: int, within: range) -> int:
    return value + by if value + by in within else value
