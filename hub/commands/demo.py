"""`tablebell demo`: the hub with simulated hardware, and a game under way."""

from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from hub.commands.browser import no_browser_option, open_tv
from hub.commands.options import PORT
from hub.commands.wiring import Hub, announce, listening, running
from hub.engine.play.setup import Guest
from hub.engine.requests import NewGame
from hub.games import GAMES
from hub.sim.agenda import LiveAgenda
from hub.sim.bots import Bots, bot_of
from hub.sim.mock_routes import press_seat
from hub.sim.networks import NETWORKS
from hub.sim.seat import SimLink
from hub.state import Event, State, state_json
from hub.store.config import Config

PLAYERS = 3


@dataclass(frozen=True)
class Simulated:
    seats: tuple[str, ...] = ("s1", "s2", "s3", "s4", "s5")


@click.command("demo")
@click.option(
    "--game", type=click.Choice(list(GAMES)), default=next(iter(GAMES)), show_default=True
)
@click.option("--auto", is_flag=True, help="Bots press the buttons.")
@no_browser_option
@click.option("--host", default="127.0.0.1", metavar="H", help="0.0.0.0 lets phones join.")
@click.option("--port", type=PORT, metavar="N", help="By default 8080, or any that is free.")
def command(game: str, auto: bool, no_browser: bool, host: str, port: int | None) -> None:
    """Play in the browser, with on-screen buttons. Nothing is kept."""
    with running() as (parts, until_stopped):
        try:
            listener = listening(parts, host, 8080 if port is None else port)
        except click.ClickException:
            if port is not None:
                raise
            listener = listening(parts, host, 0)
        data = Path(parts.enter_context(TemporaryDirectory(prefix="tablebell-demo-")))
        hub = Hub(parts, data, Config(), "mock")
        agenda = parts.enter_context(closing(LiveAgenda()))
        link, mocks = SimLink(agenda, hub.post, Random()), Simulated()
        for seat in mocks.seats:
            link.add(seat, NETWORKS["quiet"])
        guests = [Guest(seat=seat) for seat in mocks.seats[:PLAYERS]]
        hub.loop.ask(NewGame(game, guests, dict(bot_of(game).options) if auto else None))
        hub.loop.watch(_Herald())
        if auto:
            Bots(agenda, lambda: state_json(hub.loop.state), partial(_press, hub, link), Random())
        routes = {"mock/seat": partial(press_seat, hub.loop, link, agenda)}
        address, key = hub.show(listener, mocks=mocks, routes=routes)
        announce(address, key, data)
        if not no_browser:
            open_tv(address, key)
        until_stopped(hub)


def _press(hub: Hub, link: SimLink, button: str, down: bool) -> None:
    if button in link.seats:
        link.seats[button].press(down)
    else:
        hub.gpio.drive(button, down)


class _Herald:
    """Says in the terminal who has won."""

    def __init__(self) -> None:
        self._announced: int | None = None

    def __call__(self, state: Event) -> None:
        if not isinstance(state, State) or state.rev == self._announced:
            return
        if state.game and state.game.winners:
            self._announced = state.rev
            click.echo(f"{state.game.title}: {state.game.prompt}")
