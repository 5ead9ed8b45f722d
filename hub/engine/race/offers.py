"""The moves and the questions that a race adds to its game's.

They follow from what was decided, and never from the odds, so a saved race resumes as it stood.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from hub.engine.race import corrections, odds, presses
from hub.engine.race.evidence import Evidence
from hub.games.contract import CORRECTIONS, Light, View
from hub.games.moves import (
    BELL_PRESS,
    CHALLENGE_HOLD,
    PICK,
    Gesture,
    Move,
    Offer,
    guarded,
    seat,
)
from hub.games.race import Race, Ranking
from hub.games.words import OWN_SEATS, SAY_WHO
from hub.inputs.timing.span import SECOND
from hub.language import ButtonText, Text, sentences

TAP_TO_COME = odds.NEAR / SECOND
"""A seat has this many seconds to name a slam before the table is asked."""
SLAM_TO_COME = 0.6
"""If no seat can name it, the wait is only long enough for the others' slams to land."""
DOUBLE_TAP = 0.3


@dataclass(frozen=True)
class HubOffer(Offer):
    """A move that the hub plays itself. The game's `apply` never sees it."""

    once_heard: int | None = None
    """It plays by itself once no press made before this time can still be on its way."""


def naming(offers: Iterable[Offer]) -> HubOffer | None:
    """The offer that names who was first, while it waits for earlier presses."""
    own = (offer for offer in offers if isinstance(offer, HubOffer))
    return next((offer for offer in own if offer.once_heard is not None), None)


