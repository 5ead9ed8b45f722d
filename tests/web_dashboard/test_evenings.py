"""Whole evenings on a laptop with no buttons, in which no screen names one that is missing."""

import pytest

from hub.games import GAMES
from tests.support.browser import check_layout, shows_rev
from tests.support.button_words import missing_buttons
from tests.support.hub import Hub
from tests.support.phones import QUICK_TIMERS, Phone, quick_tv
from tests.web_dashboard.test_keys import looked

SHORT = {
    "omelette": {},
    "dinner": {"chip_limit": 2},
    "dish": {"target": 2},
    "buzzer": {"target": 2},
}
KEYS = {"bell": "Space", "challenge": "Enter"}


@pytest.fixture
def hub(tmp_path):
    """Its pins are as `make serve` leaves them."""
    (tmp_path / "quick.toml").write_text(QUICK_TIMERS)
    with Hub(tmp_path / "data", "--config", tmp_path / "quick.toml", "--gpio", "auto") as running:
        yield running


def next_move(state):
    """A move and its player on a short way to the win, or None while a timer has the turn."""
    game = state["game"]
    first, second = game["scores"]
    if game["id"] == "omelette":
        on_screen = game["options"]["dealer"] == "screen"
        deal = "count_down" if on_screen else "deal"
        rung = [ring["player"] for ring in game["rings"]]
        return {
            "ready": None if game["countdown"] else (deal, None),
            "cooking": ("ring", second if rung else first),
            "checking": None if on_screen else ("correct", game["turn"]),
        }[game["phase"]]
    if game["id"] == "dinner":
        return {
            "acting": ("stop", second if game["turn"] == first else first),
            "challenge": None,
            "verdict": ("mistake", None),
        }.get(game["phase"], ("next", None))
    if game["id"] == "dish":
        return "served", first
    return {"armed": ("ring", first), "answering": ("correct", None)}.get(game["phase"])


class Evening:
    """A subclass has the hands: `turn_page`, `start`, `rest`, `play` and `leave`."""

    has_keys = False

    def __init__(self, hub, visit):
        self.hub = hub
        self.tv, self.host = quick_tv(visit, hub), visit.phone(hub.host, reduced_motion="reduce")
        self.pages = [self.tv, self.host]
        self.named = set()

    def read(self):
        """Every screen, once it has caught up."""
        state = self.hub.state
        for page in self.pages:
            shows_rev(page, state)
            self.named |= missing_buttons(page.inner_html("#screen"), self.has_keys)

    def until(self, condition):
        state = self.hub.when(condition)
        self.read()
        return state

    def play_games(self, games):
        for id in games:
            self.hub.post("lobby", game=id, options=SHORT[id])
            self.hub.post("how-to", page=1)
            for page in range(1, len(GAMES[id].how_to) + 1):
                self.tv.locator(f'[data-key="how-to-{page}"]').wait_for()
                self.read()
                check_layout(self.tv)
                self.turn_page()
            self.until(lambda state: not state["how_to"])
            check_layout(self.tv)
            self.start(box=None if id == "buzzer" else id in self.boxes)
            self.until(lambda state: state["game"])
            self.rest()
            self.win()
            self.leave()
            self.until(lambda state: not state["game"])

    def win(self):
        laid_out = set()
        while True:
            state = self.until(lambda state: state["game"]["winners"] or next_move(state))
            if state["game"]["phase"] not in laid_out:
                laid_out.add(state["game"]["phase"])
                check_layout(self.tv)
            if state["game"]["winners"]:
                return
            self.play(state, *next_move(state))
            self.hub.when(lambda now, rev=state["rev"]: now["rev"] > rev)


def legend_line(state, move, player):
    """A player's own seat is preferred."""
    lines = [line for line in state["legend"] if line["move"] == move]
    own = [line for line in lines if line["button"] == "seat" and player in line["players"]]
    return (own or lines)[0]


