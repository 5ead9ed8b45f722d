"""A late guest at a spare seat, who chooses a place with that seat alone while play goes on."""

from hub.engine.play.referee import Referee
from hub.games.moves import Refused
from hub.inputs.timing.span import SECOND
from hub.language import ButtonText, Text

UNANSWERED = 20 * SECOND
HOW = ButtonText(
    "seat",
    Text("A new guest! Tap your seat to move round the table, and hold it to sit down."),
    keys=Text("A new guest! Tap your key to move round the table, and hold it to sit down."),
)


class PlaceChooser:
    def __init__(self, referee: Referee) -> None:
        self.seat: str | None = None
        self.after: str | None = None
        self._referee = referee
        self._game = 0
        self._ends = 0

    def move_on(self, seat: str, time: int) -> None:
        """The first tap proposes the last place, and each further tap moves on clockwise."""
        referee = self._referee
        if why := referee.table_state.no_room:
            raise Refused(why)
        names = referee.table_state.playing
        place = names.index(self.after) + 1 if seat == self.seat and self.after in names else -1
        self.seat, self.after = seat, names[place % len(names)]
        self._game, self._ends = referee.table_state.number, time + UNANSWERED

    def refresh(self, now: int) -> bool:
        """Returns whether the guest has just sat down or given up."""
        table_state = self._referee.table_state
        over = self.seat is not None and (
            now >= self._ends
            or table_state.no_room is not None
            or table_state.number != self._game
            or self.after not in table_state.playing
            or table_state.setup.player_at(self.seat) is not None
        )
        if over:
            self.seat = self.after = None
        return over
