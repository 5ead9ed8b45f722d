"""Real fingers, 80 ms to a second apart, on the buttons of every page, in Chromium."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import shows_rev
from tests.support.hub import Hub
from tests.support.phones import Phone, middle, quick_tv
from tests.support.waiting import until

GAPS = (0.08, 0.25, 0.6, 1.0)
SETTLED = 1.6
"""Seconds after which no guard is left of what came before."""
BUTTONS = (
    "#screen :is([data-post], button[data-edit], [data-take]):not(:disabled, [aria-pressed=true])"
)
ADDS_UP = re.compile(r"One \w+ (more|less) for")
QUICKEST = 0.3
"""Seconds after which a second tap on a score's correction is meant."""
OPEN_FOLDS = """() => {
    document.querySelector(".drawer:not([open]) > summary")?.click();
    for (const fold of document.querySelectorAll("details")) fold.open = true;
}"""


@pytest.fixture(scope="module")
def running_hub(tmp_path_factory):
    with Hub(tmp_path_factory.mktemp("hub") / "data") as hub:
        yield hub


def lobby(hub, players):
    hub.start_game("dish", *players)
    hub.play("next")
    hub.post("end")


def dish(hub, players, tips=1, **options):
    hub.start_game("dish", *players, target=3, **options)
    for _ in range(tips):
        hub.play("adjust", "Ana", by=1)


def dish_round_over(hub, players):
    dish(hub, players, tips=0)
    for _ in range(2):
        hub.play("served", "Ben")


def game_after(game, *moves, **options):
    def set_up(hub, players):
        hub.start_game(game, *players, **options)
        for move in moves:
            hub.play(*move.split())

    return set_up


SCENES = {
    "lobby": lobby,
    "tips": dish,
    "last tip": lambda hub, players: dish(hub, players, tips=2),
    "round over": dish_round_over,
    "won": lambda hub, players: dish(hub, players, tips=3),
    "cooking": game_after("omelette", "deal"),
    "check": game_after("omelette", "deal", "ring Ben", "ring Ana", "ring Cy"),
    "scene": game_after("dinner", "next", "next", "next", "next", "next"),
    "verdict": game_after("dinner", "next", "next", "stop Ben", "lock"),
}


