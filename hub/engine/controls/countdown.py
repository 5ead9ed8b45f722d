"""The timer of a move that the table plays by itself."""

from hub.engine.play.referee import Referee
from hub.engine.play.timeline import Situation
from hub.games.moves import Offer
from hub.inputs.timing.span import micros


class Countdown:
    def __init__(self, referee: Referee) -> None:
        self.offer: Offer | None = None
        self.length = 0
        self._referee = referee
        self._situation: Situation | None = None
        self._ends = 0
        self._paused_at: int | None = None

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    @property
    def due(self) -> int | None:
        return self._ends if self.offer and not self.paused else None

    @property
    def left(self) -> int:
        return max(0, self._ends - self._clock)

    def refresh(self, paused: bool) -> None:
        """Call this after each change. The timer keeps running while the same offer stands."""
        situation, timers = self._referee.timeline.now, self._referee.timeline.timers
        if paused != self.paused:
            self._ends = self._referee.now + self.left
            self._paused_at = self._referee.now if paused else None
        if situation is self._situation:
            return
        timed = [offer for offer in situation.offers if offer.after is not None]
        offer = min(timed, key=lambda offer: timers.seconds(offer.after), default=None)
        if offer and not runs_on(offer, self.offer, situation):
            self.length = micros(timers.seconds(offer.after))
            self._ends = self._clock + self.length
        self.offer, self._situation = offer, situation

    def play(self) -> None:
        offer, self.offer = self.offer, None  # If the move fails, it must not be tried for ever.
        if offer:
            self._referee.play(offer, timed=True)

    @property
    def _clock(self) -> int:
        return self._referee.now if self._paused_at is None else self._paused_at


def runs_on(offer: Offer, before: Offer | None, situation: Situation) -> bool:
    """Whether this offer continues the previous offer's wait, rather than starting anew."""
    if before is None or (offer.move, offer.label) != (before.move, before.label):
        return False
    return not situation.afresh and situation.played != offer.move
