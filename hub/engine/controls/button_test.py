"""A minute in which presses are only counted, so that each button can be tried."""

from hub.engine.play.referee import Referee
from hub.inputs.timing.presses import Stage
from hub.inputs.timing.span import SECOND
from hub.language import Text
from hub.state import TriedButton

LASTS = 60 * SECOND
NOT_PLAYED = Text("The buttons are being tested, so this press plays nothing.")


class ButtonTest:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._tried: dict[str, TriedButton] | None = None
        self._ends = self._game = 0
        self._down: set[str] = set()

    @property
    def tried(self) -> tuple[TriedButton, ...] | None:
        return None if self._tried is None else tuple(self._tried.values())

    def switch(self, on: bool) -> None:
        self._tried = {} if on else None
        self._ends, self._game = self._referee.now + LASTS, self._referee.table_state.number

    def tick(self) -> bool:
        """Returns whether the test has just ended, by its time or because a game began."""
        over = self._referee.now >= self._ends or self._referee.table_state.number != self._game
        if self._tried is None or not over:
            return False
        self._tried = None
        return True

    def takes(self, id: str, stage: Stage) -> bool:
        """Returns whether this press belongs to the test, which depends on when it went down."""
        if stage in ("down", "already down"):
            self.tick()
            self._down.discard(id)
            if self._tried is not None:
                self._down.add(id)
        if id not in self._down:
            return False
        if self._tried is not None:
            before = self._tried[id].presses if id in self._tried else 0
            down = stage not in ("up", "lost")
            self._tried[id] = TriedButton(id=id, presses=before + (stage == "down"), down=down)
        return True
