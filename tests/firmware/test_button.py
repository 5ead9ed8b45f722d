import random

import pytest

from tests.firmware.virtual import ping, play, play_all, tap
from tests.support.sampling import sizes


def directions(run):
    return [edge["down"] for edge in run.edges]


def test_a_press_and_its_release_are_stamped_within_a_loop():
    run = play(500, pin=tap(100.3))
    assert directions(run) == [True, False]
    for edge, moment in zip(run.edges, [100.3, 180.3], strict=True):
        assert run.holds(edge, moment)
        assert edge["slack"] < 1500
        assert run.span(edge)[1] - moment < 0.1
    assert run.edges[0]["at"] < 105


def test_bounce_gives_one_edge_with_the_time_of_first_contact():
    pin = [*tap(100, 0.4), *tap(101, 0.7), (103, True), *tap(200.5, 1), (200, False)]
    run = play(500, pin=pin)
    assert directions(run) == [True, False]
    assert run.span(run.edges[0])[1] == pytest.approx(100, abs=0.1)
    assert run.span(run.edges[1])[1] == pytest.approx(200, abs=0.1)


@pytest.mark.parametrize("length", [0.005, 0.05, 1.5])
def test_a_glitch_that_it_was_awake_for_is_ignored(length):
    run = play(600, pin=[*tap(100, length), *tap(300)])
    assert directions(run) == [True, False]
    assert run.span(run.edges[0])[0] > 298


def test_a_gap_in_a_held_press_is_ignored():
    assert directions(play(800, pin=[*tap(100, 200), *tap(310, 200)])) == [True, False]


def test_a_glitch_just_before_a_press_does_not_make_it_earlier():
    run = play(400, pin=[*tap(100, 0.005), *tap(108)])
    assert run.holds(run.edges[0], 108)


def test_hum_on_the_wire_neither_rings_nor_silences_the_seat():
    hum = [change for at in range(100, 900, 10) for change in tap(at, 0.005)]
    run = play(900, pin=hum, inbox=[ping(500, 1)])
    assert run.edges == []
    assert run.sent("pong")[0]["at"] < 530


def test_a_very_short_tap_counts_and_so_does_the_next():
    assert directions(play(900, pin=[*tap(100, 5), *tap(600)])) == [True, False] * 2


def test_a_press_during_a_stall_admits_its_doubt():
    stalled, awake = play_all(
        [
            {"until": 500, "pin": tap(110, 200), "stalls": [(100, 100)]},
            {"until": 500, "pin": tap(150, 200)},
        ]
    )
    first, second = stalled.span(stalled.edges[0]), awake.span(awake.edges[0])
    assert first[1] > second[1], "by stamps alone, the later press would win"
    assert first[0] <= 110 < second[0], "but the spans overlap: a photo finish"


@pytest.mark.parametrize("at", [99.5, 120])
def test_a_press_whose_release_it_slept_through_is_kept(at):
    run = play(500, pin=tap(at, 40), stalls=[(100, 100)])
    assert directions(run) == [True, False]
    assert run.holds(run.edges[0], at)
    assert run.holds(run.edges[1], at + 40)


def test_two_taps_with_the_gap_slept_through_are_not_one_hold():
    run = play(700, pin=[*tap(100), *tap(280, 150)], stalls=[(150, 200)])
    assert directions(run) == [True, False] * 2
    assert all(map(run.holds, run.edges, [100, 180, 280, 430]))


def test_a_stall_alone_is_no_press():
    assert play(500, pin=tap(97, 0.05), stalls=[(100, 200)]).edges == []


def test_a_button_held_at_power_on_does_not_ring():
    run = play(700, pin=[*tap(0, 200), *tap(400)])
    assert [(edge["seq"], edge["down"]) for edge in run.edges] == [(1, True), (2, False)]
    assert run.holds(run.edges[0], 400)


def test_two_presses_either_side_of_the_tick_wrap():
    run = play(700, pin=[*tap(200), *tap(400)], wrap_at=350)
    assert run.edges[2]["us"] - run.edges[0]["us"] == pytest.approx(200_000, abs=100)


def test_the_wrap_may_fall_anywhere_in_a_press():
    scripts = [{"until": 300, "pin": tap(100), "wrap_at": 99 + n / 4} for n in range(20)]
    for run in play_all(scripts):
        assert directions(run) == [True, False]
        assert all(map(run.holds, run.edges, [100, 180]))


def test_time_keeps_growing_through_hours_of_wraps():
    hours, leap = 3, 25_000  # It sleeps through most of them, in stalls that the watchdog allows.
    end = hours * 3_600_000
    stalls = [(at, leap - 5) for at in range(100, end - leap, leap)]
    run = play(end + 500, pin=tap(end + 200), stalls=[*stalls, (end - leap + 100, leap - 200)])
    assert run.edges[0]["us"] > 10 * 2**30
    assert run.holds(run.edges[0], end + 200)


def random_evening(seed):
    """Bouncing presses, stalls and pings. Gives the script and each true edge's bounce."""
    dice = random.Random(seed)
    pin, truth, at = [], [], 60
    for pressed in [True, False] * 3:
        bounces = sorted(at + dice.uniform(0.01, 6) for _ in range(2 * dice.randrange(4)))
        pin += [(t, pressed == (n % 2 == 0)) for n, t in enumerate([at, *bounces])]
        truth.append((at, max([at, *bounces])))
        at += dice.uniform(190, 260)
    stalls = [(t + dice.uniform(-20, 8), dice.choice([0, 3, 12, 100])) for t, _ in truth]
    inbox = [ping(t + dice.uniform(-5, 35), n) for n, (t, _) in enumerate(truth * 3)]
    script = {"until": at + 100, "pin": pin, "stalls": stalls, "inbox": inbox}
    return {**script, "wrap_at": dice.uniform(0, at)}, truth


@pytest.mark.parametrize("count", sizes(50, 3000))
def test_spans_and_pongs_are_honest_whatever_the_bounce_and_stalls(count):
    evenings = [random_evening(seed) for seed in range(count)]
    runs = play_all([script for script, _ in evenings])
    for seed, (run, (script, truth)) in enumerate(zip(runs, evenings, strict=True)):
        assert [(e["seq"], e["down"]) for e in run.edges] == [
            (n, n % 2 == 1) for n in range(1, 7)
        ], seed
        assert all(map(run.holds, run.edges, [first for first, _ in truth])), seed
        arrivals = {int(text[19:-1]): at for at, text in script["inbox"]}
        pongs = run.sent("pong")
        assert sorted(pong["n"] for pong in pongs) == sorted(arrivals), seed
        for pong in pongs:
            rx, tx = run.true_time(pong["rx"]), run.true_time(pong["tx"])
            assert arrivals[pong["n"]] <= rx <= tx <= pong["at"], seed
            assert pong["seq"] == sum(first <= tx for first, _ in truth), seed
