"""The on-screen buttons, in a real `tablebell demo`."""

import os
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV_SIZES, check_page
from tests.support.hub import TABLEBELL, Hub
from tests.support.programs import ROOT
from tests.support.waiting import until


class Demo(Hub):
    def start(self):
        command = [*TABLEBELL, "demo", "--no-browser", "--port", str(self.port)]
        env = os.environ | {"TMPDIR": str(self.data)}
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, cwd=ROOT, env=env, stdout=log, stderr=log)
        until(self._answers, "the demo to start", seconds=60)
        self.key = next(self.data.glob("*/key")).read_text().strip()


@pytest.fixture(scope="module")
def running_hub(tmp_path_factory):
    with Demo(tmp_path_factory.mktemp("demo")) as demo:
        demo.when(lambda state: all(seat["online"] for seat in state["seats"]))
        yield demo


class Edges(list):
    """What the hub has answered, in order: ("bell", True)."""

    def __init__(self, page):
        self.page = page
        page.on("response", self._note)

    def _note(self, response):
        if "/api/mock/" in response.url and response.ok:
            body = response.request.post_data_json
            self.append((body.get("button") or body["seat"], body["down"]))

    def become(self, *expected):
        until(lambda: self.page.evaluate("0") or len(self) >= len(expected), "the edges")
        assert self == list(expected)


def tapped(*buttons):
    return [(button, down) for button in buttons for down in (True, False)]


def test_keys_mouse_and_touch_join_seats_and_a_held_key_starts(hub, visit):
    tv = visit(hub.tv, TV_SIZES["720p"], has_touch=True)
    tv.keyboard.press("2")
    expect(tv.locator("[data-player]")).to_have_count(1)
    tv.locator("[data-seat=s1]").click()
    expect(tv.locator("[data-player]")).to_have_count(2)
    tv.locator("[data-seat=s3]").tap()
    expect(tv.locator("[data-player]")).to_have_count(3)
    assert [player["seat"] for player in hub.state["players"]] == ["s2", "s1", "s3"]
    check_page(tv)
    tv.keyboard.down("Space")
    expect(tv.locator(".game-omelette")).to_be_visible()
    tv.keyboard.up("Space")
    tv.keyboard.down("m")
    expect(tv.locator(".menu-picker")).to_be_visible()
    tv.keyboard.up("m")


def test_edges_reach_the_hub_in_order_though_the_first_is_slow(hub, visit):
    tv = visit(hub.tv)
    edges, held = Edges(tv), []
    tv.route("**/api/mock/pin", lambda route: route.continue_() if held else held.append(route))
    for key in ("Enter", "1", "Backspace"):
        tv.keyboard.press(key)
    until(lambda: tv.evaluate("0") or held)
    assert edges == []
    held[0].continue_()
    edges.become(*tapped("challenge", "s1", "challenge"))


def test_a_button_under_a_key_and_the_mouse_comes_up_with_the_last(hub, visit):
    tv = visit(hub.tv)
    edges = Edges(tv)
    tv.locator("[data-pin=challenge]").hover()
    tv.keyboard.down("Enter")
    tv.keyboard.down("Enter")  # The keyboard repeats.
    tv.mouse.down()
    tv.keyboard.up("Enter")
    tv.keyboard.press("1")
    tv.mouse.move(5, 300)
    tv.mouse.up()
    edges.become(("challenge", True), *tapped("s1"), ("challenge", False))


def test_nothing_sticks_when_the_window_loses_focus(hub, visit):
    tv = visit(hub.tv)
    edges = Edges(tv)
    tv.keyboard.down("Enter")
    tv.keyboard.down("1")
    expect(tv.locator("[data-down]")).to_have_count(2)
    tv.evaluate("dispatchEvent(new Event('blur'))")
    edges.become(("challenge", True), ("s1", True), ("challenge", False), ("s1", False))
    expect(tv.locator("[data-down]")).to_have_count(0)


def test_nothing_sticks_when_the_page_is_left(hub, visit):
    tv = visit(hub.tv)
    with hub.events() as events:
        presses = (data["down"] for name, data in events if name == "press")
        tv.keyboard.down("Space")
        assert next(presses)
        tv.goto("about:blank")
        assert not next(presses)
    assert not hub.state["faults"]


def test_a_release_that_is_lost_is_sent_again(hub, visit):
    visit.allow("net::ERR")
    tv = visit(hub.tv)
    edges = Edges(tv)
    tv.keyboard.down("Enter")
    edges.become(("challenge", True))
    tv.route("**/api/mock/pin", lambda route: route.abort(), times=1)
    tv.keyboard.up("Enter")
    edges.become(*tapped("challenge"))


def test_typing_a_name_presses_no_button(hub, visit):
    hub.post("lobby", players=[{}])
    tv = visit(hub.tv)
    edges = Edges(tv)
    tv.get_by_text("Names and options").click()
    tv.get_by_label("Name of the fox").press_sequentially("Mum 2\n")
    expect(tv.locator(".place .name")).to_have_text("Mum 2")
    tv.keyboard.press("3")
    edges.become(*tapped("s3"))


def test_the_host_page_gives_a_spare_seat_in_mid_game(hub, visit):
    hub.start_game("omelette", ("Ana", "lost"), ("Ben", "s2"))
    phone = visit.phone(hub.host)
    ana = phone.locator(".seats summary", has_text="Ana")
    expect(ana).to_contain_text("offline")
    ana.tap()
    phone.get_by_role("button", name="Give Ana seat s4").tap()
    expect(ana).to_contain_text("seat s4")
    expect(ana).to_contain_text("ready")
