"""The table: all state, changed only as a function of an input and the time."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random, SystemRandom

from msgspec.structs import asdict

from hub import installed
from hub.controls.buttons.dings import Signal
from hub.controls.controls import Controls
from hub.devices.inputs import DeviceInput, Heard, PinChanged, Slept, Trouble
from hub.devices.protocol import SetLight
from hub.games.moves import Button
from hub.language import ButtonText, Language, Text
from hub.language.catalogues import Catalogues
from hub.language.names import looks
from hub.play.entries import Row
from hub.play.progress import Progress
from hub.play.referee import Referee
from hub.seats.buttons import SHARED_KEYS, SHARED_PINS, Buttons, Health, ReadPin
from hub.seats.present import present
from hub.state import Notice, State, TableButtons
from hub.table.decks import Decks
from hub.table.hearing import Hearing
from hub.table.requests import Request
from hub.table.snapshot import snapshot
from hub.timing.catch_up import CatchUp
from hub.timing.presses import ButtonPress, Stage
from hub.timing.span import MS, SECOND
from hub.timing.timers import Timers

NOTICE_LASTS = 4 * SECOND
RESUMED = Text("The hub restarted. If a press is missing, press again.")
RESUMED_LASTS = 60 * SECOND
"""Unless a move is made sooner. A Pi's browser takes a while to start."""
STUCK = {
    "bell": ButtonText(
        "bell",
        Text("The bell button is stuck down, and is ignored until it comes up."),
        keys=Text("Space is stuck down, and is ignored until it comes up."),
    ),
    "challenge": ButtonText(
        "challenge",
        Text("The challenge button is stuck down, and is ignored until it comes up."),
        keys=Text("Enter is stuck down, and is ignored until it comes up."),
    ),
}
LOOK_EVERY = SECOND // 2
"""How often the seats' health and a running timer are looked at."""


@dataclass(frozen=True)
class Equipment:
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
class Update:
    """Nobody may see the state until the rows are in the journal."""

    rows: Sequence[Row]
    progress: Progress
    state: State


