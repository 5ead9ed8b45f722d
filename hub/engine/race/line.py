"""The line that a race's evidence gives: who is in which place, and whose turn it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import merge
from itertools import combinations
from typing import Any

from msgspec.structs import replace

from hub.engine.race import odds
from hub.engine.race.evidence import Evidence, Hit, Place
from hub.engine.race.habits import Habits
from hub.engine.race.readings import BellEdge, Entrant
from hub.engine.race.slams import Slams, read
from hub.games.race import Race, Ranking, Ring
from hub.inputs.timing.span import micros


@dataclass(frozen=True)
class Line:
    race: Race
    evidence: Evidence
    habits: Habits

    def changed(self, **evidence: Any) -> "Line":
        return Line(self.race, replace(self.evidence, **evidence), self.habits)

    @cached_property
    def places(self) -> tuple[Place, ...]:
        if not self.evidence.head:
            return tuple(self._by_time)
        rest, head = list(self._by_time), []
        for kept in self.evidence.head:
            if now := next((place for place in rest if _same(place, kept)), None):
                rest.remove(now)
                head.append(replace(now, photo_finish=now.photo_finish or kept.photo_finish))
            elif kept.player:
                head.append(kept)
        places = (*head, *rest)
        # A player who is kept at the head may have lost their slam, which is then nobody else's.
        room = len(self.evidence.players) - sum(place.player is not None for place in places)
        surplus = [place for place in places if place.player is None][room:]
        return tuple(place for place in places if place not in surplus)

    @cached_property
    def waiting(self) -> tuple[Place, ...]:
        return tuple(place for place in self.places if place.player not in self.race.done)

    @property
    def unnamed(self) -> Place | None:
        """The first slam that has no name."""
        return next((place for place in self.places if place.player is None), None)

    @property
    def missing(self) -> tuple[str, ...]:
        placed = {place.player for place in self.places}
        return tuple(player for player in self.evidence.players if player not in placed)

    def place_of(self, player: str | None) -> Place | None:
        return next((place for place in self.places if player and place.player == player), None)

    @property
    def turn(self) -> str | None:
        if not self.waiting or self.evidence.picked is not None or self._head_start_unplaced:
            return None
        player = self.waiting[0].player
        if self.race.final:
            return player if any(kept.player == player for kept in self.evidence.head) else None
        return player if self.race.stage == "closed" else None

    @property
    def asking(self) -> bool:
        if self.evidence.picked is not None or self._head_start_unplaced:
            return True
        if not self.waiting or self.waiting[0].player:
            return False
        return self.race.stage == "closed" or self.waiting[0].hit == self.evidence.asked

    @property
    def _head_start_unplaced(self) -> bool:
        """Whether the race is closed, and an unnamed slam may be that of a player with a head
        start. Any such slam could move to the front."""
        if not self._head_starts or self.race.stage != "closed" or self.unnamed is None:
            return False
        return any(player in self._head_starts for player in self.missing)

    @cached_property
    def _head_starts(self) -> dict[str | None, int]:
        return {player: micros(seconds) for player, seconds in self.race.head_starts.items()}

    @cached_property
    def ranking(self) -> Ranking:
        evidence, missing = self.evidence, self.missing
        unnamed = sum(place.player is None for place in self.places)
        # An unnamed slam counts only for a player who has no seat to name it with.
        requests = sum(edge.request > 0 for edge in evidence.edges)
        expected = set(missing) & set(evidence.seated)
        counted = len(evidence.rings) + requests if expected else len(self.places)
        possible = unnamed + self._slams.ding_dings
        return Ranking(
            rings=tuple(map(self._ring, self.places)),
            done=self.race.done,
            turn=self.turn,
            asking=self.asking,
            all_rang=counted >= len(evidence.players),
            may_all_have_rung=possible >= len(missing) and len(evidence.edges) > requests,
            locked_out=() if evidence.unlocked or self.places else evidence.early,
            head_starts=dict(self.race.head_starts),
        )

    def _ring(self, place: Place) -> Ring:
        hit, opened = place.hit, self.evidence.opened or 0
        restarts = sum(time <= hit.time for time in self.evidence.restarts)
        return Ring(
            place.player,
            hit.earliest - opened,
            hit.latest - opened,
            place.photo_finish,
            place.player in self.evidence.late,
            restarts if place.timed else None,
            hit.args,
            self._head_starts.get(place.player, 0),
        )

    @cached_property
    def _by_time(self) -> list[Place]:
        named = [Place(hit, hit.player) for hit in self._since_the_order(self.evidence.rings)]
        if not self.evidence.edges:
            return with_overlaps(named, self._head_starts)
        slams, edges = self._slams, self._edges
        read = [
            Place(
                _hidden_under(edges[slam.edge], slam.entrant), slam.entrant, slam in slams.in_doubt
            )
            if slam.hidden
            else Place(edges[slam.edge], slam.entrant, slam in slams.in_doubt)
            for slam in slams.slams
        ]
        places = list(merge(read, named, key=lambda place: place.hit.rank))
        left = [
            entrant.name
            for entrant in self._entrants
            if all(entrant.name != one.player for one in read)
        ]
        if self.race.stage == "closed" and len(left) == 1:
            up = next((place for place in places if place.player not in self.race.done), None)
            # A program that rang without a name may still claim that ring, until its turn comes.
            places = [
                replace(one, player=one.player or left[0])
                if one is up or not one.hit.request
                else one
                for one in places
            ]
        return with_overlaps(places, self._head_starts)

    @cached_property
    def _slams(self) -> Slams:
        if not (self.evidence.edges and self._edges):
            return Slams()
        evidence, closed = self.evidence, self.race.stage == "closed"
        latest = max([self._edges[-1].time, *(press.time for press in evidence.seats)])
        questions = (evidence.question, *(press.question for press in evidence.seats))
        # A question that has only just been put tells nothing, and needs no new reading.
        asked = {one.edge: one.since for one in questions if one and (closed or one.since < latest)}
        said = dict(evidence.answers)
        edges = tuple(
            BellEdge(hit.time, hit.request > 0, said.get(hit), asked.get(hit.time))
            for hit in self._edges
        )
        return read(edges, self._entrants, closed)

    @cached_property
    def _edges(self) -> list[Hit]:
        return self._since_the_order(self.evidence.edges)

    @cached_property
    def _entrants(self) -> tuple[Entrant, ...]:
        """The players whose place must be worked out from the shared bell."""
        evidence = self.evidence
        placed = {hit.player for hit in self._since_the_order(evidence.rings)}
        placed |= {place.player for place in evidence.head if place.by_table}
        presses = [one for one in evidence.seats if one.time > (evidence.ordered or -1)]
        if self.race.stage == "closed" and (open := evidence.question):
            # The TV went on asking, so whoever had meant to answer it would have pressed again.
            presses = [
                replace(one, question=None)
                if one.question and one.question.edge == open.edge
                else one
                for one in presses
            ]
        return tuple(
            Entrant(
                name,
                name in evidence.seated,
                self.habits.of(name),
                tuple(press for press in presses if press.player == name),
            )
            for name in evidence.players
            if name not in placed
        )

    def _since_the_order(self, hits: Sequence[Hit]) -> list[Hit]:
        ordered = self.evidence.ordered
        counting = (hit for hit in hits if ordered is None or hit.time > ordered)
        return sorted(counting, key=lambda hit: hit.rank)


def with_overlaps(
    places: Sequence[Place], head_starts: Mapping[str | None, int] = {}
) -> list[Place]:
    """Moves each place up by its head start, and marks any two that overlap as a photo finish."""
    counted = [(place, _earlier(place.hit, head_starts.get(place.player, 0))) for place in places]
    if any(head_starts.values()):
        counted.sort(key=lambda each: each[1].rank)
    pairs = combinations(enumerate(hit for _, hit in counted), 2)
    close = {n for (a, one), (b, other) in pairs if one.overlaps(other) for n in (a, b)}
    return [replace(p, photo_finish=True) if n in close else p for n, (p, _) in enumerate(counted)]


def _earlier(hit: Hit, by: int) -> Hit:
    return replace(hit, earliest=hit.earliest - by, latest=hit.latest - by) if by else hit


def _same(place: Place, kept: Place) -> bool:
    return place.player == kept.player if kept.player else place.hit == kept.hit


def _hidden_under(edge: Hit, entrant: str | None) -> Hit:
    return Hit(edge.earliest, edge.latest + odds.HELD, entrant)
