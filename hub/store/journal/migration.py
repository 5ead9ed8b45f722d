"""Brings a journal from format 1, which stored only presses, to one that records decisions.

Only the games that can still be resumed need it, as the history never replays a move. Their
presses are read with today's odds, and wherever that disagrees with a verdict, the verdict wins.
In Dinner for One, each Stop gets the card that the old rules took it to be against.
No row is added or removed, so the history and every undo stay as they were.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace as changed
from functools import partial
from typing import Any

from msgspec.structs import replace

from hub.engine.play.broken import BrokenGame, blaming
from hub.engine.play.entries import FORMAT, Entry, Play, Redo, Row, Start, Undo, Withdraw
from hub.engine.play.match import Match
from hub.engine.play.table_state import TableState
from hub.engine.race import corrections, deciding
from hub.engine.race.deciding import Occasion
from hub.engine.race.evidence import Decision, Hit, Place
from hub.engine.race.line import Line
from hub.games.moves import Malformed, Move, Refused
from hub.inputs.timing.span import SECOND
from hub.store.journal.latest import LostRow, last_game_played, rows_up_to
from hub.store.journal.salvage import new_file_beside
from hub.store.journal.writing import Journal

OLD_COPY = "journal-format-1.sqlite"
_HUBS_OWN = {
    ("show_again", "What the undo hid was shown again"),
    ("play_on", "Play went on after the interval"),
}
"""These are the hub's own moves, which format 1 marked only by their English labels."""
_RACING = ("omelette", "buzzer")
_VERDICTS = ("correct", "wrong", "judge", "time_up")
_ONLY_HURRY = ("last_call", "check")
_ONLY_WHEN_CLOSED = ("swap", "reorder", "pick", "stop_picking")
_STOPS = ("stop", "stop_previous", "stop_next")

Change = Callable[[Line], Line]


def migrate(journal: Journal, length: int) -> None:
    """Migrates in one transaction, so a hub that is killed meanwhile simply starts over."""
    reader = journal.reader()
    try:
        latest = rows_up_to(reader, length)
    except LostRow:
        return  # The journal is salvaged first.
    played = last_game_played(reader)
    rows = _migrated(latest) | (_migrated(played) if played.keys().isdisjoint(latest) else {})
    old = 0 < journal.version() < FORMAT
    if old:
        copy = new_file_beside(journal.path)
        journal.copy_to(copy)
        copy.replace(journal.path.with_name(OLD_COPY))
    if old or rows:
        journal.rewrite(rows)


def _migrated(rows: Mapping[int, Row]) -> dict[int, Row]:
    """Migrates one game's rows. Returns nothing if that is not needed or not possible."""
    first = min(rows, default=0)
    start = rows[first].entry if rows else None
    if not isinstance(start, Start) or start.format >= FORMAT:
        return {}
    entries = {id: _marked(row.entry, start.setup.game) for id, row in rows.items()}
    try:
        decider = _Decider(start, rows, entries)
        with blaming(start.setup.rules):
            entries = decider.run()
    except (Refused, Malformed, BrokenGame):
        return {}  # It is set aside as it is, until there are rules that can play it.
    entries[first] = replace(start, format=FORMAT)
    return {id: replace(row, entry=entries[id]) for id, row in rows.items()}


def _marked(entry: Entry, game: str) -> Entry:
    if not isinstance(entry, Play):
        return entry
    of_the_race = game in _RACING and entry.name in deciding.MOVES
    return replace(entry, by_hub=of_the_race or (entry.name, entry.label) in _HUBS_OWN)


