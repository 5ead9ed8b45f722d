"""Late guests, sitting out and the interval, from pages."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV_SIZES, check_page
from tests.support.hub import Hub
from tests.support.phones import QUICK_TIMERS, Phone, quick_tv
from tests.support.screens import Screens
from tests.support.table import Table, start

SMALL = (320, 568)


def test_an_interval_hides_even_an_open_order_on_every_page():
    table = start("omelette", "Ana", "Ben", dealer="screen")
    screens = Screens(table)
    face = next(filter(None, table.play("deal")["game"]["orders"]["Ana"]))
    assert face in screens.tv()
    assert face in screens.phone("Ana")
    table.request("pause", paused=True)
    assert [page for page in screens.all() if face in page] == []


def test_a_phone_says_why_its_owner_is_not_playing():
    table = Table(["Ana", "Ben", "Cy"])
    guests = [{"name": n, "seat": n.lower(), "out": n == "Cy"} for n in ("Ana", "Ben", "Cy")]
    screens = Screens(table)
    table.request("lobby", players=guests)
    assert "You sit this one out" in screens.phone("Cy")
    table.request("start")
    table.play("deal")
    assert "You sit this one out" in screens.phone("Cy")
    table.request("join", name="Cy")
    assert "Cy is in from the next round." in screens.phone("Cy")
    table.play("check")
    assert "Next order" in screens.phone("Cy")


@pytest.mark.long
def test_dinner_with_a_late_guest_and_an_interval(tmp_path, visit):
    (data := tmp_path / "data").mkdir()
    (data / "config.toml").write_text(QUICK_TIMERS)
    with Hub(data) as hub:
        tv, ana = quick_tv(visit, hub), Phone(visit, hub, size=SMALL)
        headline, places = tv.get_by_role("heading", level=1), tv.locator(".place .name")
        hub.start_game("dinner", ("Ana", ana.id), "Ben", dealer="screen")
        hub.play("adjust", "Ben", by=1)
        ana.tap("Bottles are wedged")
        ana.tap("Curtain up!")
        ana.page.locator(".more > summary").tap()
        ana.tap("Pause")
        expect(headline).to_have_text("Interval")
        expect(tv.locator(".interval .invitation")).to_have_attribute("href", "/seat")
        check_page(tv, [TV_SIZES["1080p"]])

        eve = Phone(visit, hub, size=SMALL)  # It opens the code's address.
        eve.page.get_by_label("Your name").fill("Eve")
        eve.page.locator("[data-join]").get_by_role("radio", name="Ana").check()
        check_page(eve.page)
        eve.page.keyboard.press("Enter")
        expect(eve.page.locator(".says")).to_contain_text("Eve is in from the next round.")
        expect(places).to_have_text(["Ana", "Eve", "Ben"])

        ana.tap("Play on")
        ana.tap("Review the row")
        expect(headline).to_have_text("Remember card 1 of 1")
        ana.tap("Play on")
        ana.tap("Row done")
        expect(headline).to_have_text("Eve draws a card")
        expect(eve.heading).to_have_text("Eve draws a card")
        assert hub.state["game"]["scores"] == {"Ana": 0, "Eve": 1, "Ben": 1}

        ana.page.locator(".more > summary").tap()
        ana.page.get_by_text("A late guest").tap()
        ana.page.get_by_label("The guest’s name").fill("Flo")
        ana.tap("Seat the guest")
        expect(places).to_have_text(["Ana", "Eve", "Ben", "Flo"])
        ana.tap("Undo: Flo joined")
        expect(places).to_have_count(3)
        visit.close()
