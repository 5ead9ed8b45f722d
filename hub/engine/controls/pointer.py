"""A highlight that moves through a game's question by itself, for players too young to steer it."""

from collections import deque

from hub.engine.controls.pickers import Item, Picker
from hub.inputs.timing.span import MS

SEEN_AFTER = 200 * MS
"""A press that begins sooner after a step was meant for the item before."""
STEPS_KEPT = 8


class Pointer:
    def __init__(self, picker: Picker, player: str | None, step: int, now: int) -> None:
        self.player = player
        """This player's seat stops the highlight."""
        self._picker = picker
        self._step = step
        self._next_step = now + step
        self._left: deque[tuple[int, int]] = deque(maxlen=STEPS_KEPT)
        """For each recent item, this holds the time until which a press still means it."""

    def tick(self, now: int, in_view: bool) -> bool:
        """Moves the highlight if that is due, and returns whether it moved."""
        if not in_view:
            self._next_step = now + self._step
        if now < self._next_step:
            return False
        self.move_on(now, SEEN_AFTER)
        return True

    def move_on(self, now: int, unseen_for: int = 0) -> None:
        self._left.append((now + unseen_for, self._picker.cursor))
        self._picker.move_on()
        self._next_step = now + self._step

    def item_at(self, time: int) -> Item:
        """What a press that began at this time was aimed at, however long it took to arrive."""
        earlier = (cursor for until, cursor in self._left if time < until)
        return self._picker.page().items[next(earlier, self._picker.cursor)]
