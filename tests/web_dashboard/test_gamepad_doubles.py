"""Gamepads that a browser shows twice, or cannot tell apart."""

from playwright.sync_api import expect

from tests.support.browser import check_page
from tests.support.waiting import until
from tests.web_dashboard.test_gamepad import (
    ANA,
    BELL,
    BEN,
    CHALLENGE,
    ENCODER,
    LAYOUT,
    SPARE,
    TAP_MS,
    Gamepad,
)
from tests.web_dashboard.test_keys import listening, looked

# The driver's copy has the buttons under other numbers, and for some of them it reports first.
PUSH_BOTH = """async (button) => {
    const both = [[0, [button], 150], [1, [19 - button], 150]];
    const [first, second] = button % 2 ? both.reverse() : both;
    const later = new Promise((done) => setTimeout(done, 8)).then(() => gamepads.push(...second));
    await Promise.all([gamepads.push(...first), later]);
}"""


def test_a_pad_that_its_driver_shows_as_two_is_taught_and_played_as_one(hub, visit):
    def push(button):
        pad.tv.evaluate(PUSH_BOTH, button)

    hub.post("gamepad", buttons=[])
    pad = Gamepad(visit, hub)
    pad.do("plug", 1, "Xbox 360 Controller (XInput STANDARD GAMEPAD)")
    pad.wait_for_the_page()
    for button in (SPARE, BELL, CHALLENGE, ANA, BEN, BELL):
        push(button)
    assert hub.when(lambda state: state["gamepad"])["gamepad"] == LAYOUT
    looked(pad.tv, hub)
    push(ANA)
    assert [one["seat"] for one in hub.when(lambda s: s["players"])["players"]] == ["key-1"]
    assert not pad.tv.get_by_text("That button has no job").is_visible()


def test_the_tv_asks_which_of_two_like_pads_is_whose(hub, visit):
    hub.post("gamepad", buttons=[*LAYOUT[:3], f"{ENCODER} #2:{ANA}"])
    hub.start_game("buzzer", ("Ana", "key-1"), ("Ben", "key-2"), ring_with="seats")
    pad = Gamepad(visit, hub)
    edges = listening(pad.tv)
    pad.do("plug", 1, ENCODER)
    pad.wait_for_the_page()
    pad.do("set", 0, [], True)
    question = pad.tv.locator("#gamepad-which")
    expect(question).to_be_visible()
    expect(question.locator("img")).to_have_attribute("src", "/static/art/animals/fox.svg")
    check_page(pad.tv)
    pad.do("push", 1, [ANA], TAP_MS)
    expect(question).to_be_hidden()
    pad.push(ANA)
    assert until(edges)[0] == ("key-2", True)
