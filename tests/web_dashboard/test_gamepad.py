"""An arcade encoder or Buzz! controllers at the TV, in Chromium with a stand-in `getGamepads`."""

import pytest
from playwright.sync_api import expect

from hub.engine.play.table_state import replay
from hub.games.moves import Malformed
from tests.support.browser import check_page
from tests.support.hub import Hub
from tests.support.phones import QUICK_TIMERS, quick_tv
from tests.support.programs import ROOT
from tests.support.table import start
from tests.support.waiting import until
from tests.web_dashboard.test_keys import listening, looked

ENCODER = "DragonRise Inc. Generic USB Joystick (Vendor: 0079 Product: 0006)"
BELL, CHALLENGE, ANA, BEN, SPARE = 4, 3, 0, 5, 10
LAYOUT = [f"{ENCODER} #1:{button}" for button in (BELL, CHALLENGE, ANA, BEN)]
TAP_MS, HOLD_MS = 60, 700

RACES = """async ({ stamps, sampling }) => {
    const { Reader } = await import("/static/js/gamepad/reader.js");
    let seed = 1;
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const found = { presses: 0, edges: 0, outside: 0, widest: 0 };
    for (let race = 0; race < 150; race++) {
        const reader = new Reader();
        const downs = [0, 1, 2].map(() => 100 + 60 * random());
        const stall = race % 2 ? 80 + 80 * random() : Infinity;
        let now = 0;
        const look = () => {
            const read = now - (now % sampling);
            const bouncing = (down) => read - down > 30 && read - down < 38;
            const pressed = downs.map((at) => at <= read && read < at + 600 && !bouncing(at));
            const changes = downs.filter((down) => down <= read);
            const latest = Math.ceil(Math.max(0, ...changes) / sampling) * sampling;
            const timestamp = { latest, jitter: read, zero: 0, epoch: 1e12 }[stamps];
            const buttons = pressed.map((one) => ({ pressed: one }));
            return [{ index: 0, id: "pad", connected: true, timestamp, buttons }];
        };
        for (; now < 900; now += Math.abs(now - stall) < 3 ? 300 : 4 + 2 * random()) {
            for (const { button, down, when } of reader.look(look, () => now)) {
                found.edges++;
                if (!down) continue;
                const truth = downs[button.split(":")[1]];
                found.presses++;
                found.outside += truth < when.since || truth > when.timeStamp;
                const width = stall === Infinity ? when.timeStamp - when.since : 0;
                found.widest = Math.max(found.widest, width);
            }
        }
    }
    return found;
}"""


class Gamepad:
    def __init__(self, visit, hub):
        stand_in = ROOT / "tests/support/gamepad.js"
        self.hub, self.index = hub, 0
        self.tv = quick_tv(visit, hub, before=lambda page: page.add_init_script(path=stand_in))
        self.do("plug", 0, ENCODER)

    def do(self, deed, *args):
        return self.tv.evaluate(f"(args) => gamepads.{deed}(...args)", args)

    def wait_for_the_page(self):
        """A button that is down as the page opens is no press."""
        self.tv.evaluate("new Promise((done) => setTimeout(done, 1100))")

    def push(self, *buttons, ms=TAP_MS):
        self.do("push", self.index, buttons, ms)

    def play(self, *buttons, ms=TAP_MS, then):
        looked(self.tv, self.hub)
        self.push(*buttons, ms=ms)
        return self.hub.when(then)


