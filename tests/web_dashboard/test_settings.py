"""The settings page in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from hub.store.config import load
from tests.support.board import Board
from tests.support.browser import check_page
from tests.support.decks import cells_of, workbook
from tests.support.hub import Hub

SMALL = (320, 640)


def test_a_host_changes_the_pace_and_the_language_mends_a_deck_and_tries_a_button(
    hub, visit, tmp_path
):
    visit.allow("400")
    page = visit.phone(hub.host, SMALL)
    page.get_by_role("link", name="Settings").click()
    page.locator("h1", has_text="Settings").wait_for()
    page.locator("#screen[data-live]").wait_for()
    page.get_by_role("button", name="Relaxed").click()
    expect(page.get_by_role("button", name="Relaxed")).to_have_attribute("aria-pressed", "true")
    timers = load(hub.data.with_name("unguarded.toml"), hub.data).timers
    assert (timers.by_game["omelette"]["last_call"], timers.echo) == (30, 0)

    page.get_by_role("button", name="Deutsch").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Tabelle für Dinner for One").click()
    rows, file = cells_of(download.value.path().read_bytes()), tmp_path / "oma.xlsx"
    file.write_bytes(
        workbook([["tobby" if cell == "toby" else cell for cell in row] for row in rows])
    )
    page.get_by_label("Kartensatz hochladen").set_input_files(file)
    faults = [f"oma.xlsx, Zeile {row}, Spalte B" for row in (3, 9, 15, 21)]
    expect(page.locator(".faults span")).to_contain_text(faults)
    file.write_bytes(workbook(rows))
    page.get_by_label("Kartensatz hochladen").set_input_files(file)
    expect(page.get_by_role("listitem")).to_have_count(24)
    check_page(page)
    page.get_by_role("link", name="Einstellungen").click()
    page.locator("#screen[data-live]").wait_for()
    file = file.with_suffix(".csv")
    file.write_text("\n".join("\t".join(cell or "" for cell in row) for row in rows), "cp1252")
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.accept())
        page.locator("[data-key='oma.xlsx']").get_by_label("ersetzen").set_input_files(file)
    assert "Stimmen diese Wörter?" in asked.value.message
    expect(page.locator("h1")).to_have_text("oma.csv")
    assert [one.read_bytes() for one in (hub.data / "decks").iterdir()] == [file.read_bytes()]
    page.get_by_role("link", name="Einstellungen").click()
    page.locator("#screen[data-live]").wait_for()

    page.get_by_role("button", name="Knöpfe testen").click()
    expect(page.locator(".tried [data-key=bell]")).to_contain_text("noch nicht")
    hub.tap("wired-1")
    expect(page.locator(".tried [data-key=wired-1]")).to_contain_text("1-mal")
    assert hub.state["players"] == []
    check_page(page, [(1280, 720)])
    page.goto(f"{hub.url}/history")
    hub.when(lambda state: state["tried"] is None, "the test to end with its page")


@pytest.mark.long
def test_a_seat_is_paired_from_the_page_and_sits_down(visit, tmp_path):
    with Board() as board, Hub(tmp_path / "data", "--serial", board.port) as hub:
        page = visit.phone(f"{hub.url}/settings?key={hub.key}", SMALL)
        page.get_by_role("button", name="Set up the seat that is plugged in").click()
        expect(page.get_by_role("status")).to_contain_text("Copying the firmware")
        expect(page.get_by_role("status")).to_contain_text("is ready", timeout=90_000)
        expect(page.get_by_text("up to date")).to_be_visible()
        board.tap()
        (player,) = hub.when(lambda state: state["players"])["players"]
        assert player["seat"] == json.loads((board.files / "seat.json").read_text())["id"]