class Screens:
    """Two of a kind, and what they got the hub to do."""

    def __init__(self, hub, visit, kind):
        visit.allow("409")
        self.hub, self.opens, self.counted = hub, kind.endswith("moves"), []
        seats = [None, None]
        if kind.startswith("seat"):
            phones = [Phone(visit, hub) for _ in range(2)]
            self.pages, seats = [one.page for one in phones], [one.id for one in phones]
        elif kind.startswith("tv"):
            self.pages = [quick_tv(visit, hub, has_touch=True) for _ in range(2)]
        else:
            self.pages = [visit.phone(hub.host, reduced_motion="reduce") for _ in range(2)]
        self._addresses = [page.url for page in self.pages]
        self.opens |= kind == "host"
        self.players = [("Ana", seats[0]), ("Ben", seats[1]), "Cy"]
        for page in self.pages:
            page.on("dialog", lambda dialog: dialog.accept())
            page.on("response", self._answered)

    def show(self, scene):
        self.scene = scene
        self.hub.post("settings", language="en")
        self.hub.post("sound", sound="on")
        lobby(self.hub, self.players)  # So that there is always the same game to take up.
        SCENES[scene](self.hub, self.players)
        self.hub.post("how-to", page=None)
        for page in self.pages:
            shows_rev(page, self.hub.state)
            if self.opens:
                page.evaluate(OPEN_FOLDS)

    def labels(self):
        return self._buttons(self.pages[0]).evaluate_all(
            "all => all.map((one) => one.ariaLabel ?? one.textContent.trim())"
        )

    def tap_twice(self, label, gap, phones):
        """How many requests and seat presses that made count."""
        first, second = self.pages[0], self.pages[phones - 1]
        index = [label in text for text in self.labels()].index(True)
        button = self._buttons(first).nth(index)
        button.scroll_into_view_if_needed()
        scrolls = "[scrollY, document.querySelector('details > .controls')?.scrollTop]"
        second.evaluate(
            "([y, top]) => { scrollTo(0, y); document.querySelector('details > .controls')?.scrollTo(0, top); }",  # noqa: E501
            first.evaluate(scrolls),
        )
        first.wait_for_timeout(SETTLED * 1000)
        # On a seat's page some buttons are their owner's, so two of those are two acts.
        bodies = {self._buttons(p).nth(index).get_attribute("data-body") for p in (first, second)}
        if label == "Leave the table":  # It has no body, and means whoever holds the phone.
            bodies = {first, second}
        spot, rev, self.counted = middle(button), self.hub.state["rev"], []
        # The tap that takes a score to 0 or ends the game leaves nothing for a second to count.
        more_to_count = "more" in label and self.scene != "last tip"
        more_to_count |= " less for" in label and self.hub.state["game"]["scores"]["Ana"] > 1
        began = time.monotonic()
        first.touchscreen.tap(**spot)
        first.wait_for_timeout(max(0, began + gap - time.monotonic()) * 1000)
        apart = time.monotonic() - began
        second.touchscreen.tap(**spot)
        second.wait_for_timeout(400)
        if apart > max(gap, 1.0) + 0.1:  # A busy machine has made it two separate taps.
            return None
        if label == "Order up!" and len(bodies) == 1:
            # Slams on two screens are a ding-ding within half a second, and then two cooks.
            return len(self.hub.state["game"]["rings"]) - (phones == 2 and gap > 0.5)
        if ADDS_UP.match(label) and phones == 1:
            if gap < QUICKEST < apart + 0.03:  # A busy machine has made it two taps.
                return None
            return self.hub.state["rev"] - rev - (gap > QUICKEST and more_to_count)
        counted = max(len(self.counted), self.hub.state["rev"] - rev)
        # Of two players' own acts, the second is refused if the first has changed its screen.
        return 1 if counted == len(bodies) else counted

    def counts_once(self, scene, label, gap, phones):
        for _ in range(3):
            self.show(scene)
            counted = self.tap_twice(label, gap, phones)
            self._come_back()
            if counted is not None:
                print(scene, label, gap, phones, "counted", counted)
                return counted == 1
        pytest.fail("the machine is too busy to tap twice in time")

    def _buttons(self, page):
        inside = f"details > .controls {BUTTONS.removeprefix('#screen ')}"
        over_the_page = self.opens and page.locator("details > .controls").count()
        return page.locator(inside if over_the_page else BUTTONS).locator("visible=true")

    def _come_back(self):
        for page, address in zip(self.pages, self._addresses, strict=True):
            if page.url != address:
                page.goto(address)

    def _answered(self, response):
        if response.request.method == "POST" and "/api/" in response.url and response.ok:
            self.counted.append(response.url)


