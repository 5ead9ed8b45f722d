"""A game that is missing or broken is refused or set aside by name, and the others play."""

import sys
from contextlib import closing
from dataclasses import replace

import pytest

from hub.engine.play.broken import BrokenGame
from hub.games import GAMES
from hub.games.contract import View
from hub.games.moves import BELL_TAP, Refused
from hub.store.journal.format import FILE
from hub.store.saved import SavedTable
from tests.support.hub import Hub
from tests.support.journals import Past, told
from tests.support.table import Table, start

DISH = GAMES["dish"]


def offering(**fields):
    return {"offers": lambda state: [replace(one, **fields) for one in DISH.offers(state)]}


def refuse(*_):
    raise Refused("No.")


MISTAKES = {
    "an unknown timer": (offering(after="tea"), "unknown timer, 'tea'"),
    "an unknown echo": (offering(echo="tea"), "unknown timer, 'tea'"),
    "an unknown step of the highlight": (offering(pointed="tea"), "unknown timer, 'tea'"),
    "another game's timer": (offering(after="countdown"), "unknown timer, 'countdown'"),
    "an endless timer": (offering(after=float("inf")), "a timer of inf seconds"),
    "an argument of the hub's": (offering(takes=("rev",)), "an argument 'rev'"),
    "a field of the hub's": ({"view": lambda *_: View("", fields={"number": 7})}, "'number'"),
    "a misspelt cover": ({"view": lambda *_: View("", interval_fields={"x": 0})}, "'x', which"),
    "a lone gesture": (offering(gestures=BELL_TAP), "TypeError"),
    "a start that raises": ({"start": lambda *_: 1 / 0}, "ZeroDivisionError"),
    "a view that raises": ({"view": lambda *_: {}["pan"]}, "KeyError"),
    "a field that is not JSON": ({"view": lambda *_: View("", fields={"x": DISH.view})}, "Type"),
}
CHANGES = {name: change for name, (change, _) in MISTAKES.items()} | {
    "a move that raises": {"apply": lambda *_: 1 / 0},
    "a move that is refused": {"apply": refuse},
    "an option that is gone": {"options": DISH.options[:-1]},
    "not installed": None,
}


def reopened(data):
    with closing(SavedTable(data)) as saved:
        assert saved.warning is None
        return saved


@pytest.fixture
def data(tmp_path):
    """One game won, and one under way."""
    with Past(tmp_path / "data") as past:
        past.win("Ana", "Ben")
        past.start("dish", "Ana", "Ben")
        past.move("served", "Ben")
    return tmp_path / "data"


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_broken_game_is_refused_by_name_before_anything_is_saved(monkeypatch, mistake):
    change, cause = MISTAKES[mistake]
    monkeypatch.setitem(GAMES, "dish", replace(DISH, **change))
    table = Table()
    with pytest.raises(BrokenGame, match=f"Dish It Up! has a mistake in its code .*{cause}"):
        start("dish", "Ana", "Ben", table=table)
    assert table.rows == []
    assert start("omelette", "Ana", "Ben", table=table).game["number"] == 1


@pytest.mark.parametrize("change", CHANGES)
def test_a_game_under_way_is_set_aside_until_its_rules_come_back(data, monkeypatch, change):
    before = (data / FILE).read_bytes()
    with monkeypatch.context() as patch:
        if CHANGES[change]:
            patch.setitem(GAMES, "dish", replace(DISH, **CHANGES[change]))
        else:
            patch.delitem(GAMES, "dish")
        saved = reopened(data)
        assert (saved.table_state.match, saved.table_state.setup.order) == (None, ("Ana", "Ben"))
        assert f"Game 2 ({DISH.title if CHANGES[change] else 'dish'}) is set" in saved.set_aside
        games, trouble = told(data)
        assert ([game.outcome for game, _ in games], trouble) == (["Ana won", "Not finished"], None)
    assert (data / FILE).read_bytes() == before
    saved = reopened(data)
    assert (saved.table_state.match.state.scores, saved.set_aside) == ({"Ana": 0, "Ben": 1}, None)


def test_after_a_change_in_the_lobby_it_comes_back_to_be_taken_up(data, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delitem(GAMES, "dish")
        with closing(SavedTable(data)) as saved:
            Table(saved=saved).request("lobby", game="dinner")
        assert reopened(data).set_aside is None
    left = reopened(data).table_state.left
    assert (left.number, left.match.state.scores) == (2, {"Ana": 0, "Ben": 1})


def test_a_lobby_drops_a_game_or_an_option_that_is_gone(data, monkeypatch):
    with closing(SavedTable(data)) as saved:
        table = Table(saved=saved)
        table.request("end")
        table.request("lobby", options={"cranks": 1, "matts": 1})
    monkeypatch.setitem(GAMES, "dish", replace(DISH, options=DISH.options[:-1]))
    saved = reopened(data)
    assert (saved.table_state.setup.chosen["matts"], "cranks = 1" in saved.set_aside) == (1, True)
    monkeypatch.delitem(GAMES, "dish")
    saved = reopened(data)
    assert (saved.table_state.setup.game, saved.table_state.setup.order) == (
        "omelette",
        ("Ana", "Ben"),
    )
    assert "“dish” is not installed" in saved.set_aside


def hub_with(change):
    code = f"from dataclasses import replace; from hub.games import GAMES; {change}"
    return [sys.executable, "-c", f"{code}; from hub.commands import main; main()"]


@pytest.mark.slow
def test_the_tv_says_what_is_lacking_until_another_game_begins(data):
    with Hub(data, program=hub_with("del GAMES['dish']")) as hub:
        assert "“dish” is not installed" in hub.state["faults"][0]
        assert b"Ana won" in hub.fetch("GET", "/history").body
        assert hub.start_game("omelette", "Ana", "Ben")["game"]["number"] == 3
        hub.when(lambda state: not state["faults"])


@pytest.mark.slow
def test_a_request_and_a_button_are_both_told_which_game_is_broken(tmp_path):
    program = hub_with("GAMES['dish'] = replace(GAMES['dish'], apply=lambda *_: 1 / 0)")
    with closing(Hub(tmp_path / "data", program=program)) as hub:
        rev = hub.start_game("dish", "Ana", "Ben")["rev"]
        status, answer = hub.attempt("move", {"move": "next"})
        assert (status, "Dish It Up! has a mistake" in answer["error"]) == (409, True)

        def told(state):
            for down in (True, False):  # The request in which the tap falls due is refused too.
                hub.attempt("mock/pin", {"button": "bell", "down": down})
            return state["notice"]

        state = hub.when(told)
        assert (state["notice"]["text"], state["rev"]) == (answer["error"], rev)
    assert "Traceback" in hub.log.read_text()
