"""The table of `hub.testing`, which also notes all that it signals, and can have a slow disk."""

from contextlib import contextmanager

from hub import testing
from hub.testing import FINGER, HOLD, LOOK, seat_id

__all__ = ["FINGER", "HOLD", "LOOK", "Table", "seat_id", "start"]


class Table(testing.Table):
    def __init__(self, *args, **settings):
        self.signals = []
        self.watchers = []
        super().__init__(*args, **settings)

    def signal(self, name, data):
        self.signals.append((name, data))
        for watcher in self.watchers if name == "state" else ():
            watcher(data)

    @property
    def dings(self):
        return [data for name, data in self.signals if name == "ding"]

    @contextmanager
    def slow_disk(self):
        """Nothing is saved, and so nothing is shown, until it ends."""
        self.showing = False
        yield
        self.showing = True
        self.step(None)


def start(game, *names, table=None, **options):
    return testing.start(game, *names, table=table or Table(names), **options)
