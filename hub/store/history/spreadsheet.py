"""Past games as a workbook or as CSV, in which what people typed stays text."""

import csv
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from io import StringIO

from hub.csv_text import as_text
from hub.spreadsheet.writing import Value, workbook
from hub.store.history.games import PastGame
from hub.store.history.moves import PastMove

_RESULTS = {"number": 9, "title": 20, "started": 20, "ended": 20, "status": 12, "player": 24}
_RESULTS |= {"score": 8, "won": 6}
_MOVES = {"number": 9, "date": 20, "seconds": 10, "move": 14, "player": 24, "label": 60}
_MOVES |= {"status": 12}


@dataclass(frozen=True)
class Export:
    """The rows are read as they are written out, so that can be done only once."""

    columns: Mapping[str, int]
    """Each heading with its column's width in a workbook."""
    rows: Iterable[Sequence[Value]]

    def workbook(self) -> bytes:
        return workbook(list(self.columns), self.rows, list(self.columns.values()))

    def csv(self) -> Iterator[bytes]:
        yield BOM_UTF8 + _line(self.columns)  # Without the mark, Excel garbles accents.
        yield from map(_line, self.rows)


def results(games: Iterable[PastGame]) -> Export:
    """A row for each player of each game."""
    return Export(_RESULTS, (row for game in games for row in _result_rows(game)))


def moves(game: PastGame, its_moves: Iterable[PastMove]) -> Export:
    rows = (
        (game.number, move.date, move.seconds, move.move, move.player, move.label, move.status)
        for move in its_moves
    )
    return Export(_MOVES, rows)


def _result_rows(game: PastGame) -> list[Sequence[Value]]:
    about = (game.number, game.title, game.started, game.ended, game.status)
    players: list[Sequence[Value]] = [(one.name, one.score, int(one.won)) for one in game.players]
    return [(*about, *player) for player in players or [(None, None, None)]]


def _line(row: Iterable[Value]) -> bytes:
    out = StringIO()
    csv.writer(out).writerow(map(_cell, row))
    return out.getvalue().encode()


def _cell(value: Value) -> Value:
    if isinstance(value, datetime):
        return f"{value.astimezone():%Y-%m-%d %H:%M:%S}"
    if isinstance(value, str):
        return as_text(value)
    return value
