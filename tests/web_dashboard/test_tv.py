"""The TV in Chromium, on a real hub: what it shows, and what a mouse can do on it."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import shows_rev, stop_clock
from tests.support.waiting import until

MARKUP = "<img src=x onerror=f()>"
QUOTES = "'\"{{ 7 * 7 }} &amp;"


def headline(tv):
    return tv.get_by_role("heading", level=1)


def click(tv, name):
    tv.get_by_role("button", name=name, exact=True).click()


def test_a_mouse_alone_sets_up_and_starts_a_game(hub, visit):
    tv = visit(hub.tv)
    expect(tv.get_by_role("button", name="Start", exact=True)).to_be_disabled()
    click(tv, "Dinner for One")
    for seated in (1, 2):
        click(tv, "someone Add a player")
        expect(tv.locator("[data-player]")).to_have_count(seated)
    tv.locator(".lobby-picker").click()
    click(tv, "No, on the screen")
    click(tv, "owl Owl")
    click(tv, "Start Dinner for One")
    game = hub.when(lambda state: state["game"])["game"]
    assert (game["id"], game["options"]["dealer"]) == ("dinner", "screen")
    assert list(game["scores"]) == ["Owl", "Fox"]
    expect(headline(tv)).to_have_text(game["prompt"])
    expect(tv.locator(".drawer .controls")).to_be_hidden()


def test_a_mouse_reaches_undo_and_the_moves_without_a_gesture(hub, visit):
    hub.start_game("omelette", "Ana", "Ben")
    tv = visit(hub.tv)
    tv.get_by_text("Moves and undo").click()
    tv.get_by_text("Correct a score").click()
    click(tv, "owl One card more for Ben")
    click(tv, hub.when(lambda state: state["game"]["scores"]["Ben"] == 1)["undo"])
    hub.when(lambda state: state["game"]["scores"]["Ben"] == 0)


def test_a_click_answers_a_question(hub, visit):
    hub.start_game("dinner", "Ana", "Ben", "Cleo")
    for move in ("next", "next", "stop"):
        hub.play(move)
    answers = visit(hub.tv).locator(".question-picker button")
    expect(answers.last).to_have_text("Nobody: play on")
    expect(answers.filter(has_text="Cleo")).to_have_text("Cleo")
    answers.get_by_label("Cleo called Stop").click()
    hub.when(lambda state: state["game"]["challengers"] == ["Cleo"])


def test_the_code_is_in_the_lobby_and_beside_the_menu(hub, visit):
    tv = visit(hub.tv)
    expect(tv.get_by_alt_text("QR code")).to_be_visible()
    hub.start_game("omelette", "Ana", "Ben")
    hub.hold("bell", "challenge")
    expect(tv.locator(".veil").get_by_alt_text("QR code")).to_be_visible()
    assert hub.key not in tv.content()


def test_names_stay_text(hub, visit):
    tv, phone = visit(hub.tv), visit.phone(hub.host)
    hub.post("lobby", players=[{"name": MARKUP}, {"name": QUOTES}])
    expect(tv.locator(".place .name")).to_have_text([MARKUP, QUOTES])
    expect(phone.get_by_label("Name of the owl")).to_have_value(QUOTES)
    hub.post("start")
    phone.get_by_text("Correct a score").tap()
    phone.get_by_role("button", name=f"One card more for {QUOTES}").tap()
    hub.when(lambda state: state["game"]["scores"] == {MARKUP: 0, QUOTES: 1})
    for _ in range(5):
        hub.play("adjust", MARKUP, by=1)
    expect(headline(tv)).to_contain_text(MARKUP)
    for page in (tv, phone):
        expect(page.locator("img[src=x]")).to_have_count(0)


def test_a_ring_shows_its_place(hub, visit):
    hub.start_game("omelette", "Ana", "Ben", "Cleo")
    hub.play("deal")
    hub.play("ring")
    tv = visit(hub.tv, before=stop_clock)

    def slam(state):  # The first ones may be dropped as echoes of the deal.
        return len(state["game"]["rings"]) == 2 or not hub.tap("bell")

    hub.when(slam)
    expect(tv.locator("#ding")).to_have_text("2nd!")
    expect(tv.locator("#ding")).to_be_visible()
    tv.clock.run_for(2000)
    expect(tv.locator("#ding")).to_be_hidden()


def test_a_hold_shows_filling_and_goes_when_let_go(hub, visit):
    tv = visit(hub.tv, before=stop_clock)  # So that only the release can take it away.
    tv.evaluate("""() => new MutationObserver(([{ addedNodes: [card] }]) => {
        const frames = card?.querySelector(".meter i").getAnimations()[0].effect.getKeyframes();
        window.shown ??= [card.textContent, frames.map((frame) => frame.transform)];
    }).observe(document.getElementById("holds"), { childList: true })""")
    hub.pin("bell", True)
    assert until(lambda: tv.evaluate("window.shown")) == ["Start", ["scaleX(0)", "scaleX(1)"]]
    hub.pin("bell", False)
    expect(tv.locator("#holds")).to_be_empty()


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_stills_everything(hub, visit, motion, moves):
    hub.start_game("omelette", "Ana", "Ben", "Cleo")
    tv = visit(hub.tv, reduced_motion=motion)
    tv.evaluate("""() => {
        window.moved = new Set();
        const { animate } = Element.prototype;
        Element.prototype.animate = function (...how) {
            moved.add("script");
            return animate.apply(this, how);
        };
        addEventListener("animationstart", () => moved.add("style"));
    }""")
    shows_rev(tv, hub.play("leave", "Ben"))
    for _ in range(5):
        won = hub.play("adjust", "Ana", by=1)
    shows_rev(tv, won)
    tv.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert tv.evaluate("[...moved].sort()") == (["script", "style"] if moves else [])


def test_a_timers_bar_steps_until_its_last_seconds_and_then_sweeps(hub, visit):
    tv = visit(hub.tv, before=stop_clock)
    tv.evaluate("""async () => {
        const root = document.body.appendChild(document.createElement("div"));
        root.innerHTML = `<p data-left="20" data-seconds="20"><b></b><span class="meter"><i>`;
        // A copy of its own, whose timers no screen from the hub can stop.
        (await import("/static/js/timer.js?copy")).countDown(root);
        window.timer = () => {
            const { effect } = root.querySelector("i").getAnimations()[0];
            const width = new DOMMatrix(effect.getKeyframes()[0].transform).a;
            return [Number(root.textContent), width, effect.getTiming().duration / 1000];
        };
    }""")
    tv.clock.run_for(10_500)
    assert tv.evaluate("timer()") == pytest.approx([10, 0.5, 0], abs=0.01)
    tv.clock.run_for(5_000)
    assert tv.evaluate("timer()") == pytest.approx([5, 0.25, 5], abs=0.01)


def test_a_new_screen_keeps_the_elements_that_are_still_there(hub, visit):
    tv = visit(hub.tv)
    outcome = tv.evaluate("""async () => {
        const { morph } = await import("/static/js/morph.js");
        const root = document.body.appendChild(document.createElement("div"));
        morph(root, '<p data-key="a" class="x">1</p> <p data-key="b">2</p> <p data-key="c">3</p>');
        const [a, , c] = root.children;
        const html = 'first <p data-key="c" id="y">3</p><b>new</b>, <p data-key="a">one</p>';
        const added = morph(root, html).map((element) => element.textContent);
        return [root.innerHTML === html, root.children[0] === c, root.children[2] === a, added];
    }""")
    assert outcome == [True, True, True, ["new"]]
