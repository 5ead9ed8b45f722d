"""Delays naming who was first in a final race until no earlier press can still arrive."""

from collections.abc import Iterator

from hub.engine.controls.countdown import runs_on
from hub.engine.play.referee import Referee
from hub.engine.play.timeline import Situation
from hub.engine.race.deciding import LONGEST_WAIT
from hub.engine.race.offers import HubOffer, naming
from hub.inputs.seats.buttons import Buttons
from hub.inputs.timing.catch_up import CatchUp


class FinalName:
    def __init__(self, referee: Referee, buttons: Buttons) -> None:
        self._referee = referee
        self._buttons = buttons
        self._catch_up = CatchUp()
        self._offer: HubOffer | None = None
        self._situation: Situation | None = None
        self._waiting_since = self._next_check = 0

    @property
    def due(self) -> int | None:
        return self._next_check if self._offer else None

    def recheck(self) -> None:
        """Checks again at once, as the button that just reported may be the last one awaited."""
        self._next_check = self._referee.now

    def refresh(self, paused: bool) -> None:
        """Call this after each change. The wait is paused whenever the game's timer is."""
        situation = None if paused else self._referee.timeline.now
        if situation is not self._situation:
            offer = naming(situation.offers) if situation else None
            if offer and situation and not runs_on(offer, self._offer, situation):
                self._waiting_since = self._referee.now
            self._offer, self._situation = offer, situation
        self.recheck()

    def play_if_all_in(self) -> bool:
        offer, now, since = self._offer, self._referee.now, self._waiting_since
        if offer is None or offer.once_heard is None:
            return False
        time = self._referee.clock.hub_time(offer.once_heard)
        racing = list(self._racing(time))
        again = self._buttons.poll_presses(time, racing, since, now)
        deadline = max(max(since, time) + LONGEST_WAIT, self._buttons.awaited_until(racing))
        if again is not None and not self._catch_up.passed(deadline, now):
            self._next_check = min(again, self._catch_up.due(deadline) or deadline)
            return False
        self._offer = None  # If the move fails, it must not be tried for ever.
        self._referee.play(offer, timed=True)
        return True

    def _racing(self, time: int) -> Iterator[str]:
        """Yields the players' seats, and each shared button whose late press would count."""
        referee = self._referee
        playing = referee.match.state.scores if referee.match else ()
        yield from (seat for seat, one in referee.setup.by_seat.items() if one.name in playing)
        now = referee.timeline.now
        offers = (*now.offers, *(referee.timeline.at(time) or now).offers)
        yield from {g.button for offer in offers if offer.late for g in offer.gestures} - {"seat"}
