"""A hub that stalls, and buttons that are down when they should not be."""

from functools import partial

import pytest

from hub.engine.play.table_state import replay
from hub.inputs.devices.inputs import Heard, PinChanged
from hub.inputs.timing.span import MS, micros
from tests.support.table import Table, start


class Stalling(Table):
    """During a stall the world goes on, and what the devices say waits in `kept`."""

    def __init__(self, seats=()):
        self.levels, self.kept, self.stalled = {}, [], False
        super().__init__(seats, read_pin=self.levels.get)

    def pin(self, button, down):
        self.levels[button] = down
        super().pin(button, down)

    def post(self, news):
        (self.kept.append if self.stalled else super().post)(news)

    def wait(self, seconds):
        if self.stalled:
            self.agenda.run_until(self.agenda.now + micros(seconds))
        else:
            super().wait(seconds)

    def wake(self, pins_after=0.003, then=0.2):
        """The table runs first, then the seats are heard, and then the pins."""
        self.stalled = False
        for news in self.kept:
            after = MS if isinstance(news, Heard) else micros(pins_after)
            self.agenda.at(self.agenda.now + after, partial(self.post, news))
        self.kept = []
        self.wait(pins_after + then)


def playing(game, **options):
    """Ana's seat is wired, and Ben's has a clock of its own."""
    table = Stalling(["Ben"])
    players = [{"name": "Ana", "seat": "wired-1"}, {"name": "Ben", "seat": "ben"}]
    table.request("game", game=game, players=players, options=options)
    if game == "omelette":
        table.play("deal")
    table.wait(2)
    return table


def rings(table):
    return [ring["player"] for ring in table.game["rings"]]


@pytest.mark.parametrize("stall", [0.5, 2.5, 30])
def test_a_wired_ring_in_a_stall_keeps_its_lead(stall):
    table = playing("omelette", ring_with="seats")
    table.stalled = True
    table.tap("wired-1")
    table.wait(0.08)
    table.tap("Ben")
    table.wait(stall)
    table.wake()
    assert rings(table) == ["Ana", "Ben"]
    assert table.game["rings"][1]["ms"] - table.game["rings"][0]["ms"] == pytest.approx(200, abs=5)


def test_a_doubted_stamp_makes_a_photo_finish_of_all_that_came_in_its_stall():
    table = playing("omelette", ring_with="seats")
    table.stalled = True
    table.wait(0.2)
    table.tap("Ben")
    table.wait(2)
    table.wake(then=0.01)
    table.post(PinChanged("wired-1", True, table.agenda.now, doubted=True))
    table.wait(0.1)
    assert [ring["photo_finish"] for ring in table.game["rings"]] == [True, True]


def test_a_press_in_a_stall_comes_before_the_timer_that_ran_out_meanwhile():
    table = playing("omelette", ring_with="seats")
    table.tap("Ben")
    table.wait(2)
    table.play("last_call")
    table.wait(14)
    table.stalled = True
    table.tap("wired-1")
    table.wait(2)
    before = len(table.rows)
    table.wake()
    assert table.rows[before].entry.name == "ring"
    assert rings(table) == ["Ben", "Ana"]


@pytest.mark.parametrize("pins_after", [0.003, 2])
@pytest.mark.parametrize("with_a_request", [False, True])
def test_a_tap_whose_release_is_held_up_is_no_hold(pins_after, with_a_request):
    table = playing("dish")
    table.pin("wired-1", True)
    table.wait(0.05)
    table.stalled = True
    table.pin("wired-1", False)
    table.wait(1.2)
    if with_a_request:
        table.request("seat", player="Ben", seat="ben")
    table.wake(pins_after)
    assert table.game["scores"] == {"Ana": 0, "Ben": 0}


def test_a_tap_is_no_hold_though_the_button_is_down_again_after_the_stall():
    table = playing("dish")
    table.pin("wired-1", True)
    table.wait(0.05)
    table.stalled = True
    table.pin("wired-1", False)
    table.wait(1.2)
    table.pin("wired-1", True)
    table.wake()
    assert table.game["scores"] == {"Ana": 0, "Ben": 0}


