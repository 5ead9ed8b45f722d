"""For a game's tests: a whole table in virtual time, worked as people would work it.

    table = start("omelette", "Ana", "Ben")
    table.slam(); table.wait(2); table.push("bell", "Ana")
    assert table.game["rings"][0]["player"] == "Ana"

A button is `bell`, `challenge`, or the name of a player, who has a simulated seat.
"""

import re
from collections.abc import Iterable
from random import Random
from typing import Any

import msgspec

from hub.engine.requests import read_request
from hub.sim.bots import Bots
from hub.sim.networks import CABLE, Network
from hub.sim.seat import SimSeat
from hub.sim.virtual import VirtualTable
from hub.state import Json

FINGER = 0.06
HOLD = 1.3
LOOK = 0.3
"""Two presses of one button this many seconds apart are no double tap."""


def seat_id(name: str) -> str:
    return re.sub("[^a-z0-9]", "-", name.lower())


class Table(VirtualTable):
    """`state` is that of `GET /api/state`, and `wait(seconds)` lets time pass."""

    def __init__(
        self, seats: Iterable[str] = (), network: Network = CABLE, **settings: Any
    ) -> None:
        super().__init__(**settings)
        for seat in seats:
            self.add_seat(seat, network)
        self.wait(2)

    def add_seat(self, seat: str, network: Network = CABLE) -> SimSeat:
        return self.link.add(seat_id(seat), network)

    def seat(self, who: str) -> SimSeat:
        return self.link.seats[seat_id(who)]

    @property
    def game(self) -> Any:
        return self.state["game"]

    @property
    def phase(self) -> str:
        return str(self.game["phase"]) if self.game else "lobby"

    @property
    def notice(self) -> str | None:
        """What the TV has to say about the last press."""
        return str(self.state["notice"]["text"]) if self.state["notice"] else None

    @property
    def labels(self) -> list[str]:
        """The labels of the picker's lines."""
        return [item["label"] for item in self.state["picker"]["items"]]

    def request(self, route: str, **body: Any) -> Json:
        """Does what `POST /api/ROUTE` does, but raises `Refused` or `Malformed`."""
        return self.ask(read_request(route, msgspec.json.encode(body)))

    def play(self, move: str, player: str | None = None, **args: Any) -> Json:
        """Plays a move through the API, so no guard applies."""
        return self.request("move", move=move, player=player, **args)

    def move(self, button: str, down: bool) -> None:
        if seat_id(button) in self.link.seats:
            self.seat(button).press(down)
        else:
            self.pin(button, down)

    def push(self, *buttons: str, seconds: float = FINGER) -> None:
        """Presses these buttons at the same time, and releases them after `seconds`."""
        for down, then in ((True, seconds), (False, FINGER)):
            for button in buttons:
                self.move(button, down)
            self.wait(then)

    def tap(self, button: str) -> None:
        self.push(button)

    def hold(self, button: str) -> None:
        self.push(button, seconds=HOLD)

    def slam(self) -> None:
        self.push("bell")

    def chord(self) -> None:
        """Holds both shared buttons, which opens the menu."""
        self.push("bell", "challenge", seconds=HOLD)

    def pick(self, *labels: str) -> None:
        """Works the picker with the two shared buttons, a label for each level."""
        for label in labels:
            picker, index = self.state["picker"], self.labels.index(label)
            for _ in range((index - picker["cursor"]) % len(picker["items"])):
                self.tap("challenge")
            self.wait(LOOK)
            (self.hold if picker["items"][index]["hold"] else self.tap)("bell")
        self.wait(LOOK)

    def menu(self, *labels: str) -> None:
        """Opens the menu and picks these labels. The first may be under More or Players."""
        self.chord()
        for fold in ("More", "Players"):
            if labels and labels[0] not in self.labels and fold in self.labels:
                self.pick(fold)
                if labels[0] not in self.labels:
                    self.hold("challenge")
        self.pick(*labels)

    def add_bots(self, seed: int = 0) -> None:
        """Adds bots, which play whenever time passes."""
        Bots(self.agenda, lambda: self.state, self.move, Random(seed))


def start(game: str, *names: str, table: Table | None = None, **options: Any) -> Table:
    """Starts a game, and returns its table two seconds later."""
    table = table or Table(names)
    seats = table.link.seats
    players = [{"name": n, "seat": seat_id(n) if seat_id(n) in seats else None} for n in names]
    table.request("game", game=game, players=players, options=options)
    table.wait(2)
    return table
