"""Journals of past games, written by the table's own referee.

with Past(tmp_path) as past:
    past.win("Ana", "Ben", at="2026-03-06 20:00")
"""

from datetime import UTC, datetime
from random import Random

from msgspec.structs import replace

from hub.engine.api import Api
from hub.engine.lobby import Lobby
from hub.engine.play.referee import Referee
from hub.engine.play.setup import Guest, Setup
from hub.engine.play.table_state import TableState
from hub.games.moves import Move, listed
from hub.inputs.timing.timers import Timers
from hub.store.decks import Decks
from hub.store.history import History
from hub.store.history.games import read_game
from hub.store.history.moves import read_moves
from hub.store.journal.format import FILE
from hub.store.journal.latest import read_row
from hub.store.journal.writing import Journal
from tests.support.random_play import RARE, any_offer
from tests.support.screens import Unwatched
from tests.support.table import Table
from web_dashboard import history
from web_dashboard.access import Access
from web_dashboard.app import create_app


def every_row(journal):
    reader = journal.reader()
    return [read_row(reader, id) for id in range(1, reader.length + 1)]


def told(data):
    """Every game with its moves, and the trouble met in reading them."""
    with History(data).open() as archive:
        numbers = range(1, archive.total + 1)
        return [(read_game(archive, n), read_moves(archive, n)) for n in numbers], archive.trouble


def history_client(data, table=None):
    """The history pages beside a virtual table, whose language they speak."""
    app = create_app(Api(Unwatched(table or Table()), {}), Access("key", str))
    history.add_to(app, History(data))
    return client_with_key(app)


def client_with_key(app):
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = "Bearer key"
    return client


class Past:
    def __init__(self, data, seed=0):
        data.mkdir(exist_ok=True)
        self.rng = Random(seed)
        self.referee = Referee(TableState(), 0, Timers(), Decks().read, self.rng)
        self.lobby = Lobby(self.referee)
        self.journal = Journal(data / FILE)
        self.journal.prepare()
        self.stamp = None
        """For the rows that are given a date."""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.save()
        self.journal.close()

    def start(self, game, *names, **options):
        setup = Setup(game=game).with_players([Guest(name) for name in names])
        self.lobby.start_with(setup.with_options(options))

    def move(self, name, player=None, **args):
        self.referee.now += self.rng.randrange(4_000_000)
        self.referee.play_asked(Move(name, player, args))

    def take_up(self):
        self.lobby.take_up()

    def any_move(self):
        move = any_offer(listed(self.referee.match.offers), self.rng, RARE).move
        self.move(move.name, move.player, **move.args)

    def finish(self):
        while self.referee.match.offers:
            self.any_move()

    def win(self, winner, *others, at=None):
        """A short game of Dish It Up."""
        self.start("dish", winner, *others)
        while self.referee.match.offers:
            playing = self.referee.match.state.phase == "playing"
            self.move(*(("served", winner) if playing else ("next",)))
        self.save(at)

    def save(self, at=None):
        """`at` is what the wall clock said, in UTC."""
        date = datetime.fromisoformat(at).replace(tzinfo=UTC).isoformat() if at else ""
        rows = self.referee.take_rows()
        self.journal.append([replace(row, date=date, stamp=self.stamp) for row in rows])
