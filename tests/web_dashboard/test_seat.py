"""A phone as a seat, in Chromium."""

import signal
import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import LONG_NAMES, check_page
from tests.support.hub import Hub
from tests.support.phones import Phone, middle, press_apart, quick_tv
from tests.support.sampling import sample

SMALL, ON_ITS_SIDE = (320, 550), (740, 340)
GAP = 0.2
"""Seconds between two hands in a race."""
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# Every request hangs until five of them have carried a press: more than may be under way at once.
HANG = """() => {
    const send = fetch;
    let presses = 0;
    window.fetch = (url, options) => {
        presses += options.body.includes('"edge"');
        return presses > 5 ? send(url, options) : new Promise(() => {});
    };
}"""
HOLD_BACK = """() => {
    const send = fetch;
    const delivered = new Promise((done) => (window.deliver = done));
    window.fetch = (...request) => delivered.then(() => send(...request));
}"""


def online(state, seat):
    return any(one["id"] == seat and one["online"] for one in state["seats"])


def rings(hub, count):
    return hub.when(lambda state: len(state["game"]["rings"]) == count)["game"]["rings"]


def start_cooking(hub, *players, **options):
    hub.start_game("omelette", *players, ring_with="seats", **options)
    hub.play("deal")


def test_a_guest_types_a_name_is_seated_and_can_leave(hub, visit):
    visit.allow("400")
    hub.post("lobby", players=[{"name": "Ben", "seat": "wired-1"}])
    ana = Phone(visit, hub)
    box = ana.page.get_by_label("Your name")
    box.fill("Ben")
    box.press("Enter")
    expect(ana.page.locator("#refusal")).to_have_text("The name Ben is used twice.")
    expect(box).to_have_value("Ben")
    assert ana.join(" <b>Ana ").player == "<b>Ana"
    expect(ana.page.locator("body")).to_have_attribute("data-light", "on")
    ana.page.locator(".more > summary").tap()
    ana.tap("Leave the table")
    expect(ana.heading).to_have_text("Take a seat")
    assert [player["name"] for player in hub.state["players"]] == ["Ben"]


def test_a_place_taken_by_mistake_is_given_back_with_the_seat_that_it_had(hub, visit):
    start_cooking(hub, ("Eve", "a1"), "Ben")
    ben = Phone(visit, hub)
    ben.tap("I’m Eve")
    ben.page.locator(".bar .name").tap()
    ben.tap("I’m not Eve")
    ben.page.get_by_label("Your name").fill("ben")
    ben.page.keyboard.press("Enter")
    ben.page.wait_for_timeout(700)  # Sooner, it would be taken for a double tap.
    ben.tap("Yes, that’s me")
    expect(ben.page.locator(".bar .name")).to_have_text("Ben")
    assert [player["seat"] for player in hub.state["players"]] == ["a1", ben.id]


def test_a_phone_that_hears_nothing_hides_the_order_to_memorise(hub, visit):
    ana = Phone(visit, hub)
    start_cooking(hub, ("Ana", ana.id), "Ben", dealer="screen", hunger_memory=True)
    order = ana.page.locator(".plate")
    expect(order).to_be_visible()
    hub.process.send_signal(signal.SIGSTOP)
    try:
        expect(order).to_be_hidden()
        expect(ana.page.locator("#cut-off")).to_be_hidden()  # Long before the stream gives up.
    finally:
        hub.process.send_signal(signal.SIGCONT)
    expect(order).to_be_visible()


def test_in_mid_game_it_takes_a_seatless_or_offline_place_only(hub, visit):
    ana, late = Phone(visit, hub), Phone(visit, hub)
    start_cooking(hub, ("Ana", ana.id), "Ben", ("Cy", "a1"))
    expect(late.page.locator("[data-take]")).to_have_text(["I’m Ben", "I’m Cy"])
    late.tap("I’m Cy")
    late.tap("Order up!")
    assert rings(hub, 1)[0]["player"] == "Cy"
    expect(late.button).to_contain_text("You rang 1st")
    expect(late.page.locator("body")).to_have_attribute("data-light", "on")


