"""How unlikely each thing is that hands do. A cost of 100 more is ten times less likely.

The journal records what was decided, so these can change without touching any saved game.
"""

from bisect import bisect
from typing import NamedTuple

from hub.inputs.timing.span import MS

TOGETHER = 200 * MS
"""A seat this near a slam was pressed with the other hand."""
NEAR = 2000 * MS
"""A cook who taps their seat after slamming, without being asked, does so within this time."""
HELD = 250 * MS
"""The bell may stay down this long, and feels no other slam meanwhile."""
DING_DING = 500 * MS
"""An edge this soon after another may be the same hand again."""

HIDDEN = 96
"""That a slam landed while the bell was down."""
SECOND_PRESS = 60
"""That a cook's first press of the seat was a slip."""
IGNORED = 250
"""That a press which seems to answer the TV's question was no answer."""
RANG_AGAIN = 30
"""That an edge is a repeat, when a cook pressed their seat for a second time with it."""
STRAY_PRESS = 260
"""That a seat was only brushed."""
STRAY_EDGE = 440
"""More than any ring costs, so that a slam is nobody's only when the cooks have run out."""
NEVER_RANG = 80
"""That a cook let the race close without ringing."""
LAST_RESORT = 2000

HANDS = range(-3, 4)
"""From always one-handed, by not known, to always two-handed."""
_TWO_HANDS = dict(zip(HANDS, (160, 130, 80, 12, 4, 2, 1), strict=True))
_ONE_HAND = dict(zip(HANDS, (1, 2, 7, 60, 110, 145, 170), strict=True))
WAITS = range(-2, 3)
"""From always tapping at once, by not known, to always waiting until the TV asks."""
_AT_ONCE = dict(zip(WAITS, (0, 0, 0, 30, 110), strict=True))
_WHEN_ASKED = dict(zip(WAITS, (170, 130, 36, 12, 2), strict=True))
USUAL_PACE = 700 * MS
"""The tap that the curves below describe. A cook's own pace stretches them."""


class Habit(NamedTuple):
    hands: int = 0
    """One of `HANDS`."""
    waits: int = 0
    """One of `WAITS`."""
    pace: int = USUAL_PACE
    """How long after a one-handed slam they tend to tap."""
    taps: int = 0
    """How many taps the pace was learnt from."""


Curve = tuple[tuple[int, int], ...]
"""Milliseconds and costs, with straight lines between them, and level beyond the ends."""
_GAP: Curve = ((100, -36), (200, -6), (400, 24), (800, 54), (1600, 85), (3200, 115), (8000, 155))
_DOUBLE: Curve = ((0, 90), (180, 90), (260, 50), (420, 50), (500, 110))
_TAP: Curve = (
    *((-2000, 520), (0, 330), (150, 220), (250, 120), (350, 35), (450, -8), (600, -23)),
    *((800, -12), (1000, 17), (1400, 90), (2000, 170), (3000, 210), (5000, 260)),
)
_STRETCH: Curve = ((200, -54), (350, -30), (500, -15), (700, 0), (1000, 15), (2000, 46))
"""The slower the pace, the more a tap's time is spread out."""
_ANSWER: Curve = ((0, 400), (750, 220), (1000, 35), (3000, 35), (5000, 130), (10_000, 170))
_NO_ANSWER_YET: Curve = ((1000, 0), (2000, 25), (3000, 80), (5000, 120))
_NO_TAP_YET: Curve = ((400, 0), (700, 26), (1000, 62), (1500, 95), (2000, 100))
_NO_OTHER_HAND: Curve = ((50, 0), (250, 170))
_HIDDEN_BY = 140 * MS


def new_ring(gap: int) -> int:
    """Close finishes are common, and long waits are each of their own length."""
    return _at(_GAP, gap)


def double(gap: int) -> int:
    return _at(_DOUBLE, gap) if gap <= DING_DING else LAST_RESORT


def own_slam(habit: Habit, after: int, asked_for: int | None) -> int:
    """That a cook pressed the seat this long after an edge which they made.

    `asked_for` is how long the TV had been asking whose that edge was, if it was asking.
    """
    one_hand = _AT_ONCE[habit.waits] + tap(habit, after)
    if asked_for is not None:
        one_hand = min(one_hand, _WHEN_ASKED[habit.waits] + answer(asked_for))
    return min(_TWO_HANDS[habit.hands] + _other_hand(after, 75), _ONE_HAND[habit.hands] + one_hand)


def hidden_slam(habit: Habit, after: int) -> int:
    """That a cook pressed the seat this long after an edge, and slammed while the bell was down."""
    two = _TWO_HANDS[habit.hands] + _other_hand(after - _HIDDEN_BY, 80)
    one = _ONE_HAND[habit.hands] + _AT_ONCE[habit.waits] + tap(habit, after - _HIDDEN_BY)
    cost = HIDDEN + min(two, one)
    return min(cost, STRAY_PRESS - 20) if bell_was_down(after) else cost


def bell_was_down(after: int) -> bool:
    """Whether a seat this long after an edge can be the other hand of a slam that it hid."""
    return -TOGETHER <= after <= HELD + TOGETHER


def no_press(habit: Habit, since: int, asked_for: int) -> int:
    """That a cook with a seat slammed this long ago, and has not pressed it."""
    one_hand = min(
        _AT_ONCE[habit.waits] + _at(_NO_TAP_YET, since * USUAL_PACE // habit.pace),
        _WHEN_ASKED[habit.waits] + _at(_NO_ANSWER_YET, asked_for),
    )
    two_hands = _at(_NO_OTHER_HAND, since)
    return min(_TWO_HANDS[habit.hands] + two_hands, _ONE_HAND[habit.hands] + one_hand)


def tap(habit: Habit, after: int) -> int:
    return _at(_TAP, after * USUAL_PACE // habit.pace) + _at(_STRETCH, habit.pace)


def answer(asked_for: int) -> int:
    return _at(_ANSWER, asked_for)


def _other_hand(after: int, spread_ms: int) -> int:
    """A bell curve. The seat is nearer than the bell, so it tends to come first."""
    off = after + 20 * MS
    return 22 * off * off // (spread_ms * MS) ** 2 - 77


def _at(curve: Curve, time: int) -> int:
    ms = time // MS
    index = bisect(curve, (ms,))
    if index in (0, len(curve)):
        return curve[min(index, len(curve) - 1)][1]
    (start, low), (end, high) = curve[index - 1 : index + 1]
    return low + (high - low) * (ms - start) // (end - start)
