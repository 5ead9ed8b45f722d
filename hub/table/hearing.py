"""Waits, for an offer with `once_heard`, until no earlier press can still be on its way."""

from collections.abc import Iterator

from hub.controls.countdown import Countdown
from hub.play.referee import Referee
from hub.race.deciding import LONGEST_WAIT
from hub.race.offers import HubOffer
from hub.seats.buttons import Buttons
from hub.timing.catch_up import CatchUp


class Hearing:
    def __init__(self, referee: Referee, countdown: Countdown, buttons: Buttons) -> None:
        self._referee = referee
        self._countdown = countdown
        self._buttons = buttons
        self._catch_up = CatchUp()
        self._look_again = 0

    @property
    def due(self) -> int | None:
        return self._look_again if self._offer else None

    def stir(self) -> None:
        """Something has been heard or played."""
        self._look_again = self._referee.now

    def play_if_heard(self) -> bool:
        offer, now = self._offer, self._referee.now
        if offer is None or offer.once_heard is None:
            return False
        time, since = self._referee.hub_time(offer.once_heard), self._countdown.listening_since
        racing = list(self._racing(time))
        again = self._buttons.listen(time, racing, since, now)
        deadline = max(max(since, time) + LONGEST_WAIT, self._buttons.awaited_until(racing))
        if again is not None and not self._catch_up.passed(deadline, now):
            last = self._catch_up.due(deadline) or deadline
            self._look_again = min(again, last)
            return False
        self._countdown.once_heard = None  # Should the move fail, it is not tried for ever.
        self._referee.play(offer, timed=True)
        return True

    @property
    def _offer(self) -> HubOffer | None:
        return None if self._countdown.paused else self._countdown.once_heard

    def _racing(self, time: int) -> Iterator[str]:
        """The players' seats, and the shared buttons if a late press of theirs would count."""
        referee = self._referee
        playing = referee.match.state.scores if referee.match else ()
        yield from (one.seat for one in referee.setup.players if one.seat and one.name in playing)
        now = referee.timeline.now
        offers = (*now.offers, *(referee.timeline.at(time) or now).offers)
        yield from {g.button for offer in offers if offer.late for g in offer.gestures} - {"seat"}
