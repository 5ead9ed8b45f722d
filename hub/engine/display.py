"""What the screens and the lamps are to show, and whether that has changed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import asdict

from hub import installed
from hub.engine.controls.controls import Controls
from hub.engine.play.entries import Play, Row
from hub.engine.play.table_state import TableState
from hub.engine.snapshot import snapshot
from hub.inputs.seats.buttons import Buttons, Health
from hub.inputs.timing.span import MS, SECOND
from hub.language import ButtonText, Language, Text
from hub.language.catalogues import Catalogues
from hub.language.names import looks
from hub.state import Notice, State

NOTICE_LASTS = 4 * SECOND
RESUMED = Text("The hub restarted. If a press is missing, press again.")
RESUMED_LASTS = 60 * SECOND
"""A Pi's browser is slow to start, so this notice stays long. A move ends it sooner."""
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


@dataclass(frozen=True)
class Update:
    """Nobody may see the state until the rows are in the journal."""

    rows: Sequence[Row]
    table_state: TableState
    state: State


class Display:
    def __init__(self, controls: Controls, buttons: Buttons, catalogues: Catalogues) -> None:
        self.stale = True
        """Whether the state may differ from the last one that was made."""
        self._controls = controls
        self._referee = controls.referee
        self._buttons = buttons
        self._catalogues = catalogues
        self._troubles: dict[str, str] = {}
        self._notice: Notice | None = None
        self._notice_ends = self._notices = 0
        self._notice_holds: Callable[[], bool] = lambda: False
        self._health: list[Health] = []
        self._state: State | None = None

    def show_notice(self, text: str) -> None:
        """A notice lasts for a few seconds, or until the table is asked something else."""
        said_in = self._occasion()
        self._put_up(text, NOTICE_LASTS, lambda: self._occasion() == said_in)

    def show_resumed(self) -> None:
        rev = self._referee.rev
        self._put_up(RESUMED, RESUMED_LASTS, lambda: self._referee.rev == rev)

    def report(self, device: str, trouble: str | None) -> None:
        self.stale |= self._troubles.pop(device, None) != trouble
        self._troubles |= {device: trouble} if trouble else {}

    def forget(self) -> None:
        """The last state was never shown, so the next must be sent even if it is the same."""
        self._state = None

    def refresh(self) -> None:
        """Call this after each change. It drops a notice that no longer applies."""
        if not self._notice_holds():
            self._notice = None
        self.stale = True

    def tick(self) -> None:
        if self._notice and self._referee.now >= self._notice_ends:
            self._notice, self.stale = None, True
        health = self._health_now()
        differs = len(health) != len(self._health) or any(map(_differs, health, self._health))
        self.stale |= differs or self._controls.countdown.due is not None

    def update(self) -> Update | None:
        """Returns what has changed since the last call, or None if nothing has."""
        if not self.stale:
            return None
        rows, self.stale = self._referee.take_rows(), False
        # A move must show quickly, so it reuses the seats' health, which `tick` keeps fresh.
        moves = (isinstance(row.entry, Play) and not row.entry.arrival for row in rows)
        same_buttons = self._state and self._state.buttons == self._controls.lobby.buttons
        before = self._state if rows and all(moves) and same_buttons else None
        if before is None:
            self._health = self._health_now()
        faults, language = list(self._faults()), self._language()
        state = snapshot(self._controls, self._health, language, self._notice, faults, before)
        if state == self._state and not rows:
            return None
        self._state = state
        return Update(rows, self._referee.table_state, state)

    def _put_up(self, text: str, lasts: int, holds: Callable[[], bool]) -> None:
        self._notices += 1
        self._notice = Notice(n=self._notices, text=text)
        self._notice_ends, self._notice_holds = self._referee.now + lasts, holds
        self.stale = True

    def _occasion(self) -> object:
        """Identifies the players, and the moment of the game or lobby, that a notice is about."""
        now = self._referee.timeline.now
        moment = now.asked if self._referee.match else now
        return self._referee.setup.players, moment, self._controls.overlay.paused

    def _health_now(self) -> list[Health]:
        return list(self._buttons.health(self._referee.setup.by_seat, self._referee.now))

    def _language(self) -> Language:
        setup = self._referee.setup
        words = self._catalogues.get(setup.language, setup.game)
        # If someone has typed the name Fuchs, the player called Fox is not translated to it.
        typed = {looks(one.name) for one in setup.players}
        animals = (one for one in setup.players if isinstance(one.label, Text))
        names = tuple((a.name, a.label) for a in animals if looks(words(a.label)) not in typed)
        buttons = tuple(asdict(self._controls.lobby.buttons).items())
        return self._catalogues.get(setup.language, setup.game, names, buttons)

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