@dataclass(frozen=True)
class RaceOffers:
    race: Race
    players: tuple[str, ...]
    evidence: Evidence
    ranking: Ranking

    @cached_property
    def _missing(self) -> tuple[str, ...]:
        return self.ranking.missing(self.players)

    @property
    def moment(self) -> str:
        """Changes whenever the race asks the table something new."""
        ranking = self.ranking
        slam = ranking.asked_about and ranking.asked_about.time
        asked = ranking.turn, slam, self.evidence.picked, ranking.overlooked, len(ranking.done)
        return f"{self.race.number} {self.race.stage} {asked}"

    @property
    def asked_place(self) -> int | None:
        """The place whose player is asked to tap their seat, while the race goes on."""
        asks = self.evidence.question and self.race.stage == "open" and not self.ranking.turn
        return self.ranking.place(None) if asks else None

    def among(self, own: Sequence[Offer]) -> tuple[Offer, ...]:
        """Merges the race's offers with the game's own, with the likeliest first."""
        if self.evidence.picked is not None:
            return tuple(self._picks())
        if self.ranking.asking:
            return tuple(self._who_rang())
        hold_is_free = not any(
            (gesture.button, gesture.how) == ("challenge", "hold")
            for offer in own
            for gesture in offer.gestures
        )
        hold = guarded(CHALLENGE_HOLD) if hold_is_free else ()
        if self.race.stage == "open" and not self.race.final:
            return (*self._rings(), *self._claims(), *own)
        return (*own, *self._naming(), *self._claims(), *self._changes(hold), *self._rings())

    def view(self, own: View) -> View:
        """The game's own view, with the race's question on top."""
        ranking, picked = self.ranking, self.evidence.picked
        if picked is not None:
            after = Text("After {player}.", player=picked[-1]) if picked else None
            prompt = (
                Text("Who is {place:ordinal}, with the head start?", place=self._place_to_pick)
                if any(ranking.head_starts.values())
                else Text("Who really rang {place:ordinal}?", place=self._place_to_pick)
            )
            lights: dict[str, Light] = dict.fromkeys(self._unpicked, "blink")
            return replace(own, prompt=prompt, detail=sentences(after, SAY_WHO), lights=lights)
        if ranking.asking:
            prompt = Text("Who rang {place:ordinal}?", place=ranking.place(None))
            lights = {**own.lights, **dict.fromkeys(self._missing, "blink")}
            return replace(own, prompt=prompt, detail=SAY_WHO, lights=lights)
        if place := self.asked_place:
            ask = ButtonText(
                "seat",
                Text("Who rang {place:ordinal}? Tap your seat.", place=place),
                keys=Text("Who rang {place:ordinal}? Tap your key.", place=place),
                without=Text("Who rang {place:ordinal}? Touch your animal.", place=place),
            )
            return replace(own, detail=ask)
        return own

    def why_not(self, move: Move) -> str | None:
        if move.name not in ("ring", "claim", "press_seat"):
            waits = self.ranking.asking and move.name not in CORRECTIONS
            return Text("First say who rang.") if waits else None
        if not self.race.bell and (move.name == "claim" or move.player is None):
            return OWN_SEATS
        if move.player and self.ranking.ring_of(move.player):
            return presses.has_rung(move.player)
        if move.player and move.player in self.ranking.locked_out:
            return presses.locked_out(move.player)
        if move.name == "claim":
            return corrections.NO_SLAM if move.player else "A claim needs the player who rang."
        return Text("It is too late to ring.") if self.race.stage == "closed" else None

    def _rings(self) -> Iterator[Offer]:
        race, ranking = self.race, self.ranking
        if race.stage == "early":
            yield from (_false_start(one) for one in self.players if one not in self.evidence.early)
            return
        if race.stage == "closed":
            yield from self._last_seats()
            return
        # One undo takes back a whole final race, but only one ring of any other race.
        joins = "ring" if race.final else None
        if race.bell and self._missing:
            move, done = Move("ring"), Text("The bell rang")
            slam = HubOffer(move, race.label, done, (BELL_PRESS,), late=True, joins=joins)
            # Once verdicts count, the bell is the game's.
            yield replace(slam, lasts="verdict_guard", listed=False) if ranking.turn else slam
            yield from map(_press_seat, self._missing if race.final else self.players)
        for player in self._missing:
            # Only the time of a press can tell whether the lockout was over.
            listed = player not in ranking.locked_out
            yield _ring(player, None if race.bell else race.label, race.takes, joins, listed)
        if ranking.locked_out:
            label, done = Text("Locked out"), Text("The lockout ended")
            seconds = presses.LOCKOUT / SECOND
            yield HubOffer(Move("unlock"), label, done, after=seconds, listed=False)

    def _last_seats(self) -> Iterator[Offer]:
        """Once the race is closed, a seat can still go with a slam that was made in time."""
        if self.ranking.place(None):
            yield from map(_press_seat, self._missing)
        elif self.evidence.edges and self.ranking.turn and not self.evidence.head:
            brief = () if self.ranking.done else self._missing
            yield from (replace(_press_seat(player), lasts=TAP_TO_COME) for player in brief)

    def _naming(self) -> Iterator[Offer]:
        if not self.race.final or self.ranking.turn or not self.ranking.waiting:
            return
        first = self.ranking.waiting[0]
        if first.player is None:
            label, done = Text("Ask who rang"), Text("The table was asked who rang")
            seconds = TAP_TO_COME if self.evidence.question else SLAM_TO_COME
            if self.race.asks:
                yield HubOffer(Move("ask_who"), label, done, after=seconds)
            return
        by_seat = any(hit.player == first.player for hit in self.evidence.rings)
        yield HubOffer(
            Move("name", first.player),
            Text("Name who was first"),
            Text("{player} was named", player=first.player),
            listed=False,
            once_heard=(self.evidence.opened or 0) + first.latest + odds.TOGETHER * (not by_seat),
        )

    def _who_rang(self) -> Iterator[Offer]:
        yield from map(_press_seat, self._missing)
        yield from self._claims(*guarded(PICK))
        yield HubOffer(
            Move("dismiss"), Text("Nobody rang"), Text("That was no ring"), guarded(PICK)
        )
        yield from self._reorder(PICK)

    def _claims(self, *picker: Gesture) -> Iterator[Offer]:
        place = self.ranking.place(None)
        for player in self._missing if place else ():
            yield HubOffer(
                Move("claim", player),
                Text("{player} rang {place:ordinal}", player=player, place=place),
                Text("{player} claimed a ring", player=player),
                picker,
                legend=Text("I rang"),
                group=None if picker else Text("Say who rang"),
            )

    def _changes(self, hold: tuple[Gesture, ...]) -> Iterator[Offer]:
        ranking = self.ranking
        if ranking.turn is None:
            return
        others = [ring.player for ring in ranking.waiting[1:]]
        if self.race.final:
            for player in filter(None, others):
                yield _overrule(player, hold, late=player == ranking.overlooked)
        elif others:
            yield _swap(ranking.turn, others[0])
        in_doubt = any(ring.photo_finish for ring in ranking.waiting) and not ranking.overlooked
        yield from self._reorder(*hold if in_doubt else ())

    def _reorder(self, *gestures: Gesture) -> Iterator[Offer]:
        if len(self._unpicked) > 1:
            label, done = Text("Set the order"), Text("The table set the order")
            yield HubOffer(Move("reorder"), label, done, gestures, takes=("order",))

    def _picks(self) -> Iterator[Offer]:
        place = self._place_to_pick
        for player in self._unpicked:
            yield HubOffer(
                Move("pick", player),
                Text("{player} rang {place:ordinal}", player=player, place=place),
                Text("{player} was put {place:ordinal}", player=player, place=place),
                (seat(player, "tap"), PICK),
                legend=Text("I rang {place:ordinal}", place=place),
                echo=DOUBLE_TAP,
                joins="reorder",
            )
        if self.evidence.picked:
            label = done = Text("Nobody else rang")
        else:
            label, done = Text("Never mind"), Text("The order stayed")
        yield HubOffer(Move("stop_picking"), label, done, (PICK,), joins="reorder")

    @property
    def _unpicked(self) -> tuple[str, ...]:
        placed = (*self.race.done, *(self.evidence.picked or ()))
        return tuple(player for player in self.players if player not in placed)

    @property
    def _place_to_pick(self) -> int:
        return len(self.players) - len(self._unpicked) + 1


