"""Races in virtual time, with simulated boards and the code that the hub uses for real ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from hub.bench.rivals import Rivals
from hub.engine.race.evidence import Hit, Place
from hub.engine.race.line import with_overlaps
from hub.inputs.devices.inputs import Heard
from hub.inputs.devices.protocol import Edge, Ping, Pong, read_down, read_up
from hub.inputs.seats.seat import SeatConnection
from hub.inputs.timing.presses import ButtonPress, Stage
from hub.inputs.timing.span import MS, SECOND, Span
from hub.inputs.timing.timers import Timers
from hub.sim.agenda import Agenda
from hub.sim.networks import Network
from hub.sim.seat import SimSeat

FINGER = 80 * MS
GIVE_UP = 10 * SECOND


class StallingSeat(SimSeat):
    """A seat with a chosen crystal, which can stall."""

    def __init__(self, cook: "Racer", agenda: Agenda, network: Network, ppm: float, rng: Random):
        super().__init__(cook.name, agenda, network, rng, cook.hear)
        self._rate = 1 + ppm / 1e6
        self.stalled_until = 0

    def _read(self, message: bytes) -> None:
        if self._agenda.now < self.stalled_until:
            self._agenda.at(self.stalled_until, partial(self._read, message))
        else:
            super()._read(message)


@dataclass
class Press:
    player: str
    true: int
    span: Span | None = None
    """The hub's ruling, once there is one."""
    rivals: tuple[float, ...] = ()


class Racer:
    """A simulated board and the hub's `SeatConnection` for it.

    It is the `Link` between the two, so that the rival methods can see the same messages.
    """

    kind = "sim"
    byte_us = 0

    def __init__(self, name: str, agenda: Agenda, network: Network, ppm: float, rng: Random):
        self.name = name
        self.board = StallingSeat(self, agenda, network, ppm, Random(rng.random()))
        self._agenda = agenda
        self._seat = SeatConnection(
            name, self, Timers(), not_before=0, first_ping=0, on_stage=self._felt
        )
        self._rivals = Rivals()
        self._pinged: dict[int, int] = {}
        self._alarm: int | None = None
        self._press = Press(name, 0)
        self._last_edge = ("", 0)

    def press(self, at: int, slack: int) -> Press:
        self._press = Press(self.name, at)
        self._agenda.at(at, partial(self.board.press, True, slack))
        self._agenda.at(at + slack + FINGER, partial(self.board.press, False))
        return self._press

    def send(self, seat: str, message: bytes) -> None:
        if isinstance(ping := read_down(message), Ping):
            self._pinged[ping.n] = self._agenda.now
        self.board.receive(message)

    def hear(self, message: bytes) -> None:
        now, up = self._agenda.now, read_up(message)
        assert up is not None, "a simulated seat makes no noise"
        if isinstance(up, Pong):
            self._rivals.pong(self._pinged.pop(up.n), up, now)
        elif isinstance(up, Edge) and up.down and (up.boot, up.seq) != self._last_edge:
            self._last_edge = up.boot, up.seq
            self._press.rivals = self._rivals.times(up, now)
        self._seat.receive(up, Heard(self, self.name, message, now), now)
        self._set_alarm()

    def _tick(self) -> None:
        self._seat.tick(self._agenda.now)
        self._set_alarm()

    def _set_alarm(self) -> None:
        if self._seat.due not in (None, self._alarm):
            self._alarm = self._seat.due
            self._agenda.at(self._seat.due or 0, self._tick)

    def _felt(self, push: ButtonPress, stage: Stage) -> None:
        if stage == "down":
            self._press.span = push.span


def await_rulings(agenda: Agenda, presses: Sequence[Press]) -> None:
    """Wait for each press's span, but not for ever, because a reboot can wipe out a press."""
    give_up = agenda.now + GIVE_UP
    while agenda.now < give_up and not all(press.span for press in presses):
        agenda.run_until(agenda.now + 100 * MS)


def judge(first: Press, second: Press) -> tuple[bool, bool]:
    """Whether the two are ranked right, and whether as a photo finish.

    They are ranked alone, so that overlapping a third press excuses nothing.
    """
    hits = [Hit(p.span.earliest, p.span.latest, p.player) for p in (first, second) if p.span]
    in_order = sorted(hits, key=lambda hit: hit.rank)
    winner, _ = with_overlaps([Place(hit, hit.player) for hit in in_order])
    return winner.player == first.player, winner.photo_finish
