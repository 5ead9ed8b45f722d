"""A screen that lacks the key, and how a phone that has it lets the screen in."""

import re
from urllib.parse import urlencode

import pytest
import segno
from playwright.sync_api import expect

from hub.testing import start
from tests.support.browser import TV_SIZES, check_page
from tests.support.hub import Hub
from tests.support.phones import Phone
from tests.support.screens import Screens
from web_dashboard import screen_codes
from web_dashboard.access import Access
from web_dashboard.game_files import STATIC
from web_dashboard.screen_codes import CHANGE_SECONDS, OPEN_SECONDS, ScreenCodes, TooManyTries

KEY = {"Authorization": "Bearer key"}
TV, STRANGER = "192.0.2.8", "192.0.2.66"


def test_a_keyless_screen_sees_nothing_and_is_let_in_from_a_phone(hub, visit):
    visit.allow("401")
    phone = Phone(visit, hub).join("Anastasia")
    answers = []
    tv = visit(hub.url, before=lambda page: page.on("response", answers.append))
    other = visit(hub.url)
    expect(tv.get_by_role("heading", level=1)).to_have_text("This table is private")
    assert "Anastasia" not in tv.content()
    ask = "(path) => fetch(path).then((answer) => answer.status)"
    assert [tv.evaluate(ask, path) for path in ("/api/events?page=tv", "/history.csv")] == [401] * 2
    assert {one.status for one in answers if "/static/" in one.url} == {200}
    assert {one.status for one in answers if "/static/" not in one.url} == {401}

    phone.page.get_by_text("Set up", exact=True).tap()
    phone.page.get_by_role("link", name="Let a screen in").tap()
    phone.page.get_by_label("The code on that screen").fill(
        tv.locator(".code").inner_text().lower()
    )
    phone.tap("Let it in")
    expect(tv.locator(".place .name")).to_have_text("Anastasia")
    expect(phone.heading).to_have_text("You’re in!")
    other.reload()
    expect(other.locator(".code")).to_be_visible()


@pytest.mark.parametrize(
    ("language", "heading"), [("en", "This table is private"), ("de", "Dieser Tisch ist privat")]
)
def test_both_pages_fit_a_tv_and_a_small_phone(hub, visit, language, heading):
    visit.allow("401")
    hub.post("settings", language=language)
    tv = visit(hub.url)
    expect(tv.get_by_role("heading", level=1)).to_have_text(heading)
    # The layout's check needs this script, which the hub does not give to a locked page.
    tv.route("**/fit.js", lambda route: route.fulfill(path=STATIC / "js/fit.js"))
    assert tv.evaluate("document.documentElement.scrollHeight <= innerHeight")
    check_page(tv, [TV_SIZES["1080p"], (320, 568)])
    check_page(visit.phone(f"{hub.url}/let-in?key={hub.key}", (320, 568)))


def test_open_pages_lock_when_the_key_is_changed(tmp_path, visit):
    visit.allow("401", "net::ERR")
    with Hub(tmp_path / "data") as hub:
        hub.start_game("dish", "Anastasia", "Ben")
        pages = [visit(f"{hub.url}{path}?key={hub.key}") for path in ("/", "/seat", "/settings")]
        hub.close()
        (hub.data / "key").unlink()
        hub.start()
        for page in pages:
            expect(page.get_by_role("heading", level=1)).to_have_text("This table is private")
            assert "Anastasia" not in page.content()


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setattr(screen_codes, "OPEN_SECONDS", 0.01)
    app = Screens(start("dish", "Ana", "Ben")).app
    app.extensions["screen_codes"] = ScreenCodes(lambda: 0)  # So a code that is open stays open.
    return app


def locked_screen(app):
    client = app.test_client()
    return client, re.search(r'data-code="(\w+)"', client.get("/").text)[1]


def test_scanning_the_screen_fills_the_code_in_but_lets_nothing_in_without_a_tap(app, monkeypatch):
    links, make_qr = [], segno.make_qr
    monkeypatch.setattr(segno, "make_qr", lambda link, **_: links.append(link) or make_qr(link))
    app.extensions["access"] = Access("key", lambda: "192.0.2.7:8080")
    tv, code = locked_screen(app)
    assert links == [f"http://192.0.2.7:8080/let-in?code={code}"]
    assert f'value="{code[:3]} {code[3:]}"' in app.test_client().get(links[0], headers=KEY).text
    assert tv.get("/").status_code == 401
    app.test_client().post("/let-in", data={"code": code}, headers=KEY)
    assert [tv.get("/").status_code for _ in range(2)] == [200, 200]


def test_a_screen_cannot_let_itself_in_nor_another_site_for_it(app):
    tv, code = locked_screen(app)
    phone = app.test_client()
    assert phone.get("/?key=key").status_code == 303
    assert tv.post("/let-in", data={"code": code}).status_code == 401
    elsewhere = {"Origin": "http://elsewhere.example"}
    assert phone.post("/let-in", data={"code": code}, headers=elsewhere).status_code == 401
    assert tv.get("/").status_code == 401


def test_a_wrong_code_is_told_why_and_kept_in_the_box(app):
    def enter(code):
        return app.test_client().post(f"/let-in?{urlencode({'code': code})}", headers=KEY).text

    assert "six letters" in enter("BCD FG0")
    assert all("No screen shows that code" in enter(f"bcd-fg{last}") for last in "hjklm")
    assert re.search(r'(?s)too many wrong codes.*value="BCD FGN"', enter("BCDFGN"))


@pytest.fixture
def codes():
    codes = ScreenCodes(lambda: codes.now)
    codes.now = 1000.0
    return codes


@pytest.mark.parametrize(("age", "works"), [(CHANGE_SECONDS, True), (2 * CHANGE_SECONDS, False)])
def test_a_code_outlasts_one_change_and_then_expires(codes, age, works):
    code = codes.code_of("tv")
    codes.now += age
    codes.enter(code)
    assert codes.code_of("tv") != code
    assert codes.claim("tv", TV) == works


def test_an_entered_code_is_open_once_and_briefly(codes):
    codes.enter(codes.code_of("tv"))
    codes.now += OPEN_SECONDS
    assert not codes.claim("tv", TV)
    came_in = codes.enter(codes.code_of("tv"))
    assert [codes.claim("tv", TV) for _ in range(2)] == [True, False]
    assert came_in.is_set()
    assert codes.enter(codes.code_of("tv")).is_set()  # A double tap is not told that it failed.


def test_wrong_codes_are_limited_for_a_minute_and_right_ones_are_not(codes):
    for screen in "abcdefgh":
        codes.enter(codes.code_of(screen))
        assert codes.claim(screen, TV)
    for wrong in "BCDFG":
        codes.enter(wrong * 6)
    with pytest.raises(TooManyTries):
        codes.enter(codes.code_of("tv"))
    codes.now += 60
    codes.enter(codes.code_of("tv"))
    assert codes.claim("tv", TV)


def test_a_stranger_has_few_guesses_and_cannot_crowd_the_screen_out(codes):
    code = codes.code_of("tv")
    for number in range(1000):
        codes.code_of(f"stranger {number}")
    codes.enter(code)
    assert not any(codes.claim(f"stranger {number}", STRANGER) for number in range(1000))
    assert not codes.claim("tv", STRANGER)  # By now even a lucky guess is refused.
    assert codes.claim("tv", TV)
