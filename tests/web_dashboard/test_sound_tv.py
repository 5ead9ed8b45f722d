"""When the TV makes sound, what its voice says, and what it says when it cannot."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import COUNT_NOTES, shows_rev
from tests.support.waiting import until

# A headless browser has no voices.
VOICES = """
    window.said = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () =>
        ["de_AT", "en-US", "en-GB"].map((lang) => ({ lang, localService: %s }));
    speechSynthesis.speak = ({ text, lang }) => { said.push(text); window.saidIn = lang; };"""


def running(script):
    return lambda page: page.add_init_script(script)


def heard(tv, action):
    before = tv.evaluate("notes")
    action()
    return tv.evaluate("notes") > before


def ring(hub, tv):
    hub.tap("bell")
    shows_rev(tv, hub.play("adjust", "Ben", by=1))


@pytest.fixture
def cooking(hub):
    """In this phase the shared bell only dings."""
    hub.start_game("omelette", "Ana", "Ben", ring_with="seats")
    hub.play("deal")


@pytest.mark.usefixtures("cooking")
def test_it_says_that_sound_is_blocked_until_a_click(hub, visit):
    tv = visit(hub.tv, before=running(COUNT_NOTES))
    blocked = tv.get_by_text("Sound is blocked")
    expect(blocked).to_be_visible()
    assert not heard(tv, lambda: ring(hub, tv))
    hub.post("sound", sound="off")
    expect(blocked).to_be_hidden()
    hub.post("sound", sound="on")
    blocked.click()
    expect(blocked).to_be_hidden()
    assert heard(tv, lambda: ring(hub, tv))


@pytest.mark.usefixtures("cooking")
def test_the_win_is_heard_once_and_nothing_with_sound_off(hub, visit):
    tv = visit(hub.tv, before=running(COUNT_NOTES))
    tv.locator(".logo").click()
    until(lambda: heard(tv, lambda: hub.tap("bell")), "sound to start")
    hub.post("sound", sound="off")
    expect(tv.get_by_text("Sound off")).to_be_visible()
    assert not heard(tv, lambda: ring(hub, tv))
    hub.post("sound", sound="on")
    for _ in range(4):
        shows_rev(tv, hub.play("adjust", "Ana", by=1))
    assert heard(tv, lambda: shows_rev(tv, hub.play("adjust", "Ana", by=1)))
    before = tv.evaluate("notes")
    hub.post("sound", sound="voice")
    expect(tv.locator(".set")).to_have_attribute("data-sound", "voice")
    assert tv.evaluate("notes") == before


def test_the_voice_says_who_is_up_and_nothing_of_the_cards(hub, visit):
    tv = visit(hub.tv, before=running(VOICES % "true"))
    shows_rev(tv, hub.start_game("dinner", "Ana", "Ben", dealer="screen", chip_limit=2))
    shows_rev(tv, hub.play("next"))
    assert tv.evaluate("said") == []
    hub.post("sound", sound="voice")
    for _ in range(6):
        hub.play("next")
    for _ in range(2):
        hub.play("adjust", "Ben", by=1)
    until(lambda: "Ana wins!" in tv.evaluate("said"), "the winner's name")
    assert set(tv.evaluate("said")) == {"Ana, you're up.", "Ben, you're up.", "Ana wins!"}


def test_the_voice_speaks_the_tables_language(hub, visit):
    tv = visit(hub.tv, before=running(VOICES % "true"))
    hub.start_game("dish", "Fox", "Ben")
    hub.post("sound", sound="voice")
    until(lambda: tv.evaluate("[said, window.saidIn]") == [["Fox, you're up."], "en-GB"])
    hub.post("settings", language="de")
    until(lambda: tv.evaluate("[said[1], saidIn]") == ["Fuchs, du bist dran.", "de_AT"])
    tv.evaluate("speechSynthesis.getVoices = () => [{ lang: 'en-GB', localService: true }]; 0")
    hub.play("adjust", "Ben", by=1)
    expect(tv.locator("#no-voice")).to_have_js_property("hidden", False)
    expect(tv.locator("#no-voice")).to_contain_text("keine deutsche Stimme")


def test_an_online_voice_is_never_used(hub, visit):
    tv = visit(hub.tv, before=running(VOICES % "false"))
    tv.locator(".logo").click()
    hub.start_game("dish", "Ana", "Ben")
    hub.post("sound", sound="voice")
    expect(tv.get_by_text("This browser has no voice")).to_be_visible()
    assert tv.evaluate("said") == []
