"""What a phone says of when it was pressed."""

import time
from collections import Counter
from random import Random

import pytest

from tests.support.hub import Hub
from tests.support.phones import QUICK_TIMERS, Phone, middle, press_apart, uneven_network

ON_THE_BENCH = """async () => {
    const { Seat } = await import("/static/js/seat/protocol.js");
    const said = [];
    window.fetch = async (_, { body }) => {
        said.push(...JSON.parse(body).said.map(({ message }) => message));
        return new Response();
    };
    const sent = async (t) => {
        while (!said.some((one) => one.t === t)) await new Promise((done) => setTimeout(done, 5));
        return said.find((one) => one.t === t);
    };
    const busy = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };
    const seat = new Seat("phone-bench", 40);
    SCRIPT
}"""


@pytest.fixture
def bench(hub, visit):
    """Runs a script on a seat whose messages go nowhere."""
    return lambda script: visit(hub.host).evaluate(ON_THE_BENCH.replace("SCRIPT", script))


def test_a_pong_waits_for_a_release_that_is_on_its_way(bench):
    pong = bench("""
        seat.press({ timeStamp: performance.now() });
        const timeStamp = performance.now();
        seat.hear({ t: "ping", n: 1 });
        setTimeout(() => seat.release({ timeStamp }), 20);
        return sent("pong");""")
    assert pong["seq"] == 2


def test_a_pong_names_a_press_that_was_queued_behind_the_ping_and_admits_the_latency(bench):
    pong = bench("""
        const timeStamp = performance.now();
        setTimeout(() => seat.press({ timeStamp }));
        busy(80);
        seat.hear({ t: "ping", n: 1 });
        return sent("pong");""")
    assert pong["seq"] == 1
    assert 60_000 <= pong["slack"] < 80_000


def test_a_phone_admits_its_latency_before_its_first_press(hub, visit):
    phone = Phone(visit, hub)
    (seat,) = (seat for seat in hub.state["seats"] if seat["id"] == phone.id)
    assert seat["error_ms"] >= 20


def test_a_tap_on_a_busy_phone_is_no_hold(hub, visit):
    ana = Phone(visit, hub).join()
    # A hold would leave the lobby, but a phone has no big button there, so we lend it one.
    ana.page.evaluate("""() => {
        const button = document.body.appendChild(document.createElement("button"));
        button.dataset.button = "";
        Object.assign(button.style, { position: "fixed", inset: "40%", width: "20%", zIndex: 5 });
    }""")
    ana.page.evaluate("""addEventListener("pointerdown", () => {
        for (const end = performance.now() + 1500; performance.now() < end; );
    })""")
    finger, began = middle(ana.button), time.time()
    ana.touch("Start", finger, at=began)
    ana.touch("End", at=began + 0.1)
    hub.when(lambda state: "Hold the seat to leave" in str(state["notice"]))
    assert ana.player == "Fox"


def race(hub, first, second, gap):
    """The two rings."""
    hub.start_game(
        "omelette", *((phone.id, phone.id) for phone in (first, second)), ring_with="seats"
    )
    hub.play("deal")
    press_apart(first, second, gap)
    return hub.when(lambda state: len(state["game"]["rings"]) == 2)["game"]["rings"]


@pytest.mark.long(minutes=16)
def test_presses_are_ranked_by_the_hand_through_100_ms_of_uneven_delay(tmp_path, visit):
    config = tmp_path / "quick.toml"
    config.write_text(QUICK_TIMERS)
    rng, tallies = Random(1), {}
    with Hub(tmp_path / "data", "--config", config) as hub, uneven_network(hub, 0.1) as far:
        phones = [Phone(visit, hub), Phone(visit, hub, far)]
        for gap_ms, pairs in ((30, 200), (300, 50)):
            tally, errors = Counter(), []
            for _ in range(pairs):
                first, second = rng.sample(phones, 2)
                one, other = race(hub, first, second, gap_ms / 1000)
                right = one["player"] == first.id
                tally["right"] += right
                tally["photo finishes"] += one["photo_finish"]
                tally["wrong with no photo finish"] += not right and not one["photo_finish"]
                errors.append(abs(other["behind_ms"] * (1 if right else -1) - gap_ms))
            tallies[gap_ms] = tally
            errors.sort()
            print(f"{pairs} pairs {gap_ms} ms apart: {dict(tally)}", end="; ")
            print(f"the gap was off by {errors[pairs // 2]:.1f} ms, at most {errors[-1]:.1f}")
        for phone in phones:
            phone.page.close()
    assert tallies[30]["right"] >= 190
    assert tallies[30]["wrong with no photo finish"] == 0
    assert (tallies[300]["right"], tallies[300]["photo finishes"]) == (50, 0)
