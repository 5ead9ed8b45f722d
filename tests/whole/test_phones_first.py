"""A laptop and four phones, with no terminal after `serve`."""

import os
import pty
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from hub.commands.browser import at_a_desktop
from tests.support.browser import TV_SIZES, Visits, chromium, settle
from tests.support.hub import TABLEBELL
from tests.support.programs import ROOT
from tests.support.waiting import free_port, until

NAMES = ("Ana", "Ben", "Cy", "Di")
LAPTOP = "laptop.test"
"""Stands in for its address on the Wi-Fi, which browsers trust less than loopback."""
ON_LOOPBACK = f"--host-resolver-rules=MAP {LAPTOP} 127.0.0.1, MAP * ~NOTFOUND"
LOOK_MS = 1300
"""The guard takes a quicker tap on what has just appeared for a slip."""
WATCH = """window.taps = 0;
window.buzzes = [];
addEventListener("pointerdown", () => window.taps++, true);
navigator.vibrate = (pattern) => window.buzzes.push(pattern);"""
FETCHED = "performance.getEntriesByType('resource').map(({ name }) => name).filter((name) => name.includes('/games/'))"  # noqa: E501


@contextmanager
def serve_at_a_desktop(folder, *flags):
    """Gives the file in which the desktop's browser notes what it is asked to open."""
    opened, browser = folder / "opened", folder / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    env = os.environ | {"DISPLAY": ":none", "BROWSER": str(browser), "SSH_CONNECTION": ""}
    where, port = ["--data", folder / "data", "--host", "127.0.0.1"], free_port()
    ports = ["--port", port, "--mqtt-port", free_port()]
    command = [str(word) for word in (*TABLEBELL, "serve", *where, *ports, *flags)]
    keyboard, terminal = pty.openpty()
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=terminal) as hub:
        os.close(terminal)
        try:
            assert b"The TV is at" in os.read(keyboard, 1000)
            with closing(HTTPConnection("127.0.0.1", port)) as connection:
                key = {"Authorization": f"Bearer {(folder / 'data/key').read_text().strip()}"}
                # A first page takes longer than that browser.
                connection.request("GET", "/", headers=key)
                assert connection.getresponse().status == 200
            yield opened
        finally:
            hub.terminate()
    os.close(keyboard)


def scan(tv):
    settle(tv)
    (code,) = zxingcpp.read_barcodes(Image.open(BytesIO(tv.screenshot())))
    return code.text


def tap(phone, name):
    button = phone.get_by_role("button", name=name).locator("visible=true")
    expect(button).to_be_enabled()
    phone.wait_for_timeout(LOOK_MS)
    button.tap()


def test_four_phones_go_from_the_code_to_cooking_in_three_taps_after_the_name(tmp_path):
    with serve_at_a_desktop(tmp_path) as opened, chromium(ON_LOOPBACK) as browser:
        address = until(lambda: opened.exists() and opened.read_text().strip(), "the TV to open")
        visit = Visits(browser)
        tv = visit(address.replace("127.0.0.1", LAPTOP), TV_SIZES["720p"], reduced_motion="reduce")
        link = scan(tv)
        phones = []
        for name in NAMES:
            phone = visit.phone(link, before=lambda page: page.add_init_script(WATCH))
            phone.get_by_label("Your name").fill(name)
            phone.get_by_role("button", name="Join").tap()
            expect(phone.get_by_role("heading", level=1)).to_have_text("You’re in!")
            phones.append(phone)

        tap(phones[0], "Start without it")
        expect(tv.get_by_role("heading", level=1)).to_have_text("Pans ready?")
        for phone in phones:
            phone.locator(".flip-lesson").wait_for()
            settle(phone)
        fetched = [phone.evaluate(FETCHED) for phone in phones]
        tap(phones[0], "First order")
        expect(tv.get_by_role("heading", level=1)).to_have_text("Get ready!")

        for name, phone, before in zip(NAMES, phones, fetched, strict=True):
            expect(phone.get_by_role("heading", level=1)).to_have_text("Cook!")
            expect(phone.locator(".bar .name")).to_have_text(name)
            expect(phone.locator("[data-tile]:enabled")).to_have_count(6)
            settle(phone)
            assert phone.evaluate(FETCHED) == before, "a picture was fetched during the race"
            assert len(phone.evaluate("buzzes")) == 1
            assert phone.evaluate("'wakeLock' in navigator") is False
            phone.wait_for_function("() => document.querySelector('video').currentTime > 0")
        assert [phone.evaluate("taps") for phone in phones] == [3, 1, 1, 1]
        visit.close()


def test_no_browser_leaves_the_browser_shut(tmp_path):
    with serve_at_a_desktop(tmp_path, "--no-browser") as opened:
        pass
    assert not opened.exists()


@pytest.mark.parametrize(
    ("terminal", "env", "opens"),
    [
        (True, {"WAYLAND_DISPLAY": "wayland-0"}, True),
        (True, {}, False),
        (True, {"DISPLAY": "localhost:10", "SSH_CONNECTION": "192.0.2.1 5 192.0.2.2 22"}, False),
        (False, {"DISPLAY": ":0"}, False),
    ],
)
def test_only_a_desktops_own_terminal_opens_the_tv(monkeypatch, terminal, env, opens):
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", env)
        patch.setattr(sys, "platform", "linux")
        patch.setattr(sys.stdout, "isatty", lambda: terminal)
        assert at_a_desktop() == opens
