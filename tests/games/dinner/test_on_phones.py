"""A short German dinner in Chromium: a TV, two phones, and two guests who have none."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.browser import browser, check_layout, visit
from tests.support.hub import Hub
from tests.support.phones import QUICK_TIMERS, Phone, quick_tv

__all__ = ["browser", "visit"]

GUESTS = ("Oma", "Opa")


class Evening:
    def __init__(self, hub, visit):
        self.hub, self.acts = hub, Counter()
        self.tv = quick_tv(visit, hub)
        self.ana, self.ben = Phone(visit, hub).join("Ana"), Phone(visit, hub).join("Ben")
        for guest in GUESTS:
            hub.post("join", name=guest)
        hub.post("settings", language="de")
        self.ana.tap("Spiel wählen")
        self.ana.tap("Dinner for One")
        hub.when(lambda state: state["lobby"]["game"] == "dinner")
        self.ana.page.locator(".more").get_by_role("button", name="Ohne Schachtel starten").tap()
        hub.when(lambda state: state["game"])

    @property
    def game(self):
        return self.hub.state["game"]

    def act(self, kind, phone, button):
        phone.catch_up()
        check_layout(phone.page)
        rev = self.hub.state["rev"]
        phone.tap(button)
        self.hub.when(lambda state: state["rev"] > rev)
        self.acts[kind] += 1

    def next(self):
        (label,) = (one["label"] for one in self.hub.state["offers"] if one["place"] == "on")
        self.act("bell", self.ana, label)

    def catch_out(self, card):
        """A guest calls Stop, and Ana's phone does the rest."""
        actor = self.game["cast"][card - 1]
        caller = GUESTS[self.acts["stop"] % 2]
        self.act("stop", self.ana, f"{caller} ruft Stopp")
        assert self.game["challengers"] == [caller]
        expect(self.tv.get_by_role("heading", level=1)).to_have_text("Welche Karte war es?")
        self.act("card", self.ana, f"Karte {card}, gespielt von {actor}")
        shown = self.hub.when(lambda state: state["game"]["card"])["game"]["card"]
        expect(self.ben.page.locator(".scene-card h2")).to_have_text(shown["title"])
        self.act("verdict", self.ben, f"Nein, {actor} hat gepatzt")


@pytest.mark.long
def test_a_short_german_dinner_with_two_guests_who_have_no_phones(tmp_path, visit):
    (tmp_path / "quick.toml").write_text(QUICK_TIMERS)
    with Hub(tmp_path / "data", "--config", tmp_path / "quick.toml") as hub:
        evening, scenes = Evening(hub, visit), 0
        assert evening.game["options"]["chip_limit"] == 3
        expect(evening.tv.get_by_text("Sind denn alle da, James?")).to_be_visible()
        while (game := evening.game)["phase"] != "over":
            # Ben fluffs his first card in every row of five.
            if game["phase"] == "acting" and game["row"] == 5:
                scenes += (card := game["cast"].index("Ben") + 1)
                evening.catch_out(card)
            else:
                scenes += game["row"] if game["phase"] == "acting" else 0
                evening.next()
        print(scenes, "scenes", evening.acts)
        assert game["scores"] == {"Ana": 0, "Ben": 3, "Oma": 0, "Opa": 0}
        assert (scenes, evening.acts) == (34, {"bell": 26, "stop": 3, "card": 3, "verdict": 3})
        visit.close()
