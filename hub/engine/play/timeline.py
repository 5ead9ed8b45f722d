"""What was on offer when, so that an act counts in the moment in which it was made."""

from collections import deque
from dataclasses import dataclass, field, replace
from itertools import takewhile

from hub.games.moves import Move, Offer
from hub.inputs.timing.span import micros
from hub.inputs.timing.timers import Timers

KEPT = 200


@dataclass(eq=False)
class Shown:
    """When a change reached the screens, which is only once the journal has it."""

    at: int | None = None

    def within(self, length: int, time: int) -> bool:
        """Whether `time` is earlier than `length` after the change was shown."""
        return self.at is None or time < self.at + length


@dataclass(frozen=True)
class Echo:
    """For a while after some moves, an act is most likely that same move again."""

    move: Move
    length: int
    shown: Shown
    offered_before: tuple[Offer, ...]


@dataclass(eq=False)
class Situation:
    rev: int
    moment: str
    offers: tuple[Offer, ...]
    at: int
    shown: Shown = field(default_factory=Shown)
    asked: Shown = field(default_factory=Shown)
    """When its moment was first shown. All situations of one moment share it."""
    echo: Echo | None = None
    played: Move | None = None
    """The move that led to it, if one did."""
    afresh: bool = False
    """It resulted from a start, an undo or a redo."""
    undone: bool = False
    lasted: int = 0
    """How long its moment had been going on."""

    def same_moment(self, other: "Situation") -> bool:
        return self.asked is other.asked


class Timeline:
    """The recent situations. Each game, each lobby and each restart begins a new timeline."""

    def __init__(self, first: Situation, timers: Timers) -> None:
        self.due: int | None = None
        """When an offer that `lasts` next runs out."""
        self.timers = timers
        self._past: deque[Situation] = deque(maxlen=KEPT)
        self._ask_afresh(first)

    @property
    def now(self) -> Situation:
        return self._past[-1]

    def add(self, situation: Situation, echo: int = 0) -> None:
        self.tick(situation.at)
        before, situation.asked = self.now, situation.shown
        if situation.moment == before.moment:
            situation.asked = before.asked
        else:
            self._moment_began = situation.at
        situation.echo = before.echo
        if echo and situation.played:
            situation.echo = Echo(situation.played, echo, situation.shown, before.offers)
        self._append(situation)

    def tick(self, now: int) -> bool:
        """Drops the offers that have run out, and returns whether there were any."""
        before = self.now
        while self.due is not None and self.due <= now:
            later = replace(self.now, offers=self._all_offers, at=self.due)
            self._append(replace(later, played=None, afresh=False))
        return self.now is not before

    def withdraw(self, situation: Situation) -> None:
        self.add(situation)
        situation.echo = None

    def go_back(self, situation: Situation, to_rev: int) -> None:
        """Notes an undo or a redo. A late press still counts if its moment was not undone."""
        self.tick(situation.at)
        for then in self._past:
            then.undone |= then.rev > to_rev and then.moment != situation.moment
        # An offer that had run out when this moment was left does not come back.
        earlier = (then.lasted for then in reversed(self._past) if then.moment == situation.moment)
        self._ask_afresh(situation, next(earlier, 0))

    def show(self, rev: int, now: int) -> None:
        for then in list(takewhile(lambda then: then.shown.at is None, reversed(self._past))):
            if then.rev <= rev:
                then.shown.at = now

    def at(self, time: int) -> Situation | None:
        return next((then for then in reversed(self._past) if then.at <= time), None)

    def of_rev(self, rev: int) -> Situation | None:
        return next((then for then in self._past if then.rev == rev), None)

    def before(self, situation: Situation) -> Situation | None:
        """The last situation of the moment before this one's."""
        earlier = (then for then in reversed(self._past) if then.at <= situation.at)
        return next((then for then in earlier if not then.same_moment(situation)), None)

    def _ask_afresh(self, situation: Situation, lasted: int = 0) -> None:
        situation.asked, situation.afresh = situation.shown, True
        self._moment_began = situation.at - lasted
        self._append(situation)

    def _append(self, situation: Situation) -> None:
        def end(offer: Offer) -> int:
            return self._moment_began + micros(self.timers.seconds(offer.lasts))

        self._all_offers, situation.lasted = situation.offers, situation.at - self._moment_began
        offers = [one for one in situation.offers if one.lasts is None or situation.at < end(one)]
        brief = [offer for offer in offers if offer.lasts is not None]
        self.due = min(map(end, brief), default=None)
        if taken := {gesture for offer in brief for gesture in offer.gestures}:
            offers = [
                replace(offer, gestures=tuple(g for g in offer.gestures if g not in taken))
                if offer.lasts is None
                else offer
                for offer in offers
            ]
        situation.offers = tuple(offers)
        self._past.append(situation)
