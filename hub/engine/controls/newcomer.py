"""A guest at a spare seat, who chooses a place with that seat alone while play goes on.

If there is no room for another player, they choose a team instead.
"""

from hub.engine.lobby import Lobby
from hub.engine.play.setup import Guest
from hub.inputs.timing.span import SECOND
from hub.language import ButtonText, Text

UNANSWERED = 20 * SECOND
HOW = ButtonText(
    "seat",
    Text("A new guest! Tap your seat to move round the table, and hold it to sit down."),
    keys=Text("A new guest! Tap your key to move round the table, and hold it to sit down."),
)
HOW_TO_TEAM_UP = ButtonText(
    "seat",
    Text("Every place is taken. Tap your seat to choose a team, and hold it to join."),
    keys=Text("Every place is taken. Tap your key to choose a team, and hold it to join."),
)


class PlaceChooser:
    def __init__(self, lobby: Lobby) -> None:
        self.seat: str | None = None
        self.player: str | None = None
        """The guest would sit after this player, or join their team."""
        self._lobby = lobby
        self._referee = lobby.referee
        self._began_in: object = None
        self._ends = 0

    @property
    def for_a_team(self) -> bool:
        return self._referee.table_state.no_room is not None

    def move_on(self, seat: str, time: int) -> str:
        """The first tap proposes the last player, and each further tap moves on clockwise."""
        names = self._names
        place = names.index(self.player) + 1 if seat == self.seat and self.player in names else -1
        self.seat, self.player = seat, names[place % len(names)]
        self._began_in, self._ends = self._occasion, time + UNANSWERED
        return HOW_TO_TEAM_UP if self.for_a_team else HOW

    def sit_down(self, seat: str, time: int) -> str:
        """Takes what this seat has chosen. If it has chosen nothing, it begins to."""
        if seat != self.seat or self.player is None:
            return self.move_on(seat, time)
        if self.for_a_team:
            self._lobby.join_team(self.player, seat)
            return Text("{player} has a new teammate!", player=self.player)
        self._lobby.join(Guest(seat=seat), self.player)
        return self._referee.table_state.welcome(self._referee.setup.by_seat[seat].name)

    def refresh(self, now: int) -> bool:
        """Returns whether the guest has just sat down or given up."""
        over = self.seat is not None and (
            now >= self._ends
            or self._occasion != self._began_in
            or self.player not in self._names
            or self.seat in self._referee.setup.by_seat
        )
        if over:
            self.seat = self.player = None
        return over

    @property
    def _names(self) -> tuple[str, ...]:
        """Those who play, or everybody if the table is in the lobby."""
        everybody = (player.name for player in self._referee.setup.players)
        return self._referee.table_state.playing or tuple(everybody)

    @property
    def _occasion(self) -> object:
        """If this changes, the guest's hold would mean something that they have not chosen."""
        return self._referee.table_state.number, self._referee.match is None, self.for_a_team
