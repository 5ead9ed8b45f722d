"""Which of the legend's lines and the offers belong on one player's phone."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import NamedTuple

from hub.state import Json


class Button(NamedTuple):
    label: str
    body: Json
    stands_for: str | None = None
    """The shared button that this one replaces: `bell` or `challenge`."""


def seats_of(player: Json) -> list[str]:
    return [player["seat"], *player["teammates"]] if player["seat"] else []


def player_on(state: Json, seat: str | None) -> Json | None:
    """Return the player on this seat, or None if there is none or they have left the game."""
    game = state["game"]
    for player in state["players"]:
        here = not game or player["name"] in game["scores"] or player["out"] or player["waiting"]
        if seat in seats_of(player) and here:
            return dict(player)
    return None


def places(state: Json) -> list[Json]:
    """List everybody at the table, so that a phone with no player can take a `free` place."""
    game, online = state["game"], {seat["id"] for seat in state["seats"] if seat["online"]}
    found = []
    for player in state["players"]:
        in_game = game and (player["name"] in game["scores"] or player["waiting"])
        playing = bool(in_game) if game else not player["out"]
        free = online.isdisjoint(seats_of(player)) and (playing or not game)
        who = {field: player[field] for field in ("name", "label", "seat")}
        found.append(who | {"playing": playing, "free": free})
    return found


def seat_lines(state: Json, name: str) -> list[Json]:
    return [
        line
        for line in state["legend"]
        if line["button"] == "seat" and (not line["players"] or name in line["players"])
    ]


def bottom_row(state: Json, name: str) -> Iterator[Button]:
    yield from _offers(state, name)
    picker = state["picker"]
    for item in picker["items"] if picker and picker["kind"] == "question" else ():
        moves = item["moves"]
        if len(moves) == 1 and not (item["player"] or item["opens"] or moves[0].get("player")):
            yield Button(item["label"], moves[0])


def in_columns(row: Iterable[Button]) -> list[tuple[Button, int]]:
    """Gives each button one of the row's columns, so that it stays put while others come and go.

    Challenge's move is on the left and the bell's on the right. Any other takes a free column.
    """
    buttons, own = list(row), {"challenge": 1, "bell": 3}
    columns = [own.pop(button.stands_for or "", 0) for button in buttons]
    free = (column for column in chain((2, 1), count(3)) if column not in columns)
    return [(one, column or next(free)) for one, column in zip(buttons, columns, strict=True)]


def _offers(state: Json, name: str) -> Iterator[Button]:
    by_seat = [line for line in state["legend"] if line["button"] == "seat"]
    raced = {line["move"] for line in by_seat if line["how"] == "press"}
    shared = {
        line["move"]: line
        for line in state["legend"]
        if line["button"] in ("bell", "challenge") and line["move"] not in raced
    }
    offers = [offer for offer in state["offers"] if not offer["group"]]
    counts = Counter(offer["move"] for offer in offers)
    for offer in offers:
        move, player = offer["move"], offer["player"]
        line, alone = shared.get(move), counts[move] == 1
        named = [one for one in state["offers"] if one["move"] == move and one["player"]]
        if line and line["how"] == "press" and named and not player:
            # A phone knows whose it is, so in a race it plays only for its owner.
            own = (one for one in named if one["player"] == name)
            yield from (Button(line["label"], one["body"], line["button"]) for one in own)
        elif line and (alone or not player):
            label = line["label"] if alone and not player else offer["label"]
            yield Button(label, offer["body"], line["button"])
        elif not alone and player == name and not any(_same(offer, one) for one in by_seat):
            yield Button(offer["legend"], offer["body"])


def _same(offer: Json, line: Json) -> bool:
    return bool(offer["move"] == line["move"] or offer["legend"] == line["label"])
