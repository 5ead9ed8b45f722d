"""A keyboard at the TV, under `tablebell serve`."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import shows_rev, stop_clock
from tests.support.hub import Hub
from tests.support.phones import quick_tv
from tests.support.waiting import until

DOUBT_MS = 300
"""More than the hub can be unsure of a key's time, on a busy machine."""


def seats_of(state):
    return [player["seat"] for player in state["players"]]


def listening(page):
    """Gives the page's edges so far, each as its seat and whether it is a press."""
    requests = []
    page.on("request", requests.append)

    def edges():
        page.evaluate("0")  # Playwright tells of requests only while it is asked something.
        said = (one for r in requests for one in said_in(r) if one["message"]["t"] == "edge")
        once = dict.fromkeys((s["seat"], s["message"]["down"], s["message"]["seq"]) for s in said)
        return [(seat, down) for seat, down, _ in once]

    return edges


def said_in(request):
    return request.post_data_json["said"] if request.url.endswith("/seat/up") else []


def heard(page, kind, seat=None):
    """Waits for the page's next message of this kind, and gives its request."""

    def has_it(request):
        said = said_in(request)
        return any(one["message"]["t"] == kind and seat in (None, one["seat"]) for one in said)

    with page.expect_request(has_it) as sent:
        pass
    return sent.value


def looked(tv, hub):
    """A press that may have begun before its screen was shown does not count."""
    shows_rev(tv, hub.state)
    shown = tv.evaluate("performance.now()")
    tv.wait_for_function(f"() => performance.now() > {shown + DOUBT_MS}")


def test_an_untouched_keyboard_costs_nothing_and_its_first_press_counts(tmp_path, visit):
    with Hub(tmp_path / "data") as hub:
        requests = []
        tv = quick_tv(
            visit, hub, before=lambda p: (p.on("request", requests.append), stop_clock(p))
        )
        expect(tv.get_by_text("Space is the bell")).to_be_visible()
        tv.clock.run_for(5000)
        tv.clock.resume()
        assert {request.method for request in requests} == {"GET"}
        assert hub.state["seats"] == []
        tv.keyboard.press("3")
        state = hub.when(seats_of)
        assert seats_of(state) == [seat["id"] for seat in state["seats"]] == ["key-3"]
        tv.goto("about:blank")


def test_keys_alone_seat_the_table_start_a_game_and_open_the_menu(hub, visit):
    tv = quick_tv(visit, hub)
    for count, key in enumerate(["1", "ArrowRight", "a"], 1):
        tv.keyboard.press(key)
        hub.when(lambda state, count=count: len(state["players"]) == count)
    assert seats_of(hub.state) == ["key-1", "key-2", "key-5"]
    tv.keyboard.down("Space")
    hub.when(lambda state: state["game"])
    tv.keyboard.up("Space")
    looked(tv, hub)
    tv.keyboard.press("z")
    hub.when(lambda state: state["game"]["phase"] == "cooking")
    looked(tv, hub)
    tv.keyboard.press("Enter")
    hub.when(lambda state: state["game"]["last_call"])
    tv.keyboard.down("m")
    hub.when(lambda state: state["picker"] and state["picker"]["kind"] == "menu")
    tv.keyboard.up("m")


def test_a_held_key_does_not_repeat_and_comes_up_when_the_window_loses_focus(hub, visit):
    tv = quick_tv(visit, hub)
    edges = listening(tv)
    for _ in range(5):
        tv.keyboard.down("Enter")
    tv.evaluate("dispatchEvent(new Event('blur'))")
    until(lambda: ("key-challenge", False) in edges())
    tv.keyboard.down("Enter")
    tv.keyboard.up("Enter")
    tv.keyboard.press("1")
    until(lambda: ("key-1", False) in edges())
    assert edges()[:-2] == [("key-challenge", True), ("key-challenge", False)]


def test_typing_and_shortcuts_press_nothing(hub, visit):
    hub.post("lobby", players=[{}])
    tv = quick_tv(visit, hub)
    edges = listening(tv)
    tv.get_by_text("Names and options").click()
    tv.get_by_label("Name of the fox").press_sequentially("Sam 2\n")
    hub.when(lambda state: state["players"][0]["name"] == "Sam 2")
    tv.keyboard.press("Alt+z")
    tv.keyboard.press("7")
    until(lambda: ("key-7", False) in edges())
    assert edges() == [("key-7", True), ("key-7", False)]


@pytest.mark.long
def test_two_tvs_share_the_keys_without_fighting(hub, visit):
    one, other = quick_tv(visit, hub), quick_tv(visit, hub)
    hub.start_game("dish", ("Ana", "key-1"), "Ben")
    for tv, turn in [(one, "Ben"), (other, "Ana"), (one, "Ben")]:
        looked(tv, hub)
        tv.keyboard.press("Space")
        hub.when(lambda state, turn=turn: state["game"]["turn"] == turn)
    heard(other, "hello", "key-bell")  # It has missed its pings for long enough to ask for the key.
    said = []
    other.on("request", lambda request: said.extend(said_in(request)))
    for _ in range(2):
        heard(other, "hello", "key-bell")
    assert {one["message"]["t"] for one in said if one["seat"] == "key-bell"} == {"hello"}


def test_keys_in_use_are_back_after_a_reload(hub, visit):
    tv = quick_tv(visit, hub)
    tv.keyboard.press("4")
    hub.when(seats_of)
    tv.reload()
    assert heard(tv, "pong").post_data_json["said"][0]["seat"] == "key-4"


def test_a_tv_that_opens_afresh_shows_the_players_on_keys_as_there(hub, visit):
    hub.start_game("dish", ("Ana", "key-6"), ("Ben", "key-7"))
    tv = quick_tv(visit, hub)
    hub.when(lambda s: {"key-6", "key-7"} <= {one["id"] for one in s["seats"] if one["online"]})
    expect(tv.get_by_text("offline")).to_have_count(0)
