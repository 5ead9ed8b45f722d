"""Two phones, and one name."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import check_page
from tests.support.phones import Phone
from tests.support.sampling import sample
from tests.web_dashboard.test_seat import HIDE, SMALL, online

A_THOUGHT_MS = 700


def type_and_join(phone, name):
    phone.catch_up()
    phone.page.get_by_label("Your name").fill(name)
    phone.page.locator("[data-join] .go").tap()


def answer(phone, question, label):
    expect(phone.page.get_by_role("dialog")).to_contain_text(question)
    phone.page.wait_for_timeout(A_THOUGHT_MS)
    phone.tap(label)


def lock(phone, hub):
    phone.page.evaluate(HIDE, True)
    hub.when(lambda state: not online(state, phone.id))


@pytest.fixture
def ben(hub, visit):
    return Phone(visit, hub, size=SMALL).join("Ben")


@pytest.fixture
def guest(hub, visit, ben):
    return Phone(visit, hub, size=SMALL)


@pytest.mark.parametrize("away", sample(["locked", "sits out"], "sits out"))
def test_a_guest_with_the_same_name_is_asked_and_takes_nobodys_place(hub, ben, guest, away):
    if away == "locked":
        lock(ben, hub)
        expect(guest.page.locator("[data-take]")).to_have_text("I’m Ben")
    else:
        hub.post("sit-out", player="Ben")
    type_and_join(guest, "ben")
    guest.page.keyboard.press("Enter")  # A second Enter is no answer.
    check_page(guest.page)
    answer(guest, "Ben has a place here already. Is that you?", "No, I’ll change my name")
    expect(guest.page.get_by_label("Your name")).to_be_focused()
    guest.join("Ben K")
    assert (ben.player, guest.player) == ("Ben", "Ben K")


def test_whoever_loses_a_place_is_told_and_takes_it_back_with_the_score(hub, ben, guest):
    hub.start_game("buzzer", "Ana", ("Ben", ben.id))
    hub.play("adjust", "Ben", by=1)
    lock(ben, hub)
    expect(guest.page.locator("[data-take]")).to_have_text(["I’m Ana", "I’m Ben"])
    type_and_join(guest, "ben")
    answer(guest, "Is that you?", "Yes, that’s me")
    hub.when(lambda _: guest.player == "Ben")

    ben.page.evaluate(HIDE, False)
    expect(ben.page.get_by_role("dialog")).to_be_visible()
    ben.page.reload()
    answer(ben, "This phone no longer plays for Ben.", "Take it back")
    expect(ben.page.locator(".tally")).to_contain_text("1")
    assert (ben.player, guest.player) == ("Ben", None)
    answer(guest, "no longer plays for Ben", "Leave it so")
    expect(guest.page.get_by_role("dialog")).to_be_hidden()


def test_whoever_is_removed_is_told_but_not_whoever_gives_a_place_back(hub, ben):
    hub.post("lobby", players=[])
    expect(ben.page.get_by_role("alert")).to_contain_text("You are no longer at the table.")
    ben.page.wait_for_timeout(A_THOUGHT_MS)
    ben.tap("Join")
    expect(ben.heading).to_have_text("You’re in!")
    assert ben.player == "Ben"
    assert ben.page.locator("#refusal").is_hidden()
    ben.page.wait_for_timeout(A_THOUGHT_MS)
    ben.page.get_by_text("Set up", exact=True).tap()
    ben.page.wait_for_timeout(A_THOUGHT_MS)
    ben.tap("I’m not Ben")
    expect(ben.heading).to_have_text("Take a seat")
    expect(ben.page.get_by_role("dialog")).to_be_hidden()
