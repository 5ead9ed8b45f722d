"""Events are written by whoever tells them, so no client may be able to hold that thread up."""

import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest
from flask import Flask
from msgspec import json, structs

from hub.state import Ding, Pressed
from tests.support.screens import Screens
from tests.support.table import Table, start
from tests.support.waiting import until
from web_dashboard.api import stream_to
from web_dashboard.screens import Viewer
from web_dashboard.server import Server, listen
from web_dashboard.streams import RUNNING_TIMER, Snapshot, Stream, Streams

STATE = Table().typed_state


def ding(place=None, button="bell"):
    return Ding(button=button, player=None, place=place, quiet=False)


def press(seat):
    return Pressed(button="seat", seat=seat, player=None, down=True, hold=None, seconds=1)


def at(rev):
    return structs.replace(STATE, rev=rev)


class Sketch:
    def __init__(self, state, language):
        self.rev = state["rev"]

    def frame(self, page):
        return page

    def screen(self, viewer):
        if viewer.seat == "broken" and self.rev:
            raise KeyError("rev")
        return f"{viewer.page} {viewer.seat} {self.rev}"


@pytest.fixture
def site():
    app = Flask(__name__)
    streams = app.extensions["streams"] = Streams(STATE, Sketch)

    @app.get("/")
    @app.get("/<page>")
    @app.get("/<page>/<seat>")
    def events(page=None, seat=None):
        return stream_to(Stream(page and Viewer(page, seat), bool))

    with listen("127.0.0.1", 0) as listener, closing(Server(app, listener)):
        yield streams, listener.getsockname()


def watch(address, path="/tv"):
    connection = HTTPConnection(*address, timeout=30)
    connection.request("GET", path)
    return connection.getresponse()


def read(response):
    name, data, _ = (response.readline().decode().partition(": ")[2].strip() for _ in range(3))
    return read(response) if name == "beat" else (name, json.decode(data))


def opened(page):
    assert [read(page)[0], read(page)[0]] == ["frame", "screen"]
    return page


def test_a_program_is_sent_every_event_and_no_screen(site):
    streams, address = site
    with watch(address, "/") as program:
        assert read(program) == ("state", Table().state)
        for news in (ding(), at(1), press("a")):
            streams.tell(news)
        assert read(program) == (
            "ding",
            {"button": "bell", "player": None, "place": None, "quiet": False},
        )
        assert read(program) == ("state", Table().state | {"rev": 1})
        assert read(program)[0] == "press"


@pytest.mark.parametrize(
    ("path", "events", "screen"),
    [
        ("/tv", [("ding", None), ("press", "a"), ("press", "b"), ("press", None)], "tv None 1"),
        ("/host", [], "host None 1"),
        ("/seat/b", [("press", "b")], "seat b 1"),
    ],
)
def test_a_page_is_sent_its_own_screen_and_only_the_events_that_it_uses(site, path, events, screen):
    streams, address = site
    with opened(watch(address, path)) as page:
        for news in (ding(), press("a"), press("b"), press(None), at(1)):
            streams.tell(news)
        heard = [read(page) for _ in events]
        assert [(name, data.get("seat")) for name, data in heard] == events
        assert read(page) == ("screen", screen)


def test_an_unchanged_screen_is_not_sent_again(site):
    streams, address = site
    with opened(watch(address)) as tv:
        streams.tell(structs.replace(STATE, sound="off"))
        with opened(watch(address, "/host")):  # So that state has been drawn for the TV.
            streams.tell(at(1))
        assert read(tv) == ("screen", "tv None 1")


def test_a_screen_that_cannot_be_drawn_stops_no_other(site, caplog):
    streams, address = site
    with opened(watch(address, "/seat/broken")) as broken, opened(watch(address, "/host")) as host:
        streams.tell(at(1))
        assert read(host) == ("screen", "host None 1")
        assert b"event: screen" not in broken.read()
    assert "The seat page cannot be drawn" in caplog.text


def test_a_client_that_stops_reading_is_dropped_and_holds_nobody_up(site):
    streams, address = site
    with watch(address) as stuck, watch(address) as tv:
        opened(tv)
        for number in range(500):  # 25 MB, which is more than any socket buffers.
            streams.tell(ding(number, button="x" * 50_000))
            assert read(tv)[1]["place"] == number
        assert 0 < stuck.read().count(b"event: ding") < 500


def test_a_client_that_has_hung_up_frees_its_place(site, monkeypatch):
    monkeypatch.setattr("web_dashboard.streams.MAX_STREAMS", 1)
    streams, address = site
    with socket.create_connection(address) as line:
        line.sendall(b"GET /tv HTTP/1.1\r\n\r\n")
        assert line.recv(12) == b"HTTP/1.1 200"

    def let_in():
        streams.tell(ding())
        with watch(address) as tv:
            return tv.status == 200

    until(let_in, "a free place")


def test_a_page_is_not_sent_a_screen_for_each_tick_of_a_timer():
    table = start("omelette", "Ana", "Ben")
    for move in ("deal", "ring", "last_call"):
        table.play(move)
    first = Screens(table).tv()
    table.wait(1.5)
    later = Screens(table).tv()
    assert first != later
    assert RUNNING_TIMER.sub("", first) == RUNNING_TIMER.sub("", later)


def test_a_games_field_cannot_replace_one_of_the_hubs():
    state = start("omelette", "Ana", "Ben").typed_state
    game = structs.replace(state.game, fields={"phase": "mine", "eggs": 3})
    shown = Snapshot(structs.replace(state, game=game), Sketch).json["game"]
    assert (shown["phase"], shown["eggs"]) == (state.game.phase, 3)
