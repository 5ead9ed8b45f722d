"""What the shared buttons mean while they work a picker, the menu or how to play."""

from collections.abc import Callable, Iterator
from functools import partial

from hub.engine.controls.buttons.binding import Binding, ButtonAct
from hub.engine.controls.guard import Intent, event_of
from hub.engine.controls.overlay import Overlay
from hub.engine.controls.pickers import Item, Picker
from hub.engine.controls.players import PLAYERS, SIT_OUT
from hub.engine.controls.pointer import Pointer
from hub.engine.play.referee import Referee
from hub.games.moves import BELL_HOLD, BELL_TAP, CHALLENGE_HOLD, CHALLENGE_TAP, Gesture, seat
from hub.language import InContext, Text

ANY_SEAT_TAP = Gesture("seat", "tap")
ANY_SEAT_HOLD = Gesture("seat", "hold")
ANY_TIME = Intent(urgent=True, repeats=True)


def overlay_bindings(referee: Referee, overlay: Overlay) -> Iterator[Binding]:
    if page := overlay.how_to:
        last = page == len(referee.setup.rules.how_to)
        yield Binding(
            BELL_TAP,
            Text("Got it") if last else InContext("page", "Next"),
            lambda _: overlay.turn_to(page + 1),
        )
        yield Binding(CHALLENGE_TAP, Text("Skip"), lambda _: overlay.turn_to(None))
    elif overlay.pointer and overlay.picker is overlay.base_list:
        yield from _stopping(referee, overlay.pointer)
    elif picker := overlay.picker:
        yield from _picking(referee, overlay, picker)


def _stopping(referee: Referee, pointer: Pointer) -> Iterator[Binding]:
    def stop(act: ButtonAct) -> None:
        pointer.item_at(act.time).act()

    intent = Intent(echoes=True, of_the_moment=True)
    yield Binding(BELL_TAP, Text("This one!"), stop, intent)
    yield Binding(
        CHALLENGE_TAP, InContext("line", "Next"), lambda _: pointer.move_on(referee.now), ANY_TIME
    )
    for player in referee.setup.players:
        if player.seat and player.name == pointer.player:
            yield Binding(seat(player.name, "press"), Text("This one!"), stop, intent)


def _picking(referee: Referee, overlay: Overlay, picker: Picker) -> Iterator[Binding]:
    page = picker.page()
    item = page.items[picker.cursor]
    select, intent = partial(_select, overlay, picker, item), _intent(overlay, picker, item)
    yield Binding(
        *((BELL_HOLD, item.label) if item.hold else (BELL_TAP, Text("Select"))), select, intent
    )
    yield Binding(
        CHALLENGE_TAP, InContext("line", "Next"), partial(_move_on, overlay, picker), ANY_TIME
    )
    if picker.kind == "lobby":
        yield Binding(BELL_HOLD, Text("Start"), partial(_start, referee, overlay, picker), ANY_TIME)
    if picker.nested:
        yield Binding(CHALLENGE_HOLD, Text("Back"), lambda _: picker.back(), ANY_TIME)
    elif picker is not overlay.base_list:
        yield Binding(CHALLENGE_HOLD, Text("Close"), lambda _: overlay.close(picker), ANY_TIME)
    if page.takes_seat:
        give = partial(_give_seat, overlay, page.takes_seat)
        yield Binding(ANY_SEAT_TAP, Text("This one!"), give)
    elif picker.kind == "menu" and any(player.seat for player in referee.setup.players):
        yield Binding(
            ANY_SEAT_TAP, InContext("line", "Previous"), lambda _: picker.move_on(-1), ANY_TIME
        )


def _start(referee: Referee, overlay: Overlay, picker: Picker, act: ButtonAct) -> None:
    if referee.setup.too_many:
        picker.open(PLAYERS, SIT_OUT)
    else:
        overlay.start_or_ask()


def _intent(overlay: Overlay, picker: Picker, item: Item) -> Intent:
    by_the_game = picker is overlay.base_list and picker.kind == "question"
    gestures = (gesture for offer in overlay.picks() for gesture in offer.gestures)
    return Intent(
        event_of(item.offers[0]) if item.offers and not item.opens else None,
        verdict=by_the_game and any(g.how == "pick" and g.guarded for g in gestures),
        echoes=by_the_game,
        repeats=item.hold or item.goes_round,
        of_the_moment=by_the_game,
    )


def _select(overlay: Overlay, picker: Picker, item: Item, act: ButtonAct) -> None:
    if picker.select(item):
        overlay.close(picker)


def _move_on(overlay: Overlay, picker: Picker, act: ButtonAct) -> None:
    picker.move_on()
    overlay.keep_asking(act.time)


def _give_seat(overlay: Overlay, give: Callable[[str], None], act: ButtonAct) -> None:
    assert act.seat is not None, "only seats are bound to this"
    give(act.seat)
    overlay.close(overlay.menu)
