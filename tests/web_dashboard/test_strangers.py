"""What someone on the network can and cannot do without the table key."""

import socket
import stat
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from hub.commands import wiring
from hub.store.config import Config
from hub.testing import start
from tests.support.hub import Hub
from tests.support.programs import need
from tests.support.screens import Screens
from tests.support.waiting import until
from web_dashboard.server import listen
from web_dashboard.streams import MAX_STREAMS

DEAL = '{"move": "deal"}'
EXAMPLES = {
    "filename": "js/tv.js",
    "game": "dish",
    "id": "dish",
    "kind": "csv",
    "name": "tv.css",
    "number": 1,
    "route": "move",
    "what": "deck",
}
"""A value for each variable in a route."""


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Hub(tmp_path_factory.mktemp("strangers") / "data") as hub:
        yield hub


@pytest.fixture
def hub(running):
    running.start_game("omelette", "Ana", "Ben")
    return running


def cookie_of(hub):
    return hub.fetch("GET", f"/?key={hub.key}", headers={}).headers["Set-Cookie"]


@pytest.fixture(scope="module")
def every_route(tmp_path_factory):
    """Each method and path of the app that `serve` puts together."""
    apps = []
    with pytest.MonkeyPatch.context() as patch, ExitStack() as parts:
        patch.setattr(
            wiring, "Server", lambda app, _: apps.append(app) or app.extensions["streams"]
        )
        whole = wiring.Hub(parts, tmp_path_factory.mktemp("routes"), Config(), "off")
        whole.show(parts.enter_context(listen("127.0.0.1", 0)))
    urls = apps[0].url_map.bind("")
    routes = [
        (
            method,
            urls.build(rule.endpoint, {name: EXAMPLES[name] for name in rule.arguments}, method),
        )
        for rule in apps[0].url_map.iter_rules()
        for method in rule.methods
    ]
    rules = [(method, rule.rule) for rule in urls.map.iter_rules() for method in rule.methods]
    return {*routes, *(one for one in rules if "<" not in one[1]), ("GET", "/nowhere")}


def test_every_route_refuses_a_stranger_and_tells_nothing(hub, every_route):
    assert {("GET", "/history.csv"), ("POST", "/seat/up"), ("GET", "/qr.svg")} < every_route
    name, before = cookie_of(hub).partition("=")[0], hub.state
    for wrong in (
        {},
        {"Authorization": "Bearer "},
        {"Authorization": f"Bearer {hub.key[:-1]}é"},
        {"Authorization": f"Basic {hub.key}"},
        {"Cookie": f"{name}=guess; tablebell_ticket=guess"},
    ):
        for method, path in every_route:
            body = DEAL if method == "POST" else None
            response = hub.fetch(method, path, body, wrong | {"Host": "rebound.example"})
            assert response.status == 401, (method, path)
            told = f"{response.headers}{response.body}"
            assert not [secret for secret in (hub.key, "Ana", "Omelette") if secret in told]
            assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert hub.fetch("POST", f"/api/move?key={hub.key}", DEAL, {}).status == 401
    assert hub.state == before
    assert hub.key not in hub.log.read_text()


def status_of(hub, path, headers=(), method="GET"):
    with closing(HTTPConnection("127.0.0.1", hub.port, timeout=60)) as connection:
        connection.request(method, path, headers=dict(headers))
        with connection.getresponse() as response:
            return response.status


def test_the_hubs_own_machine_may_read_only_the_state_and_the_plain_events(hub, every_route):
    asked = {*every_route, ("GET", "/api/events?page=tv"), ("GET", "/api/events?line=abcdefgh")}
    answered = {(how, path) for how, path in asked if status_of(hub, path, method=how) != 401}
    assert answered == {("GET", "/api/state"), ("GET", "/api/events")}


