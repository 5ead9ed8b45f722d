"""Which games make up the latest evening, and who is ahead over all of them."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain, combinations, groupby

from msgspec import Struct
from msgspec.structs import replace

from hub.engine.play.entries import Stamp
from hub.language.names import looks
from hub.store.history.games import PastGame, PastPlayer

BREAK = timedelta(hours=6)
LONGEST_DIP = 10
"""How many games in a row may have been dated by a wrong clock."""


class Standing(Struct, frozen=True):
    name: str
    label: str
    animal: str | None
    wins: int
    played: int
    place: int
    """Players with equal wins share a place."""


class Night(Struct, frozen=True):
    games: list[PastGame]
    """The evening's finished games, newest first."""
    standings: list[Standing]
    ended: datetime | None
    over: bool


def latest_night(
    newest_first: Iterable[PastGame], now: datetime, run: Stamp | None = None
) -> Night:
    """Finds the latest evening. `now` decides only whether it is over, not what belongs to it."""
    games = _since_the_last_break(_dated_by_their_runs(newest_first))
    finished = [game for game in games if game.status == "finished"]
    ended = max((game.ended for game in games if game.ended), default=None)
    over = bool(ended and now - ended > BREAK)
    if run and games and (last := games[0].ended_in):
        if last.run == run.run:
            over = timedelta(seconds=run.seconds - last.seconds) > BREAK
        elif _off_for_unknown(last, run):
            over = True
    return Night(finished, _standings(finished), ended, over)


def _dated_by_their_runs(newest_first: Iterable[PastGame]) -> Iterator[PastGame]:
    """Corrects the games' dates by the hub's own count of seconds within each of its runs.

    It stops where the machine was off for an unknown time, unless a game went on afterwards, as
    after a power cut.
    """
    newer: Stamp | None = None
    began_in_boots: set[str] = set()
    for _, run in groupby(newest_first, lambda game: game.ended_in and game.ended_in.run):
        best: tuple[datetime, Stamp] | None = None
        for game in run:
            if game.ended is None or (stamp := game.ended_in) is None:
                yield game
                continue
            if best is None:  # The run's last date is the likeliest to be right.
                if newer and stamp.boot not in began_in_boots and _off_for_unknown(stamp, newer):
                    return
                best, newer = (game.ended, stamp), stamp
            began_in_boots |= {stamp.boot, (game.began_in or stamp).boot}
            yield replace(game, ended=best[0] - timedelta(seconds=best[1].seconds - stamp.seconds))


def _off_for_unknown(before: Stamp, after: Stamp) -> bool:
    return before.boot != after.boot and not (before.date_is_set and after.date_is_set)


def _since_the_last_break(newest_first: Iterable[PastGame]) -> list[PastGame]:
    night: list[PastGame] = []
    doubtful: list[PastGame] = []
    ends: list[datetime] = []
    for game in newest_first:
        if game.ended is None:
            continue
        near = any(abs(end - game.ended) <= BREAK for end in ends)
        clock_went_back = bool(ends) and not doubtful and game.ended > ends[-1]
        doubtful.append(game)
        if near or clock_went_back or not ends:
            night, doubtful = night + doubtful, []
            ends.append(game.ended)
        elif len(doubtful) > LONGEST_DIP:
            break
    return night


def _standings(games: Sequence[PastGame]) -> list[Standing]:
    finishers = [[one for one in game.players if one.score is not None] for game in games]
    # An earlier release let Sam play beside sam, and those are two people.
    pairs = (pair for players in finishers for pair in combinations(players, 2))
    shared = {looks(one.name) for one, other in pairs if looks(one.name) == looks(other.name)}
    by_name: dict[str, list[PastPlayer]] = {}
    for player in chain.from_iterable(finishers):
        person = player.name if looks(player.name) in shared else looks(player.name)
        by_name.setdefault(person, []).append(player)
    tallies = [(own[0], sum(one.won for one in own), len(own)) for own in by_name.values()]
    standings = (
        Standing(
            one.name,
            one.label,
            one.animal,
            wins,
            played,
            place=1 + sum(others > wins for _, others, _ in tallies),
        )
        for one, wins, played in tallies
    )
    return sorted(standings, key=lambda one: (-one.wins, one.played))
