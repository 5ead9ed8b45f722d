"""What a seat means in mid-game to someone who is not playing."""

from collections.abc import Iterator

from hub.engine.controls.buttons.binding import Binding, ButtonAct
from hub.engine.controls.buttons.lists import ANY_SEAT_HOLD, ANY_SEAT_TAP, ANY_TIME
from hub.engine.controls.newcomer import HOW, PlaceChooser
from hub.engine.lobby import Lobby
from hub.engine.play.setup import Guest
from hub.language import Text


def guest_bindings(lobby: Lobby, newcomer: PlaceChooser, act: ButtonAct) -> Iterator[Binding]:
    """The legend omits these bindings, as they concern one seat while the game goes on."""
    referee, seat, name = lobby.referee, act.seat, act.player
    if referee.match is None or seat is None or name in referee.table_state.playing:
        return

    def choose(act: ButtonAct) -> str:
        newcomer.move_on(seat, act.time)
        return HOW

    def join(act: ButtonAct) -> str:
        before = referee.table_state.playing
        lobby.join(Guest(name, seat), None if name else newcomer.after)
        guest = next(name for name in referee.table_state.playing if name not in before)
        return referee.table_state.welcome(guest)

    if name is None:
        yield Binding(ANY_SEAT_TAP, Text("Join"), choose, ANY_TIME)
    if name or seat == newcomer.seat:
        yield Binding(ANY_SEAT_HOLD, Text("Join"), join, ANY_TIME)
    else:
        yield Binding(ANY_SEAT_HOLD, Text("Join"), choose, ANY_TIME)