@pytest.mark.parametrize("path", ["/api/state", "/api/events"])
def test_the_hubs_own_machine_must_name_itself_and_not_be_a_proxy(hub, path):
    for host in ("localhost", "LocalHost:8080", "127.0.0.2:8080", "[::1]:8080", "[::1]"):
        assert status_of(hub, path, {"Host": host}) == 200, host
    for host in ("localhost.example", "127.0.0.1.example", "0.0.0.0", "192.0.2.7:8080", ""):
        assert status_of(hub, path, {"Host": host}) == 401, host
    for header in ("Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Via"):
        assert status_of(hub, path, {header: "127.0.0.1"}) == 401, header
        assert status_of(hub, path, {header: "127.0.0.1"} | hub.bearer) == 200, header


def test_another_machine_gains_nothing_by_calling_the_hub_localhost():
    client = Screens(start("dish", "Ana", "Ben")).app.test_client()
    for address, status in (("127.0.0.1", 200), ("::1", 200), ("192.0.2.9", 401)):
        assert client.get("/api/state", environ_base={"REMOTE_ADDR": address}).status_code == status


def test_a_client_that_asks_on_without_reading_is_cut_off_and_holds_no_thread(hub):
    ask = b"GET /static/fonts/nunito.woff2 HTTP/1.1\r\n\r\n" * 180
    with ExitStack() as stack:
        greedy = stack.enter_context(socket.create_connection(("127.0.0.1", hub.port), timeout=10))
        greedy.sendall(ask)
        time.sleep(1)
        answers = b"".join(iter(lambda: greedy.recv(2**20), b""))
    assert 0 < answers.count(b"HTTP/1.1 200 OK") < 180


def test_the_link_trades_the_key_for_a_cookie_that_no_other_site_can_use(hub):
    response = hub.fetch("GET", f"/host?key={hub.key}", headers={})
    assert (response.status, response.headers["Location"]) == (303, "/host")
    assert "HttpOnly" in cookie_of(hub)
    guess = hub.fetch("GET", "/?key=guess", headers={})
    assert (guess.status, hub.key in str(guess.headers)) == (401, False)
    cookie = {"Cookie": cookie_of(hub).partition(";")[0]}
    for origin in ("http://elsewhere.example", f"http://127.0.0.1:{hub.port + 1}", "null"):
        assert hub.fetch("POST", "/api/move", DEAL, cookie | {"Origin": origin}).status == 401
    assert hub.fetch("POST", "/api/move", DEAL, cookie | {"Origin": hub.url}).status == 200


def test_a_hundred_idle_streams_and_idle_connections_hold_up_no_request(hub):
    def watch(stack):
        connection = HTTPConnection("127.0.0.1", hub.port, timeout=60)
        stack.callback(connection.close)
        connection.request("GET", "/api/events")
        return stack.enter_context(connection.getresponse()).status

    with ExitStack() as stack:
        statuses = [watch(stack) for _ in range(100)]
        for _ in range(50):
            stack.enter_context(socket.create_connection(("127.0.0.1", hub.port)))
        assert (statuses.count(200), statuses.count(503)) == (MAX_STREAMS, 100 - MAX_STREAMS)
        assert hub.play("deal")["undo"]
    with ExitStack() as stack:
        until(lambda: watch(stack) == 200, "the streams to be given back")


def test_the_key_lasts_until_it_is_changed(tmp_path):
    with Hub(tmp_path / "data") as first:
        cookie = cookie_of(first).partition(";")[0].partition("=")[2]
    with Hub(tmp_path / "data") as second:
        assert second.key == first.key == cookie
    with Hub(tmp_path / "data", "--new-key") as third:
        old = {"Authorization": f"Bearer {first.key}"}
        assert third.fetch("POST", "/api/undo", "", old).status == 401


def test_everything_in_the_data_folder_is_the_owners_alone(tmp_path):
    need("mosquitto")
    with Hub(tmp_path / "data", "--broker", "auto") as hub:
        password = hub.seat_add("a1")["password"]
        paths = [hub.data, *hub.data.rglob("*")]
        assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []
    assert password not in hub.log.read_text()
