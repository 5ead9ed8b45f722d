"""The TV's codes, and pages that outlive their release."""

import re
import socket
import threading

import pytest
from playwright.sync_api import expect

from hub import system
from hub.commands import inviting
from hub.engine.api import Api
from hub.inputs.devices import address_watch, addresses
from hub.testing import start
from tests.support.browser import TV_SIZES
from tests.support.screens import Screens
from tests.support.waiting import until
from web_dashboard import invitation
from web_dashboard.app import create_app

KEYED = {"Authorization": "Bearer key"}


@pytest.fixture
def tv(tmp_path, monkeypatch):
    """The TV's page, and what its codes hold, for a Pi with a hotspot called `Café; 1`."""
    (tmp_path / "hotspot").write_text("ssid=Café; 1\npsk=opensesame\n")
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
    monkeypatch.setattr(invitation, "_code", str)
    table = start("dish", "Ana", "Ben")
    table.request("end")

    def tv(found, chosen=None, host="localhost:8080", headers=KEYED):
        access = inviting.access("key", lambda: found, 8080, lambda: chosen)
        app = create_app(Api(Screens(table), {}), access)
        app.extensions["streams"].close()

        def get(path):
            return app.test_client().get(path, headers=headers | {"Host": host}).text

        page = get("/")
        return page, [get(path) for path in re.findall(r'class="code" src="(.*?)"', page)]

    return tv


@pytest.mark.parametrize(
    ("found", "chosen", "host", "address"),
    [
        ("192.0.2.7", None, "127.0.0.1:8080", "192.0.2.7:8080"),
        ("192.0.2.7", None, "198.51.100.1:9000", "198.51.100.1:9000"),
        ("192.0.2.7", "hub.example", "198.51.100.1:9000", "hub.example:8080"),
        (None, "hub.example:80", "[::1]:8080", "hub.example:80"),
    ],
)
def test_the_code_names_the_address_that_is_printed_under_it(tv, found, chosen, host, address):
    page, codes = tv(found, chosen, host)
    assert codes == [f"http://{address}/seat?key=key"]
    assert f">{address}<" in page


@pytest.mark.parametrize(("found", "why"), [(None, "no network"), ("127.0.0.1", "--host 0.0.0.0")])
def test_where_no_phone_could_follow_a_code_the_tv_says_why(tv, found, why):
    page, codes = tv(found)
    assert (codes, why in page) == ([], True)


@pytest.mark.parametrize(("mode", "hidden"), [("nat", True), (None, True), ("mirrored", False)])
def test_behind_the_nat_of_wsl_the_tv_gives_the_cure_in_place_of_a_code(
    tv, tmp_path, monkeypatch, mode, hidden
):
    (tmp_path / "osrelease").write_text("6.6.87.2-microsoft-standard-WSL2\n")
    if mode:  # An older WSL has no such program.
        (tmp_path / "wslinfo").write_text(f"#!/bin/sh\necho {mode}\n")
        (tmp_path / "wslinfo").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(system, "KERNEL", tmp_path / "osrelease")
    monkeypatch.setattr(system, "hidden_in_wsl", system.hidden_in_wsl.__wrapped__)
    page, codes = tv("192.0.2.7")
    assert (codes == [], "py run.py serve" in page) == (hidden, hidden)
    assert ("py run.py serve" in inviting.terminal_code("key", "192.0.2.7", 8080, None)) == hidden
    assert tv("192.0.2.7", "hub.example")[1] == ["http://hub.example:8080/seat?key=key"]
    if hidden:
        with pytest.raises(ValueError, match="inside WSL"):
            addresses.own_address()


def test_the_hotspot_has_a_code_too_but_only_with_the_key(tv):
    page, codes = tv(addresses.HOTSPOT, host="192.0.2.7:8080")
    assert codes == [r"WIFI:T:WPA;S:Café\; 1;P:opensesame;;", "http://10.42.0.1:8080/seat?key=key"]
    assert "Stay connected" in page
    page, codes = tv(addresses.HOTSPOT, headers={})
    assert (codes, "opensesame" in page) == ([], False)


def test_a_new_address_is_noticed(monkeypatch):
    found, changed = [None], threading.Event()
    kernel, news = socket.socketpair()
    monkeypatch.setattr(address_watch, "_find", lambda: found[-1])
    monkeypatch.setattr(address_watch, "_kernel_news", lambda: news)
    watch = address_watch.AddressWatch()
    watch.start(changed.set)
    found.append(addresses.HOTSPOT)
    with kernel:
        kernel.send(b"news")
        assert changed.wait(30)
        watch.close()
    assert watch.address == addresses.HOTSPOT


@pytest.mark.long
def test_a_page_of_another_release_loads_itself_again(hub, visit):
    def open_as_an_old_page(page):
        def age(route):
            text = route.fetch().text().replace("release: RELEASE", "release: 'old'")
            route.fulfill(body=text, content_type="text/javascript")

        page.route("**/stream.js", age, times=1)
        page.on("request", lambda one: "/api/events" in one.url and streams.append(one.url))

    streams = []
    page = visit(hub.tv, TV_SIZES["720p"], before=open_as_an_old_page)
    # The old page may well ask again while the new one loads.
    until(lambda: page.wait_for_timeout(20) or "=old" not in streams[-1], "the page to load again")
    assert streams[0].endswith("=old")
    assert sum("=old" not in url for url in streams) == 1
    expect(page.get_by_alt_text("QR code")).to_be_visible()
