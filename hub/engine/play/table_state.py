"""All that survives a restart, and the one reducer that serves both play and replay."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import msgspec

from hub.engine.play.broken import BrokenGame, blaming, check_can_be_shown
from hub.engine.play.entries import (
    Arrange,
    Entry,
    InLobby,
    Pause,
    Play,
    Played,
    Redo,
    Resume,
    Row,
    Start,
    Undo,
    Withdraw,
)
from hub.engine.play.match import Match, MatchStep
from hub.engine.play.setup import COLOURS, Player, Setup
from hub.engine.play.standings import BREAK, Standings
from hub.engine.race.deciding import Races
from hub.games import GAMES
from hub.games.moves import Malformed, Refused
from hub.language import Text
from hub.language.names import same_name


@dataclass(frozen=True)
class LeftGame:
    """A game that was ended, or left for another, as it stood."""

    number: int
    setup: Setup
    match: Match


@dataclass(frozen=True)
class TableState:
    rev: int = 0
    number: int = 0
    """The number of the current game, or of the previous one while in the lobby."""
    setup: Setup = field(default_factory=Setup)
    match: Match | None = None
    played: bool = False
    """The game under way has had a move, even if that was undone."""
    left: LeftGame | None = None
    """This game can be taken up again until a move is made in another."""
    games: int = 0
    """How many games were ever started. It exceeds `number` if an earlier one is taken up."""
    settled: Standings = field(default_factory=Standings)
    """The standings without the last game that was played, as an undo can still change that."""
    idle: float = 0
    """Nobody had moved for this many seconds at the restart, or when the evening ended."""

    @cached_property
    def standings(self) -> Standings:
        standings, last = self.settled, self.resumable_game()
        if last and last.match.result:
            standings = last.match.result.added_to(standings, last.setup.players)
        elif self.left:
            standings = standings.after((), self.left.match.bests)
        return self._for_this_evening(standings)

    def notes(self) -> dict[str, dict[str, Any]]:
        """What each game has noted this evening, in the form in which the journal gives it back."""
        if self.idle > BREAK:
            return {}
        notes, match = dict(self.setup.notes), self.match
        if match and self.played and match.game.notes:
            # A mistake in one game's code must not keep the next from starting.
            with suppress(BrokenGame), blaming(match.game):
                stored = msgspec.json.encode(match.game.notes(match.state), enc_hook=str.__str__)
                notes[match.game.id] = msgspec.json.decode(stored, type=dict[str, Any])
        return notes

    def under_way(self) -> Match:
        if self.match is None:
            raise Refused(Text("No game is under way."))
        return self.match

    @property
    def playing(self) -> tuple[str, ...]:
        """The names of the players and of the waiting late guests, in clockwise order."""
        if self.match is None:
            return ()
        gone = self.match.top.gone
        return tuple(one.name for one in self.setup.players if not one.out and one.name not in gone)

    @property
    def no_room(self) -> str | None:
        """Why no more players can join. A guest can then still join a team."""
        count = len(self.playing if self.match else self.setup.players)
        if count >= len(COLOURS):
            return Text("The table has room for {most} players.", most=len(COLOURS))
        if self.match is None:
            return None
        game = self.match.game
        if count < game.players[-1] or self.match.state.phase == "over":
            return None
        return Text(
            "{game} is full with {most} players. Join when it is over.",
            game=game.title,
            most=game.players[-1],
        )

    def welcome(self, guest: str) -> str:
        waits = (one.until for one in self.under_way().top.waiting if one.name == guest)
        return next(waits, Text("{player} is in!", player=guest))

    def resume_entry(self) -> Resume:
        """Makes the entry to resume the left game. It keeps the current sound and language."""
        then, today = self._left().setup, self.setup.no_longer_alone()
        options = {**today.options, then.game: dict(then.chosen)}
        return Resume(
            msgspec.structs.replace(
                today,
                players=_reseated(then.players, today),
                starter=then.starter,
                game=then.game,
                options=options,
                before_alone=then.before_alone,
            )
        )

    def resumable_game(self) -> LeftGame | None:
        if self.match and self.played:
            return LeftGame(self.number, self.setup, self.match)
        return self.left

    def check_can_be_shown(self) -> None:
        """Raises `BrokenGame` if no screen could draw this state."""
        with blaming(self.setup.rules):
            _ = self.setup.chosen, self.setup.problem
        if self.match:
            check_can_be_shown(self.match)

    def after(self, entry: Entry) -> "TableState":
        """Raises `Refused` or `Malformed` if the entry is not possible, or `BrokenGame`."""
        rev = self.rev + 1
        match entry:
            case InLobby(setup):
                _check(setup)
                same = self.match is None and setup.with_settings_of(self.setup) == self.setup
                return self._leaving(self.rev if same else rev, setup)
            case Start(setup, dealt):
                _check(setup)
                number = max(self.games, self.number) + 1
                match = Match(setup.rules, _first_step(setup, dealt), dealt=dealt)
                return replace(self._leaving(rev, setup), number=number, games=number, match=match)
            case Arrange(setup, renamed=True):
                match = replace(self.under_way(), top=_first_step(setup, self.under_way().dealt))
                return replace(self, rev=rev, setup=setup, match=match)
            case Arrange(setup):
                seated = setup.players != self.setup.players
                return replace(self, rev=rev if seated else self.rev, setup=setup)
            case Pause():
                return replace(self, rev=rev, match=self.under_way().paused(entry))
            case Resume(setup):
                left = self._left()
                taken_up = replace(self, number=left.number, match=left.match, left=None)
                return replace(taken_up, rev=rev, setup=setup, played=True)
        with blaming(self.under_way().game):
            match = self._match_after(entry, rev)
        setup = self._setup_with(match, entry)
        settled = self.standings if self.left else self._for_this_evening(self.settled)
        return TableState(rev, self.number, setup, match, True, None, self.games, settled)

    def _for_this_evening(self, standings: Standings) -> Standings:
        return Standings((), standings.records) if self.idle > BREAK else standings

    def _setup_with(self, match: Match, entry: Entry) -> Setup:
        """Late guests come and go with the moves that brought them."""
        were, are = self.under_way().top.arrivals, match.top.arrivals
        if len(were) == len(are):
            return self.setup
        players = are[-1].players if len(are) > len(were) else were[len(are)].before
        if not isinstance(entry, Play):
            players = _reseated(players, self.setup)
        return msgspec.structs.replace(self.setup, players=players)

    def _match_after(self, entry: Played, rev: int) -> Match:
        match entry:
            case Play():
                return self.under_way().played(entry, rev)
            case Undo():
                return self.under_way().undid()
            case Redo():
                return self.under_way().redid()
            case Withdraw():
                return self.under_way().withdrew(entry)

    def _leaving(self, rev: int, setup: Setup) -> "TableState":
        left = self.resumable_game()
        return replace(self, rev=rev, setup=setup, match=None, played=False, left=left)

    def _left(self) -> LeftGame:
        if self.left is None:
            raise Refused(Text("There is no game to take up again."))
        return self.left


def replay(rows: Iterable[Row]) -> TableState:
    """Replays one game's rows, or all from an `InLobby` or `Start`. Raises as `after` does."""
    table_state = TableState()
    for row in rows:
        if isinstance(row.entry, Resume) and table_state.match and table_state.number == row.game:
            table_state = table_state.after(InLobby(table_state.setup))
        games = max(table_state.games, row.game)
        table_state = replace(
            table_state.after(row.translatable_entry), rev=row.rev, number=row.game, games=games
        )
        if row.standings:
            table_state = replace(table_state, settled=row.standings)
    return table_state


def _first_step(setup: Setup, dealt: Any) -> MatchStep:
    with blaming(setup.rules):
        rules = setup.rules
        state = rules.start(setup.order, setup.chosen, dealt)
        if setup.game in setup.notes:
            state = rules.with_notes(state, setup.notes[setup.game])
        if rules.with_head_starts:
            helped = tuple(player.name for player in setup.players if player.head_start)
            state = rules.with_head_starts(state, helped)
        return MatchStep(state, Races.at_the_start(rules, state))


def _reseated(then: tuple[Player, ...], today: Setup) -> tuple[Player, ...]:
    """Gives each player their current seats, or else those old ones that none of them has taken."""
    names = [player.name for player in then]
    seated = ((same_name(one.name, names), one.seats) for one in today.players)
    seats = {name: own for name, own in seated if name and own}
    taken = {seat for own in seats.values() for seat in own}
    return tuple(
        one.at(*seats.get(one.name, (seat for seat in one.seats if seat not in taken)))
        for one in then
    )


def _check(setup: Setup) -> None:
    if setup.game not in GAMES:
        raise Malformed(f"There is no game {setup.game!r}.")
