"""A phone in virtual time. It shows the host page's buttons in one column, a little late.

phone = Page(table)
phone.tap("Ana filled a check"); table.wait(0.2); phone.tap_again()
"""

from dataclasses import dataclass
from itertools import count

from hub.games.moves import Refused
from hub.inputs.timing.span import MS, micros

ROW = 50
OWN_ROWS = {"on": 0, "yes": 1, "no": 2}
_names = count()


@dataclass
class Control:
    number: int
    row: int
    route: str
    body: dict
    appeared: float | None

    @property
    def does(self):
        return self.body.get("move") or self.body.get("edit") or self.route


class Page:
    def __init__(self, table, seat=None, delay=0.02):
        self.refusals = []
        self.controls = {}
        self._table, self._seat, self._delay = table, seat, micros(delay)
        self._name, self._numbers = f"page{next(_names)}", count()
        self._rev = self._drawn = None
        self._row, self._left = 0, []
        self._draw(table.state, live=False)
        table.watchers.append(self._hear)

    @property
    def told(self):
        """Why the last tap was refused, if it was."""
        return self.refusals[-1] if self.refusals else None

    def tap(self, label):
        self.finger_down(label)()

    def aim_at(self, label):
        """The finger is on its way, and `tap_again` brings it down."""
        self._row = self.controls[label].row

    def tap_again(self):
        """At the same place, whatever is there by now."""
        there = [one for one in self.controls.values() if one.row == self._row]
        for control in there or self._just_left(self._row)[:1]:
            self._finger_down(control, gone=not there)()

    def finger_down(self, label):
        """Gives the function that sends the tap, as a question in between would put it off."""
        return self._finger_down(self.controls[label], gone=False)

    def _just_left(self, row):
        return [one for at, one in self._left if one.row == row and self._clock() - at < 3000]

    def _finger_down(self, control, gone):
        self._row, top = control.row, control.row * ROW
        tap = {"page": self._name, "seat": self._seat, "rev": self._rev, "drawn": self._drawn}
        tap |= {"control": control.number, "appeared": control.appeared, "down": self._clock()}
        tap |= {"box": [0, top, 300, top + ROW - 5], "finger": [150, top + ROW / 2]}
        others = [one.does for one in self._just_left(control.row) if one.number != control.number]
        tap |= {"does": control.does, "replaced": others, "gone": gone}

        def send():
            body = control.body | {"page_tap": tap | {"sent": self._clock()}}
            self._later(lambda: self._arrive(control.route, body))

        return send

    def _arrive(self, route, body):
        try:
            self._table.request(route, **body)
            self.refusals.append(None)
        except Refused as refusal:
            self.refusals.append(str(refusal))

    def _clock(self):
        return self._table.agenda.now / MS - 987_654

    def _later(self, task):
        self._table.agenda.at(self._table.agenda.now + self._delay, task)

    def _hear(self, state):
        self._later(lambda: self._draw(state, live=True))

    def _draw(self, state, live):
        now, before = self._clock() if live else None, self.controls
        if state["rev"] != self._rev:
            self._rev, self._drawn = state["rev"], now
        self.controls = {}
        for row, (label, route, body) in _rows(state):
            old = before.get(label)
            number = old.number if old else next(self._numbers)
            appeared = old.appeared if old and old.row == row else now
            self.controls[label] = Control(number, row, route, body, appeared)
        for label, old in before.items():
            if label not in self.controls or self.controls[label].row != old.row:
                self._left.insert(0, (now, old))


def _rows(state):
    """The buttons with a place of their own, the other moves, those in groups, and then undo."""
    game, rev = state["game"], {"rev": state["rev"]}
    steps = [(step.title(), step, rev) for step in ("undo", "redo", "resume") if state[step]]
    if not game:
        rows = [(0, ("Start", "start", {}))]
        for row, player in enumerate(state["players"], 20):
            remove = {"edit": "remove", "animal": player["animal"]}
            rows.append((row, (f"Remove {player['name']}", "seating", remove)))
    elif game["phase"] == "over":
        rows = [(0, ("Rematch", "start", rev)), (3, ("Another game", "end", rev))]
    else:
        rows = [(0, ("Play on", "pause", {"paused": False}))] if state["paused"] else []
        rows += _moves(state)
        steps.append(("End the game", "end", {}))
    return [*rows, *enumerate(steps, 100)]


def _moves(state):
    others, grouped, kinds = count(3), count(20), {}
    for offer in state["offers"]:
        if "tile" in offer:  # On the board, where each keeps its place.
            row = 200 + offer["tile"]
        elif offer["group"]:
            row = next(grouped)
        elif offer["place"] == "each":
            first = kinds.setdefault(offer["move"], 300 + 10 * len(kinds))
            row = first + [*state["game"]["scores"]].index(offer["player"])
        else:
            row = OWN_ROWS[offer["place"]] if offer["place"] in OWN_ROWS else next(others)
        yield row, (offer["label"], "move", offer["body"])