@pytest.mark.long
def test_a_whole_game_from_the_first_press_through_an_unplug_and_a_restart(tmp_path, visit):
    visit.allow("net::ERR")
    (tmp_path / "quick.toml").write_text(QUICK_TIMERS)
    with Hub(tmp_path / "data", "--config", tmp_path / "quick.toml", "--gpio", "auto") as hub:
        hub.post("lobby", game="dish", options={"target": 2})
        pad = Gamepad(visit, hub)
        asks = pad.tv.get_by_role("dialog").locator(".ask:visible")
        pad.wait_for_the_page()
        for button, question in [(SPARE, "the bell"), (BELL, "challenge"), (CHALLENGE, "own")]:
            pad.push(button, ms=150)
            expect(asks).to_contain_text(question)
        for button in (ANA, ANA, SPARE):
            pad.push(button)
        check_page(pad.tv)
        pad.push(CHALLENGE)
        pad.push(BEN)
        pad.push(BELL)
        state = hub.when(lambda state: state["gamepad"])
        assert (state["gamepad"], state["players"], state["picker"]["title"]) == (
            LAYOUT,
            [],
            "Set up",
        )

        pad.play(ANA, then=lambda state: state["players"])
        pad.play(BEN, then=lambda state: len(state["players"]) == 2)
        expect(pad.tv.get_by_role("heading", level=1)).to_have_text("Hold the bell to start!")
        pad.play(BELL, ms=HOLD_MS, then=lambda state: state["game"])
        pad.play(ANA, ms=HOLD_MS, then=lambda state: state["game"]["scores"]["Fox"])
        pad.do("unplug", 0)
        expect(pad.tv.get_by_text("The buttons are unplugged")).to_be_visible()
        expect(pad.tv.locator(".legend")).to_contain_text("Space")
        pad.index = 2
        pad.do("plug", 2, ENCODER, [BEN])
        expect(pad.tv.get_by_text("The buttons are unplugged")).to_be_hidden()
        pad.play(BELL, then=lambda state: state["game"]["turn"] == "Owl")

        pad.tv.context.close()
        hub.kill()
        hub.start()
        pad = Gamepad(visit, hub)
        pad.wait_for_the_page()
        game = pad.play(ANA, ms=2 * HOLD_MS, then=lambda state: state["game"]["winners"])["game"]
        assert game["scores"] == {"Fox": 2, "Owl": 0}
        pad.tv.goto("about:blank")


def test_a_press_during_a_stall_is_sent_with_all_of_it_and_an_unplug_lets_go(hub, visit):
    hub.post("gamepad", buttons=LAYOUT)
    pad = Gamepad(visit, hub)
    edges = listening(pad.tv)
    pad.wait_for_the_page()
    pad.push(SPARE, ms=150)
    expect(pad.tv.get_by_text("That button has no job")).to_be_visible()
    with pad.tv.expect_request(lambda request: '"edge"' in (request.post_data or "")) as sent:
        pressed = pad.tv.evaluate(
            """(button) => {
                const pressed = gamepads.set(0, [button], true);
                while (performance.now() < pressed + 80);
                gamepads.set(0, [19], false);
                return pressed;
            }""",
            CHALLENGE,
        )
    (edge,) = (s["message"] for s in sent.value.post_data_json["said"] if "down" in s["message"])
    assert edge["us"] - edge["slack"] <= (pressed - 25 - 16) * 1000
    assert edge["us"] >= pressed * 1000
    pad.do("unplug", 0)
    until(lambda: ("key-challenge", False) in edges())
    assert edges() == [("key-challenge", True), ("key-challenge", False)]


def test_every_span_covers_the_press_whatever_the_pads_timestamp_says(hub, visit):
    tv = visit(hub.host)
    for stamps in ("latest", "jitter", "zero", "epoch"):
        for sampling in (4, 16):
            found = tv.evaluate(RACES, {"stamps": stamps, "sampling": sampling})
            assert (found["presses"], found["edges"], found["outside"]) == (450, 900, 0)
            assert found["widest"] <= 16 + 6


def test_the_buttons_are_kept_through_a_new_game_and_a_restart():
    table = start("dish", "Ana", "Ben")
    rev = table.state["rev"]
    assert table.request("gamepad", buttons=LAYOUT)["rev"] == rev
    start("omelette", "Cy", "Di", table=table)
    table.restart(replay(table.rows))
    assert table.state["gamepad"] == LAYOUT
    for buttons in (["a", "a"], list("abcdefghij"), ["a" * 201], [1]):
        with pytest.raises(Malformed):
            table.request("gamepad", buttons=buttons)
