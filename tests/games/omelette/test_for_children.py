"""In Chromium: a child wins with a head start, and one person plays by mouse and by touch."""

import time

import pytest
from playwright.sync_api import expect

from hub.games.omelette.pans import flipped
from tests.support.browser import browser, check_page, shows_rev, visit
from tests.support.hub import Demo, Hub
from tests.support.phones import Phone, middle
from tests.support.tablet import check_tablet, open_tablet

__all__ = ["browser", "visit"]

pytestmark = pytest.mark.long

TIMERS = "[timers]\necho = 0.2\nverdict_guard = 0.2\ncountdown = 1\njudging = 60\n"


@pytest.fixture
def hub(tmp_path, visit):
    (config := tmp_path / "config.toml").write_text(TIMERS)
    with Hub(tmp_path / "data", "--config", config) as hub:
        yield hub
        visit.close()


def look(name, *pages):
    """`name` says which screen has failed."""
    print(name)
    for page in pages:
        check_page(page)


def in_phase(hub, phase):
    return hub.when(lambda state: state["game"] and state["game"]["phase"] == phase, phase)["game"]


def judge_all(hub):
    while moves := {one["move"] for one in hub.state["offers"]} & {"judge", "judge_rival"}:
        hub.play(moves.pop())


def test_a_slow_child_wins_with_a_head_start_that_one_tap_gave_her(hub, visit):
    ana, mia = Phone(visit, hub).join("Ana"), Phone(visit, hub).join("Mia")
    tv = visit(hub.tv, reduced_motion="reduce")
    hub.post("join", name="Ben")
    time.sleep(0.5)
    mia.tap("Head start")
    expect(tv.locator('[data-player="Mia"]')).to_contain_text("Head start")
    look("lobby", tv, mia.page)
    mia.tap("Start without it")
    in_phase(hub, "ready")
    # Everybody's pan is right, and Mia's is always the last. Only her head start can win a card.
    while (game := hub.state["game"])["phase"] != "over":
        seconds = game["head_starts"]["Mia"]
        orders, number = hub.play("deal")["game"]["orders"], 37 - game["deck"]
        mia.catch_up()
        mia.cook(mia.seen_order())
        time.sleep(0.3)
        for name in ("Ana", "Ben"):
            hub.play("ring", name, pan=flipped(orders[name]))
        rang = time.monotonic()
        if number == 2:
            expect(tv.get_by_text("Mia can still be first!")).to_be_visible()
            expect(ana.button).to_contain_text("1st so far")
            look("catching-up", tv, ana.page, mia.page)
        # She is slow to ring, but a little quicker with each order.
        time.sleep(max(0, rang + (seconds - 2 if seconds else 12) - time.monotonic()))
        mia.button.tap()
        in_phase(hub, "checking")
        judge_all(hub)
        shows_rev(tv, hub.state)
        if number == 1:
            expect(mia.page.get_by_text("Yours was right too!")).to_be_visible()
            expect(tv.locator(".detail")).to_contain_text("Mia has a head start of")
        if number <= 2:
            look(f"after-order-{number}", tv, ana.page, mia.page)
    expect(tv.get_by_role("heading", level=1)).to_have_text("Mia wins!")
    look("mia-wins", tv, ana.page, mia.page)


def cook_by_mouse(page, order):
    for place, face in enumerate(reversed(order)):
        if face:
            tile = page.locator(f'[data-faces~="{face}"]')
            if tile.get_attribute("aria-label").startswith(face):
                tile.click()
            tile.drag_to(page.locator(f'[data-place="{place}"]'))


def cook_by_touch(page, order):
    for place, face in enumerate(reversed(order)):
        if face:
            tile = page.locator(f'[data-faces~="{face}"]')
            if tile.get_attribute("data-faces").startswith(face):
                page.touchscreen.tap(**middle(tile))
            for target in (page.locator(f'[data-place="{place}"]'), tile):
                page.touchscreen.tap(**middle(target))


def one_order(hub, page, cook, press):
    order = in_phase(hub, "cooking")["orders"]["Fox"]
    page.locator(".worktop[data-cooking]").wait_for()
    time.sleep(1.3)  # A script can cook so fast that its ring is taken for the deal's echo.
    cook(page, order)
    press(page.locator(".order-up"))
    in_phase(hub, "checking")


