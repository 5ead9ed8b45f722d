"""The hub's side of the conversation with one seat: pings, acks and its light."""

from hub.inputs.devices.inputs import Heard, Link
from hub.inputs.devices.protocol import Ack, Down, Edge, Hello, Ping, Pong, SetLight, Up
from hub.inputs.timing.presses import ButtonPress, OnStage, Stage
from hub.inputs.timing.seat_button import SeatButton, SeatEdge
from hub.inputs.timing.span import MS, SECOND, Span, micros
from hub.inputs.timing.sync import drift
from hub.inputs.timing.timers import Timers

PING_EVERY = 250 * MS
BURST = 12
BURST_EVERY = 40 * MS
OFFLINE_AFTER = 3 * SECOND
FOUND_WITHIN = 5 * SECOND
"""Within this time of the hub's start, a seat notices that pings stopped and says hello."""
BACK_WITHIN = 10 * SECOND
"""Within this time after a sleep or a freeze, the network is up and a seat has reconnected."""
ASK_AGAIN = 50 * MS
"""While a race waits for a seat, it is pinged this often, in case a message was lost."""
PINGS_KEPT = 64
BOOTS_KEPT = 4
PINGS_PER_LIGHT = 20
"""A light is not acknowledged, so it is sent again now and then."""
DARK = SetLight("000000", "off")


class SeatConnection:
    def __init__(
        self,
        id: str,
        link: Link,
        timers: Timers,
        not_before: int,
        first_ping: int,
        on_stage: OnStage,
    ) -> None:
        self.id = id
        self.link = link
        self.firmware: str | None = None
        self.last_heard: int | None = None
        self._next_ping: int | None = None
        """When to ping next. A silent seat is left alone, so that it says hello again."""
        self._timers = timers
        self._not_before = not_before
        self._on_stage = on_stage
        self._boots: dict[str, SeatButton] = {}
        self._button: SeatButton | None = None
        self._n = first_ping
        self._sent: dict[int, int] = {}
        self._acks: list[Ack] = []
        self._pinged: int | None = None
        self._burst = 0
        self._hold_full: int | None = None
        self._ponged: int | None = None
        self._light = DARK
        self._return = Span(not_before, not_before + FOUND_WITHIN)
        """The time from the hub's last start or waking until the seat should have reconnected."""

    @property
    def due(self) -> int | None:
        """When `tick` has something to send. Acks wait for it, so that a press dings first."""
        return self.last_heard if self._acks else self._next_ping

    def online(self, now: int) -> bool:
        return self._ponged is not None and now - self._ponged < OFFLINE_AFTER

    def silent(self, now: int) -> bool:
        return self.last_heard is None or now - self.last_heard >= OFFLINE_AFTER

    def knows(self, boot: str) -> bool:
        return boot in self._boots

    @property
    def stuck(self) -> bool:
        return self._button is not None and self._button.stuck

    @property
    def error(self) -> int | None:
        return self._button.error if self._button else None

    @property
    def awaited_until(self) -> int:
        """When to stop waiting for the seat after the hub was away, or 0 once it is back."""
        vouched = self._button.vouching.until if self._button else None
        back = vouched is not None and vouched >= self._return.earliest
        return 0 if back else self._return.latest

    def hub_woke(self, stopped: int, now: int, slept: bool) -> None:
        """The hub has not run since it `stopped`. If it `slept`, its clock has stood still too."""
        if not self.silent(stopped):
            self._return = Span(now, now + BACK_WITHIN)
            self._next_ping = now
        if slept and self._button:
            self._button.hub_slept(now)

    def receive(self, message: Up, heard: Heard, now: int) -> None:
        self.link = heard.link
        fresh = self.silent(now) or not self.knows(message.boot)
        self.last_heard = now
        if isinstance(message, Hello):
            self.firmware = message.fw[:32]
        button = self._button_of(message)
        if fresh:
            self._next_ping, self._burst = now, BURST
        match message:
            case Hello(slack=int(least)):
                button.add_slack(least)
            case Edge(boot, seq, down, us, slack, args):
                button.edge(SeatEdge(seq, down, us, slack, heard.at, args))
                self._acks.append(Ack(boot, seq))
            case Pong(_, n, rx, tx, seq, slack) if n in self._sent:
                back = heard.at - len(heard.message) * heard.link.byte_us
                self._ponged = now
                button.pong(self._sent.pop(n), rx, tx, back, seq, slack)
        if fresh or isinstance(message, Hello):
            self._send(self._light)

    def tick(self, now: int) -> None:
        while self._acks:
            self._send(self._acks.pop(0))
        if self._next_ping is None or now < self._next_ping:
            return
        if self.silent(now):
            self._next_ping = None
            return
        self._ping(now)
        self._burst = max(0, self._burst - 1)
        # All seats share one beat, as waking the hub costs it more than the ping does.
        self._next_ping = now + (BURST_EVERY if self._burst else PING_EVERY - now % PING_EVERY)
        if self._hold_full and self._hold_full > now:
            self._next_ping = min(self._next_ping, self._hold_full)

    def poll_presses(self, time: int, now: int) -> int | None:
        """Returns None if all presses up to `time` are in, or else pings and says when to retry."""
        if self._button is None:
            return now + ASK_AGAIN
        vouching = self._button.vouching
        if vouching.until is not None and vouching.until >= time:
            return None
        # An earlier ping could be answered before the seat has noticed such a press.
        ask = time + vouching.slack + drift(vouching.slack)
        if self._pinged is not None and self._pinged >= ask:
            ask = self._pinged + ASK_AGAIN
        if now < ask:
            return ask
        self._ping(now)
        return now + ASK_AGAIN

    def shine(self, light: SetLight) -> None:
        if light != self._light:
            self._light = light
            self._send(light)

    def let_go(self, unheard_since: int | None = None) -> None:
        """Gives up the presses that the seat has not confirmed since then, or all of them."""
        for button in self._boots.values():
            button.let_go(unheard_since)

    def _ping(self, now: int) -> None:
        self._n, self._pinged = self._n + 1, now
        ping = Ping(self._n).encode()
        self._sent[self._n] = now + len(ping) * self.link.byte_us
        self._sent.pop(self._n - PINGS_KEPT, None)
        self.link.send(self.id, ping)
        if self._n % PINGS_PER_LIGHT == 0:
            self._send(self._light)

    def _button_of(self, message: Up) -> SeatButton:
        """Earlier boots are remembered, so that a straggler from one cannot count twice."""
        if not self.knows(message.boot):
            self.let_go()
            self._button = SeatButton(self._timers, self._not_before, self._pressed)
            self._boots[message.boot] = self._button
            if len(self._boots) > BOOTS_KEPT:
                del self._boots[next(iter(self._boots))]
        elif isinstance(message, Pong):
            self._button = self._boots[message.boot]
        return self._boots[message.boot]

    def _pressed(self, press: ButtonPress, stage: Stage) -> None:
        if stage == "down":  # Only a pong proves a hold, so ask the moment that it is full.
            self._hold_full = press.span.latest + micros(self._timers.hold)
        self._on_stage(press, stage)

    def _send(self, message: Down) -> None:
        self.link.send(self.id, message.encode())