class _Decider:
    """Plays a game again, and notes what was decided at each move."""

    def __init__(self, start: Start, rows: Mapping[int, Row], entries: dict[int, Entry]) -> None:
        self._match = TableState().after(start).under_way()
        self._scoring = start.setup.chosen.get("scoring")
        self._rows = rows
        self._entries = entries
        self._decided_in: dict[int, int] = {}
        """This maps the rev of a move to the id of the row that has its decisions."""

    def run(self) -> dict[int, Entry]:
        for id, row in self._rows.items():
            match self._entries[id]:
                case Play() as play:
                    if self._match.game.id == "dinner" and play.name in _STOPS:
                        play = _with_its_card(play, self._match.state)
                    self._entries[id] = self._play(play, row.rev, id)
                    if row.result and self._match.race:
                        self._amend(_without_the_rest)
                case Undo():
                    self._match = self._match.undid()
                case Redo():
                    self._match = self._match.redid()
                case Withdraw(revs):
                    self._withdraw(revs, id)
        return self._entries

    def _withdraw(self, revs: tuple[int, ...], id: int) -> None:
        self._match, since = self._match.before_first_of(revs)
        self._entries[id] = entry = Withdraw(revs, {})
        # The first release listed only the press, and not the moves that fell with it.
        lenient = self._rows[id].stamp is not None
        for rev, play in since:
            with suppress(Refused):
                if rev not in revs:
                    if not lenient:
                        self._decided(play)
                    entry.decided[rev] = self._play(play, rev, id).decided
        fallen = tuple(rev for rev, _ in since if rev not in entry.decided)
        self._entries[id] = replace(entry, revs=fallen)

    def _play(self, play: Play, rev: int, id: int) -> Play:
        if self._match.game.id in _RACING:
            play = self._fitted(play)
        self._match, self._decided_in[rev] = self._match.played(play, rev), id
        return play

    def _fitted(self, play: Play) -> Play:
        """Returns the move with its decisions, after amending the race so that the move fits."""
        if play.name in _VERDICTS and play.player != self._match.view.turn:
            self._amend(partial(_with_turn, play.player), close=True)
        elif play.name in _ONLY_WHEN_CLOSED and self._match.state.phase == "cooking":
            self._amend(lambda line: line, close=True)
        try:
            play = self._decided(play)
        except Refused:
            if play.by_hub or play.name in _ONLY_HURRY:
                play = replace(play, by_hub=True, decided=())  # It is kept, but has no effect.
            elif not self._match.game.race(self._match.state):
                raise
            else:  # The game went on, so a ring that is still waiting cannot have counted.
                only_names = play.name == "pass" and not self._scoring
                self._amend(_with_any_turn if only_names else _without_the_rest, close=True)
                play = self._decided(play)
        return play

    def _decided(self, play: Play) -> Play:
        match, moment = self._match, play.press[2] if play.press else ""
        claims = match.game.id == "buzzer" and (play.name == "claim" or " claiming " in moment)
        if play.by_hub and (claims or play.name in ("name", "overrule")):
            return match.decided(play, partial(_with_turn, play.player))
        if play.name == "ring" and play.press and play.seated is None and play.player is None:
            return match.decided(play, partial(_with_certain_slam, play))
        # A seat's press was stored only once it had waited for its slam, however long that was.
        at = play.at + SECOND // 2 if play.name == "press_seat" else play.at
        return replace(play, decided=match.decided(replace(play, at=at)).decided)

    def _amend(self, change: Change, close: bool = False) -> None:
        """Adds decisions to the last move, as the next one shows what the table saw."""
        top, game = self._match.top, self._match.game
        if top.before is None or top.play is None:
            raise Refused("A verdict came before any ring.")
        play = top.play
        state, races = top.before.rules_after(play)
        if close and state.phase == "cooking" and races.last:
            everyone = Decision(races.last.evidence, replace(races.last.ranking, all_rang=True))
            play = replace(play, decided=(*play.decided, everyone))
            state, races = top.before.rules_after(play)
        more = deciding.decide(game, state, races, Occasion(play.at), change)
        play = replace(play, decided=(*play.decided, *more))
        id = self._decided_in[top.rev]
        if isinstance(entry := self._entries[id], Withdraw):
            entry.decided[top.rev] = play.decided
        else:
            self._entries[id] = play
        amended: Match = top.before.played(play, top.rev)
        self._match = changed(self._match, top=amended.top)


def _with_its_card(play: Play, dinner: Any) -> Play:
    """A press was stored with a moment such as "acting 12 3", which ends in the card at hand."""
    card = int(play.press[2].split()[-1]) if play.press else dinner.james
    card -= play.name == "stop_previous"
    if play.name == "stop_next":
        card = dinner.at
    elif dinner.stop:  # Of two Stops, the one against the earlier card counted.
        card = min(card, dinner.stop.card)
    # With a press, a Stop need not be on offer today.
    press = play.press or (play.at, play.at, "")
    return replace(play, now_called="stop", args={"card": card}, press=press)


def _with_turn(player: str | None, line: Line) -> Line:
    line = line.changed(picked=None)
    if not line.place_of(player) and line.unnamed:
        line = corrections.claim(line, Move("claim", player), None)
    at = line.waiting[0].hit.earliest if line.waiting else line.evidence.opened or 0
    unheard = Place(Hit(at, at, player), player, timed=False)
    return corrections.put_first(line, line.place_of(player) or unheard)


def _with_any_turn(line: Line) -> Line:
    return _with_turn(next(iter(line.missing), line.evidence.players[0]), line)


def _without_the_rest(line: Line) -> Line:
    return corrections.with_order(line, (), line.evidence.opened or 0)


def _with_certain_slam(play: Play, line: Line) -> Line:
    """The first release stored a slam only once it had ruled that it was no double."""
    assert play.press is not None
    edges = line.evidence.edges
    return line.changed(edges=(*edges, Hit(*play.press[:2], request=len(edges) + 1)))
