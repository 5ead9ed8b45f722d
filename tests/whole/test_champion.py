"""Three games in Chromium, and who is the evening's champion."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV_SIZES, browser, check_page, visit
from tests.support.hub import Hub
from tests.support.phones import QUICK_TIMERS, Phone

__all__ = ["browser", "visit"]


def quiz(hub, host, winner, run):
    """The winner answers `run` questions, and then the host finishes."""
    hub.when(lambda state: state["game"] and state["game"]["phase"] != "over")
    for _ in range(run):
        winner.catch_up()
        winner.button.tap()
        host.get_by_role("button", name=f"{winner.player} is right").tap()
        hub.when(lambda state: not state["game"]["turn"])
        host.wait_for_timeout(500)
    host.get_by_role("button", name="Finish").tap()
    hub.when(lambda state: state["game"]["phase"] == "over")


def shows(tv, standings, crowned):
    expect(tv.locator(".tonight li")).to_have_text(standings, use_inner_text=True)
    expect(tv.locator(".tonight li:has(.crown) bdi")).to_have_text(crowned)


@pytest.mark.long
def test_three_games_and_their_champion(tmp_path, visit):
    visit.allow("net::ERR")  # The hub is killed.
    (data := tmp_path / "data").mkdir()
    (data / "config.toml").write_text(QUICK_TIMERS)
    with Hub(data) as hub:
        tv, host = visit(hub.tv), visit.phone(hub.host, reduced_motion="reduce")
        host.on("dialog", lambda dialog: dialog.accept())
        ana, ben = (Phone(visit, hub).join(name) for name in ("Ana", "Ben"))
        hub.post("lobby", game="buzzer", options={"target": None})
        ana.catch_up()
        ana.tap("Start")
        quiz(hub, host, ana, 3)
        shows(tv, ["Ana 1", "Ben 0"], ["Ana"])
        expect(tv.get_by_text("New record!")).to_have_count(0)

        ana.tap("Rematch")
        quiz(hub, host, ben, 4)
        shows(tv, ["Ana 1", "Ben 1"], ["Ana", "Ben"])
        expect(tv.locator(".record")).to_contain_text("Before: 3 answers in a row (Ana)")
        expect(ana.page.locator(".says")).to_contain_text("New record! Ben: 4 answers in a row")
        check_page(tv, TV_SIZES.values())

        ana.page.get_by_text("Moves", exact=True).tap()
        expect(ana.page.locator(".more .btn:not(summary)").first).to_contain_text("Undo")
        ana.tap("Undo")
        state = hub.when(lambda state: state["game"]["phase"] != "over")
        assert (state["tonight"][1]["wins"], state["records"][0]["players"]) == (0, ["Ana"])
        host.get_by_role("button", name="Redo").tap()

        ben.tap("Rematch")
        quiz(hub, host, ben, 1)
        ben.tap("Another game")
        hub.when(lambda state: state["game"] is None)
        hub.kill()
        hub.start()
        tv.reload()
        shows(tv, ["Ben 2", "Ana 1"], ["Ben"])
        check_page(tv, TV_SIZES.values())

        ana.page.get_by_role("link", name="Standings").tap()
        expect(ana.page.locator(".all-time .leader")).to_contain_text("Ben")
        expect(ana.page.get_by_label("Records")).to_contain_text("Ben: 4 answers in a row")
        check_page(ana.page)
        ana.page.get_by_role("link", name="Play", exact=True).tap()
        expect(ana.heading).to_have_text("You’re in!")
