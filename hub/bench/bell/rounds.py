"""A game's races, played at the real table in virtual time."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple, cast

import msgspec

from hub.bench.bell.hands import ANSWER, FINGER, Hands, InventedRace
from hub.engine.requests import read_request
from hub.games.omelette.state import TARGET, OmeletteState
from hub.inputs.devices.inputs import WIRED_SEATS
from hub.inputs.timing.span import SECOND, micros
from hub.inputs.timing.timers import Timers
from hub.sim.virtual import VirtualTable

GLANCE = 0.25
"""Cooks who obey the TV look at it this often, in seconds."""
PATIENCE = 120 * SECOND
"""This long after the deal, the table stops answering and begins the check."""


class RoundResult(NamedTuple):
    """What happened in one round, before any correction."""

    wrong: bool
    unflagged: bool
    """First place was wrong, and was not called a photo finish."""
    photo_finish: bool
    hand_on_hand: bool
    """The first two rings were read from one edge of the bell."""
    early: bool
    """The check began while somebody was still cooking."""
    left_out: bool
    """The check began with fewer rings than cooks."""


def at_the_table(
    cooks: Sequence[str], races: Sequence[InventedRace], hands: Hands, rng: Random
) -> Iterator[RoundResult]:
    kitchen = _Kitchen(cooks, hands, rng)
    return (kitchen.cook(race) for race in races)


class _Kitchen(VirtualTable):
    """A table with wired buttons. It makes no state for the screens during a race, to save time."""

    def __init__(self, cooks: Sequence[str], hands: Hands, rng: Random) -> None:
        super().__init__(timers=Timers(rearm=hands.rearm))
        self._hands, self._rng = hands, rng
        self._seats = dict(zip(cooks, WIRED_SEATS, strict=False)) if hands.seats else {}
        self._began = 0
        self._busy_until: dict[str, int] = {}
        players = [{"name": cook, "seat": self._seats.get(cook)} for cook in cooks]
        self._request("game", game="omelette", players=players)

    def cook(self, race: InventedRace) -> RoundResult:
        self._request("move", move="deal")
        self.showing = False
        self._began = began = self.agenda.now
        for down, up in race.bell:
            self._push("bell", began + micros(down), up - down)
        for down, cook in race.seats:
            self._push(self._seats[cook], began + micros(down), FINGER)
        self._watch(race, race.finishes[-1] - 0.001)
        early = self._omelette.phase != "cooking"
        while self.agenda.due or (self._hands.obeys and self._asked_place):
            self._watch(race, GLANCE)
        self.wait(1)
        self.showing = True
        outcome = self._outcome(race, early)
        state = self._omelette
        # A card is taken away, so that nobody wins before the last round.
        if state.scores[state.turn or ""] == TARGET - 1:
            self._request("move", move="adjust", player=state.turn, by=-1)
        self._request("move", move="correct")
        return outcome

    def _watch(self, race: InventedRace, seconds: float) -> None:
        """Lets time pass. A cook who obeys the TV sets out when it asks for their place."""
        end = self.agenda.now + micros(seconds)
        while self._hands.obeys and self.agenda.now < end:
            now, place = self.agenda.now, self._asked_place
            if place and now >= self._busy_until.get(cook := race.order[place - 1], 0):
                slammed = self._began + micros(race.finishes[place - 1])
                since = max(self._asked_since, self._busy_until.get(cook, 0), slammed)
                at = max(now, since + micros(self._rng.uniform(*ANSWER)))
                self._busy_until[cook] = at + micros(2 * GLANCE)
                self.agenda.at(at, partial(self._answer, cook, place))
            self.wait(min(GLANCE, (end - now) / SECOND))
        self.wait((end - self.agenda.now) / SECOND)

    def _answer(self, cook: str, place: int) -> None:
        if self._asked_place == place:
            self._push(self._seats[cook], self.agenda.now, FINGER)

    @property
    def _asked_place(self) -> int | None:
        """The place that the TV is asking about."""
        race = self._table.referee.table_state.under_way().race
        if not race or self.agenda.now - self._began > PATIENCE:
            return None
        return race.asked_place

    @property
    def _asked_since(self) -> int:
        race = self._table.referee.table_state.under_way().race
        assert race is not None
        assert race.evidence.question is not None
        return self._table.referee.clock.hub_time(race.evidence.question.since)

    def _outcome(self, race: InventedRace, early: bool) -> RoundResult:
        if self._omelette.phase == "cooking":
            # No more presses will come, so the last call would end in the same way.
            self._request("move", move="check")
        left_out = len(self._omelette.round.ranking.rings) < len(race.order)
        while (ranking := self._omelette.round.ranking).rings[0].player is None:
            self._request("move", move="claim", player=ranking.missing(tuple(race.order))[0])
        first, *others = ranking.rings
        shared = any(first.earliest == second.earliest for second in others[:1])
        wrong, photo = first.player != race.order[0], first.photo_finish
        return RoundResult(wrong, wrong and not photo, photo, shared, early, left_out)

    @property
    def _omelette(self) -> OmeletteState:
        return cast(OmeletteState, self._table.referee.table_state.under_way().state)

    def _push(self, button: str, at: int, seconds: float) -> None:
        self.agenda.at(at, partial(self.pin, button, True))
        self.agenda.at(at + micros(seconds), partial(self.pin, button, False))

    def _request(self, route: str, **body: Any) -> None:
        self.ask(read_request(route, msgspec.json.encode(body)))
