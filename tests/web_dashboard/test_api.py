"""The HTTP API of a real hub, as a script would use it."""

import json
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import pytest

from tests.support.hub import Hub

ANA, BEN = {"name": "Ana", "seat": "a1"}, {"name": "Ben"}
GAME = {"game": "omelette", "players": [ANA, BEN]}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Hub(tmp_path_factory.mktemp("api") / "data") as hub:
        yield hub


@pytest.fixture
def hub(running):
    running.post("game", **GAME)
    return running


def test_the_state_has_the_documented_shape(hub):
    hub.play("deal")
    hub.play("ring", "Ana")
    state = hub.play("check")
    game = {name: state["game"][name] for name in ("id", "phase", "turn", "scores", "winners")}
    assert game == {
        "id": "omelette",
        "phase": "checking",
        "turn": "Ana",
        "scores": {"Ana": 0, "Ben": 0},
        "winners": [],
    }
    offer = {"move": "correct", "player": "Ana", "label": "Ana's omelette is right"}
    assert state["offers"][0].items() >= offer.items()
    assert state["seats"][0].items() >= {"id": "a1", "online": False, "error_ms": None}.items()
    assert state == hub.state


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("game", b"{", 400, "not JSON"),
        ("game", b"\xff\xfe", 400, "not JSON"),
        ("game", b"[]", 400, "JSON object"),
        ("game", b"[" * 60_000, 400, "nested"),
        ("move", b'{"move":"deal","x":' + b"[" * 9 + b"]" * 9 + b"}", 400, "nested"),
        ("move", b'{"move":"\\ud800"}', 400, "not JSON"),
        ("game", {}, 400, "`game`"),
        ("game", GAME | {"game": "chess"}, 400, "no game 'chess'"),
        ("game", GAME | {"players": [ANA]}, 400, "for 2 to 5 players"),
        ("game", GAME | {"players": ["Ana", "Ben"]}, 400, "players[0]"),
        ("game", GAME | {"players": [ANA, {"name": 7}]}, 400, "players[1].name"),
        ("game", GAME | {"players": [ANA, {"name": "Ana"}]}, 400, "name Ana is used twice"),
        ("game", GAME | {"players": [ANA, BEN | {"seat": "a1"}]}, 400, "seat a1 is used twice"),
        ("game", GAME | {"options": {"ring": "bell"}}, 400, "no option 'ring'"),
        ("game", GAME | {"options": {"hunger_memory": 1}}, 400, "false or true"),
        ("game", GAME | {"options": {"ring_with": ["bell"]}}, 400, "ring_with"),
        (
            "game",
            GAME | {"game": "dinner", "options": {"dealer": "screen", "deck": "../key"}},
            400,
            "no deck",
        ),
        ("move", {}, 400, "`move`"),
        ("move", {"move": "deal", "rev": "1"}, 400, "rev"),
        ("move", {"move": "adjust", "player": "Ana"}, 400, "whole number for by"),
        ("move", {"move": "adjust", "player": "Ana", "by": True}, 400, "whole number for by"),
        ("move", {"move": "adjust", "player": "Ana", "by": -2}, 409, "below zero"),
        ("move", {"move": "deal", "rev": 0}, 409, "moved on"),
        ("move", {"move": "ring", "player": "Ana"}, 409, "not possible"),
        ("move", {"move": "deal", "player": "Zed"}, 409, "Zed is not in this game"),
        ("move", {"move": "leave", "player": "Ana"}, 409, "at least 2"),
        ("undo", {}, 409, "nothing to undo"),
        ("redo", b"", 409, "nothing to redo"),
        ("start", {}, 409, "under way"),
        ("lobby", {"game": "dish"}, 409, "under way"),
        ("seat", {"player": "Ben", "seat": "a1"}, 400, "Ana's seat"),
        ("sound", {"sound": "loud"}, 400, "loud"),
        ("mock/pin", {"button": "gong", "down": True}, 400, "bell, challenge"),
        ("mock/pin", {"button": "bell", "down": "yes"}, 400, "down"),
        ("mock/seat", {"seat": "s1", "down": True}, 404, "mock/seat"),
        ("move", b" " * (64 * 1024 + 1), 413, "64 KiB"),
        ("move", b" " * 2_000_000, 413, "64 KiB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_its_error_and_changes_nothing(hub, route, body, status, cause):
    before = hub.state
    got, answer = hub.attempt(route, body)
    assert (got, list(answer)) == (status, ["error"])
    assert cause in answer["error"]
    assert hub.state == before


def test_a_chunked_body_has_the_same_limit(hub):
    headers = {"Authorization": f"Bearer {hub.key}"}
    assert hub.fetch("POST", "/api/move", iter([b" " * 40_000] * 2), headers).status == 413


def test_an_unknown_address_is_a_json_error(hub):
    response = hub.fetch("GET", "/nowhere")
    assert (response.status, json.loads(response.body)) == (
        404,
        {"error": "There is no GET /nowhere."},
    )


def test_of_many_who_send_the_same_move_at_once_one_plays_it(hub):
    body = {"move": "adjust", "player": "Ana", "by": 1, "rev": hub.state["rev"]}
    with ThreadPoolExecutor(8) as pool:
        statuses = sorted(status for status, _ in pool.map(hub.attempt, ["move"] * 8, [body] * 8))
    assert (statuses, hub.state["game"]["scores"]["Ana"]) == ([200] + [409] * 7, 1)


def test_events_begin_with_the_state_and_the_ding_comes_before_its_move(hub):
    with hub.events() as events:
        assert next(events) == ("state", hub.state)
        hub.tap("bell")
        names = []
        for name, data in events:
            names.append(name)
            if name == "state":
                assert data["game"]["phase"] == "cooking"
                break
    assert names[0] == "ding"


def test_without_mock_pins_their_route_is_not_there(tmp_path):
    with Hub(tmp_path / "data", "--gpio", "off") as hub:
        assert hub.attempt("mock/pin", {"button": "bell", "down": True})[0] == 404
        assert hub.state["game"] is None


def test_a_proxy_is_told_not_to_buffer_the_events(hub):
    with urlopen(f"{hub.url}/api/events", timeout=20) as stream:
        assert stream.headers["X-Accel-Buffering"] == "no"
