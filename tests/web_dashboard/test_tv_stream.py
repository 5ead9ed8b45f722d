"""A page keeps itself live: after a restart, a refusal or silence, and among many tabs."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import shows_rev, stop_clock
from tests.support.waiting import until

EVENTS = "**/api/events*"
KEEP_STREAMS = """
    window.streams = [];
    window.EventSource = class extends EventSource {
        constructor(url) { super(url); streams.push(this); }
    };"""
# A headless browser never hides a tab.
SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def keep_streams(page):
    page.add_init_script(KEEP_STREAMS)


def open_streams(page):
    return page.evaluate("streams.filter((one) => one.readyState !== one.CLOSED).length")


def cut_off(page):
    return page.get_by_text("Cut off from the hub")


def test_it_says_when_it_is_cut_off_and_comes_back_by_itself(hub, visit):
    visit.allow("net::ERR")
    hub.start_game("omelette", "Ana", "Ben")
    tv, phone = visit(hub.tv, before=keep_streams), visit.phone(hub.host)
    expect(cut_off(tv)).to_be_hidden()
    hub.kill()
    expect(cut_off(tv)).to_be_visible()
    phone.get_by_role("button", name="First order").tap()
    expect(phone.get_by_role("alert")).to_contain_text("The hub did not answer.")
    hub.start()
    shows_rev(tv, hub.play("deal"))
    for page in (tv, phone):
        expect(cut_off(page)).to_be_hidden()
    assert open_streams(tv) == 1


def test_it_tries_again_after_a_503(hub, visit):
    visit.allow("503")
    tv = visit(hub.tv)
    tv.route(EVENTS, lambda route: route.fulfill(status=503, json={"error": "Too many screens."}))
    tv.reload()
    expect(cut_off(tv)).to_be_visible()
    tv.unroute(EVENTS)
    shows_rev(tv, hub.start_game("omelette", "Ana", "Ben"))
    expect(cut_off(tv)).to_be_hidden()


def test_a_tv_that_is_cut_off_covers_an_order_that_is_to_be_remembered(hub, visit):
    hub.start_game("omelette", "Ana", "Ben", dealer="screen", hunger_memory=True)
    hub.play("deal")
    tv = visit(hub.tv, before=lambda page: (keep_streams(page), stop_clock(page)))
    expect(tv.locator("[data-secret]")).to_be_visible()
    tv.evaluate("streams[0].onerror()")
    expect(tv.locator("[data-secret]")).to_have_css("visibility", "hidden")


def test_it_gives_up_a_stream_that_has_gone_silent(hub, visit):
    tv = visit(hub.tv, before=lambda page: (keep_streams(page), stop_clock(page)))
    tv.clock.run_for(6_000)
    assert tv.evaluate("streams.length") == open_streams(tv) == 1
    until(lambda: tv.clock.run_for(12_000) or tv.evaluate("streams[0].readyState") == 2)
    tv.clock.resume()
    shows_rev(tv, hub.start_game("omelette", "Ana", "Ben"))
    expect(cut_off(tv)).to_be_hidden()
    assert open_streams(tv) == 1


def test_a_hidden_tab_has_no_stream_and_catches_up_when_shown(hub, visit):
    tv = visit(hub.tv, before=keep_streams)
    tv.evaluate(SET_HIDDEN, True)
    assert open_streams(tv) == 0
    started = hub.start_game("omelette", "Ana", "Ben")
    tv.evaluate(SET_HIDDEN, False)
    shows_rev(tv, started)
    assert open_streams(tv) == 1


@pytest.mark.parametrize(("menu", "seconds"), [(False, 3), (True, 0)])
def test_a_timer_counts_down_between_screens_unless_paused(hub, visit, menu, seconds):
    tv = visit(hub.tv, before=stop_clock)
    hub.start_game("omelette", "Ana", "Ben")
    hub.play("deal")
    hub.play("last_call")
    if menu:
        hub.hold("bell", "challenge")
    expect(tv.get_by_role("timer")).to_contain_text("Paused" if menu else "Check the pans")
    tv.evaluate(SET_HIDDEN, True)  # No more screens come.
    number = tv.get_by_role("timer").locator("b")
    before = int(number.inner_text())
    tv.clock.run_for(3002)
    assert int(number.inner_text()) == before - seconds


def test_the_controls_still_answer_among_seven_tabs(hub, visit):
    hub.start_game("omelette", "Ana", "Ben")
    first = visit.phone(hub.host, before=keep_streams)
    tabs = [first, *(visit(hub.host, beside=first, before=keep_streams) for _ in range(6))]
    until(lambda: [open_streams(tab) for tab in tabs] == [0, 0, 0, 1, 1, 1, 1], "three to rest")
    tabs[-1].get_by_role("button", name="First order").tap()
    expect(tabs[-1].get_by_role("heading", level=1)).to_have_text("Cook!")

    expect(first.get_by_text("Too many tabs are open")).to_be_visible()
    first.locator(".bar").tap()
    expect(first.get_by_role("heading", level=1)).to_have_text("Cook!")
    expect(first.get_by_text("Too many tabs are open")).to_be_hidden()
    until(lambda: [open_streams(tab) for tab in tabs] == [1, 0, 0, 0, 1, 1, 1], "a fair swap")
    tabs[-1].goto("about:blank")
    until(lambda: open_streams(tabs[3]), "the next in line to wake")
