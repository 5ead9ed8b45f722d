"""Past games as CSV in which what people typed stays text in a spreadsheet."""

import csv
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from io import StringIO

from hub.csv_text import as_text
from hub.store.history.games import PastGame
from hub.store.history.moves import PastMove

Cell = str | float | datetime | None


def results(games: Iterable[PastGame]) -> Iterator[bytes]:
    """A row for each player of each game."""
    yield _header("number", "title", "started", "ended", "status", "player", "score", "won")
    for game in games:
        about = (game.number, game.title, game.started, game.ended, game.status)
        players: list[Sequence[Cell]] = [
            (one.name, one.score, int(one.won)) for one in game.players
        ]
        yield _csv((*about, *player) for player in players or [(None, None, None)])


def moves(game: PastGame, its_moves: Iterable[PastMove]) -> Iterator[bytes]:
    yield _header("number", "date", "seconds", "move", "player", "label", "status")
    yield _csv(
        (game.number, move.date, move.seconds, move.move, move.player, move.label, move.status)
        for move in its_moves
    )


def _header(*names: str) -> bytes:
    return BOM_UTF8 + _csv([names])  # Without the mark, Excel garbles accents.


def _csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    out = StringIO()
    csv.writer(out).writerows(map(_cell, row) for row in rows)
    return out.getvalue().encode()


def _cell(value: Cell) -> Cell:
    if isinstance(value, datetime):
        return f"{value.astimezone():%Y-%m-%d %H:%M:%S}"
    if isinstance(value, str):
        return as_text(value)
    return value
