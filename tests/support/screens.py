"""The screens of a table in virtual time, as HTML and with no browser.

    screens = Screens(start("dish", "Ana", "Ben"))
    assert "Your guest checks" in screens.phone("Ana")

A game's template that fails raises here, where a real hub would fall back to the plain one.
"""

from jinja2 import BytecodeCache

from hub.engine.api import Api
from tests.support.table import seat_id
from web_dashboard import screens
from web_dashboard.access import Access
from web_dashboard.app import create_app


class Unwatched:
    """A virtual table, as the API expects its loop. No stream hears of its changes."""

    def __init__(self, table):
        self.table = table

    @property
    def state(self):
        return self.table.typed_state

    def watch(self, watcher):
        pass


class Watched(Unwatched):
    def watch(self, watcher):
        self.table.watchers.append(lambda _: watcher(self.state))


class _Compiled(BytecodeCache):
    """Or each table would compile the same templates again."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.code[bucket.key, bucket.checksum] = bucket.code


class Screens(Unwatched):
    _compiled = _Compiled()

    def __init__(self, table, mocks=None):
        super().__init__(table)
        self.app = create_app(Api(self, {}), Access("key", str), mocks)
        self.app.testing = True
        self.app.jinja_env.bytecode_cache = self._compiled
        self.app.extensions["streams"].close()

    def draw(self, page, seat=None, state=None, touch=False):
        drawing = screens.Screens(self.app, state or self.table.state, self.state.language)
        return drawing.screen(screens.Viewer(page, seat, touch=touch))

    def tv(self):
        return self.draw("tv")

    def tablet(self):
        return self.draw("tv", touch=True)

    def host(self):
        return self.draw("host")

    def phone(self, player=None):
        """With no player, a newcomer's."""
        return self.draw("seat", seat=player and seat_id(player))

    def all(self, state=None):
        seats = [None, *(player.seat for player in self.state.players)]
        shared = [self.draw(page, None, state) for page in ("tv", "host")]
        return shared + [self.draw("seat", seat, state) for seat in seats]
