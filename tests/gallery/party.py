"""A real hub with a TV, a host's phone and seated players, whose timers wait to be looked at."""

import re
from contextlib import contextmanager
from functools import partial

from hub.games import GAMES
from tests.support.hub import TABLEBELL, Hub
from tests.support.phones import Phone
from tests.support.waiting import until

PATIENT_TIMERS = """[timers]
echo = 0
cover_echo = 0
verdict_guard = 0
countdown = 90
last_call = 90
judging = 90
curtain = 90
lock = 90
showing = 90
pointing = 90
first_shown = 90
answer_shown = 90
note_shown = 90
"""
REMEMBER_THE_SCREEN = """window.EventSource = class extends EventSource {
    constructor(url) {
        super(url);
        window.asked = url.replace(/&line=\\w+|^[^?]*/g, "");
        this.addEventListener("screen", ({ data }) => (window.drawn = JSON.parse(data)));
    }
}"""


class Party:
    """The first two play on phones, and the others on wired seats."""

    def __init__(self, hub, visit, names, size):
        self.hub = hub
        self.names = names
        self.phones = [Phone(visit, hub), Phone(visit, hub)]
        self.pages = {
            "tv": visit(hub.tv, size),
            "seat": self.phones[0].page,
            "host": visit.phone(hub.host),
        }
        for page in self.pages.values():
            page.add_init_script(REMEMBER_THE_SCREEN)
            page.reload()

    @property
    def game(self):
        return self.hub.state["game"]

    def players(self, game):
        seats = [*(phone.id for phone in self.phones), *(f"wired-{n}" for n in range(1, 6))]
        return list(zip(self.names, seats, strict=True))[: GAMES[game].players[-1]]

    def start(self, game, **options):
        """With as many players as the game takes. Gives their names."""
        return list(self.hub.start_game(game, *self.players(game), **options)["game"]["scores"])

    def play_until(self, phase, **fields):
        while not ({"phase": phase} | fields).items() <= self.game.items():
            self.hub.play("next")

    def show(self, scenes):
        """Each caption, once every page has drawn it."""
        for scene in scenes:
            for caption in scene(self):
                for page in self.pages.values():
                    until(partial(self._is_up_to_date, page), caption)
                yield caption

    def _is_up_to_date(self, page):
        """Whether it shows what a new page would, but for a running timer's numbers."""
        if not page.locator("#screen").count():
            return True
        asked, drawn = page.evaluate("[window.asked, window.drawn]")
        if not drawn:
            return False
        with self.hub.events(asked) as events:
            wanted = next(html for name, html in events if name == "screen")
        rev = f'data-rev="{self.hub.state["rev"]}"'
        return rev in drawn and re.sub(r"[\d.,]", "", drawn) == re.sub(r"[\d.,]", "", wanted)


@contextmanager
def party_at(data, visit, names, size, language="en", program=TABLEBELL, gpio="mock"):
    data.mkdir()
    (data / "config.toml").write_text(f'address = "10.42.0.1:8080"\n{PATIENT_TIMERS}')
    with Hub(data, "--gpio", gpio, program=program) as hub:
        hub.post("settings", language=language)
        yield Party(hub, visit, names, size)
        visit.close()