def test_the_seat_and_the_pan_outlast_a_reload_and_the_ring_locks_the_pan(hub, visit):
    ana = Phone(visit, hub)
    start_cooking(hub, "Ben", ("Ana", ana.id), dealer="screen")
    assert ana.seen_order() == hub.state["game"]["orders"]["Ana"]
    ana.drag(ana.tile("tomato"), ana.place(0))
    ana.drag(ana.tile("cheese"), ana.place(1))
    ana.drag(ana.tile("onion"), ana.place(4))
    ana.drag(ana.tile("cheese"), ana.place(0))  # They change places.
    ana.drag(ana.tile("onion"), ana.heading)  # Out of the pan.
    ana.tile("tomato").tap()
    ana.page.reload()
    expect(ana.tile("tomato")).to_have_accessible_name("basil, at 3 o’clock")
    ana.button.tap()
    rings(hub, 1)
    expect(ana.button).to_contain_text("You rang")
    ana.page.touchscreen.tap(**middle(ana.tile("tomato")))
    expect(ana.tile("tomato")).to_have_accessible_name("basil, at 3 o’clock")
    assert hub.play("check")["game"]["plate"]["pan"] == ["cheese", "basil", *[None] * 4]

    hub.play("wrong")
    hub.play("deal")
    expect(ana.tile("tomato")).to_have_accessible_name("tomato, on the board")


def test_an_empty_pan_is_called_empty(hub, visit):
    ana = Phone(visit, hub)
    start_cooking(hub, ("Ana", ana.id), "Ben", dealer="screen")
    ana.tap("Order up!")
    rings(hub, 1)
    state = hub.play("check")
    assert state["game"]["plate"]["pan"] == [None] * 6
    assert state["game"]["detail"] == "The pan is empty."


def test_after_a_locked_screen_it_starts_a_new_boot(hub, visit):
    ana = Phone(visit, hub)
    start_cooking(hub, ("Ana", ana.id), "Ben")

    def next_boot(kind):
        with ana.page.expect_request(lambda r: f'"t":"{kind}"' in (r.post_data or "")) as sent:
            pass
        return sent.value.post_data_json["said"][0]["message"]["boot"]

    before = next_boot("pong")
    ana.page.evaluate(HIDE, True)
    hub.when(lambda state: not online(state, ana.id))
    ana.page.evaluate(HIDE, False)
    assert next_boot("pong") != before
    ana.button.tap()
    assert rings(hub, 1)[0]["player"] == "Ana"


def test_it_finds_a_restarted_hub(tmp_path, visit):
    visit.allow("net::ERR")
    with Hub(tmp_path / "data") as hub:
        ana = Phone(visit, hub)
        start_cooking(hub, ("Ana", ana.id), "Ben")
        hub.kill()
        hub.start()
        ana.wait_until_online()
        ana.button.tap()
        assert rings(hub, 1)[0]["player"] == "Ana"


def test_requests_that_hang_hold_up_no_press(hub, visit):
    ana = Phone(visit, hub)
    start_cooking(hub, ("Ana", ana.id), "Ben")
    ana.page.evaluate(HANG)
    ana.button.tap()
    assert rings(hub, 1)[0]["player"] == "Ana"


def test_a_phone_a_key_and_a_wire_race_at_one_table(hub, visit):
    tv, ana = quick_tv(visit, hub), Phone(visit, hub)
    tv.keyboard.press("2")
    hub.when(lambda state: state["players"])
    start_cooking(hub, ("Ana", ana.id), ("Ben", "key-2"), ("Cy", "wired-1"))
    ana.page.evaluate(HOLD_BACK)
    ana.touch("Start", middle(ana.button))  # Made first, and delivered last.
    ana.touch("End")
    time.sleep(GAP)
    hub.tap("wired-1")
    time.sleep(GAP)
    tv.keyboard.press("2")
    rings(hub, 2)
    ana.page.evaluate("deliver()")
    assert [ring["player"] for ring in rings(hub, 3)] == ["Ana", "Cy", "Ben"]
    links = {seat["player"]: seat["link"] for seat in hub.state["seats"] if seat["player"]}
    assert links == {"Ana": "web", "Ben": "web", "Cy": "gpio"}