@pytest.mark.parametrize(("button", "player"), [("wired-1", "Ana"), ("Ben", "Ben")])
@pytest.mark.parametrize("released", [False, True])
def test_a_true_hold_outlasts_a_stall(button, player, released):
    table = playing("dish")
    table.move(button, True)
    table.wait(0.1)
    table.stalled = True
    table.wait(5)
    table.move(button, not released)
    table.wake()
    assert table.game["scores"][player] == 1


def test_two_taps_in_a_stall_are_no_chord():
    table = Stalling()
    table.stalled = True
    table.tap("bell")
    table.tap("challenge")
    table.wake()
    pressed = [data["button"] for name, data in table.signals if name == "press"]
    assert pressed == ["bell", "bell", "challenge", "challenge"]


@pytest.mark.parametrize("first_up", ["bell", "challenge"])
def test_a_chord_that_is_let_go_in_a_stall_one_hand_at_a_time_opens_the_menu(first_up):
    table = playing("dish")
    for button in ("bell", "challenge"):
        table.pin(button, True)
        table.wait(0.02)
    table.wait(0.8)
    table.stalled = True
    table.wait(0.3)
    for button in sorted(table.levels, key=lambda button: button != first_up):
        table.pin(button, False)
        table.wait(0.1)
    table.wake()
    assert table.state["picker"]["kind"] == "menu"


def test_a_release_that_the_kernel_dropped_is_neither_tap_nor_hold_and_the_seat_works_on():
    table = playing("dish")
    table.pin("wired-1", True)
    table.wait(0.1)
    table.levels["wired-1"] = False
    table.wait(12)
    assert (table.game["scores"]["Ana"], table.state["seats"][0]["stuck"]) == (0, False)
    table.hold("wired-1")
    assert table.game["scores"]["Ana"] == 1


def test_down_at_start_up_is_no_press_but_shows_as_stuck():
    table = playing("dish")
    table.move("Ben", True)
    table.wait(0.1)
    table.restart(replay(table.rows))
    rev = table.state["rev"]
    table.post(PinChanged("wired-1", True, table.agenda.now, at_start=True))
    table.wait(16)
    assert [seat["stuck"] for seat in table.state["seats"]] == [True, True]
    for button in ("wired-1", "Ben"):
        table.move(button, False)
    table.wait(1)
    assert [seat["stuck"] for seat in table.state["seats"]] == [False, False]
    assert table.state["rev"] == rev
    table.hold("wired-1")
    assert table.game["scores"] == {"Ana": 1, "Ben": 0}


def test_a_bell_that_is_down_at_start_up_does_not_ring_and_leaves_challenge_free():
    table = Table()
    table.post(PinChanged("bell", True, table.agenda.now, at_start=True))
    table.tap("challenge")
    table.wait(11)
    assert (table.dings, table.state["picker"]["cursor"]) == ([], 1)
    assert table.state["faults"][0].startswith("The bell button is stuck")


def test_a_key_that_falls_silent_while_down_is_let_go():
    table = Table()
    table.link.kind = "web"
    key = table.add_seat("key-bell")
    table.wait(1)
    key.press()
    table.wait(0.1)
    key.connected = False
    table.wait(4)
    table.tap("challenge")
    assert (table.state["picker"]["kind"], table.state["picker"]["cursor"]) == ("lobby", 1)


@pytest.mark.parametrize(("gap", "tips"), [(2.5, 1), (4, 0)])
def test_a_hold_outlasts_a_short_gap_and_a_long_one_lets_it_go(gap, tips):
    table = start("dish", "Ana", "Ben")
    table.move("Ana", True)
    table.wait(0.1)
    table.seat("Ana").connected = False
    table.wait(gap)
    table.seat("Ana").connected = True
    table.wait(2)
    table.move("Ana", False)
    table.wait(1)
    assert table.game["scores"]["Ana"] == tips
    assert [data["down"] for name, data in table.signals if name == "press"] == [True, False]
