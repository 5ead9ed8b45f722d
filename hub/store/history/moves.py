"""A past game move by move, told from its stored labels."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hub.engine.play.entries import Play, Withdraw
from hub.engine.play.match import Match, MatchStep
from hub.games.contract import Game, State, View
from hub.games.moves import Move, Refused
from hub.inputs.timing.span import SECOND
from hub.language import Text
from hub.store.history.archive import Archive, StoredRow, StoredSetup
from hub.store.history.telling import language_of, retold

Status = Literal["played", "undone", "withdrawn", "damaged"]


class PastMove(Struct, frozen=True):
    """`tablebell history --json` prints this, so fields may be added but never renamed."""

    move: str
    label: str
    player: str | None = None
    date: datetime | None = None
    seconds: float | None = None
    """The time since the start, by the game's own clock."""
    status: Status = "played"


def read_moves(archive: Archive, number: int, language: str = "en") -> list[PastMove]:
    start = archive.start_of(number)
    said = language_of(start.entry.setup if start else StoredSetup(), language)
    moves: list[PastMove] = []
    statuses: dict[int, Status] = {}
    marker = _Marker(statuses)
    for row in archive.of_game(number):
        if row is None:
            lost = said(Text("This part cannot be read"))
            moves.append(PastMove("unknown", lost, status="damaged"))
            marker = _Marker(statuses)  # Nobody knows any more what an undo takes back.
        elif row.entry.kind not in ("lobby", "arrange"):
            told = start if start and row.entry.kind == "start" else row
            entry, label = row.entry, retold(told.label, told.text, said)
            seconds = None if entry.at is None else round(entry.at / SECOND, 3)
            with suppress(Refused):  # What it took back has been lost.
                marker.apply(row, len(moves))
            moves.append(PastMove(entry.name or entry.kind, label, entry.player, row.date, seconds))
    for index, status in statuses.items():
        moves[index] = replace(moves[index], status=status)
    return moves


def standing(rows: Sequence[StoredRow]) -> list[StoredRow]:
    """Returns the rows of the moves that were neither undone nor withdrawn."""
    statuses: dict[int, Status] = {}
    marker = _Marker(statuses)
    for index, row in enumerate(rows):
        with suppress(Refused):
            marker.apply(row, index)
    kept = (row for index, row in enumerate(rows) if statuses.get(index, "played") == "played")
    return [row for row in kept if row.entry.kind == "play"]


class _AnythingGoes(Game[State]):
    def play(self, state: State, move: Move) -> State:
        return state


_STATE = State(scores={}, phase="")
_NO_RULES = _AnythingGoes(
    id="",
    title="",
    players=range(1),
    unit="",
    start=lambda players, options, dealt: _STATE,
    offers=lambda state: (),
    apply=lambda state, move: state,
    view=lambda state, covered: View(""),
)


class _Marker:
    """Finds undone and withdrawn moves by running the engine's undo on a game with no rules."""

    def __init__(self, statuses: dict[int, Status]) -> None:
        self._match = Match(_NO_RULES, MatchStep(_STATE))
        self._statuses = statuses

    def apply(self, row: StoredRow, index: int) -> None:
        entry, match = row.entry, self._match
        match entry.kind:
            case "play":
                # A play's time is of no use here, so its index among the moves takes that place.
                name = entry.name or entry.kind
                play = Play(name, "", at=index, timed=entry.timed, joined=entry.joined)
                self._match = match.played(play, row.rev)
            case "undo":
                self._go_to(match.undid(), "undone")
            case "redo":
                self._go_to(match.redid(), "undone")
            case "withdraw" if entry.revs:
                self._go_to(match.withdrew(Withdraw(entry.revs)), "withdrawn")

    def _go_to(self, match: Match, fate: Status) -> None:
        self._mark(fate)
        self._match = match
        self._mark("played")

    def _mark(self, status: Status) -> None:
        self._statuses.update((play.at, status) for play in self._match.plays())
