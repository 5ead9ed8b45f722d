"""The frame is drawn strictly, and a stranger's stage leniently."""

import json
import re
from dataclasses import replace
from html import unescape
from random import Random
from types import SimpleNamespace

import pytest
from jinja2 import ChoiceLoader, DictLoader, UndefinedError
from markupsafe import escape

from hub.games import GAMES
from tests.support.sampling import sample
from tests.support.screens import Screens
from tests.support.table import Table, start

NAMES = ("Ana", "Ben", "Cy")
NOT_DRAWN = {"last", "tried"}
STAGE = '{%% extends "stage.html" %%}{%% block scene %%}%s{%% endblock %%}'


def with_stage(monkeypatch, stage, name="games/dish.html", strict=False):
    monkeypatch.setitem(GAMES, "dish", replace(GAMES["dish"], strict=strict))
    monkeypatch.setattr(
        "web_dashboard.game_files.GameTemplates",
        lambda _: ChoiceLoader([DictLoader({name: stage})]),
    )
    return Screens(start("dish", *NAMES))


@pytest.mark.parametrize("dealer", sample(["box", "screen"], "screen"))
@pytest.mark.parametrize("game", ["omelette", "dinner", "dish"])
def test_every_screen_of_a_game_can_be_drawn(game, dealer):
    table, rng = start(game, *NAMES, dealer=dealer), Random(1)
    screens = Screens(table, SimpleNamespace(seats=["ana", "spare"]))
    for _ in range(25):
        assert all(f'data-rev="{table.state["rev"]}"' in html for html in screens.all())
        offers = [offer for offer in table.state["offers"] if not offer["group"]]
        if offers:
            table.request("move", **rng.choice(offers)["body"])
        table.wait(rng.choice([0.1, 3]))


def test_a_key_that_goes_missing_from_the_state_is_an_error():
    lobby, game = Screens(Table(NAMES)), Screens(start("dish", *NAMES))
    lobby.table.tap("Ana")
    won = Screens(start("dish", *NAMES, target=1))
    won.table.play("served", "Ana")

    def missed(key):
        try:
            for screens in (lobby, game, won):
                screens.all({k: v for k, v in screens.table.state.items() if k != key})
        except (UndefinedError, KeyError):
            return True
        return False

    assert {key for key in game.table.state if not missed(key)} == NOT_DRAWN


def test_a_strangers_stage_is_lenient_also_in_the_frames_macros(monkeypatch):
    scene = "[{{ game.nothing }}]{{ ui.avatar(game.nobody) }}{{ tv.prompt('Hi', game.no_detail) }}"
    html = with_stage(monkeypatch, STAGE % scene).tv()
    assert "[]" in html
    assert "unknown.svg" in html
    assert ">Hi</h1>" in html


def test_a_strict_stage_misses_nothing_silently(monkeypatch):
    with pytest.raises(UndefinedError, match="nothing"):
        with_stage(monkeypatch, STAGE % "{{ game.nothing }}", strict=True).tv()


@pytest.mark.parametrize("mistake", ["{{ game.no.more }}", "{{ 1 / 0 }}", "{% if %}"])
@pytest.mark.parametrize(
    ("page", "name", "plain"),
    [("tv", "games/dish.html", "spotlight"), ("seat", "seat/games/dish.html", "data-button")],
)
def test_a_broken_stage_gives_way_to_the_plain_one_and_is_logged_once(
    monkeypatch, caplog, mistake, page, name, plain
):
    screens = with_stage(monkeypatch, mistake, name)
    screens.app.testing = False
    for _ in range(2):
        html = screens.draw(page, seat="ana")
        assert plain in html
        assert escape(screens.table.game["prompt"]) in html
    assert [name in record.message for record in caplog.records] == [True]


def test_names_are_escaped_in_text_and_in_a_buttons_body():
    names = ("<b>&amp;", "items", 'O\'Neil "7"')
    table = start("dinner", *names, table=Table())
    table.request("seat", player=names[0], seat="wired-1")
    screens = Screens(table)
    assert names[0] not in "".join(screens.all())
    bodies = re.findall("data-body='([^']*)'", screens.host())
    assert {json.loads(unescape(body)).get("player") for body in bodies} == {None, *names}
