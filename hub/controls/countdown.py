"""The timer of a move that the table plays by itself."""

from hub.games.moves import Offer
from hub.play.timeline import Situation, Timeline
from hub.race.offers import HubOffer
from hub.timing.span import micros


class Countdown:
    def __init__(self) -> None:
        self.offer: Offer | None = None
        self.length = 0
        self.once_heard: HubOffer | None = None
        """The move that waits for earlier presses instead. It stands still when the timer does."""
        self.listening_since = 0
        self._following: Situation | None = None
        self._ends = 0
        self._paused_at: int | None = None

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    @property
    def due(self) -> int | None:
        return self._ends if self.offer and not self.paused else None

    def left(self, now: int) -> int:
        return max(0, self._ends - self._clock(now))

    def follow(self, timeline: Timeline, paused: bool, now: int) -> None:
        """The timer keeps running while its move stays on offer."""
        situation, timers = timeline.now, timeline.timers
        if paused != self.paused:
            self._ends = now + self.left(now)
            self._paused_at = now if paused else None
            self.listening_since = now
        if situation is self._following:
            return
        self._following = situation
        timed = [offer for offer in situation.offers if offer.after is not None]
        offer = min(timed, key=lambda offer: timers.seconds(offer.after), default=None)
        if offer and not _runs_on(offer, self.offer, situation):
            self.length = micros(timers.seconds(offer.after))
            self._ends = self._clock(now) + self.length
        self.offer = offer
        own = (offer for offer in situation.offers if isinstance(offer, HubOffer))
        offer = next((offer for offer in own if offer.once_heard is not None), None)
        if offer and not _runs_on(offer, self.once_heard, situation):
            self.listening_since = now
        self.once_heard = offer

    def _clock(self, now: int) -> int:
        return now if self._paused_at is None else self._paused_at


def _runs_on(offer: Offer, before: Offer | None, situation: Situation) -> bool:
    if before is None or offer.move != before.move:
        return False
    return not situation.afresh and situation.played != offer.move