def test_a_table_with_the_one_bell_is_offered_pans(hub, visit):
    ana = Phone(visit, hub).join()
    hub.post("join", name="Ben")
    hub.post("lobby", options={"dealer": "screen"})
    expect(ana.page.get_by_text("everyone rings with their own seat")).to_be_visible()
    hub.start_game("omelette", "Ben", ("Ana", ana.id), dealer="screen", hunger_memory=True)
    expect(ana.page.get_by_text("you cook with printed tiles")).to_be_visible()
    ana.tap("Cook on phones")
    game = hub.when(lambda state: state["game"]["options"]["ring_with"] == "seats")["game"]
    assert game["options"] == {"dealer": "screen", "ring_with": "seats", "hunger_memory": True}
    assert (list(game["scores"]), ana.player) == (["Ben", "Ana"], "Ana")


def test_phones_alone_can_ring_the_one_bell(hub, visit):
    ana = Phone(visit, hub)
    hub.start_game("omelette", ("Ana", ana.id), "Ben", "Cy")
    ana.tap("First order")
    ana.tap("Order up!")
    hub.when(lambda state: [ring["player"] for ring in state["game"]["rings"]] == ["Ana"])


def test_hunger_memory_takes_the_order_off_the_phone(hub, visit):
    ana = Phone(visit, hub)
    start_cooking(hub, ("Ana", ana.id), "Ben", dealer="screen", hunger_memory=True)
    assert ana.seen_order() == hub.state["game"]["orders"]["Ana"]
    ana.tap("Cover the order")
    expect(ana.page.get_by_alt_text("The order is covered")).to_be_visible()
    expect(ana.page.locator(".plate")).to_have_count(0)


PAN = {"pan": ["tomato", *[None] * 5]}
SCREENS = {
    "omelette": (
        {"dealer": "screen", "ring_with": "seats"},
        5,
        [
            ("count_down", {}),
            ("deal", {}),
            ("ring", {"player": LONG_NAMES[0], **PAN}),
            ("check", {}),
        ],
    ),
    "dinner": ({}, 7, [("next", {}), ("next", {}), ("stop", {}), ("stop", {"player": "Eve"})]),
    "dish": ({"dealer": "screen"}, 2, [("flip", {"tile": 3})]),
}


@pytest.mark.parametrize("game", sample(SCREENS, "omelette"))
def test_every_screen_fits_a_phone(hub, visit, game):
    options, count, moves = SCREENS[game]
    hub.post("settings", timers={"countdown": 90})  # It waits to be looked at.
    ana = Phone(visit, hub)
    others = ["Eve", *LONG_NAMES[2:]][: count - 1]

    def check(state):
        expect(ana.page.locator(".seat")).to_have_attribute("data-rev", str(state["rev"]))
        check_page(ana.page, [SMALL, ON_ITS_SIDE])
        assert ana.tiny_text(SMALL) == []

    check(hub.start_game(game, LONG_NAMES[0], *others, **options))
    seated = hub.post("seat", player=LONG_NAMES[0], seat=ana.id)
    expect(ana.page.locator(".seat")).to_have_attribute("data-for", ana.id)
    check(seated)
    for move, args in moves:
        check(hub.play(move, **args))
    check(hub.post("end"))
    check(hub.post("how-to", page=1))
    hub.post("how-to", page=None)


def test_right_and_wrong_are_the_big_buttons_while_a_pan_is_checked(hub, visit):
    ana, ben = Phone(visit, hub, size=SMALL), Phone(visit, hub)
    hub.start_game("omelette", ("Ana", ana.id), ("Ben", ben.id), ring_with="seats")
    hub.play("deal")
    press_apart(ben, ana, gap=0.001)  # A photo finish, which adds a third button.
    cook = hub.when(lambda state: state["game"]["phase"] == "checking")["game"]["turn"]
    ana.catch_up()
    check_page(ana.page, [ON_ITS_SIDE])
    right, wrong, other = (one.bounding_box() for one in ana.page.locator(".moves .btn").all())
    assert right["height"] == wrong["height"] > 2 * other["height"]
    ana.tap(f"{cook}'s omelette is right")
    hub.when(lambda state: state["game"]["scores"][cook] == 1)
