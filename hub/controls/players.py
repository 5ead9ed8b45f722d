"""The lists about who plays: the menu's Players, and the lobby's question who sits out."""

from collections.abc import Sequence
from functools import partial

from hub.controls.pickers import Item, Page, offer_items
from hub.games.moves import Offer
from hub.language import ButtonText, Text
from hub.play.referee import Referee
from hub.play.setup import Guest, Player

ADD_A_PLAYER = ButtonText(
    "seat",
    Text("Add a player with no seat"),
    keys=Text("Add a player with no key"),
    without=Text("Add a player"),
)
SIT_OUT = Text("Who sits out?")


def players_page(referee: Referee, corrections: Sequence[Offer]) -> Page:
    playing, items = referee.progress.playing, []
    if referee.progress.no_room is None:
        items.append(Item(ADD_A_PLAYER, opens=partial(_after_whom, referee)))
        items += [
            Item(
                Text("{player} joins in", player=one.name),
                partial(referee.join, Guest(one.name)),
                player=one.name,
            )
            for one in referee.setup.players
            if one.name not in playing
        ]
    items += offer_items(corrections, referee.play)
    if referee.buttons.bell or referee.buttons.seat:
        items.append(
            Item(
                ButtonText("seat", Text("Replace a seat"), keys=Text("Change a key")),
                opens=partial(_whose_seat, referee),
            )
        )
    return Page(Text("Players"), items)


def sit_out_page(referee: Referee) -> Page:
    setup = referee.setup
    items = [
        Item(
            one.label,
            partial(referee.arrange, setup.with_out(one.name, not one.out)),
            value=Text("Sits out") if one.out else None,
            player=one.name,
            stays=True,
        )
        for one in setup.players
    ]
    return Page(SIT_OUT, items)


def _playing(referee: Referee) -> list[Player]:
    return [one for one in referee.setup.players if one.name in referee.progress.playing]


def _after_whom(referee: Referee) -> Page:
    items = [
        Item(one.label, partial(referee.join, Guest(), one.name), player=one.name)
        for one in _playing(referee)
    ]
    return Page(Text("Who is on the guest’s right?"), items)


def _whose_seat(referee: Referee) -> Page:
    def new_seat(name: str) -> Page:
        return Page(
            ButtonText(
                "seat",
                Text("Tap the new seat for {player}", player=name),
                keys=Text("Press the new key for {player}", player=name),
            ),
            [],
            partial(referee.reseat, name),
        )

    items = [
        Item(one.label, opens=partial(new_seat, one.name), player=one.name)
        for one in _playing(referee)
    ]
    return Page(ButtonText("seat", Text("Whose seat?"), keys=Text("Whose key?")), items)
