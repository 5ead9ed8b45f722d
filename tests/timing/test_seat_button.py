from hypothesis import given
from hypothesis import strategies as st

from hub.inputs.timing.seat_button import REMEMBERED, SeatButton, SeatEdge
from hub.inputs.timing.span import MS, SECOND
from hub.inputs.timing.timers import Timers

LATE = 100 * SECOND


class Seat:
    """Its clock is the hub's, to within a millisecond."""

    def __init__(self, synced=True, hub_started=0):
        self.told = []
        self.button = SeatButton(Timers(), hub_started, self.tell)
        if synced:
            self.pong(5 * SECOND, seq=0)

    def tell(self, push, stage):
        self.told.append((stage, round(push.span.middle / SECOND)))

    def pong(self, at, seq):
        self.button.pong(at - MS, at, at, at + MS, seq)

    def edge(self, seq, us, slack=0, arrived=LATE):
        self.button.edge(SeatEdge(seq, seq % 2 == 1, us, slack, arrived))


@given(st.permutations([1, 2, 3, 4] * 2))
def test_each_push_counts_once_in_whatever_order_its_edges_come(order):
    seat, times = Seat(), {1: 10_000, 2: 10_100, 3: 20_000, 4: 21_500}
    for seq in order:
        seat.edge(seq, times[seq] * MS)
    assert [stage for stage, second in seat.told if second == 10] == ["down", "up"]
    assert [stage for stage, second in seat.told if second == 20] == ["down", "held", "up"]


def test_a_release_that_is_slow_to_arrive_makes_no_hold():
    seat = Seat()
    seat.edge(1, 10 * SECOND)
    seat.pong(12 * SECOND, seq=2)
    seat.edge(2, 10 * SECOND + 80 * MS)
    assert seat.told == [("down", 10), ("up", 10)]


def test_a_release_that_a_stalled_board_stamped_late_makes_no_hold():
    seat = Seat()
    seat.edge(1, 10 * SECOND)
    seat.edge(2, 12 * SECOND, slack=1500 * MS)
    assert seat.told == [("down", 10), ("up", 10)]


def test_a_pong_proves_a_hold_and_then_a_stuck_button():
    seat = Seat()
    seat.edge(1, 10 * SECOND)
    seat.pong(11 * SECOND - 1, seq=1)
    assert seat.told == [("down", 10)]
    seat.pong(11 * SECOND, seq=1)
    assert (seat.told[-1], seat.button.stuck) == (("held", 10), False)
    seat.pong(20 * SECOND, seq=1)
    assert (seat.told[-1], seat.button.stuck) == (("stuck", 10), True)
    seat.edge(2, 30 * SECOND)
    assert not seat.button.stuck


def test_an_edge_waits_for_the_first_pong():
    seat = Seat(synced=False)
    seat.edge(1, 10 * SECOND)
    seat.edge(2, 10 * SECOND + 80 * MS)
    assert seat.told == []
    seat.pong(11 * SECOND, seq=2)
    assert seat.told == [("down", 10), ("up", 10)]


def test_a_push_from_before_the_hub_started_is_dropped():
    seat = Seat(hub_started=4 * SECOND)
    seat.edge(1, 3 * SECOND)
    seat.edge(2, 6 * SECOND)
    assert seat.told == []


def test_a_stamp_after_its_own_arrival_is_refused():
    seat = Seat()
    seat.edge(1, 10 * SECOND, arrived=9 * SECOND)
    seat.pong(11 * SECOND, seq=2)
    seat.edge(3, 20 * SECOND)
    seat.edge(4, 25 * SECOND, arrived=21 * SECOND)
    seat.pong(22 * SECOND, seq=4)
    assert seat.told == [("down", 20), ("lost", 20)]


def test_a_reboot_in_mid_push_is_neither_tap_nor_hold():
    seat = Seat()
    seat.edge(1, 10 * SECOND)
    seat.button.let_go()
    assert seat.told == [("down", 10), ("lost", 10)]


def test_an_edge_too_old_to_remember_still_counts_once():
    seat = Seat()
    for seq in (*range(1, 2 * REMEMBERED + 1), 1, 2):
        seat.edge(seq, 10 * SECOND + seq * 50 * MS)
    assert len(seat.told) == 2 * REMEMBERED
