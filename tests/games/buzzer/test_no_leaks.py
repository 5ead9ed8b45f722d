"""Two quizzes that differ only in their answers look the same until an answer is shown."""

from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import replace
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest

from hub.games import GAMES
from hub.store.history import History
from hub.store.saved import SavedTable
from tests.games.buzzer.quiz import NAMES, quiz, quiz_of
from tests.support.journals import history_client
from tests.support.random_play import any_offer, never
from tests.support.sampling import sample
from tests.support.screens import Screens
from tests.support.table import Table

LIKING = never("adjust", "leave", "finish", "reorder", "overrule") | {"pass": 0.1, "ring": 0.3}
SECRET = "qq"
"""Every answer, choice and note has this in it, and nothing else does."""


def dealt(rng):
    cards = []
    for number in range(30):
        choices = [f"{SECRET}{number}{letter}" for letter in "abcd"]
        card = {"text": f"What is {number}?", "answer": rng.choice(choices)}
        card["note"] = f"{SECRET} {rng.random()}"
        cards.append(card | {"choices": choices} if number % 3 else card)
    return cards


class Twin:
    def __init__(self, saved, data, cards, monkeypatch):
        with monkeypatch.context() as patch:
            patch.setitem(GAMES, "buzzer", replace(GAMES["buzzer"], shuffle=lambda *_: cards))
            self.table = quiz(table=Table(NAMES, saved=saved), target=None, answer_time=20)
        self.cards, self.screens, self.history = cards, Screens(self.table), History(data)
        self.data = data

    @property
    def right(self):
        card = self.cards[self.table.game["question"] - 1]
        return card["choices"].index(card["answer"])

    def look(self):
        """All that has left the table, but for the states in which the answer was shown."""
        table = self.table
        signals, table.signals = table.signals, []
        signals = [(name, data) for name, data in signals if name != "state" or not shows(data)]
        screens = [] if shows(table.state) else [*self.screens.all(), self.screens.tablet()]
        return signals, screens, [seat.light for seat in table.link.seats.values()], table.lamps

    def past(self):
        """The history without its dates. It may quote no card."""
        story = self.history.story(1)
        assert SECRET not in repr((story, self.history.page()))
        return [(move.move, move.player, move.label, move.status) for move in story.moves]

    def downloads(self):
        """The text of each page and file that the history serves."""
        client = history_client(self.data)
        for path in ("/history", "/history/1"):
            yield client.get(path).text
            yield client.get(f"{path}.csv").text
            with ZipFile(BytesIO(client.get(f"{path}.xlsx").data)) as book:
                yield "".join(book.read(part).decode() for part in book.namelist())


def shows(state):
    return state["game"] is not None and state["game"]["phase"] in ("judging", "revealed")


def step(twins, rng):
    """Does the same at both tables. A pick is right at both, or wrong at both."""
    state = twins[0].table.state
    route = rng.choices(["undo", "redo", "move"], [5 if shows(state) else 1, 1, 8])[0]
    if state.get(route):
        for twin in twins:
            twin.table.request(route)
        return route
    body = any_offer(state["offers"], rng, LIKING)["body"]
    right = body["move"] == "answer" and body["choice"] in (twin.right for twin in twins)
    for twin in twins:
        twin.table.request("move", **body | ({"choice": twin.right} if right else {}))
    return "right pick" if right else body["move"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "steps"), sample([(0, 30), *((seed, 150) for seed in (1, 2))], (0, 30))
)
def test_no_answer_leaks_before_it_is_shown_or_after_an_undo(seed, steps, tmp_path, monkeypatch):
    rng, twins, seen = Random(seed), [], set()
    with ExitStack() as stack:
        for data in (tmp_path / "one", tmp_path / "other"):
            data.mkdir()
            saved = stack.enter_context(closing(SavedTable(data)))
            twins.append(Twin(saved, data, dealt(rng), monkeypatch))
        one, other = twins
        for _ in range(steps):
            was_shown, did = shows(one.table.state), step(twins, rng)
            assert one.look() == other.look()
            if shows(one.table.state):
                assert one.table.game["card"] != other.table.game["card"]
            elif was_shown and did == "undo":
                assert one.past() == other.past()
                did = "hidden again"
            seen.add(did)
        assert one.past() == other.past()
        for text in one.downloads():
            assert NAMES[0] in text
            assert SECRET not in text
    assert {"answer", "right pick", "reveal", "next", "hidden again"} <= seen


def test_the_answer_is_in_each_place_about_equally_often(tmp_path):
    rows = [(f"What is {number}?", "a", "b", "c", "d") for number in range(400)]
    cards = quiz_of(tmp_path, rows).table_state.match.state.cards
    places = Counter(card.choices.index("a") for card in cards)
    assert all(70 < places[place] < 130 for place in range(4)), places
    assert len({card.choices for card in cards}) == 24
