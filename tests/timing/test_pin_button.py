from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from hub.inputs.timing.pin_button import PinButton
from hub.inputs.timing.span import MS, SECOND
from hub.inputs.timing.timers import Timers

BOUNCE = st.lists(st.tuples(st.integers(10, 1200), st.integers(10, 1200)), max_size=4)


def stages(*times, until=60 * SECOND):
    """What comes of a pin that goes down at the first time, up at the second, and so on."""
    told = []
    button = PinButton(Timers(), lambda push, stage: told.append((stage, push.span.middle)))
    for place, time in enumerate((*times, until)):
        while button.due is not None and button.due <= time:
            button.tick(button.due)
        if place < len(times):
            button.edge(place % 2 == 0, time, time)
    return told


def bouncing(start, gaps):
    return accumulate((gap for pair in gaps for gap in pair), initial=start)


@given(BOUNCE, BOUNCE)
def test_a_bouncing_push_counts_once_at_its_first_contact(closing, opening):
    edges = [*bouncing(5000, closing), *bouncing(200 * MS, opening)]
    assert stages(*edges) == [("down", 5000), ("up", 5000)]


def test_a_tap_of_5_ms_does_not_hide_the_next():
    told = stages(0, 5 * MS, 5 * SECOND, 5 * SECOND + 80 * MS)
    assert told == [("down", 0), ("up", 0), ("down", 5 * SECOND), ("up", 5 * SECOND)]


def test_noise_rings_nothing():
    assert stages(0, 50) == []
    assert stages(0, 300 * MS, 310 * MS, 600 * MS) == [("down", 0), ("up", 0)]


def test_an_old_glitch_does_not_backdate_a_push():
    assert stages(0, 50, 40 * MS, 200 * MS)[0] == ("down", 40 * MS)


def test_a_dimmers_noise_backdates_a_push_by_no_more_than_a_switch_can_bounce():
    noise = [time for spike in range(0, SECOND, 8333) for time in (spike, spike + 50)]
    (_, down), _ = stages(*noise, SECOND + 4 * MS, SECOND + 100 * MS)
    assert SECOND - 16 * MS <= down <= SECOND + 4 * MS


def test_a_glitch_that_is_heard_late_is_still_a_glitch():
    told = []
    button = PinButton(Timers(), lambda push, stage: told.append(stage))
    button.edge(True, at=0, now=20 * MS)
    button.tick(20 * MS + 100)
    button.edge(False, at=50, now=20 * MS + 200)
    button.tick(SECOND)
    assert told == []


def test_a_hold_takes_a_full_second():
    assert [stage for stage, _ in stages(0, SECOND - 1)] == ["down", "up"]
    assert [stage for stage, _ in stages(0, SECOND)] == ["down", "held", "up"]


def test_ten_seconds_down_is_stuck():
    assert [stage for stage, _ in stages(0)] == ["down", "held", "stuck"]
