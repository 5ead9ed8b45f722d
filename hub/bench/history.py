"""Whether a long journal, or a long game, makes the table slow.

Each time is of the table's whole work: the rules, the journal's write without its sync, and the
new state. The two sides of a comparison take turns, so that a busy machine slows both.
"""

import json
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random, sample
from statistics import median

from msgspec.structs import replace

from hub.bench.disk import syncing_in
from hub.bench.programs import folder
from hub.engine.bodies import as_model
from hub.engine.play.entries import Row
from hub.engine.play.standings import Standings
from hub.engine.requests import MakeMove, NewGame, RedoMove, Request, UndoMove, read_request
from hub.inputs.devices import clock
from hub.inputs.timing.span import MS
from hub.sim.bots import bot_of
from hub.sim.virtual import VirtualTable
from hub.store.saved import SavedTable

PLAYERS = ("Ana", "Ben", "Cy", "Dee")
LONGER = 10
LATE = 10
"""This many moves at the end of a game are timed."""
AN_EVENING = 100
"""An evening has this many games. The history's first page reads all of the last evening's."""

Pair = tuple[float, float]
"""The milliseconds for the small case and for the large one."""


def script(game: str) -> tuple[list[Request], list[Row]]:
    """Play five random games with the bots' weights, and return the one of median length."""
    return sorted((_play(game, Random(seed)) for seed in range(5)), key=lambda one: len(one[0]))[2]


def with_many_games(games: int, repeats: int) -> dict[str, Pair]:
    requests, rows = script("omelette")
    with ExitStack() as parts, syncing_in(0):
        folders = [write_games(folder(parts), rows, count) for count in (1, games)]
        starts = [_both(*(partial(_start_up, d) for d in folders)) for _ in range(repeats)]
        tables = [VirtualTable(saved=parts.enter_context(closing(SavedTable(d)))) for d in folders]
        moves = _time(tables, requests * (1 + repeats // len(requests)))
        undos = _time(tables, [UndoMove(), RedoMove()] * repeats)[::2]
    return {"A move": _medians(moves), "Undo": _medians(undos), "Start-up": _medians(starts)}


def in_a_long_game(game: str, repeats: int) -> tuple[int, Pair]:
    """The same last moves of the same game, with and without score corrections to pad it out."""
    (start, *moves), _ = script(game)
    padding = [MakeMove("adjust", PLAYERS[0], {"by": by}) for by in (1, -1)]
    # One undo can take back several moves, so a correction marks where the late ones begin.
    early, late = [*moves[:-LATE], *padding], moves[-LATE:]
    with ExitStack() as parts, syncing_in(0):
        saves = [parts.enter_context(closing(SavedTable(folder(parts)))) for _ in range(2)]
        usual, long = tables = [VirtualTable(saved=saved) for saved in saves]
        for request in (start, *early):
            usual.ask(request)
        for request in (start, *padding * (len(moves) * (LONGER - 1) // 2), *early):
            long.ask(request)
        times, mark = [], usual.state["undo"]
        for _ in range(repeats // LATE):
            times += _time(tables, late)
            while usual.state["undo"] != mark:
                _time(tables, [UndoMove()])
    return len(moves), _medians(times)


def _play(game: str, rng: Random) -> tuple[list[Request], list[Row]]:
    table = VirtualTable()
    players = [{"name": name} for name in PLAYERS]
    requests: list[Request] = [as_model({"game": game, "players": players}, NewGame)]
    while (state := table.ask(requests[-1]))["game"]["phase"] != "over":
        offers = [offer for offer in state["offers"] if offer["move"] not in ("adjust", "leave")]
        weights = [bot_of(game).liking.get(offer["move"], 1) for offer in offers]
        # The script is played again at other tables, whose revisions differ.
        body = rng.choices(offers, weights)[0]["body"] | {"rev": None}
        requests.append(read_request("move", json.dumps(body).encode()))
    return requests, table.rows


def write_games(data: Path, rows: Sequence[Row], games: int) -> Path:
    """Writes copies of one game, with their standings. The last evening is tonight."""
    result, standings, now = rows[-1].result, Standings(), datetime.now(UTC)
    with closing(SavedTable(data)) as saved:
        for game in range(games):
            days_ago, left = divmod(games - 1 - game, AN_EVENING)
            date = (now - timedelta(days=days_ago)).isoformat(timespec="milliseconds")
            own = {"game": game + 1, "date": date}
            saved.append(
                [
                    replace(
                        r, rev=r.rev + game * len(rows), standings=r.standings and standings, **own
                    )
                    for r in rows
                ]
            )
            standings = result.added_to(standings) if result else standings
            standings = standings if left else replace(standings, tonight=())
    return data


def _start_up(data: Path) -> None:
    with closing(SavedTable(data)) as saved:
        VirtualTable(saved=saved)


def _time(tables: Sequence[VirtualTable], requests: Sequence[Request]) -> list[Pair]:
    return [_both(*(partial(table.ask, request) for table in tables)) for request in requests]


def _both(small: Callable[[], object], large: Callable[[], object]) -> Pair:
    """Time both in a random order, because the second finds the processor's caches warm."""
    took = {}
    for task in sample((small, large), 2):
        began = clock.now()
        task()
        took[task] = (clock.now() - began) / MS
    return took[small], took[large]


def _medians(times: Sequence[Pair]) -> Pair:
    small, large = map(median, zip(*times, strict=True))
    return small, large
