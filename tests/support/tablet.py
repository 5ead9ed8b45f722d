"""The TV's page on a tablet, and what it must be like there."""

import re
from random import Random

from hub.games import GAMES
from tests.support.browser import check_layout, shows_rev
from tests.support.random_play import any_offer, never

HELD = {"sideways": (1024, 768), "upright": (768, 1024)}
LIKING = never("adjust", "leave", "finish")
FINGER_PX, READABLE_PX = 44, 12
NAMES_A_BUTTON = re.compile(
    r"\b(bell|challenge|your seat|ring(?! only)|rings|hold|button)\b", re.IGNORECASE
)
TOO_SMALL = """([finger, readable]) => {
    const faults = [];
    for (const element of document.querySelectorAll("#screen *")) {
        if (!element.checkVisibility({ visibilityProperty: true })) continue;
        const name = `${element.className} "${element.textContent.trim().slice(0, 30)}"`;
        const { width, height } = element.getBoundingClientRect();
        if (element.matches("button, a, summary, input") && Math.min(width, height) < finger)
            faults.push(`${name} is ${width} x ${height} px`);
        const size = parseFloat(getComputedStyle(element).fontSize) * element.currentCSSZoom;
        const hasText = [...element.childNodes].some((n) => n instanceof Text && n.data.trim());
        if (hasText && size < readable) faults.push(`${name} has text of ${size} px`);
    }
    return faults;
}"""


def open_tablet(visit, hub, held="sideways", **options):
    return visit(hub.tv, HELD[held], is_mobile=True, has_touch=True, **options)


def check_tablet(page):
    """It fits, every control suits a finger, all can be read, and no headline names a button."""
    check_layout(page)
    assert page.evaluate(TOO_SMALL, [FINGER_PX, READABLE_PX]) == []
    for headline in page.locator(".headline .words").all_inner_texts():
        assert not NAMES_A_BUTTON.search(headline), headline


def wander(hub, page, game, names, **options):
    """Plays at random with no seats, and yields at each kind of screen, once the page has it."""
    state, rng, seen = (
        hub.start_game(game, *names[: GAMES[game].players[-1]], **options),
        Random(1),
        set(),
    )
    for _ in range(80):
        kind = (state["game"]["phase"], state["picker"] is not None)
        if kind not in seen:
            seen.add(kind)
            shows_rev(page, state)
            yield kind
        if not (offer := any_offer(state["offers"], rng, LIKING)):
            return
        status, answer = hub.attempt("move", offer["body"])
        # A timer may have moved the game on while the screen was being checked.
        assert status == 200 or hub.state["rev"] > state["rev"], answer
        state = answer if status == 200 else hub.state
