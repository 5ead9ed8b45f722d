"""Every screen around the games' stages, with seven long names, from 720p to 4K and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LONG_NAMES, TV_SIZES, check_access, check_layout, check_page
from tests.support.sampling import sample

SMALL_PHONE = (320, 568)


def empty_lobby(hub):
    return ".free"


def full_lobby(hub):
    players = [{"name": name, "seat": f"seat-{n}"} for n, name in enumerate(LONG_NAMES)]
    hub.post("lobby", game="dinner", players=players, starter=LONG_NAMES[2])
    return ".place.rabbit"


def longest_names(hub):
    hub.post("lobby", game="dinner", players=[{"name": "W" * 31 + str(n)} for n in range(7)])
    return ".place.rabbit"


def too_many_for_the_game(hub):
    full_lobby(hub)
    hub.post("lobby", game="dish")
    return ".detail:has-text('is for 1 to 4 players')"


def how_to(hub):
    hub.post("how-to", page=1)
    return ".how-to"


def playing(hub):
    full_lobby(hub)
    hub.post("start")
    hub.play("next")
    hub.play("next")
    return ".phase-acting"


def question(hub):
    playing(hub)
    hub.play("stop")
    return ".question-picker"


def menu(hub):
    playing(hub)
    hub.play("dropped", LONG_NAMES[2])
    hub.hold("bell", "challenge")
    return ".menu-picker"


def shared_win(hub):
    hub.start_game("dinner", *LONG_NAMES, chip_limit=2)
    for _ in range(2):
        hub.play("dropped", LONG_NAMES[0])
    return ".winners li:nth-child(6)"


LOBBIES = [empty_lobby, full_lobby, longest_names, too_many_for_the_game]
SCREENS = [*LOBBIES, how_to, question, menu, shared_win]


def tv_showing(hub, visit, screen, size):
    sign = screen(hub)
    tv = visit(hub.tv, TV_SIZES[size])
    expect(tv.locator(sign).first).to_be_visible()
    return tv


@pytest.mark.parametrize("screen", sample(SCREENS, longest_names, menu, shared_win))
def test_the_tv_at_720p(hub, visit, screen):
    check_page(tv_showing(hub, visit, screen, "720p"))


def test_the_tv_follows_a_change_of_size(hub, visit):
    tv = tv_showing(hub, visit, full_lobby, "1080p")
    check_layout(tv, [TV_SIZES["4K"], (1024, 768)])


@pytest.mark.long
@pytest.mark.parametrize("size", ["1080p", "4K"])
@pytest.mark.parametrize("screen", SCREENS)
def test_the_tv_at_full_size(hub, visit, screen, size):
    check_layout(tv_showing(hub, visit, screen, size))


@pytest.mark.parametrize("screen", sample([full_lobby, how_to, question], full_lobby))
def test_the_host_page(hub, visit, screen):
    screen(hub)
    phone = visit.phone(hub.host)
    phone.locator("details").evaluate_all("all => all.forEach((one) => (one.open = true))")
    check_page(phone, [SMALL_PHONE])


def test_the_drawer(hub, visit):
    tv = visit(hub.tv, TV_SIZES["720p"])
    for screen in (full_lobby, playing):
        tv.locator(screen(hub)).wait_for()
        tv.locator(".drawer > summary").click()
        check_page(tv)


@pytest.mark.long
def test_every_page_of_how_to_play_fits(hub, visit):
    tv = visit(hub.tv, TV_SIZES["720p"])
    for game in ("omelette", "dinner", "dish"):
        hub.post("lobby", game=game)
        how = hub.post("how-to", page=1)["how_to"]
        while how:
            expect(tv.locator(".how-to .text")).to_have_text(how["text"])
            check_layout(tv)
            how = hub.tap("bell")["how_to"]


def test_colour_is_never_the_only_signal(hub, visit):
    playing(hub)
    places = visit(hub.tv).locator(".place")
    expect(places.locator(".name")).to_have_text(LONG_NAMES)
    animals = places.locator("> .avatar").evaluate_all("all => all.map((one) => one.src)")
    assert len(set(animals)) == 7
    expect(places.locator(".health")).to_have_text(["seat offline"] * 7)
    expect(places.filter(has_text=hub.state["game"]["turn"]).locator(".badge")).not_to_be_empty()


@pytest.mark.parametrize(
    ("selector", "style", "check", "complaint"),
    [
        (".invitation", "translate: 30rem", check_layout, "off the screen"),
        (".invitation b", "white-space: nowrap; font-size: 3.2rem", check_layout, "spills out"),
        (".shelf", "height: 5rem; overflow: hidden", check_layout, "cut off"),
        (".box h2", "height: 0.5rem", check_layout, "does not fit"),
        (".legend b", "font-size: 1rem", check_layout, "too small"),
        (".legend b", "color: #333", check_access, "color-contrast"),
    ],
)
def test_the_checks_notice_a_fault(hub, visit, selector, style, check, complaint):
    tv = visit(hub.tv, TV_SIZES["720p"])
    rule = f"#screen {selector} {{{style}}}"
    tv.evaluate("rule => document.styleSheets[0].insertRule(rule)", rule)
    with pytest.raises(AssertionError, match=complaint):
        check(tv)


def test_the_checks_notice_an_error_and_a_request_elsewhere(hub, visit):
    tv = visit(hub.tv)
    elsewhere = f"http://localhost:{hub.port}/api/state"  # The same hub, by another name.
    tv.evaluate("console.error('oops')")
    tv.goto(elsewhere)
    assert any("console error: oops" in fault for fault in visit.faults)
    assert f"request to another host: {elsewhere}" in visit.faults
    visit.allow("oops", "localhost")
