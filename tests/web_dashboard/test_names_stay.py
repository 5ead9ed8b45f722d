"""A browser's translator is told to leave the players' names alone, on every page."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import check_layout, shows_rev
from tests.support.phones import Phone, quick_tv

ODD = "Hope (*) & <b>"
TEXTS = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const found = { kept: "", translated: "" };
    while (walker.nextNode()) {
        const { data, parentElement } = walker.currentNode;
        found[parentElement.closest("[translate=no]") ? "kept" : "translated"] += `|${data.trim()}`;
    }
    return found;
}"""


def check_names(page):
    found = page.evaluate(TEXTS)
    assert "Rose" not in found["translated"]
    assert ODD not in found["translated"]
    assert set(found["kept"].split("|")) - {"", ODD} == {"Rose"}


@pytest.mark.parametrize("language", ["en", "de"])
def test_names_are_marked_alone_and_in_sentences_and_nothing_else_is(hub, visit, language):
    phone = Phone(visit, hub)
    hub.post("settings", language=language)
    hub.start_game("buzzer", ("Rose", phone.id), ODD, ring_with="seats")
    hub.play("ring", "Rose")
    state = hub.when(lambda state: state["game"]["turn"])
    for page in (phone.page, quick_tv(visit, hub), visit.phone(hub.host)):
        shows_rev(page, state)
        check_names(page)
        check_layout(page)


def test_names_are_marked_in_the_history_and_in_a_refusal(hub, visit):
    hub.start_game("buzzer", "Rose", ODD, target=None)
    hub.play("adjust", "Rose", by=1)
    number = hub.play("finish")["game"]["number"]
    host = visit.phone(hub.host)
    host.evaluate("import('/static/js/post.js').then((it) => it.refuse('Rose is no Rosebud.'))")
    expect(host.locator("#refusal [translate=no]")).to_have_text(["Rose"])
    for path in ("/history", f"/history/{number}"):
        host.goto(hub.url + path)
        check_names(host)
