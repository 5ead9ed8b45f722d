"""Pans on phones, in Chromium, through undo and the check."""

import pytest
from playwright.sync_api import expect

from tests.games.omelette.cooks import PHONES
from tests.support.browser import LONG_NAMES, browser, check_layout, check_page, visit
from tests.support.hub import Hub
from tests.support.phones import Phone

__all__ = ["browser", "visit"]

OTHERS = LONG_NAMES[:4]


@pytest.fixture
def cooking(tmp_path, visit):
    with Hub(tmp_path / "data") as hub:
        ana = Phone(visit, hub)
        hub.start_game("omelette", ("Ana", ana.id), "Ben", **PHONES)
        hub.play("deal")
        ana.catch_up()
        ana.cook(["basil", *[None] * 5])
        yield hub, ana
        visit.close()


def test_a_pan_comes_back_when_the_next_order_is_undone(cooking):
    hub, ana = cooking
    for move in ("check", "deal"):
        hub.play(move)
    ana.catch_up()
    expect(ana.tile("basil")).to_have_attribute("aria-label", "tomato, on the board")
    for _ in range(2):
        hub.post("undo")
    expect(ana.tile("basil")).to_have_attribute("aria-label", "tomato, at 11 o’clock")


def test_a_pan_goes_with_a_ring_through_moves_and_an_empty_one_is_called_empty(cooking):
    hub, ana = cooking
    ana.page.get_by_text("Moves", exact=True).tap()
    ana.page.get_by_text("Ring for a player").tap()
    ana.page.wait_for_timeout(1000)
    ana.tap("Ana rings")
    hub.when(lambda state: state["game"]["rings"])
    hub.play("check")
    assert hub.state["game"]["plate"]["served"] == ["basil", *[None] * 5]
    for move in ("wrong", "deal"):
        hub.play(move)
    ana.catch_up()
    ana.page.wait_for_timeout(1300)
    ana.button.tap()
    hub.when(lambda state: state["game"]["rings"])
    hub.play("check")
    expect(ana.page.get_by_text("The pan is empty.")).to_be_visible()


@pytest.mark.parametrize("covered", [False, True])
def test_a_phone_never_shows_its_own_pan_while_another_is_checked(cooking, covered):
    hub, ana = cooking
    hub.play("ring", "Ben", pan=["olive", *[None] * 5] if covered else None)
    hub.play("ring", "Ana")
    if covered:
        hub.play("wrong")
        hub.post("undo")
    ana.catch_up()
    expect(ana.heading).to_contain_text("Ben")
    expect(ana.page.locator(".worktop")).to_have_count(0)
    assert ana.seen_order() == hub.state["game"]["orders"]["Ben"]
    check_page(ana.page)


def evening(hub, phone):
    """Each screen of a cook's phone. Fox is on it."""
    for page in range(1, 6):
        hub.post("how-to", page=page)
        yield f"how-to-{page}"
    hub.post("how-to", page=None)
    yield "ready"
    hub.play("deal")
    yield "memorise"
    orders = hub.state["game"]["orders"]
    hub.play("cover")
    yield "cooking"
    expect(phone.tile("basil")).to_have_attribute("aria-label", "Tomate, auf dem Brett")
    hub.play("ring", OTHERS[0], pan=orders[OTHERS[0]])
    hub.play("ring", "Fox")
    yield "rung"
    hub.play("check")
    yield "wrong-pan"
    hub.play("judge")
    yield "own-pan"
    hub.play("reorder")
    yield "setting-the-order"
    hub.play("stop_picking")
    hub.play("correct")
    yield "won"
    for _ in range(4):
        hub.play("adjust", "Fox", by=1)
    yield "over"


@pytest.mark.long
def test_every_screen_of_a_phone_fits_in_german(tmp_path, visit):
    config = tmp_path / "patient.toml"
    config.write_text("[timers]\njudging = 60\n")
    with Hub(tmp_path / "data", "--config", config) as hub:
        fox = Phone(visit, hub)
        hub.post("settings", language="de")
        hub.start_game("omelette", ("Fox", fox.id), *OTHERS, hunger_memory=True, **PHONES)
        for _ in evening(hub, fox):
            fox.catch_up()
            check_layout(fox.page)
        visit.close()
