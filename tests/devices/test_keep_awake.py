import logging
from contextlib import closing, contextmanager

import pytest
from msgspec.structs import replace

from hub.inputs.devices import keep_awake
from hub.inputs.devices.keep_awake import KeepAwake
from hub.inputs.timing.span import SECOND
from hub.state import Pressed
from hub.testing import Table
from tests.support.waiting import until


class Laptop:
    """The clock, and the system's promise not to sleep."""

    def __init__(self):
        self.minutes, self.looks, self.held = 0, 0, False

    def now(self):
        self.looks += 1
        return round(self.minutes * 60 * SECOND)

    @contextmanager
    def running(self, **_):
        self.held = True
        yield
        self.held = False

    def awake_at(self, minutes):
        self.minutes, before = minutes, self.looks
        until(lambda: self.looks > before + 3, "the clock to be read")
        return self.held


@pytest.fixture
def laptop(monkeypatch):
    laptop = Laptop()
    monkeypatch.setattr(keep_awake, "clock", laptop)
    monkeypatch.setattr(keep_awake, "CHECK_EVERY", 0.001)
    return laptop


@pytest.fixture
def state():
    return Table().typed_state


@pytest.fixture
def keeper(laptop, state, monkeypatch):
    monkeypatch.setattr(keep_awake, "keep", laptop)
    with closing(KeepAwake(state)) as keeper:
        yield keeper
    assert not laptop.held


def test_it_lets_go_twenty_minutes_after_the_last_move(laptop, keeper, state):
    assert laptop.awake_at(15)
    keeper.on_event(replace(state, rev=state.rev + 1))
    assert laptop.awake_at(34.9)
    assert not laptop.awake_at(35)


def test_a_state_with_no_move_in_it_is_not_play(laptop, keeper, state):
    assert laptop.awake_at(19.9)
    keeper.on_event(replace(state, faults=("A seat has gone.",)))
    assert not laptop.awake_at(20)


def test_a_press_after_a_long_break_holds_it_again(laptop, keeper):
    assert not laptop.awake_at(90)
    keeper.on_event(Pressed("bell", None, None, True, None, 0))
    assert laptop.awake_at(91)


def test_a_system_that_refuses_is_met_with_silence(laptop, state, monkeypatch, caplog, recwarn):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    caplog.set_level(logging.INFO)
    with closing(KeepAwake(state)):
        laptop.awake_at(1)
        laptop.awake_at(30)
    assert (caplog.text, list(recwarn)) == ("", [])