@lru_cache(maxsize=64)  # Making the words again would hold up each ring's state.
def _ring(
    player: str, legend: str | None, takes: tuple[str, ...], joins: str | None, listed: bool
) -> Offer:
    """Without a legend, the offer is not bound to the player's seat."""
    return HubOffer(
        Move("ring", player),
        Text("{player} rings", player=player),
        Text("{player} rang", player=player),
        () if legend is None else (seat(player, "press"),),
        legend=legend,
        group=Text("Ring for a player"),
        late=True,
        dings=True,
        takes=takes,
        listed=listed,
        joins=joins,
    )


def _press_seat(player: str) -> Offer:
    """It plays when the seat goes down, so a seat held through the slam does nothing more."""
    return HubOffer(
        Move("press_seat", player),
        Text("{player} presses their seat", player=player),
        Text("{player} pressed their seat", player=player),
        (seat(player, "press"),),
        legend=Text("I rang"),
        late=True,
        dings=True,
        listed=False,
        joins="ring",
    )


def _false_start(player: str) -> Offer:
    return HubOffer(
        Move("ring", player),
        Text("{player} is too early", player=player),
        Text("{player} was too early", player=player),
        (seat(player, "press"),),
        legend=Text("Not yet!"),
        group=Text("False start"),
        late=True,
    )


def _overrule(player: str, hold: tuple[Gesture, ...], late: bool) -> Offer:
    return HubOffer(
        Move("overrule", player),
        Text("Put {player} first", player=player),
        Text("{player} was put first", player=player),
        hold if late else (),
        group=None if late else Text("Change who is first"),
    )


def _swap(player: str, other: str | None) -> Offer:
    if other is None:
        label = Text("Put the next player before {player}", player=player)
        done = Text("{player} changed places with the next player", player=player)
    else:
        label = Text("Put {other} before {player}", other=other, player=player)
        done = Text("{player} changed places with {other}", player=player, other=other)
    return HubOffer(Move("swap"), label, done)
