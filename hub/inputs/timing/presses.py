"""One press of a button, followed from going down to coming up."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from hub.inputs.timing.span import Span, micros
from hub.inputs.timing.timers import Timers

Stage = Literal["down", "already down", "held", "stuck", "up", "lost"]
"""A press is `down` first and `up` last, or `lost` if nobody knows how it ended. One that nobody
saw begin is `already down` instead: it is no press, and is never `held`."""


@dataclass(frozen=True, eq=False)
class ButtonPress:
    span: Span
    """When the button went down."""
    args: Mapping[str, Any] = field(default_factory=dict)
    """What a seat sent along with it, such as a pan."""


OnStage = Callable[[ButtonPress, Stage], None]


class PressStages:
    """Reports a press's stages once each, in order. `began` is on the button's own clock."""

    def __init__(self, press: ButtonPress, began: int, timers: Timers, on_stage: OnStage) -> None:
        self.press = press
        self._on_stage = on_stage
        self._ahead: list[tuple[int, Stage]] = [
            (began + micros(timers.hold), "held"),
            (began + micros(timers.stuck), "stuck"),
        ]

    @classmethod
    def found(cls, seen: Span, began: int, timers: Timers, on_stage: OnStage) -> "PressStages":
        """Makes the stages for a button that was already down when it was first `seen`."""
        stages = cls(ButtonPress(seen), began, timers, on_stage)
        del stages._ahead[0]
        on_stage(stages.press, "already down")
        return stages

    @property
    def due(self) -> int | None:
        """When the next stage is reached, if the button stays down."""
        return self._ahead[0][0] if self._ahead else None

    @property
    def stuck(self) -> bool:
        return not self._ahead

    def was_down_at(self, time: int) -> None:
        while self._ahead and self._ahead[0][0] <= time:
            self._on_stage(self.press, self._ahead.pop(0)[1])
