"""The seat page's big button, on a laptop and on a phone that is cut off."""

from playwright.sync_api import expect

from tests.support.browser import check_page
from tests.support.phones import Phone
from tests.web_dashboard.test_keys import listening, looked

SAYS = "(button) => getComputedStyle(button.querySelector('.does'), '::after').content"


def ringers(hub):
    state = hub.when(lambda state: state["game"]["rings"])
    return [ring["player"] for ring in state["game"]["rings"]]


def on_a_laptop(hub, visit):
    page = visit(f"{hub.url}/seat?key={hub.key}", reduced_motion="reduce")
    edges = listening(page)
    page.get_by_label("Your name").press_sequentially("Ana B")
    page.locator("[data-join] .go").click()
    (player,) = hub.when(lambda state: state["players"])["players"]
    assert (player["name"], edges()) == ("Ana B", [])
    return page, player["seat"], edges


def test_space_rings_on_a_laptop_though_the_button_was_never_clicked(hub, visit):
    page, seat, edges = on_a_laptop(hub, visit)
    hub.start_game("buzzer", ("Ana", seat), "Ben", ring_with="seats")
    moves = page.locator(".more > summary")
    moves.click()
    page.keyboard.press("Space")  # It shuts the panel, which leaves the focus on Moves.
    assert edges() == []
    looked(page, hub)
    page.keyboard.press("Space")
    assert ringers(hub) == ["Ana"]
    assert page.locator(".more[open]").count() == 0


def test_space_works_the_bell_where_that_is_the_big_button(hub, visit):
    page, seat, _ = on_a_laptop(hub, visit)
    hub.start_game("omelette", ("Ana", seat), "Ben", ring_with="seats")
    expect(page.locator(".dome.bell")).to_be_visible()
    page.keyboard.press("Space")
    hub.when(lambda state: state["game"]["phase"] != "ready", "the first order")


def test_a_press_that_cannot_get_through_shows_that_it_is_on_its_way(hub, visit):
    visit.allow("net::ERR")
    phone = Phone(visit, hub)
    hub.start_game("buzzer", ("Ana", phone.id), "Ben", ring_with="seats")
    looked(phone.page, hub)
    phone.page.route("**/seat/up", lambda route: route.abort())
    phone.button.tap()
    expect(phone.page.locator("body[data-sending]")).to_be_attached()
    assert phone.button.evaluate(SAYS) == '"On its way…"'
    check_page(phone.page)
    phone.page.unroute("**/seat/up")
    assert ringers(hub) == ["Ana"]
    expect(phone.page.locator("body[data-sending]")).not_to_be_attached()
