"""A timer belongs to its game, whatever it is called."""

import subprocess
import sys
from dataclasses import replace

import pytest

from hub.games import GAMES
from hub.setup.settings.changes import SetTimers
from hub.setup.settings.pace import paces
from hub.store.config.checks import Mistake
from hub.store.config.editing import edited
from tests.support.programs import ROOT
from tests.support.table import Table, start

DISH = GAMES["dish"]


@pytest.fixture
def add_game(monkeypatch):
    """Like Dish It Up!, but its first move plays by itself when this timer has run for 7 s."""

    def add(timer, id="tea"):
        def offers(state):
            return [replace(DISH.offers(state)[0], after=timer)]

        monkeypatch.setitem(GAMES, id, replace(DISH, id=id, timers={timer: 7}, offers=offers))

    return add


def timers(text, /, **changes):
    return edited(text, changes)[1].timers


def seconds(text, game="tea"):
    table = Table()
    table.ask(SetTimers(timers(text)))
    return start(game, "Ana", "Ben", table=table).state["timer"]["seconds"]


@pytest.mark.parametrize("name", ["countdown", "stuck", "hold"])
def test_a_timer_that_is_named_like_ours_is_the_games_own(add_game, name):
    add_game(name)
    ours = "[timers]\ncountdown = 6\nstuck = 12\nhold = 2\n"
    assert seconds(ours) == 7
    both = f"{ours}[timers.tea]\n{name} = 40"
    assert seconds(both) == 40
    read = timers(both)
    assert (read.by_game["omelette"], read.stuck, read.hold) == ({"countdown": 6}, 12, 2)


def test_an_added_games_timer_may_stand_straight_under_timers(add_game):
    add_game("brewing")
    assert seconds("[timers]\nbrewing = 30\nmitt = 5") == 30
    assert seconds("[timers]\nbrewing = 30\ntea.brewing = 20") == 20


def test_a_game_may_be_called_like_one_of_the_hubs_timers(add_game):
    add_game("brewing", id="echo")
    assert seconds("[timers.echo]\nbrewing = 30", "echo") == 30
    assert timers("[timers]\necho = 0").echo == 0


@pytest.mark.parametrize("table", ["omlette.countdown", "dish.countdown"])
def test_a_timer_under_the_wrong_game_is_named(table):
    with pytest.raises(Mistake, match=r"unknown field `(omlette|countdown)`"):
        timers(f"[timers]\n{table} = 6")


def test_the_table_of_a_game_that_cannot_be_loaded_does_not_stop_the_hub(monkeypatch):
    monkeypatch.setitem(GAMES.found.set_aside, "tea", "ImportError")
    assert timers("[timers.tea]\nbrewing = 30").by_game == {}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[timers]\nlast_call = 20\n[pins]\nbell = 4",
        "[timers.omelette]\nlast_call = 20",
        "timers = {last_call = 20}",
        "timers.hold = 2\ntimers.omelette.last_call = 20\nserial = 'off'",
    ],
)
def test_each_pace_takes_effect_wherever_the_file_has_a_timer(add_game, text):
    add_game("countdown")
    for pace in list(paces(timers(text))):
        text, config = edited(text, {"timers": pace.timers})
        assert [one.label for one in paces(config.timers) if one.chosen] == [pace.label]
        assert text.count("last_call") == (pace.label != "Normal")
        assert "tea" not in config.timers.by_game
    assert timers(text, timers={"last_call": 42}).by_game["omelette"]["last_call"] == 42


def test_importing_the_config_loads_no_game():
    code = "import sys, hub.store.config; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "hub.store.config" in loaded
    assert [id for id in GAMES if f"hub.games.{id}" in loaded] == []
