"""The dining room on the TV, at its emptiest and its fullest."""

import re

import pytest
from playwright.sync_api import expect

from hub.games.dinner.cards import DRINK_LINES, SCENE_LINES
from hub.games.dinner.house_deck import HOUSE_CARDS, HOUSE_DECK
from tests.support.browser import LONG_NAMES, TV_SIZES, browser, check_page, shows_rev, visit
from tests.support.hub import Hub
from tests.support.programs import ROOT

__all__ = ["browser", "visit"]

WORDY = "<b>Wonderful</b> woman, may your wine be warm & your memory of my manners be muddled."
WORDY_DECK = {"dealer": "screen", "deck": "wordy.toml"}


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    """With the longest texts that a deck may have, and timers that wait for the test."""
    data = tmp_path_factory.mktemp("dinner") / "data"
    (data / "decks").mkdir(parents=True)
    deck = HOUSE_DECK
    for key, longest in (DRINK_LINES | SCENE_LINES).items():
        deck = re.sub(f"(?m)^{key} = .*", f'{key} = "{WORDY[:longest]}"', deck)
    (data / "decks" / "wordy.toml").write_text(deck)
    timers = "[timers]\ncurtain = 600\nlock = 600\necho = 0\nverdict_guard = 0\n"
    (data / "config.toml").write_text(timers)
    with Hub(data) as hub:
        yield hub


@pytest.fixture(autouse=True)
def in_english(hub):
    hub.post("settings", language="en")


def until(hub, phase, **fields):
    state = hub.state
    while not ({"phase": phase} | fields).items() <= state["game"].items():
        state = hub.play("next")
    return state


def watch(visit, hub):
    return visit(hub.tv, TV_SIZES["720p"], reduced_motion="reduce")


def every_phase(hub, names, row, tv):
    def skip_to(phase, **fields):
        tv.goto("about:blank")  # Or it would draw every scene in between.
        state = until(hub, phase, **fields)
        tv.goto(hub.tv)
        return state

    yield hub.state
    yield skip_to("draw", row=row)
    actor = (state := hub.play("next"))["game"]["turn"]
    yield state
    yield (state := hub.play("stop"))
    for name in set(names) - {actor, *state["game"]["challengers"]}:
        state = hub.play("stop", name)
    yield state
    yield hub.play("move_james", card=1)
    yield hub.play("lock")
    yield hub.play("no_mistake")
    yield hub.post("undo")
    yield hub.play("mistake", reason="anticlockwise")
    yield (state := skip_to("curtain"))
    while state["game"]["phase"] != "over":
        state = hub.play("dropped", actor)
    yield state


@pytest.mark.parametrize(
    ("language", "names", "row", "options"),
    [
        pytest.param(
            "en",
            ["Ana", "Ben"],
            2,
            {"chip_limit": 3},
            id="two with the box",
            marks=pytest.mark.long,
        ),
        pytest.param("en", LONG_NAMES, 20, WORDY_DECK, id="seven", marks=pytest.mark.long),
        pytest.param("de", LONG_NAMES, 20, WORDY_DECK, id="seven in German"),
        pytest.param(
            "de", LONG_NAMES, 20, {}, id="seven in German with the box", marks=pytest.mark.long
        ),
    ],
)
def test_every_phase_fits_the_tv(hub, visit, language, names, row, options):
    hub.post("settings", language=language)
    hub.start_game("dinner", *names, **options)
    until(hub, "drink", course=(row + 4) // 5)
    tv = watch(visit, hub)
    for state in every_phase(hub, names, row, tv):
        shows_rev(tv, state)
        check_page(tv)


def test_a_card_stays_text_and_leaves_the_page_when_the_acting_begins(hub, visit):
    hub.start_game("dinner", "Ana", "Ben", **WORDY_DECK)
    card = hub.play("next")["game"]["card"]
    tv = watch(visit, hub)
    expect(tv.locator(".step-say")).to_have_text(WORDY[: SCENE_LINES["say"]])
    shows_rev(tv, hub.play("next"))
    assert not any(secret in tv.content() for secret in (card["picture"], card["title"], "muddl"))


def test_a_reason_on_the_tv_is_the_verdict(hub, visit):
    hub.start_game("dinner", "Ana", "Ben")
    until(hub, "acting")
    hub.play("stop")
    hub.play("lock")
    tv = watch(visit, hub)
    tv.get_by_role("button", name="the left hand").click()
    expect(tv.get_by_role("heading", level=1)).to_have_text("Ana takes a chip")
    assert hub.state["game"]["penalty"] == {"players": ["Ana"], "why": "the left hand"}


def test_every_card_has_its_picture():
    drawn = {file.stem for file in (ROOT / "hub/games/dinner/static/art").glob("*.svg")}
    assert {card.picture for card in HOUSE_CARDS} <= drawn
