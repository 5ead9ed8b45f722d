"""How unlikely each thing is that hands do. A cost of 100 more is ten times less likely.

The journal records what was decided, so these can change without touching any saved game.
"""

from bisect import bisect
from typing import NamedTuple

from hub.inputs.timing.span import MS

TOGETHER = 200 * MS
"""A seat this near a slam was pressed with the other hand."""
NEAR = 2000 * MS
"""A player who taps their seat after slamming, without being asked, does so within this time."""
HELD = 250 * MS
"""The bell may stay down this long, and feels no other slam meanwhile."""
DING_DING = 500 * MS
"""An edge this soon after another may be the same hand again."""

HIDDEN = 96
"""The cost of assuming that a slam landed while the bell was already down."""
SECOND_PRESS = 60
"""The cost of assuming that a player's first press of the seat was a slip."""
IGNORED = 250
"""The cost of assuming that an apparent answer to the TV's question was no answer."""
RANG_AGAIN = 30
"""The cost of taking an edge for a repeat, when a player pressed their seat again with it."""
STRAY_PRESS = 260
"""The cost of assuming that a seat was only brushed."""
STRAY_EDGE = 440
"""This exceeds any ring's cost, so an edge is nobody's only when no player is left for it."""
NEVER_RANG = 80
"""The cost of assuming that a player let the race close without ringing."""
LAST_RESORT = 2000

HANDS = range(-3, 4)
"""The scale runs from always one-handed, through unknown at 0, to always two-handed."""
_TWO_HANDS = dict(zip(HANDS, (160, 130, 80, 12, 4, 2, 1), strict=True))
_ONE_HAND = dict(zip(HANDS, (1, 2, 7, 60, 110, 145, 170), strict=True))
WAITS = range(-2, 3)
"""The scale runs from always tapping at once, through unknown at 0, to always waiting to be asked.
"""
_AT_ONCE = dict(zip(WAITS, (0, 0, 0, 30, 110), strict=True))
_WHEN_ASKED = dict(zip(WAITS, (170, 130, 36, 12, 2), strict=True))
USUAL_PACE = 700 * MS
"""The tap that the curves below describe. A player's own pace stretches them."""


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
"""A curve is pairs of milliseconds and cost. It is linear between them, and level outside."""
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
    """The cost of a new ring this long after the last. Short gaps are the most common."""
    return _at(_GAP, gap)


def double(gap: int) -> int:
    return _at(_DOUBLE, gap) if gap <= DING_DING else LAST_RESORT


def own_slam(habit: Habit, after: int, asked_for: int | None) -> int:
    """The cost of a player pressing their seat this long after an edge that they made.

    `asked_for` is how long the TV had been asking whose that edge was, if it was asking.
    """
    one_hand = _AT_ONCE[habit.waits] + tap(habit, after)
    if asked_for is not None:
        one_hand = min(one_hand, _WHEN_ASKED[habit.waits] + answer(asked_for))
    return min(_TWO_HANDS[habit.hands] + _other_hand(after, 75), _ONE_HAND[habit.hands] + one_hand)


def hidden_slam(habit: Habit, after: int) -> int:
    """The cost of a seat's press this long after an edge, if that edge hid the player's slam."""
    two = _TWO_HANDS[habit.hands] + _other_hand(after - _HIDDEN_BY, 80)
    one = _ONE_HAND[habit.hands] + _AT_ONCE[habit.waits] + tap(habit, after - _HIDDEN_BY)
    cost = HIDDEN + min(two, one)
    return min(cost, STRAY_PRESS - 20) if bell_was_down(after) else cost


def bell_was_down(after: int) -> bool:
    """Whether a seat's press this long after an edge can go with a slam that the edge hid."""
    return -TOGETHER <= after <= HELD + TOGETHER


def no_press(habit: Habit, since: int, asked_for: int) -> int:
    """The cost of assuming that a player slammed this long ago and has not pressed their seat."""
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
    """The delay is normally distributed. The seat is nearer, so it tends to come first."""
    off = after + 20 * MS
    return 22 * off * off // (spread_ms * MS) ** 2 - 77


def _at(curve: Curve, time: int) -> int:
    ms = time // MS
    index = bisect(curve, (ms,))
    if index in (0, len(curve)):
        return curve[min(index, len(curve) - 1)][1]
    (start, low), (end, high) = curve[index - 1 : index + 1]
    return low + (high - low) * (ms - start) // (end - start)
