"""Choosing the table's language on a page, and a browser's offer of its own."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV_SIZES, check_page, shows_rev
from tests.support.phones import Phone, quick_tv
from tests.support.sampling import sample

OFFER = "Auf Deutsch spielen"


def language(hub, id):
    hub.when(lambda state: state["language"] == id)


@pytest.mark.long
def test_every_page_changes_in_mid_game_without_a_reload(hub, visit):
    tv, host, fox = quick_tv(visit, hub), visit.phone(hub.host), Phone(visit, hub)
    hub.start_game("omelette", ("Fox", fox.id), "Ben", ring_with="seats")
    state = hub.play("deal")
    pages = (tv, host, fox.page)
    for page in pages:
        shows_rev(page, state)
        page.evaluate("window.loadedOnce = true")
    host.get_by_role("button", name="Deutsch").tap()
    for page in pages:
        expect(page.locator("html")).to_have_attribute("lang", "de")
        expect(page.locator("#cut-off")).to_contain_text("Keine Verbindung")
        expect(page.get_by_text("Fuchs", exact=True).filter(visible=True).first).to_be_visible()
        assert page.evaluate("window.loadedOnce")
    assert [host.title(), fox.page.title()] == ["Tablebell: Spielleitung", "Tablebell: dein Platz"]
    expect(tv.locator("aside")).to_have_attribute("aria-label", "Knöpfe und Ton")
    fox.button.tap()
    expect(tv.locator("#ding b")).to_have_text("1.")
    expect(tv.locator("#ding .avatar")).to_have_class("avatar fox")

    fox.page.get_by_text("Züge", exact=True).tap()
    fox.tap("English")
    expect(tv.locator("html")).to_have_attribute("lang", "en-GB")
    tv.get_by_text("Moves and undo").click()
    tv.get_by_role("button", name="Deutsch").click()
    language(hub, "de")


def test_a_name_is_shown_in_german_and_sent_as_it_is(hub, visit):
    hub.post("lobby", players=[{}, {}], game="dish")
    hub.post("settings", language="de")
    host = visit.phone(hub.host, locale="de-DE")
    expect(host.get_by_label("Name für Eule")).to_have_attribute("placeholder", "Eule")
    host.get_by_role("button", name="Eule Eule").tap()
    state = hub.when(lambda state: state["lobby"]["starter"] == "Owl")
    assert [player["name"] for player in state["players"]] == ["Fox", "Owl"]
    check_page(host)


def test_a_refusal_for_want_of_the_key_is_in_the_tables_language(hub):
    hub.post("settings", language="de")
    assert "Tischschlüssel" in json.loads(hub.fetch("POST", "/api/undo", "{}", {}).body)["error"]


@pytest.mark.parametrize("path", sample(["/", "/host", "/seat"], "/seat"))
def test_a_german_browser_is_offered_german_in_german(hub, visit, path):
    url = f"{hub.url}{path}?key={hub.key}"
    page = (
        visit(url, TV_SIZES["720p"], locale="de-AT")
        if path == "/"
        else visit.phone(url, locale="de-AT")
    )
    expect(page.locator(".offer")).to_have_attribute("lang", "de")
    check_page(page)
    page.get_by_role("button", name=OFFER).click()
    language(hub, "de")
    expect(page.locator(".offer")).to_have_count(0)


@pytest.mark.parametrize("answer", sample(["declined", "played on", "chose"], "declined"))
def test_the_offer_is_not_made_again(hub, visit, answer):
    tv = quick_tv(visit, hub, locale="de")
    expect(tv.get_by_text(OFFER)).to_be_visible()
    if answer == "declined":
        tv.get_by_role("button", name="Nein, danke").click()
    elif answer == "played on":
        hub.start_game("dish", "Ana", "Ben")
    else:
        for id in ("de", "en"):
            hub.post("settings", language=id)
            expect(tv.locator(f"html:lang({id})")).to_be_attached()
    expect(tv.get_by_text(OFFER)).to_be_hidden()
    tv.reload()
    shows_rev(tv, hub.start_game("dinner", "Ana", "Ben"))
    expect(tv.locator(".offer")).to_have_count(0)


@pytest.mark.parametrize(("own", "offered"), [("de", True), ("en", False), ("fr", False)])
def test_only_a_browser_in_another_of_our_languages_is_asked(hub, own, offered):
    with hub.events(f"?page=tv&offer={own}") as events:
        html = next(html for name, html in events if name == "screen")
    assert ('class="offer"' in html) == offered
