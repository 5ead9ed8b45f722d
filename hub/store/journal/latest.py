"""The few rows at the journal's end that a hub starts from, however long the journal is."""

from contextlib import suppress

import msgspec

from hub.engine.play.entries import Arrange, InLobby, Pause, Played, Row, Start
from hub.engine.play.standings import Standings
from hub.language import Text
from hub.store.journal.errors import Damaged
from hub.store.journal.reading import Reader

_ROW = msgspec.json.Decoder(Row)


class LostRow(Damaged):
    def __init__(self, id: int) -> None:
        super().__init__(Text("row {row} is damaged", row=id))
        self.id = id


def read_row(reader: Reader, id: int) -> Row:
    """Raises `LostRow`."""
    with suppress(msgspec.DecodeError):
        return _ROW.decode(reader.body(id) or b"")
    raise LostRow(id)


def rows_up_to(reader: Reader, end: int) -> dict[int, Row]:
    """Returns by id the rows of the game that row `end` is in, or only that row in the lobby.

    Raises `LostRow`.
    """
    rows = [(end, read_row(reader, end))] if end else []
    while rows and not isinstance(rows[-1][1].entry, InLobby | Start):
        end -= 1
        row = read_row(reader, end)
        if row.game == rows[0][1].game and not isinstance(row.entry, InLobby):
            rows.append((end, row))
    return dict(reversed(rows))


def last_game_played(reader: Reader) -> dict[int, Row]:
    """The rows of the last game that had a move, if it can be read whole."""
    end = reader.length
    with suppress(LostRow):
        for id in range(reader.length, 0, -1):
            entry = read_row(reader, id).entry
            if isinstance(entry, InLobby | Start):
                end = id - 1
            elif not isinstance(entry, Arrange | Pause):
                return rows_up_to(reader, end)
    return {}


def last_move_and_standings(reader: Reader) -> tuple[Row | None, Standings]:
    """Returns the last move, and the standings before its game.

    If the row that had them is lost, it goes on to an earlier game's, and adds the results since.
    """
    ends: dict[int, Row] = {}
    standings, lost = Standings(), False
    for id in range(reader.length, 0, -1):
        try:
            row = read_row(reader, id)
        except LostRow:
            lost = True
            continue
        if isinstance(row.entry, Played):
            ends.setdefault(row.game, row)
        if row.standings:
            standings = row.standings
            break
        if isinstance(row.entry, Start) and row.game in ends:
            if not lost:  # An earlier release played this game, and stored no standings.
                break
            lost = False
    last, *earlier = ends.values() or [None]
    for end in reversed(earlier):
        standings = end.result.added_to(standings) if end and end.result else standings
    return last, standings
