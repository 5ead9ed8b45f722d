"""Phones that join and leave teams."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import check_page
from tests.support.phones import Phone
from tests.web_dashboard.test_seat import SMALL


def test_the_eighth_guest_is_offered_a_team_and_rings_for_it(hub, visit):
    hub.start_game("buzzer", *((name, f"wired-{n}") for n, name in enumerate("ABCDEFG", 1)))
    phone = Phone(visit, hub, size=SMALL)
    expect(phone.heading).to_have_text("Join a team!")
    phone.join_team("G").button.tap()
    hub.when(lambda state: state["game"]["turn"] == "G")


@pytest.mark.long
def test_a_member_leaves_or_is_taken_out_and_nobody_else_loses_their_place(hub, visit):
    ana = Phone(visit, hub, size=SMALL).join("Ana")
    guest = Phone(visit, hub, size=SMALL)
    check_page(guest.page)
    guest.join_team("Ana")
    expect(ana.heading).to_have_text("You’re in a team!")
    check_page(guest.page)
    ana.page.locator(".more > summary").tap()
    ana.tap("Leave the team")
    expect(ana.heading).to_have_text("Take a seat")
    assert (ana.player, guest.player) == (None, "Ana")
    ana.join_team("Ana")
    host = visit.phone(hub.host)
    host.locator("[data-key='teams'] summary").tap()
    check_page(host)
    host.get_by_role("button", name=f"Take out {ana.id}").tap()
    expect(ana.page.locator("#refusal")).to_contain_text("no longer at the table")
    expect(ana.page.get_by_role("dialog")).to_be_hidden()
    assert (ana.player, guest.player) == (None, "Ana")
