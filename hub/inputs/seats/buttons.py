"""Every button at the table, on a pin or at a seat: device input in, presses out."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from random import Random

from hub.games.moves import Button
from hub.inputs.devices import seat_ids
from hub.inputs.devices.inputs import WIRED_SEATS, Heard, Link, PinChanged
from hub.inputs.devices.protocol import Hello, SetLight, Up, read_up
from hub.inputs.seats.seat import DARK, FOUND_WITHIN, OFFLINE_AFTER, PING_EVERY, SeatConnection
from hub.inputs.timing import pin_button
from hub.inputs.timing.catch_up import CATCH_UP
from hub.inputs.timing.pin_button import PinButton
from hub.inputs.timing.presses import ButtonPress, OnStage, Stage
from hub.inputs.timing.span import SECOND
from hub.inputs.timing.timers import Timers

MAX_SEATS = 64
STALL = 1 * SECOND
"""A hub that is running ticks more often than this."""
SHARED_PINS: dict[str, Button] = {"bell": "bell", "challenge": "challenge"}
SHARED_KEYS: dict[str, Button] = {"key-bell": "bell", "key-challenge": "challenge"}

OnPress = Callable[[Button, str | None, ButtonPress, Stage], None]
ReadPin = Callable[[str], bool | None]
"""Whether a wired button is down at this instant, or None if nobody can say."""


@dataclass(frozen=True)
class Health:
    id: str
    link: str | None = None
    online: bool = False
    error: int | None = None
    stuck: bool = False
    firmware: str | None = None


class Buttons:
    def __init__(
        self,
        timers: Timers,
        wired: Collection[str],
        now: int,
        rng: Random,
        on_press: OnPress,
        read_pin: ReadPin,
    ) -> None:
        self._timers = timers
        self._wired = wired
        self._started = now
        self._rng = rng
        self._on_press = on_press
        self._read_pin = read_pin
        self._running_since = now
        self._ran = (now, now)
        """The last two times, well apart, at which the hub is known to have run."""
        self._pins: dict[str, PinButton] = {}
        self._last_edge = now
        self._seats: dict[str, SeatConnection] = {}
        self._cables: dict[Link, str] = {}
        self._lights: Mapping[str, SetLight] = {}

    @property
    def due(self) -> int | None:
        times = [pin.due for pin in self._pins.values()] + [one.due for one in self._seats.values()]
        return min([time for time in times if time is not None], default=None)

    @property
    def all_back_by(self) -> int:
        """The time until which a seat that lost the hub may still deliver older presses."""
        return max((seat.awaited_until for seat in self._seats.values()), default=0)

    def awaited_until(self, names: Collection[str]) -> int:
        """Like `all_back_by`, but for these buttons, including seats that have never connected."""
        unheard = self._started + FOUND_WITHIN
        seats = (self._seats.get(id) for id in self._seat_ids(names))
        return max((seat.awaited_until if seat else unheard for seat in seats), default=0)

    def woke(self, now: int, slept: bool) -> None:
        """The hub is running again after a freeze, or after a sleep that stopped its clock."""
        self._running_since = now
        for seat in self._seats.values():
            seat.hub_woke(self._ran[1], now, slept)

    def tick(self, now: int) -> None:
        if now - self._ran[1] > STALL:
            self.woke(now, slept=False)
        if now - self._ran[1] >= CATCH_UP:
            self._ran = (self._ran[1], now)
        for pin in self._in_turn():
            pin.tick(now)
        # A ping that waits behind others would skew its seat's clock, so they take turns to lead.
        seats = deque(self._seats.values())
        seats.rotate(now // PING_EVERY)
        for seat in seats:
            seat.tick(now)
        if now - self._running_since >= OFFLINE_AFTER:  # A hub's stall is no seat's fault.
            for seat in seats:
                seat.let_go(unheard_since=now - OFFLINE_AFTER)

    def pin_changed(self, change: PinChanged, now: int) -> None:
        name, self._last_edge = change.button, change.at
        if name not in self._pins:
            on_stage, read = self._stage_callback(name, SHARED_PINS), partial(self._read_pin, name)
            self._pins[name] = PinButton(self._timers, on_stage, read)
        if change.at_start:
            self._pins[name].found_down(change.at)
            return
        # The pins' edges come in order. Two taps that waited together must not become a chord.
        for pin in self._in_turn():
            pin.settle(change.at)
        slack = self._longest_wait(change.at) if change.doubted else 0
        # A chord that was held long enough must count before either half is let go.
        if name in SHARED_PINS and not change.down:
            for other, pin in self._pins.items():
                if other in SHARED_PINS:
                    pin.unchanged_until(change.at - slack)
        self._pins[name].edge(change.down, change.at, now, slack)

    def receive(self, heard: Heard, now: int) -> bool:
        """Handles a seat's message, and returns whether it came online or has new firmware."""
        message = read_up(heard.message)
        id = message and (heard.seat or self._on_cable(heard.link, message, now))
        seat = self._seat(id, heard.link, now) if id and seat_ids.may_use(id, heard.link) else None
        if message is None or seat is None:
            return False
        was_online, firmware = seat.online(now), seat.firmware
        seat.receive(message, heard, now)
        return (seat.online(now) and not was_online) or seat.firmware != firmware

    def poll_presses(self, time: int, names: Collection[str], since: int, now: int) -> int | None:
        """Checks whether all presses of these buttons up to `time` have arrived.

        Returns None if so, or else when to check again. The wait began at `since`.
        """
        if time < self._started:
            return None  # Such a press would be dropped.
        if now < time:
            return time
        pins = [name for name in names if name in self._wired]
        waits = [self._poll_seat(id, time, now) for id in self._seat_ids(names)]
        waits += [self._poll_pin(name, time, since, now) for name in pins]
        return min((wait for wait in waits if wait is not None), default=None)

    def shine(self, lights: Mapping[str, SetLight]) -> None:
        self._lights = lights
        for id, seat in self._seats.items():
            seat.shine(lights.get(id, DARK))

    def stuck_shared(self, now: int) -> list[str]:
        pins = [name for name, pin in self._pins.items() if pin.stuck and name in SHARED_PINS]
        keys = [seat for id, seat in self._seats.items() if id in SHARED_KEYS and seat.stuck]
        return [*pins, *(SHARED_KEYS[key.id] for key in keys if key.online(now))]

    def online(self, now: int) -> dict[str, str | None]:
        """Maps the id of each online seat to its firmware."""
        return {id: seat.firmware for id, seat in self._seats.items() if seat.online(now)}

    def health(self, taken: Collection[str], now: int) -> Iterator[Health]:
        """Yields the health of the players' seats, and of every other seat seen so far."""
        pressed = [name for name in self._pins if name not in SHARED_PINS]
        heard = [id for id in self._seats if id not in SHARED_KEYS]
        for id in dict.fromkeys((*taken, *pressed, *heard)):
            if seat := self._seats.get(id):
                yield Health(
                    id, seat.link.kind, seat.online(now), seat.error, seat.stuck, seat.firmware
                )
            elif id in WIRED_SEATS and id in self._wired:
                yield Health(
                    id, "gpio", True, pin_button.ERROR, id in pressed and self._pins[id].stuck
                )
            else:
                yield Health(id)

    def _seat_ids(self, names: Collection[str]) -> list[str]:
        """The seat ids of those buttons that are not wired to a pin."""
        keys = [id for id, button in SHARED_KEYS.items() if button in names and id in self._seats]
        return [name for name in names if name not in (*SHARED_PINS, *WIRED_SEATS)] + keys

    def _poll_seat(self, id: str, time: int, now: int) -> int | None:
        seat = self._seats.get(id)
        # A phone in a pocket must not slow every race, but after a restart or a stall the hub gives
        # seats time to return.
        away = seat is None or (seat.silent(time) and seat.awaited_until <= now)
        if away and time - self._running_since >= FOUND_WITHIN:
            return None
        return seat.poll_presses(time, now) if seat else now + SECOND

    def _poll_pin(self, name: str, time: int, since: int, now: int) -> int | None:
        handed_over = time + pin_button.ERROR + pin_button.GRACE
        # After a stall, wait longer unless a later edge shows that the pins caught up.
        if since - time > CATCH_UP and self._last_edge + pin_button.ERROR < time:
            handed_over = since + CATCH_UP
        if now < handed_over:
            return handed_over
        if pin := self._pins.get(name):
            return pin.in_doubt(time, now)
        return now + pin_button.GRACE if self._read_pin(name) else None

    def _in_turn(self) -> list[PinButton]:
        return sorted(self._pins.values(), key=lambda pin: pin.settles or 0)

    def _longest_wait(self, arrived: int) -> int:
        """The longest that an edge can have been delayed, judged by when the hub last ran."""
        before, last = self._ran
        return max(0, arrived - (last if arrived - last >= CATCH_UP else before)) + CATCH_UP

    def _on_cable(self, link: Link, message: Up, now: int) -> str | None:
        if isinstance(message, Hello):
            self._cables[link] = message.id
            return message.id
        seat = self._seats.get(self._cables.get(link, ""))
        # After a silence, another board may have been plugged in. It will say hello.
        return seat.id if seat and (seat.knows(message.boot) or not seat.silent(now)) else None

    def _seat(self, id: str, link: Link, now: int) -> SeatConnection | None:
        if id not in self._seats:
            if len(self._seats) >= MAX_SEATS and not self._make_room(now):
                return None
            # A pong meant for the hub that ran before this one must match no ping of ours.
            first_ping = self._rng.randrange(1_000_000)
            on_stage = self._stage_callback(id, SHARED_KEYS)
            self._seats[id] = SeatConnection(
                id, link, self._timers, self._started, first_ping, on_stage
            )
            self._seats[id].shine(self._lights.get(id, DARK))
        return self._seats[id]

    def _make_room(self, now: int) -> bool:
        longest_silent = min(self._seats.values(), key=lambda seat: seat.last_heard or 0)
        if longest_silent.silent(now):
            self._seats.pop(longest_silent.id).let_go()
        return len(self._seats) < MAX_SEATS

    def _stage_callback(self, name: str, shared: Mapping[str, Button]) -> OnStage:
        if name in shared:
            return partial(self._on_press, shared[name], None)
        return partial(self._on_press, "seat", name)
