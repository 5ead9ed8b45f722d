"""The lists about who plays: the menu's Players, and the lobby's question who sits out."""

from collections.abc import Sequence
from functools import partial

from hub.engine.controls.pickers import Item, Page, offer_items
from hub.engine.lobby import Lobby
from hub.engine.play.setup import Guest, Player
from hub.games.moves import Offer
from hub.language import ButtonText, Text

ADD_A_PLAYER = ButtonText(
    "seat",
    Text("Add a player with no seat"),
    keys=Text("Add a player with no key"),
    without=Text("Add a player"),
)
HEAD_START = Text("Head start")
PLAYERS = Text("Players")
SIT_OUT = Text("Who sits out?")


def players_page(lobby: Lobby, corrections: Sequence[Offer]) -> Page:
    playing, items = lobby.referee.table_state.playing, []
    if lobby.referee.table_state.no_room is None:
        items.append(Item(ADD_A_PLAYER, opens=partial(_after_whom, lobby)))
        items += [
            Item(
                Text("{player} joins in", player=one.name),
                partial(lobby.join, Guest(one.name)),
                player=one.name,
            )
            for one in lobby.setup.players
            if one.name not in playing
        ]
    items += offer_items(corrections, lobby.referee.play)
    if lobby.buttons.bell or lobby.buttons.seat:
        items.append(
            Item(
                ButtonText("seat", Text("Replace a seat"), keys=Text("Change a key")),
                opens=partial(_whose_seat, lobby),
            )
        )
    return Page(PLAYERS, items + teams_item(lobby))


def teams_item(lobby: Lobby) -> list[Item]:
    """The line by which buttons join and leave teams. Phones have a way of their own."""
    has_buttons = lobby.buttons.bell or lobby.buttons.seat
    item = Item(Text("Teams"), opens=partial(_which_team, lobby))
    return [item] if has_buttons and lobby.setup.players else []


def sit_out_page(lobby: Lobby) -> Page:
    setup = lobby.setup
    items = [
        Item(
            one.label,
            partial(lobby.arrange, setup.with_out(one.name, not one.out)),
            value=Text("Sits out") if one.out else None,
            player=one.name,
            stays=True,
        )
        for one in setup.players
    ]
    return Page(SIT_OUT, items)


def head_start_item(lobby: Lobby) -> list[Item]:
    def page() -> Page:
        items = [
            Item(
                one.label,
                partial(lobby.arrange, lobby.setup.with_head_start(one.name, not one.head_start)),
                value=HEAD_START if one.head_start else None,
                player=one.name,
                stays=True,
            )
            for one in lobby.setup.players
            if not one.out
        ]
        return Page(Text("Who gets a head start?"), items)

    return [Item(HEAD_START, opens=page)] if lobby.setup.head_starts else []


def _playing(lobby: Lobby) -> list[Player]:
    return [one for one in lobby.setup.players if one.name in lobby.referee.table_state.playing]


def _after_whom(lobby: Lobby) -> Page:
    items = [
        Item(one.label, partial(lobby.join, Guest(), one.name), player=one.name)
        for one in _playing(lobby)
    ]
    return Page(Text("Who is on the guest’s right?"), items)


def _whose_seat(lobby: Lobby) -> Page:
    def new_seat(name: str) -> Page:
        return Page(
            ButtonText(
                "seat",
                Text("Tap the new seat for {player}", player=name),
                keys=Text("Press the new key for {player}", player=name),
            ),
            [],
            partial(lobby.reseat, name),
        )

    items = [
        Item(one.label, opens=partial(new_seat, one.name), player=one.name)
        for one in _playing(lobby)
    ]
    return Page(ButtonText("seat", Text("Whose seat?"), keys=Text("Whose key?")), items)


def _which_team(lobby: Lobby) -> Page:
    def in_or_out(team: Player, seat: str) -> None:
        if seat in team.seats:
            lobby.leave_team(seat)
        else:
            lobby.join_team(team.name, seat)

    def members(team: Player) -> Page:
        title = ButtonText(
            "seat",
            Text("Tap a seat to join or leave {player}", player=team.name),
            keys=Text("Press a key to join or leave {player}", player=team.name),
        )
        return Page(title, [], partial(in_or_out, team))

    teams = _playing(lobby) or lobby.setup.players
    items = [Item(one.label, opens=partial(members, one), player=one.name) for one in teams]
    return Page(Text("Which team?"), items)
