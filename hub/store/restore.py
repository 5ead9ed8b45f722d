"""Restores the table's state from the journal, as far as the installed games can replay it.

A row with a good checksum is never damage. A game that cannot be replayed is set aside: its rows
stay as they are, for rules that can.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from math import inf

import msgspec

from hub.engine.play.broken import BrokenGame, blaming
from hub.engine.play.entries import Arrange, InLobby, Resume, Row, Start
from hub.engine.play.setup import Setup
from hub.engine.play.table_state import LeftGame, TableState, replay
from hub.engine.table import Table, TableSettings
from hub.games import GAMES
from hub.games.moves import Malformed, Refused
from hub.language import Text, reason, sentences
from hub.store.journal.latest import LostRow, last_game_played, last_move_and_standings, rows_up_to
from hub.store.journal.reading import Reader
from hub.store.journal.stamps import seconds_since, stamp

log = logging.getLogger(__name__)

_UNPLAYABLE = (Refused, Malformed, BrokenGame)


def restore(reader: Reader, length: int) -> tuple[TableState, str | None]:
    """Returns the state, and a notice if something was set aside.

    Raises `LostRow`, or whatever SQLite raised.
    """
    try:
        rows = list(rows_up_to(reader, length).values())
    except LostRow as lost:
        raise reader.error or lost from None
    table_state, sentence = _latest(rows)
    left = None if table_state.played else _left(list(last_game_played(reader).values()))
    table_state = replace(table_state, left=left, games=reader.last_game())
    return _with_standings(table_state, reader), sentence


def _with_standings(table_state: TableState, reader: Reader) -> TableState:
    last, settled = last_move_and_standings(reader)
    if last is None:
        return table_state
    game = table_state.resumable_game()
    if last.result and not (game and game.number == last.game):  # It could not be replayed.
        settled = last.result.added_to(settled)
    idle = seconds_since(datetime.fromisoformat(last.date), last.stamp, datetime.now(UTC), stamp())
    if idle == inf and table_state.match and not table_state.match.result:
        idle = 0  # The power was cut in mid-game, so the evening goes on.
    return replace(table_state, settled=settled, idle=max(idle, 0))


def _latest(rows: Sequence[Row]) -> tuple[TableState, str | None]:
    entries = (row.entry for row in reversed(rows))
    saved = next(e.setup for e in entries if isinstance(e, InLobby | Start | Arrange | Resume))
    setup, lacking = _with_known_options(saved)
    last, game = rows[-1], GAMES.get(saved.game)
    lobby = TableState(last.rev, last.game, setup)
    in_lobby = isinstance(last.entry, InLobby)
    try:
        table_state = lobby if in_lobby else replay(rows)
        # The replayed players include late guests.
        seated = msgspec.structs.replace(setup, players=table_state.setup.players)
        table_state = _tried(replace(table_state, setup=seated))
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
    return table_state, lacking


def _left(rows: Sequence[Row]) -> LeftGame | None:
    with suppress(*_UNPLAYABLE):
        table_state = replay(rows)
        table_state.check_can_be_shown()
        return table_state.resumable_game()
    return None


def _tried(table_state: TableState) -> TableState:
    """Tries the state on a spare table, so that nothing in it can keep the hub from starting."""
    if table_state.setup.game not in GAMES:
        raise Malformed(f"There is no game {table_state.setup.game!r}.")
    table_state.check_can_be_shown()
    with blaming(table_state.setup.rules):
        list(Table(table_state, 0, TableSettings()).step(None, 0))
    return table_state


def _with_a_working_game(lobby: TableState) -> TableState:
    for game in (lobby.setup.game, *GAMES):
        with suppress(*_UNPLAYABLE):
            return _tried(replace(lobby, setup=lobby.setup.with_game(game)))
    return replace(lobby, setup=Setup())


def _with_known_options(setup: Setup) -> tuple[Setup, str | None]:
    """Drops options that their game no longer has. An uninstalled game keeps all of its own."""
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