class Table:
    def __init__(self, progress: Progress, now: int, equipment: Equipment, signal: Signal) -> None:
        timers, rng = equipment.timers, equipment.rng
        self._equipment = equipment
        self._referee = Referee(
            progress, now, timers, equipment.decks, rng, equipment.catalogues.languages
        )
        self._controls = Controls(self._referee, timers, signal, self.say, equipment.shut_down)
        self._buttons = Buttons(
            timers, equipment.wired, now, rng, self._on_press, equipment.read_pin
        )
        self._hearing = Hearing(self._referee, self._controls.countdown, self._buttons)
        self._catch_up = CatchUp()
        self._troubles: dict[str, str] = {}
        self._notice: Notice | None = None
        self._notice_ends = 0
        self._notice_while: Callable[[], bool] = lambda: False
        self._notices = 0
        self._health: list[Health] = []
        self._next_look = now
        self._state: State | None = None
        self._stale = True
        self._follow()
        if any(offer.late for offer in self._referee.offers):
            self.say(RESUMED, RESUMED_LASTS)
            self._notice_while = lambda: self._referee.rev == progress.rev

    @property
    def progress(self) -> Progress:
        """The journal may not have all of it yet."""
        return self._referee.progress

    @property
    def due(self) -> int:
        """When `tick` next has something to do."""
        timer = self._catch_up.due(self._timer_due)
        press = self._controls.gestures.due
        times = (self._next_look, self._buttons.due, timer, press, self._referee.timeline.due)
        return min(time for time in (*times, self._hearing.due) if time is not None)

    def hub_time(self, on_the_games_clock: int) -> int:
        return self._referee.hub_time(on_the_games_clock)

    def hear(self, news: DeviceInput, now: int) -> None:
        self._referee.advance(now)
        self._hearing.stir()
        match news:
            case PinChanged():
                self._buttons.pin_changed(news, now)
            case Heard():
                if self._buttons.heard(news, now):
                    self._stale = True
            case Slept():
                self._buttons.woke(now, slept=True)
            case Trouble(device, text):
                self._troubles.pop(device, None)
                self._troubles |= {device: text} if text else {}
                self._stale = True

    def ask(self, request: Request, now: int) -> None:
        """Raises `Refused` or `Malformed`, and has then changed nothing."""
        self._referee.advance(now)
        self._buttons.tick(now)  # A press that is due by now was made before this request.
        request.answer(self._referee, self._controls)
        self._follow()
        self._play_if_due()  # So the answer has a move that follows with no wait.
        self._play_if_heard()

    def tick(self, now: int) -> None:
        self._referee.advance(now)
        self._buttons.tick(now)
        if (due := self._controls.gestures.due) is not None and due <= now:
            self._controls.gestures.retry(now)
            self._follow()
        self._play_if_heard()
        if self._catch_up.passed(self._timer_due, now):
            self._play_if_due()
        if self._referee.timeline.tick(now):
            self._follow()
        if now >= self._next_look:
            self._next_look = now + LOOK_EVERY
            self._look(now)

    def say(self, text: str, lasts: int = NOTICE_LASTS) -> None:
        self._notices += 1
        self._notice = Notice(n=self._notices, text=text)
        self._notice_ends = self._referee.now + lasts
        said_in = self._occasion()
        self._notice_while = lambda: self._occasion() == said_in
        self._stale = True

    def update(self) -> Update | None:
        """What has changed since the last call, if anything."""
        referee = self._referee
        if not self._stale:
            return None
        self._stale = False
        self._health = self._health_now()
        faults = list(self._faults())
        state = snapshot(
            referee, self._controls, self._health, self._language(), self._notice, faults
        )
        rows = referee.take_rows()
        if state == self._state and not rows:
            return None
        self._state = state
        return Update(rows, referee.progress, state)

    def shown(self, state: State, now: int) -> None:
        """The journal has this state, and so have the screens. Its guards and lights follow."""
        self._referee.timeline.show(state.rev, now)
        lights = {p.seat: SetLight(p.colour, p.light) for p in state.players if p.seat}
        self._buttons.shine(lights)
        working = {line.button for line in state.legend}
        asking = state.picker is not None and state.picker.kind == "question"
        for button in self._equipment.wired:
            if button in SHARED_PINS:
                mode = "blink" if asking else "on" if button in working else "off"
            else:
                mode = lights[button].mode if button in lights else "off"
            self._equipment.set_lamp(button, mode)

    def roll_back(self, progress: Progress, now: int) -> None:
        """To the last progress that the journal could store."""
        self._referee.advance(now)
        self._referee.resume(progress)
        self._follow()
        self._state = None

    @property
    def _timer_due(self) -> int | None:
        """After the hub has been away, a ring that was made in time may still be on its way."""
        due = self._controls.countdown.due
        return None if due is None else max(due, self._buttons.all_back_by)

    def _on_press(self, button: Button, seat: str | None, press: ButtonPress, stage: Stage) -> None:
        self._controls.gestures.hear(button, seat, press, stage, self._referee.now)
        self._follow()

    def _play_if_due(self) -> None:
        if self._controls.play_if_due(self._referee.now):
            self._follow()

    def _play_if_heard(self) -> None:
        if self._hearing.play_if_heard():
            self._follow()

    def _follow(self) -> None:
        self._hearing.stir()
        self._referee.use_buttons(self._buttons_now())
        self._controls.follow(self._referee.now)
        if not self._notice_while():
            self._notice = None
        self._stale = True

    def _occasion(self) -> object:
        """What a hint is about: this moment of the game, or the lobby as it stands."""
        now = self._referee.timeline.now
        return now.asked if self._referee.match else now, self._controls.overlay.paused

    def _look(self, now: int) -> None:
        if self._notice and now >= self._notice_ends:
            self._notice, self._stale = None, True
        if self._controls.look(now):
            self._stale = True
        if self._buttons_now() != self._referee.buttons:
            self._follow()
        health = self._health_now()
        self._stale |= len(health) != len(self._health) or any(map(_differs, health, self._health))

    def _health_now(self) -> list[Health]:
        taken = [player.seat for player in self._referee.setup.players if player.seat]
        return list(self._buttons.health(taken, self._referee.now))

    def _buttons_now(self) -> TableButtons:
        referee = self._referee
        taken = [one.seat for one in referee.setup.players if one.seat and not one.out]
        health = self._buttons.health(SHARED_KEYS, referee.now)
        return present(self._equipment.wired, health, taken, in_lobby=referee.match is None)

    def _language(self) -> Language:
        setup, catalogues = self._referee.setup, self._equipment.catalogues
        words = catalogues.get(setup.language, setup.game)
        # The fox stays Fox, in any language, beside someone who has typed Fuchs.
        typed = {looks(one.name) for one in setup.players}
        animals = (one for one in setup.players if isinstance(one.label, Text))
        names = tuple((a.name, a.label) for a in animals if looks(words(a.label)) not in typed)
        buttons = tuple(asdict(self._referee.buttons).items())
        return catalogues.get(setup.language, setup.game, names, buttons)

    def _faults(self) -> Iterator[str]:
        yield from dict.fromkeys(self._troubles.values())
        for game, cause in installed.set_aside().items():
            if self._referee.match is None:
                yield Text("The game {game} cannot be loaded ({cause}).", game=game, cause=cause)
        for button in self._buttons.stuck_shared(self._referee.now):
            yield STUCK[button]
        for seat in self._health:
            if seat.stuck and seat.online and not self._referee.setup.player_at(seat.id):
                yield Text("The seat {seat} is stuck down.", seat=seat.id)


def _differs(one: Health, other: Health) -> bool:
    """A seat's error wobbles all the time, which is not worth redrawing every screen for."""
    if (one.link, one.online, one.stuck) != (other.link, other.online, other.stuck):
        return True
    low, high = sorted((one.error or 0, other.error or 0))
    return high - low > max(low // 2, MS // 2)
