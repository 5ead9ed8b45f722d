"""Screens stay on while people play. WebKit's own answer is tested in tests/engines."""

import pytest

from tests.support.browser import shows_rev, stop_clock
from tests.support.sampling import sample

MINUTE = 60_000
COUNT_LOCKS = """
    window.locks = 0;
    navigator.wakeLock.request = async () => {
        locks++;
        return { released: false, release: async () => locks-- };
    };"""
NO_WAKE_LOCK = "delete Navigator.prototype.wakeLock;"
AS_AN_IPHONE = """Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });"""
LOUDEST = """async (url) => {
    const bytes = await (await fetch(url)).arrayBuffer();
    const sound = await new OfflineAudioContext(1, 1, 22050).decodeAudioData(bytes);
    const samples = sound.getChannelData(0);
    return [Math.round(sound.duration), samples.reduce((a, b) => Math.max(a, Math.abs(b)), 0)];
}"""


@pytest.mark.parametrize("path", sample(["/", "/host", "/seat"], "/seat"))
@pytest.mark.parametrize(
    ("script", "awake"),
    [(COUNT_LOCKS, "locks === 1"), (NO_WAKE_LOCK, "!document.querySelector('video').paused")],
    ids=["wake lock", "plain HTTP"],
)
def test_a_screen_stays_on_until_twenty_minutes_after_the_last_move(
    hub, visit, path, script, awake
):
    def wait(minutes):
        page.clock.fast_forward(minutes * MINUTE)
        page.clock.run_for(3000)  # The stream took that for a silence, and opens again.
        return page.evaluate(awake)

    def move(game):
        shows_rev(page, hub.post("lobby", game=game))

    hub.post("lobby", game="omelette")
    url = f"{hub.url}{path}?key={hub.key}"
    page = visit(url, before=lambda page: (stop_clock(page), page.add_init_script(script)))
    assert wait(15)
    move("dish")
    assert wait(19)
    assert not wait(1)
    move("dinner")
    assert wait(1)


def test_an_iphone_plays_an_unmuted_clip_from_a_tap_and_rewinds_it(hub, visit):
    before = NO_WAKE_LOCK + AS_AN_IPHONE
    phone = visit.phone(f"{hub.url}/seat?key={hub.key}", before=lambda p: p.add_init_script(before))
    phone.get_by_label("Your name").tap()
    phone.wait_for_function("() => (window.clip = document.querySelector('video')).currentTime")
    facts = "[clip.currentSrc.slice(-3), clip.videoWidth, clip.muted, clip.loop, clip.volume]"
    assert phone.evaluate(facts) == ["mp4", 64, False, False, 1]
    phone.evaluate("clip.currentTime = 6")
    phone.wait_for_function("() => clip.currentTime < 5 && !clip.paused")
    assert phone.evaluate("clip.played.end(clip.played.length - 1)") < 10


@pytest.mark.parametrize("kind", ["mp4", "webm"])
def test_a_clip_is_pure_silence_and_is_served_in_ranges(hub, visit, kind):
    path = f"/static/media/silence.{kind}"
    assert visit(hub.host).evaluate(LOUDEST, path) == [10, 0]
    headers = {"Authorization": f"Bearer {hub.key}", "Range": "bytes=0-1"}
    part = hub.fetch("GET", path, headers=headers)
    assert (part.status, len(part.body), part.headers["Content-Type"]) == (206, 2, f"video/{kind}")
