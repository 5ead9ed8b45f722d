"""The table: all state, changed by one step function of an input and the time.

The hub's thread calls it by the real clock, and tests and benchmarks call it in virtual time.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from random import Random, SystemRandom

from hub import installed
from hub.engine.controls.buttons.gestures import Feedback, ShowNotice
from hub.engine.controls.controls import Controls
from hub.engine.display import Display, Update
from hub.engine.final_name import FinalName
from hub.engine.lobby import Lobby
from hub.engine.play.referee import Referee
from hub.engine.play.table_state import TableState
from hub.engine.requests import Request
from hub.games.moves import Button
from hub.inputs.devices.inputs import DeviceInput, Heard, PinChanged, Slept, Trouble
from hub.inputs.devices.protocol import SetLight
from hub.inputs.seats.buttons import SHARED_PINS, Buttons, ReadPin
from hub.inputs.seats.present import present
from hub.inputs.timing.catch_up import CatchUp
from hub.inputs.timing.presses import ButtonPress, Stage
from hub.inputs.timing.span import SECOND
from hub.inputs.timing.timers import Timers
from hub.language.catalogues import Catalogues
from hub.state import Ding, Pressed, State, TableButtons
from hub.store.decks import Decks

POLL_EVERY = SECOND // 2
"""The seats' health and a running timer are refreshed this often."""


@dataclass(frozen=True)
class TableSettings:
    """What the table is given from outside."""

    timers: Timers = field(default_factory=Timers)
    decks: Decks = field(default_factory=Decks)
    rng: Random = field(default_factory=SystemRandom)
    wired: Collection[str] = ()
    """The buttons that have a pin."""
    set_lamp: Callable[[str, str], None] = lambda button, mode: None
    shut_down: Callable[[], None] | None = None
    read_pin: ReadPin = lambda button: None
    catalogues: Catalogues = field(default_factory=installed.catalogues)


@dataclass(frozen=True)
class Tick:
    """Time has passed, and every input that came before now has been handled."""


@dataclass(frozen=True)
class Saved:
    """The journal has this state, and the screens were sent it at `shown`."""

    state: State
    shown: int
    wrote: bool = False


@dataclass(frozen=True)
class NotSaved:
    last_good: TableState
    cause: str


Input = DeviceInput | Request | ShowNotice | Tick | Saved | NotSaved
Output = Ding | Pressed | Update
Task = Callable[[], bool]
"""A task returns whether it has changed anything."""


