"""The progress that a journal ends in, as far as today's games can play it.

A row with a good checksum is never damage. A game that cannot be replayed is set aside: its rows
stay as they are, for rules that can.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import msgspec

from hub.games import GAMES
from hub.games.moves import Malformed, Refused
from hub.journal.latest import LostRow, last_game_played, rows_up_to
from hub.journal.reading import Reader
from hub.language import Text, reason, sentences
from hub.play.broken import BrokenGame, blaming
from hub.play.entries import Arrange, InLobby, Resume, Row, Start
from hub.play.progress import LeftGame, Progress, replay
from hub.play.setup import Setup
from hub.table.table import Table, TableSettings

log = logging.getLogger(__name__)

_UNPLAYABLE = (Refused, Malformed, BrokenGame)


def restore(reader: Reader, length: int) -> tuple[Progress, str | None]:
    """With a sentence if something is set aside. Raises `LostRow`, or what SQLite raised."""
    try:
        rows = list(rows_up_to(reader, length).values())
    except LostRow as lost:
        raise reader.error or lost from None
    progress, sentence = _latest(rows)
    left = None if progress.played else _left(list(last_game_played(reader).values()))
    return replace(progress, left=left, games=reader.last_game()), sentence


def _latest(rows: Sequence[Row]) -> tuple[Progress, str | None]:
    entries = (row.entry for row in reversed(rows))
    saved = next(e.setup for e in entries if isinstance(e, InLobby | Start | Arrange | Resume))
    setup, lacking = _with_known_options(saved)
    last, game = rows[-1], GAMES.get(saved.game)
    lobby = Progress(last.rev, last.game, setup)
    in_lobby = isinstance(last.entry, InLobby)
    try:
        progress = lobby if in_lobby else replay(rows)
        seated = msgspec.structs.replace(setup, players=progress.setup.players)  # With late guests.
        progress = _tried(replace(progress, setup=seated))
    except _UNPLAYABLE as error:
        if isinstance(error, BrokenGame):
            log.exception("%s", error)
        why = reason(error) if game else Text("The game “{id}” is not installed.", id=saved.game)
        aside = (
            Text("The lobby has changed to another game.")
            if in_lobby
            else Text(
                "Game {number} ({game}) is set aside. It comes back with rules that can play it, "
                "unless another is played first.",
                number=last.game,
                game=game.title if game else saved.game,
            )
        )
        return _with_a_working_game(lobby), sentences(why, aside)
    return progress, lacking


def _left(rows: Sequence[Row]) -> LeftGame | None:
    with suppress(*_UNPLAYABLE):
        progress = replay(rows)
        progress.check_can_be_shown()
        return progress.left_on_leaving()
    return None


def _tried(progress: Progress) -> Progress:
    """On a table of its own, so that nothing in it can keep the hub from starting."""
    if progress.setup.game not in GAMES:
        raise Malformed(f"There is no game {progress.setup.game!r}.")
    progress.check_can_be_shown()
    with blaming(progress.setup.rules):
        list(Table(progress, 0, TableSettings()).step(None, 0))
    return progress


def _with_a_working_game(lobby: Progress) -> Progress:
    for game in (lobby.setup.game, *GAMES):
        with suppress(*_UNPLAYABLE):
            return _tried(replace(lobby, setup=lobby.setup.with_game(game)))
    return replace(lobby, setup=Setup())


def _with_known_options(setup: Setup) -> tuple[Setup, str | None]:
    """A game that is not installed keeps its own, in case it comes back."""
    options, dropped = dict(setup.options), []
    for id in GAMES.keys() & options.keys():
        known, chosen = {option.name: option for option in GAMES[id].options}, options[id]
        options[id] = {n: v for n, v in chosen.items() if n in known and known[n].accepts(v)}
        if id == setup.game:
            dropped = [f"{name} = {chosen[name]}" for name in chosen if name not in options[id]]
    sentence = Text(
        "The lobby has dropped what this game does not offer: {options}.", options=dropped
    )
    return msgspec.structs.replace(setup, options=options), sentence if dropped else None
