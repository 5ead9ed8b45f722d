"""The menu lets two buttons do everything. Rarely needed items are in submenus."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from hub.engine.controls.pickers import Item, Page, offer_items
from hub.engine.controls.players import players_page
from hub.engine.lobby import Lobby
from hub.engine.play.setup import Sound
from hub.games.contract import CORRECTIONS
from hub.games.moves import Offer, listed
from hub.language import InContext, Text

SOUNDS: dict[Sound, str] = {"on": Text("On"), "voice": Text("On, with a voice"), "off": Text("Off")}
CLOSE = Item(Text("Close the menu"))

ShutDown = Callable[[], None] | None


def menu_page(lobby: Lobby, how_to: Item, shut_down: ShutDown) -> Page:
    return Page(Text("Menu"), [*_first(lobby, how_to, shut_down), CLOSE])


def _first(lobby: Lobby, how_to: Item, shut_down: ShutDown) -> Iterator[Item]:
    match = lobby.referee.match
    # The first place is always undo's, so that the habit never plays some other move.
    if match and match.undo_label:
        yield Item(match.undo_label, lobby.referee.undo)
    else:
        yield Item(Text("Nothing to undo"))
    if match is None:
        yield from _rest(lobby, how_to, shut_down)
        return
    if match.pause:
        yield Item(InContext("interval", "Play on"), partial(lobby.referee.pause, False))
    elif match.state.phase != "over":
        yield Item(Text("Pause"), partial(lobby.referee.pause, True))
    corrections = [offer for offer in _lasting(lobby) if offer.move.name in CORRECTIONS]
    yield Item(Text("Players"), opens=partial(players_page, lobby, corrections))
    yield Item(Text("End the game"), lobby.end, hold=True)
    yield Item(
        Text("More"), opens=lambda: Page(Text("More"), list(_rest(lobby, how_to, shut_down)))
    )


def _rest(lobby: Lobby, how_to: Item, shut_down: ShutDown) -> Iterator[Item]:
    if lobby.referee.match and lobby.referee.match.redo_label:
        yield Item(lobby.referee.match.redo_label, lobby.referee.redo)
    if lobby.take_up_label:
        yield Item(lobby.take_up_label, lobby.take_up)
    moves = [offer for offer in _lasting(lobby) if offer.move.name not in CORRECTIONS]
    yield from offer_items(moves, lobby.referee.play)
    yield _sound(lobby)
    if lobby.referee.match and lobby.setup.rules.how_to:  # The lobby's own list has it.
        yield how_to
    if shut_down:
        yield Item(Text("Shut down"), shut_down, hold=True)


def _lasting(lobby: Lobby) -> list[Offer]:
    return [offer for offer in listed(lobby.referee.offers) if offer.lasts is None]


def _sound(lobby: Lobby) -> Item:
    setup, sounds = lobby.setup, list(SOUNDS)
    following = sounds[(sounds.index(setup.sound) + 1) % len(sounds)]
    change = partial(lobby.arrange, replace(setup, sound=following))
    return Item(Text("Sound"), change, value=SOUNDS[setup.sound], stays=True, goes_round=True)
