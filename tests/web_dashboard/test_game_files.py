"""A game brings its own styles, scripts and sounds, and the dashboard knows none of them."""

import re

import pytest
from msgspec import structs
from playwright.sync_api import expect

from hub import installed
from hub.engine.api import Api
from hub.games import GAMES
from hub.inputs.devices.web.seats import WebSeats
from tests.support.browser import shows_rev
from tests.support.programs import ROOT
from tests.support.screens import Watched
from tests.support.table import start
from tests.support.waiting import until
from web_dashboard import seats
from web_dashboard.access import Access
from web_dashboard.app import create_app
from web_dashboard.server import Server, listen

THEIR_WORDS = [
    "pans?",
    "worktop",
    "cook(s|ing)?",
    "tipsy",
    "waiters?",
    "guest checks?",
    "ring_with",
]
CUED = """{% extends "stage.html" %}{% block scene %}
  {% for cue in ["unknown", "faulty", "gong"] %}
    <i data-key="{{ state.rev }}" data-cue="{{ cue }}"></i>
  {% endfor %}
{% endblock %}"""
SOUNDS = """import { bell } from "/static/js/synth.js";
export const CUES = {
  faulty() { throw new Error("a stranger's mistake"); },
  gong(out) { bell(out, { hz: 100 }); window.gongs = true; },
};"""


def test_the_dashboard_names_no_game():
    words = [*GAMES, *(game.title for game in GAMES.values()), *THEIR_WORDS]
    named = re.compile(rf"\b({'|'.join(words)})\b", re.IGNORECASE)
    kinds = (".py", ".html", ".js", ".css", ".svg")
    files = [file for file in (ROOT / "web_dashboard").rglob("*") if file.suffix in kinds]
    assert len(files) > 50
    assert not {
        file.name: found[0]
        for file in files
        if (found := named.search(file.name + " " + file.read_text()))
    }


@pytest.fixture
def with_files(tmp_path, monkeypatch, visit):
    """Serves a game of Dish It Up! whose folder holds only these files, as the other games' do."""
    visit.allow("a stranger's mistake", "Unexpected")
    servers = []

    def serve(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        games = [structs.replace(one, folder=str(tmp_path / one.id)) for one in installed.games()]
        monkeypatch.setattr(installed, "games", lambda: games)
        table, listener = start("dish", "Ana", "Ben"), listen("127.0.0.1", 0)
        app = create_app(Api(Watched(table), {}), Access("key", lambda: "127.0.0.1"))
        seats.add_to(app, WebSeats(lambda news: None))
        servers.append(Server(app, listener))
        return table, f"http://127.0.0.1:{listener.getsockname()[1]}"

    yield serve
    visit.close()
    for server in servers:
        server.close()


def test_a_games_own_cue_plays_after_one_that_is_unknown_and_one_that_fails(with_files, visit):
    table, url = with_files(
        {
            "dish/templates/tv.html": CUED,
            "dish/static/sounds.js": SOUNDS,
            "dinner/static/sounds.js": "]",
        }
    )
    tv = visit(f"{url}/?key=key")
    tv.locator(".logo").click()

    def played():
        table.play("adjust", "Ana", by=-1 if table.game["scores"]["Ana"] else 1)
        shows_rev(tv, table.state)
        return tv.evaluate("window.gongs")

    until(played, "the gong")


def test_a_phone_runs_only_its_games_script_and_outlives_broken_ones(with_files, visit):
    drawn = "export function drawn() { (window.drew ??= new Set()).add(%r); throw new Error(%r); }"
    scripts = {id: drawn % (id, "a stranger's mistake") for id in ("dish", "omelette")} | {
        "dinner": "]"
    }
    table, url = with_files({f"{id}/static/phone.js": script for id, script in scripts.items()})
    page = visit.phone(f"{url}/seat?key=key")
    table.request(
        "seat", player="Ana", seat=page.evaluate("JSON.parse(localStorage['tablebell-seat-1'])")
    )
    expect(page.locator(".bar .name")).to_have_text("Ana")
    table.play("adjust", "Ana", by=1)
    expect(page.locator(".tally")).to_contain_text("1")
    assert page.evaluate("[...drew]") == ["dish"]
