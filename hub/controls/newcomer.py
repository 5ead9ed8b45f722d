"""A late guest at a spare seat, who chooses a place with that seat alone while play goes on."""

from hub.games.moves import Refused
from hub.language import ButtonText, Text
from hub.play.referee import Referee
from hub.timing.span import SECOND

UNANSWERED = 20 * SECOND
HOW = ButtonText(
    "seat",
    Text("A new guest! Tap your seat to move round the table, and hold it to sit down."),
    keys=Text("A new guest! Tap your key to move round the table, and hold it to sit down."),
)


class Newcomer:
    def __init__(self, referee: Referee) -> None:
        self.seat: str | None = None
        self.after: str | None = None
        self._referee = referee
        self._game = 0
        self._ends = 0

    def move_on(self, seat: str, time: int) -> None:
        """The first tap is for the last place, and each one after it goes clockwise."""
        referee = self._referee
        if why := referee.progress.no_room:
            raise Refused(why)
        names = referee.progress.playing
        place = names.index(self.after) + 1 if seat == self.seat and self.after in names else -1
        self.seat, self.after = seat, names[place % len(names)]
        self._game, self._ends = referee.progress.number, time + UNANSWERED

    def follow(self, now: int) -> bool:
        """Whether they have just sat down, or given up."""
        progress = self._referee.progress
        over = self.seat is not None and (
            now >= self._ends
            or progress.no_room is not None
            or progress.number != self._game
            or self.after not in progress.playing
            or progress.setup.player_at(self.seat) is not None
        )
        if over:
            self.seat = self.after = None
        return over
