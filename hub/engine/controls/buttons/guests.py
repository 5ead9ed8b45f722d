"""What a seat means in mid-game to someone who is not playing."""

from collections.abc import Iterator

from hub.engine.controls.buttons.binding import Binding, ButtonAct
from hub.engine.controls.buttons.lists import ANY_SEAT_HOLD, ANY_SEAT_TAP, ANY_TIME
from hub.engine.controls.newcomer import PlaceChooser
from hub.engine.lobby import Lobby
from hub.engine.play.setup import Guest
from hub.language import Text


def guest_bindings(lobby: Lobby, newcomer: PlaceChooser, act: ButtonAct) -> Iterator[Binding]:
    """The legend omits these bindings, as they concern one seat while the game goes on."""
    referee, seat, name = lobby.referee, act.seat, act.player
    if referee.match is None or seat is None or name in referee.table_state.playing:
        return

    def come_back(act: ButtonAct) -> str:
        lobby.join(Guest(name, seat))
        return referee.table_state.welcome(referee.setup.by_seat[seat].name)

    join = Text("Join")
    if name:
        yield Binding(ANY_SEAT_HOLD, join, come_back, ANY_TIME)
    else:
        yield Binding(ANY_SEAT_TAP, join, lambda act: newcomer.move_on(seat, act.time), ANY_TIME)
        yield Binding(ANY_SEAT_HOLD, join, lambda act: newcomer.sit_down(seat, act.time), ANY_TIME)
