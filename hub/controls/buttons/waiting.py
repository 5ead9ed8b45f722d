"""Presses that were told `NotYet`, until another press completes them or time runs out."""

from collections.abc import Iterator
from dataclasses import dataclass

from hub.controls.buttons.binding import Binding, ButtonAct
from hub.games.moves import NotYet
from hub.play.referee import Referee
from hub.play.timeline import Timeline
from hub.race.presses import OtherHand
from hub.timing.span import MS, SECOND

WAITS = 2 * SECOND + 100 * MS


@dataclass(frozen=True)
class _Kept:
    binding: Binding
    timeline: Timeline
    rev: int
    """At which it was last tried."""
    due: int | None
    """When to try it again, though no move has been made."""


class Waiting:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._kept: dict[ButtonAct, _Kept] = {}

    def __len__(self) -> int:
        return len(self._kept)

    @property
    def due(self) -> int | None:
        return min((one.due for one in self._kept.values() if one.due is not None), default=None)

    def keep(self, act: ButtonAct, binding: Binding, refusal: NotYet) -> None:
        due = act.time + refusal.wait if isinstance(refusal, OtherHand) else None
        self._kept[act] = _Kept(binding, self._referee.timeline, self._referee.rev, due)

    def to_try(self, now: int | None) -> Iterator[tuple[ButtonAct, Binding]]:
        """Those that a move, or with `now` the time, may have made possible. Oldest first."""
        for act in sorted(self._kept, key=lambda act: act.time):
            kept = self._kept[act]
            if kept.timeline is not self._referee.timeline or (act.then and act.then.undone):
                del self._kept[act]
            elif kept.rev != self._referee.rev or (now and kept.due and kept.due <= now):
                yield act, self._kept.pop(act).binding

    def give_up(self, now: int) -> None:
        for act in [act for act in self._kept if now - act.time > WAITS]:
            del self._kept[act]