class Table:
    def __init__(self, table_state: TableState, now: int, settings: TableSettings) -> None:
        timers, decks, catalogues = settings.timers, settings.decks, settings.catalogues
        self.referee = Referee(table_state, now, timers, decks.read, settings.rng)
        self._settings = settings
        self._lobby = Lobby(self.referee, decks.names, catalogues.languages)
        self._controls = Controls(self._lobby, timers, settings.shut_down)
        self._presses: deque[tuple[Button, str | None, ButtonPress, Stage]] = deque()
        self._buttons = Buttons(
            timers,
            settings.wired,
            now,
            settings.rng,
            lambda *press: self._presses.append(press),
            settings.read_pin,
        )
        self._display = Display(self._controls, self._buttons, catalogues)
        self._final_name = FinalName(self.referee, self._buttons)
        self._catch_up = CatchUp()
        self._next_poll = now
        self._changed()
        if any(offer.late for offer in self.referee.offers):
            self._display.show_resumed()

    @property
    def due(self) -> int:
        """When a `Tick` next has something to do."""
        times = (self._buttons.due, *(time for time, _ in self._schedule()))
        return min(time for time in times if time is not None)

    def step(self, input: Input | None, now: int, show: bool = True) -> Iterator[Output]:
        """Yields dings and presses as they happen. With `show`, it ends with an `Update`, if any.

        A request raises `Refused` or `Malformed`, and has then changed nothing itself.
        """
        self.referee.now = now
        self._take(input, now)
        while self._presses:
            yield from self._after(self._controls.gestures.handle(*self._presses.popleft()))
        if isinstance(input, Request):
            input.answer(self._controls)
            yield from self._after()
        # A request's answer includes a move that follows it with no wait.
        for due, task in self._schedule() if isinstance(input, Tick | Request) else ():
            if due is not None and due <= now and task():
                yield from self._after()
        if show and (update := self._display.update()):
            yield update

    def _take(self, input: Input | None, now: int) -> None:
        match input:
            case PinChanged():
                self._buttons.pin_changed(input, now)
                self._final_name.recheck()
            case Heard():
                self._display.stale |= self._buttons.receive(input, now)
                self._final_name.recheck()
            case Slept(lasted):
                self._buttons.woke(now, slept=True)
                self._display.stale |= self.referee.end_evening_if_idle(lasted)
            case Tick() | Request():  # A press that is due by now was made before either.
                self._buttons.tick(now)
            case Trouble(device, text):
                self._display.report(device, text)
            case ShowNotice(text):
                self._display.show_notice(text)
            case Saved(state, shown, wrote):
                self.referee.timeline.show(state.rev, shown)
                self._set_lights(state)
                if wrote:
                    self._display.report("saving", None)
            case NotSaved(last_good, cause):
                self.referee.resume(last_good)
                self._display.forget()
                self._display.report("saving", cause)
                self._changed()

    def _schedule(self) -> Iterator[tuple[int | None, Task]]:
        """Yields each timed task with its due time, in the order in which they are run."""
        yield self._controls.gestures.due, lambda: True  # Every change retries those presses.
        yield self._final_name.due, self._final_name.play_if_all_in
        yield self._catch_up.due(self._timer_ends), self._play_timed_move
        yield self.referee.timeline.due, lambda: self.referee.timeline.tick(self.referee.now)
        yield self._next_poll, self._poll

    def _after(self, feedback: Iterable[Feedback] = ()) -> Iterator[Output]:
        """Yields a change's feedback, and then brings every part up to date with the change."""
        for item in chain(feedback, self._controls.gestures.retry()):
            if isinstance(item, ShowNotice):
                self._display.show_notice(item.text)
            else:
                yield item
        self._changed()

    def _changed(self) -> None:
        self._lobby.use_buttons(self._buttons_now())
        self._lobby.use_decks()
        self._controls.refresh()
        self._final_name.refresh(self._controls.countdown.paused)
        self._display.refresh()
        if self._lobby.notice:
            self._display.show_notice(self._lobby.notice)
            self._lobby.notice = None

    @property
    def _timer_ends(self) -> int | None:
        """The timer is extended after a stall, as a ring made in time may still be on its way."""
        due = self._controls.countdown.due
        return None if due is None else max(due, self._buttons.all_back_by)

    def _play_timed_move(self) -> bool:
        passed = self._catch_up.passed(self._timer_ends, self.referee.now)
        if passed:
            self._controls.countdown.play()
        return passed

    def _poll(self) -> bool:
        self._next_poll = self.referee.now + POLL_EVERY
        self._display.tick()
        self._display.stale |= self.referee.end_evening_if_idle()
        other_kit = self._buttons_now() != self._lobby.buttons or self._lobby.decks_changed
        return self._controls.tick() or other_kit

    def _buttons_now(self) -> TableButtons:
        referee = self.referee
        taken = [seat for seat, player in referee.setup.by_seat.items() if not player.out]
        online = self._buttons.online(referee.now)
        return present(self._settings.wired, online, taken, in_lobby=referee.match is None)

    def _set_lights(self, state: State) -> None:
        lights = {
            seat: SetLight(player.colour, player.light)
            for player in state.players
            if player.seat
            for seat in (player.seat, *player.teammates)
        }
        self._buttons.shine(lights)
        working = {line.button for line in state.legend}
        asking = state.picker is not None and state.picker.kind == "question"
        for button in self._settings.wired:
            if button in SHARED_PINS:
                mode = "blink" if asking else "on" if button in working else "off"
            else:
                mode = lights[button].mode if button in lights else "off"
            self._settings.set_lamp(button, mode)
