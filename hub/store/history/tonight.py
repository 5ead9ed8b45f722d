"""Which games make up the latest evening, and who is ahead over all of them."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from hub import state
from hub.engine.play import standings
from hub.engine.play.entries import Stamp
from hub.engine.play.standings import People, Standing
from hub.store.history.games import PastGame
from hub.store.journal.stamps import off_for_unknown, seconds_since

BREAK = timedelta(seconds=standings.BREAK)
LONGEST_DIP = 10
"""How many games in a row may have been dated by a wrong clock."""


class Night(Struct, frozen=True):
    games: list[PastGame]
    """The evening's finished games, newest first."""
    standings: list[state.Standing]
    ended: datetime | None
    over: bool


def latest_night(
    newest_first: Iterable[PastGame], now: datetime, run: Stamp | None = None
) -> Night:
    """Finds the latest evening. `now` decides only whether it is over, not what belongs to it."""
    games = _since_the_last_break(_dated_by_their_runs(newest_first))
    finished = [game for game in games if game.status == "finished"]
    ended = max((game.ended for game in games if game.ended), default=None)
    idle = seconds_since(ended, games[0].ended_in, now, run) if ended else 0
    return Night(finished, _standings(finished), ended, idle > standings.BREAK)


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
                if newer and stamp.boot not in began_in_boots and off_for_unknown(stamp, newer):
                    return
                best, newer = (game.ended, stamp), stamp
            began_in_boots |= {stamp.boot, (game.began_in or stamp).boot}
            yield replace(game, ended=best[0] - timedelta(seconds=best[1].seconds - stamp.seconds))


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


def _standings(newest_first: Sequence[PastGame]) -> list[state.Standing]:
    games = newest_first[::-1]
    labels = {one.name: one.label for game in games for one in game.players}
    people = People()
    for game in games:
        finishers = (one for one in game.players if one.score is not None)
        people.add([Standing(one.name, one.animal, int(one.won)) for one in finishers])
    everyone = people.ranked()
    return [one.shown(labels[one.name], everyone) for one in everyone]