def play_to_the_end(hub, page, cook, press):
    while (state := hub.state)["game"]["phase"] != "over":
        shows_rev(page, state)
        time.sleep(1.3)
        press(page.locator('.way-on .btn, .panel [data-pin="bell"]').first)
        one_order(hub, page, cook, press)
        judge_all(hub)
    shows_rev(page, hub.state)
    return hub.state


def test_the_demo_offers_a_game_for_one_which_a_mouse_can_play(tmp_path, visit):
    with Demo(tmp_path / "demo") as hub:
        tv = visit(hub.tv, reduced_motion="reduce")
        look("demo", tv)
        tv.get_by_role("button", name="Play alone").click()
        expect(tv.get_by_text("The robot learns your pace.")).to_be_visible()
        look("mouse-ready", tv)
        state = play_to_the_end(hub, tv, cook_by_mouse, lambda button: button.click())
        game = state["game"]
        assert 5 in (game["scores"]["Fox"], game["rival"]["cards"])
        assert [one["value"] for one in state["records"]] == [game["rival"]["to_beat"]]
        look("mouse-over", tv)
        visit.close()


def test_one_tap_starts_a_game_for_one_on_a_tablet_in_german(hub, visit):
    hub.post("settings", language="de")
    page = open_tablet(visit, hub, reduced_motion="reduce", locale="de")
    look("tablet-lobby", page)
    page.get_by_role("button", name="Allein spielen").tap()
    in_phase(hub, "ready")
    order = hub.play("deal")["game"]["orders"]["Fox"]
    shows_rev(page, hub.state)
    cook_by_touch(page, order)
    for width, height in ((768, 1024), (1024, 768)):
        page.set_viewport_size({"width": width, "height": height})
        check_tablet(page)
        look(f"tablet-cooking-{width}", page)
    page.locator(".order-up").tap()
    in_phase(hub, "checking")
    shows_rev(page, hub.state)
    look("tablet-checking", page)
    judge_all(hub)
    assert hub.state["game"]["verdicts"]["Fox"]["right"]
    best = play_to_the_end(hub, page, cook_by_touch, lambda button: button.tap())["records"]
    look("tablet-over", page)
    hub.kill()
    visit.allow("net::ERR")
    hub.start()
    hub.post("start")
    seconds = f"{best[0]['value']:.1f}".replace(".", ",")
    expect(page.locator(".robot-card .best")).to_contain_text(f"{seconds} s")


def test_one_person_plays_on_a_phone_and_loses_to_the_robot(hub, visit):
    ana, tv = Phone(visit, hub).join("Ana"), visit(hub.tv, reduced_motion="reduce")
    look("phone-lobby", tv, ana.page)
    time.sleep(0.5)
    ana.tap("Play alone")
    in_phase(hub, "ready")
    for right in (True, False):
        order = hub.play("deal")["game"]["orders"]["Ana"]
        ana.catch_up()
        ana.cook(order if right else order[::-1])
        if not right:
            expect(ana.page.get_by_text("The robot has rung. Keep going!")).to_be_visible()
            look("phone-robot-rang", tv, ana.page)
        ana.button.tap()
        in_phase(hub, "checking")
        judge_all(hub)
        assert hub.state["game"]["scores"] == {"Ana": 1}
        ana.catch_up()
        look(f"phone-{right}", tv, ana.page)
    while hub.state["game"]["phase"] != "over":
        hub.play("deal")
        hub.play("check")
        judge_all(hub)
    expect(ana.heading).to_have_text("The robot wins!")
    look("phone-lost", tv, ana.page)


@pytest.mark.parametrize("right", [True, False])
def test_a_cook_who_never_rang_gets_a_verdict_too(hub, visit, right):
    ana = Phone(visit, hub)
    hub.start_game("omelette", ("Ana", ana.id), "Ben", dealer="screen", ring_with="seats")
    orders = hub.play("deal")["game"]["orders"]
    ana.catch_up()
    ana.cook(orders["Ana"] if right else orders["Ana"][1:] + orders["Ana"][:1])
    hub.play("ring", "Ben", pan=flipped(orders["Ben"]))
    hub.play("check")
    judge_all(hub)
    expect(ana.page.locator(".judged .mark")).to_have_count(0 if right else 2)
    expect(ana.page.get_by_text("Yours was right too!")).to_have_count(int(right))
    look("never-rang", ana.page)
