from hypothesis import given
from hypothesis import strategies as st

from hub.inputs.timing.span import MS, SECOND, Span
from hub.inputs.timing.sync import Sync

DELAYS = st.lists(
    st.tuples(st.integers(1, SECOND), st.integers(0, 5 * MS), st.integers(1, SECOND)),
    min_size=1,
    max_size=40,
)


def exchanges(delays, ppm):
    """Pings four times a second to a seat whose clock reads 7 s at the hub's 0."""
    for n, (down, thinking, up) in enumerate(delays):
        sent = n * 3 * SECOND
        rx, tx = (seat_time(sent + down + wait, ppm) for wait in (0, thinking))
        yield sent, rx, tx, sent + down + thinking + up


def seat_time(hub_time, ppm):
    return 7 * SECOND + round(hub_time * (1 + ppm / 1e6))


def synced(pings):
    sync = Sync()
    for ping in pings:
        sync.add(*ping)
    return sync


@given(DELAYS, st.integers(-95, 95), st.integers(0, 200 * SECOND), st.integers(0, 100 * MS))
def test_the_span_holds_whatever_the_delays(delays, ppm, pressed, stall):
    span = synced(exchanges(delays, ppm)).span(seat_time(pressed + stall, ppm), stall + 20)
    assert span.earliest <= pressed <= span.latest


@given(DELAYS, st.integers(0, 200 * SECOND))
def test_the_span_is_the_tightest_that_any_ping_allows(delays, pressed):
    pings, us = list(exchanges(delays, 0)), seat_time(pressed, 0)
    earliest = max(s + us - rx - abs(us - rx) / 1e4 for s, rx, _, _ in pings)
    latest = min(r + us - tx + abs(us - tx) / 1e4 for _, _, tx, r in pings)
    span = synced(pings).span(us)
    assert abs(span.earliest - earliest) < 40
    assert abs(span.latest - latest) < 40


def test_slack_widens_only_the_early_end():
    sync = synced([(0, 5_000_000, 5_000_000, 4000)])
    assert sync.span(5_000_000) == Span(0, 4000)
    assert sync.span(5_000_000, slack=900) == Span(-901, 4000)


def test_a_clock_that_jumps_starts_afresh():
    sync = synced([(0, 5_000_000, 5_000_000, 4000), (250_000, 90, 90, 256_000)])
    assert sync.span(90) == Span(250_000, 256_000)


def test_a_pong_that_took_longer_than_its_round_trip_is_not_believed():
    assert not synced([(0, 1000, 9000, 4000), (0, 9000, 1000, 4000)]).ready


def test_a_slow_downlink_widens_the_error():
    quick = synced(exchanges([(2 * MS, 0, 2 * MS)] * 20, 0))
    dozing = synced(exchanges([(100 * MS, 0, 2 * MS)] * 20, 0))
    assert (quick.error, dozing.error) == (2 * MS, 51 * MS)
