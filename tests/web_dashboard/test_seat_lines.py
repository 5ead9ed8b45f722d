"""The way between a page and the table, with no browser."""

import json
import re

import pytest

from hub.inputs.devices import clock
from hub.inputs.devices.web.seats import MOST_SEATS, SILENT_AFTER, WebSeats

HELLO = {"t": "hello", "v": 1, "id": "phone-a", "boot": "b1"}
EDGE = {"t": "edge", "boot": "b2", "seq": 1, "down": True, "us": 5, "slack": 0}


def batch(line, *messages, seat="phone-a"):
    said = [{"seat": seat, "message": message} for message in messages]
    return json.dumps({"line": line, "said": said}).encode()


class Page:
    def __init__(self, link, name):
        self.closed, self.told = False, []
        link.connect(name, self)

    def gone(self):
        return self.closed

    def send(self, seat, message):
        self.told.append(message)


@pytest.fixture
def heard():
    return []


@pytest.fixture
def link(heard, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: 0)
    return WebSeats(heard.append)


def test_of_two_pages_the_one_last_pressed_has_the_seat(link, heard):
    one, other = Page(link, "one"), Page(link, "other")
    link.receive(batch("one", HELLO))
    link.receive(batch("other", HELLO))
    link.send("phone-a", b"first")
    link.receive(batch("other", EDGE))
    link.receive(batch("one", HELLO))
    link.send("phone-a", b"second")
    assert (one.told, other.told) == ([b"first"], [b"second"])
    assert [json.loads(news.message) for news in heard] == [HELLO, EDGE]


@pytest.mark.parametrize("how", ["closed", "disconnected", "silent"])
def test_a_page_that_has_left_gives_up_its_seat(link, monkeypatch, how):
    old, new = Page(link, "old"), Page(link, "new")
    link.receive(batch("old", HELLO))
    old.closed = how == "closed"
    if how == "disconnected":
        link.disconnect("old", old)
    if how == "silent":
        monkeypatch.setattr(clock, "now", lambda: SILENT_AFTER)
    link.receive(batch("new", HELLO))
    link.send("phone-a", b"ping")
    assert (old.told, new.told) == ([], [b"ping"])


def test_the_end_of_an_old_stream_leaves_the_new_one_alone(link):
    old, new = Page(link, "page"), Page(link, "page")
    link.disconnect("page", old)
    link.receive(batch("page", HELLO))
    link.send("phone-a", b"ping")
    assert new.told == [b"ping"]


def test_only_so_many_seats_speak_at_once(link, heard, monkeypatch):
    for number in range(MOST_SEATS + 5):
        link.receive(batch("page", HELLO, seat=f"phone-{number}"))
    assert len(heard) == MOST_SEATS
    monkeypatch.setattr(clock, "now", lambda: SILENT_AFTER)
    link.receive(batch("page", HELLO, seat="phone-late"))
    assert heard[-1].seat == "phone-late"


def test_noise_in_a_batch_does_not_spoil_the_rest(link, heard):
    link.receive(batch("page", 7, {"t": "new"}, HELLO | {"fw": "x" * 2000}, EDGE))
    assert [json.loads(news.message) for news in heard] == [EDGE]


def up(hub, body, key=None):
    return hub.fetch("POST", "/seat/up", body, {"Authorization": f"Bearer {key or hub.key}"})


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"{", 400, "malformed"),
        (b'{"line": "\xff", "said": []}', 400, "malformed"),
        (batch("page", *[HELLO] * 17), 400, "length <= 16"),
        (batch("page", HELLO, seat="a1"), 400, "seat"),
        (batch("page", HELLO, seat="wired-1"), 400, "seat"),
        (batch("page", HELLO, seat="key-8"), 400, "seat"),
        (batch("page", HELLO, seat="phone-a\n"), 400, "seat"),
        (batch("page", "x" * 70_000), 413, "64 KiB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_batch_is_refused_with_its_cause(hub, body, status, cause):
    response = up(hub, body)
    assert response.status == status
    assert cause in json.loads(response.body)["error"]


def test_a_seat_needs_the_key(hub):
    assert up(hub, batch("page", HELLO, seat="phone-nokey"), key="wrong").status == 401
    another_site = {"Cookie": f"tablebell_{hub.port}={hub.key}", "Origin": "http://other.example"}
    hello = batch("page", HELLO, seat="phone-nokey")
    assert hub.fetch("POST", "/seat/up", hello, another_site).status == 401
    assert "phone-nokey" not in [seat["id"] for seat in hub.post("sound", sound="on")["seats"]]


@pytest.mark.parametrize("kept", ["", "key-1", "wired-1", "phone-A", "phone-a%0A"])
def test_a_phone_without_a_proper_id_is_given_a_new_one(hub, kept):
    def given(seat):
        with hub.events(f"?page=seat&line=abcdefgh&seat={seat}") as events:
            return next(data["seat"] for name, data in events if name == "line")

    new = given(kept)
    assert re.fullmatch("phone-[a-z0-9]{6}", new)
    assert given(new) == new != given(kept)