class OnPhones(Evening):
    boxes = ("dish",)

    def __init__(self, hub, visit):
        super().__init__(hub, visit)
        self.phones = {name: Phone(visit, hub) for name in ("Ana", "Ben")}
        self.ana = self.phones["Ana"]
        self.read()
        for name, phone in self.phones.items():
            phone.join(name)
            self.pages.append(phone.page)

    def turn_page(self):
        self.ana.page.locator(".lesson-box .turn-page .go").tap()

    def start(self, box):
        self.ana.tap({None: "Start", True: "Start with the box", False: "Start without it"}[box])

    def rest(self):
        self.tv.get_by_role("button", name="Menu").click()
        self.tv.locator(".menu-picker").wait_for()
        self.read()
        self.tv.locator(".menu-picker").get_by_role("button", name="Pause").click()
        self.until(lambda state: state["paused"])
        self.ana.tap("Play on")
        self.until(lambda state: not state["paused"])

    def play(self, state, move, player):
        line, phone = legend_line(state, move, player), self.phones[player or "Ana"]
        if (state["game"]["id"], move, player) == ("omelette", "ring", "Ana"):
            phone.cook(phone.seen_order())  # The hub judges the pan that a phone sends.
        if line["button"] == "seat":
            looked(self.tv, self.hub)
            with phone.holding():
                self.hub.when(lambda now: now["rev"] > state["rev"])
        else:
            page = self.host if state["game"]["id"] == "buzzer" else phone.page
            page.locator(f"""[data-body*='"move":"{move}"']:visible""").first.tap()

    def leave(self):
        self.ana.tap("Another game")


class OnKeys(Evening):
    has_keys = True
    boxes = ("omelette", "dish")

    def __init__(self, hub, visit):
        super().__init__(hub, visit)
        self.read()
        for count in (1, 2):
            self.tv.keyboard.press(str(count))
            self.until(lambda state, count=count: len(state["players"]) == count)

    def press(self, key, until):
        """Holds it down for as long as it takes."""
        looked(self.tv, self.hub)
        self.tv.keyboard.down(key)
        self.hub.when(until)
        self.tv.keyboard.up(key)

    def tap(self, key):
        looked(self.tv, self.hub)
        self.tv.keyboard.press(key)

    def turn_page(self):
        self.tap("Space")

    def pick(self, label):
        picker = self.until(lambda state: state["picker"])["picker"]
        for line in range(1, [item["label"] for item in picker["items"]].index(label) + 1):
            self.tap("Enter")
            self.hub.when(lambda state, line=line: state["picker"]["cursor"] == line)
        self.tap("Space")

    def start(self, box):
        self.press("Space", lambda state: state["game"] or state["picker"]["kind"] == "question")
        if box is not None:
            self.pick("Start with the box" if box else "Start without it")

    def rest(self):
        self.press("m", lambda state: state["picker"] and state["picker"]["kind"] == "menu")
        self.pick("Pause")
        self.until(lambda state: state["paused"])
        assert "Hold Space to play on." in self.tv.inner_text(".headline")
        self.press("Space", lambda state: not state["paused"])

    def play(self, state, move, player):
        """By the key that the legend shows."""
        line = legend_line(state, move, player)
        shows_rev(self.tv, state)
        seats = {one["name"]: one["seat"].removeprefix("key-") for one in state["players"]}
        key = KEYS.get(line["button"]) or seats[player]
        assert {key, "1–7" if key.isdigit() else key} & set(
            self.tv.locator(".legend kbd").all_inner_texts()
        )
        if line["how"] == "hold":
            self.press(key, lambda now: now["rev"] > state["rev"])
        else:
            self.tap(key)

    def leave(self):
        self.press("Enter", lambda state: not state["game"])


@pytest.mark.long
@pytest.mark.parametrize("hands", [OnPhones, OnKeys], ids=["on phones", "on keys"])
def test_no_screen_names_a_missing_button_all_evening(hub, visit, hands):
    evening = hands(hub, visit)
    evening.play_games(SHORT)
    assert evening.named == set()
