"""Which colour the strip shows when. Times are on the hub's clock."""

from collections.abc import Sequence

from hub.inputs.timing.span import MS, SECOND
from hub.state import Ding, Event, State, Win

FRAME = 250 * MS
"""A colour is sent this often, as a packet may be lost."""
RING = 2 * FRAME
WIN = 4 * SECOND
EACH_WINNER = 2 * FRAME
NAMED_WITHIN = 1200 * MS


class Flashes:
    def __init__(self, state: State) -> None:
        self._state = state
        self._colours: Sequence[str] = ()
        self._place = 0
        """The place of the player whose colour is shown, or 0 for a winner."""
        self._began = self._next = self._ends = 0
        self._unplaced: list[str] = []
        self._named_by = 0

    @property
    def due(self) -> int | None:
        if self._next < self._ends:
            return self._next
        return self._named_by if self._unplaced else None

    def on_event(self, event: Event, now: int) -> None:
        match event:
            case Win(winners=winners):
                self._unplaced = []
                self._show(winners, 0, WIN, now)
            case Ding(player=str(player), place=int(place)):
                self._show([player], place, RING, now)
            case Ding(player=str(player)):
                # The first to be heard may not be the first, so the game is given time to say.
                self._named_by = self._named_by if self._unplaced else now + NAMED_WITHIN
                self._unplaced.append(player)
            case State(game=game):
                self._state = event
                if game and game.turn and game.turn in self._unplaced:
                    self._unplaced = []
                    self._show([game.turn], 1, RING, now)

    def colour(self, now: int) -> str | None:
        """What to send now, if anything."""
        if self._unplaced and now >= self._named_by:
            first, self._unplaced = self._unplaced[:1], []
            self._show(first, 1, RING, self._named_by)
        if now >= self._ends:
            self._next = self._ends
        if not self._next <= now < self._ends:
            return None
        self._next = now + FRAME - (now - self._began) % FRAME
        return self._colours[(now - self._began) // EACH_WINNER % len(self._colours)]

    def _show(self, names: Sequence[str], place: int, length: int, now: int) -> None:
        colours = [player.colour for player in self._state.players if player.name in names]
        if colours and (now >= self._ends or place <= self._place):
            self._colours, self._place = colours, place
            self._began, self._next, self._ends = now, now, now + length
