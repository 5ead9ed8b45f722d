"""A simulated seat: the real protocol, a crystal of its own and a network in between."""

import math
from collections.abc import Callable
from functools import partial
from random import Random

from hub.inputs.devices.inputs import Heard, Post
from hub.inputs.devices.protocol import Ack, Edge, Hello, Ping, Pong, SetLight, Up, read_down
from hub.inputs.timing.span import MS, SECOND
from hub.sim.agenda import Agenda
from hub.sim.networks import Lane, Network

CRYSTAL_PPM = 40
SLACK = 1 * MS
RESEND_EVERY = 200 * MS
MOST_UNACKED = 64
HELLO_EVERY = 1 * SECOND
LONELY_AFTER = 3 * SECOND


class SimSeat:
    """Only `receive` may be called from outside the agenda's thread."""

    def __init__(
        self,
        id: str,
        agenda: Agenda,
        network: Network,
        rng: Random,
        send: Callable[[bytes], object],
    ) -> None:
        self.id = id
        self.light = SetLight("000000", "off")
        self.connected = True
        """While this is false, messages are lost in both directions."""
        self.up, self.down = Lane(network, True, rng), Lane(network, False, Random(rng.random()))
        self.lag = 0
        """Its timestamps are late by this much, which is a fault for `calibrate` to find."""
        self._agenda = agenda
        self._rng = rng
        self._send = send
        self._rate = 1 + rng.uniform(-CRYSTAL_PPM, CRYSTAL_PPM) / 1e6
        self.reboot()
        agenda.at(agenda.now, self._say_hello)

    def reboot(self) -> None:
        self._boot = f"{self._rng.getrandbits(32):08x}"
        self._booted = self._agenda.now - self._rng.randrange(SECOND, 9 * SECOND)
        self._seq = 0
        self._pressed = False
        self._unacked: dict[int, Edge] = {}
        self._pinged: int | None = None

    def press(
        self, down: bool = True, slack: int = SLACK, at: int | None = None, steady: int = 0
    ) -> None:
        """Press or release the button, now or at the true time `at`.

        The board notices up to `slack` later, and reports it after a further `steady`.
        """
        if self._counts(down):
            true = self._agenda.now if at is None else at
            self._notice(down, true + self._rng.randint(0, slack), slack, steady)

    def _counts(self, down: bool) -> bool:
        return down != self._pressed and not (down and len(self._unacked) >= MOST_UNACKED)

    def _notice(self, down: bool, noticed: int, slack: int, steady: int = 0) -> None:
        if not self._counts(down):
            return
        self._pressed, self._seq = down, self._seq + 1
        us, own_slack = self._clock(noticed + self.lag), math.ceil(slack * self._rate) + 1
        edge = Edge(self._boot, self._seq, down, us, own_slack)
        self._unacked[edge.seq] = edge
        self._agenda.at(noticed + steady + max(0, self.lag), partial(self._until_acked, edge))

    def receive(self, message: bytes) -> None:
        if self.connected:
            self._agenda.at(self.down.arrival(self._agenda.now), partial(self._read, message))

    def _clock(self, time: int) -> int:
        return round((time - self._booted) * self._rate)

    def _read(self, message: bytes) -> None:
        match read_down(message):
            case Ping(n):
                self._pinged = self._agenda.now
                now = self._clock(self._pinged)
                self._say(Pong(self._boot, n, now, now, self._seq))
            case Ack(boot, seq) if boot == self._boot:
                self._unacked.pop(seq, None)
            case SetLight() as light:
                self.light = light

    def _say_hello(self) -> None:
        now = self._agenda.now
        if self._pinged is None or now - self._pinged >= LONELY_AFTER:
            self._say(Hello(1, self.id, self._boot, "simulated"))
        self._agenda.at(now + HELLO_EVERY, self._say_hello)

    def _until_acked(self, edge: Edge) -> None:
        if self._unacked.get(edge.seq) is edge:
            self._say(edge)
            self._agenda.at(self._agenda.now + RESEND_EVERY, partial(self._until_acked, edge))

    def _say(self, message: Up) -> None:
        if self.connected:
            arrives = self.up.arrival(self._agenda.now)
            self._agenda.at(arrives, partial(self._send, message.encode()))


class SimLink:
    """Joins simulated seats straight to a table."""

    kind = "sim"
    byte_us = 0

    def __init__(self, agenda: Agenda, post: Post, rng: Random) -> None:
        self.seats: dict[str, SimSeat] = {}
        self._agenda = agenda
        self._post = post
        self._rng = rng

    def add(self, id: str, network: Network, kind: Callable[..., SimSeat] = SimSeat) -> SimSeat:
        rng = Random(self._rng.random())
        self.seats[id] = kind(id, self._agenda, network, rng, partial(self._heard, id))
        return self.seats[id]

    def send(self, seat: str, message: bytes) -> None:
        if seat in self.seats:
            self.seats[seat].receive(message)

    def _heard(self, seat: str, message: bytes) -> None:
        self._post(Heard(self, seat, message, self._agenda.now))