@pytest.mark.parametrize(
    ("kind", "cases"),
    [
        (
            "host",
            [
                ("tips", "Ana filled a check", 0.08, 1),
                ("tips", "Ana filled a check", 1.0, 2),
                ("last tip", "Ana filled a check", 0.25, 1),
                ("lobby", "Remove Ana", 0.25, 1),
                ("lobby", "Start", 0.6, 1),
            ],
        ),
        (
            "seat",
            [
                ("check", "is wrong", 1.0, 2),
                ("cooking", "Order up!", 0.166, 1),
                ("cooking", "Last call", 0.6, 2),
                ("verdict", "Yes, no mistake", 0.25, 2),
            ],
        ),
        ("seat moves", [("scene", "One chip more for Ana", gap, 1) for gap in (0.08, 0.6)]),
        ("tv", [("lobby", "Players", 0.6, 2)]),
        ("tv moves", [("tips", "Undo", 0.25, 1)]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_two_taps_count_once(hub, visit, kind, cases):
    screens = Screens(hub, visit, kind)
    assert [case for case in cases if not screens.counts_once(*case)] == []


@pytest.mark.long(minutes=35)
@pytest.mark.parametrize("kind", ["host", "seat", "seat moves", "tv", "tv moves"])
def test_two_taps_count_once_on_every_button(hub, visit, kind):
    screens, cases, met = Screens(hub, visit, kind), [], set()
    for scene in SCENES:
        screens.show(scene)
        for label in screens.labels():
            # Of buttons that differ only in their player, the first stands for all.
            alike = re.sub("Ana|Ben|Cy", "", label), "filled" in label and scene
            if alike not in met:
                met.add(alike)
                cases += [(scene, label, GAPS[(len(met) + n) % len(GAPS)], n) for n in (1, 2)]
    print(f"{kind}: {len(cases)} pairs of taps")
    assert not (failed := [case for case in cases if not screens.counts_once(*case)]), str(failed)


def test_a_phones_ring_carries_its_owners_name_and_its_verdict_names_the_cook(hub, visit):
    screens = Screens(hub, visit, "seat")
    assert screens.counts_once("cooking", "Order up!", 0.166, 1)
    assert [ring["player"] for ring in hub.state["game"]["rings"]] == ["Ana"]
    screens.show("check")
    assert screens.labels() == ["Ben's omelette is right", "Ben's omelette is wrong"]


def test_the_second_phone_is_told_who_counted_the_check(hub, visit):
    screens = Screens(hub, visit, "seat moves")
    assert screens.counts_once("tips", "Ana filled a check", 0.6, 2)
    expect(screens.pages[1].get_by_role("alert")).to_contain_text("Ana's phone has just counted")


def test_a_tap_that_shuts_the_drawer_turns_no_tile_and_two_quick_ones_turn_two(hub, visit):
    hub.start_game("dish", "Ana", "Ben", dealer="screen", cranks=0)
    tablet, held = quick_tv(visit, hub, has_touch=True), []
    tiles = [middle(tablet.get_by_label(f"Row 1, tile {n}", exact=True)) for n in (1, 2, 3)]
    tablet.get_by_text("Moves and undo").tap()
    tablet.route("**/api/move", lambda route: held.append(route))
    for tile in tiles:
        tablet.touchscreen.tap(**tile)
        tablet.wait_for_timeout(100)
    for sent in (1, 2):
        until(lambda sent=sent: tablet.evaluate("0") or len(held) == sent, "a tile's request")
        held[-1].continue_()
    assert hub.when(lambda state: len(state["game"]["turned"]) == 2)["game"]["turned"] == [1, 2]


def test_the_drawer_opens_with_the_moves_of_the_latest_screen(hub, visit):
    dish(hub, ["Ana", "Ben"], tips=0)
    tv = quick_tv(visit, hub)
    for player in ("Ana", "Ben"):
        shows_rev(tv, state := hub.play("adjust", player, by=1))
        tv.get_by_text("Moves and undo").click()
        expect(tv.locator(".drawer .undo")).to_have_text(state["undo"])
        tv.get_by_text("Moves and undo").click()


def test_space_after_an_undo_in_the_drawer_undoes_no_more(hub, visit):
    dish(hub, ["Ana", "Ben"], tips=2)
    tv = quick_tv(visit, hub)
    hub.hold("bell", "challenge")
    tv.locator(".menu-picker").get_by_text("Undo").click()
    tv.wait_for_timeout(SETTLED * 1000)
    tv.locator(".drawer").get_by_role("button", name="Undo").click()
    expect(tv.locator(".menu-picker")).to_have_count(0)
    tv.wait_for_timeout(SETTLED * 1000)
    tv.keyboard.press("Space")
    assert hub.when(lambda state: state["game"]["turn"] == "Ben")["game"]["scores"]["Ana"] == 1
