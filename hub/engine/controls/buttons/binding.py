"""A gesture with what it does, and the legend that tells the table so."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from hub.engine.controls.guard import Act, Counted, Intent
from hub.engine.controls.taps import PageAct
from hub.games.moves import Button, Gesture, How
from hub.inputs.timing.presses import ButtonPress
from hub.inputs.timing.span import MS
from hub.language import Text
from hub.state import LegendLine

DOUBLE_PRESS = 0.3
"""A press this soon after a release is a double press. It is a share of the `echo` timer."""
FINGER = 100 * MS
MENU = LegendLine(button="both", how="hold", label=Text("Menu"), move=None, players=())


@dataclass(eq=False, kw_only=True)
class ButtonAct(Act):
    """A press of one of the table's buttons, while it lasts."""

    button: Button
    seat: str | None
    player: str | None
    press: ButtonPress
    showing: object
    """What the shared buttons controlled when it began: a picker, how to play, or the game."""
    spent: bool = False
    """It has had its effect, so holding or releasing it does nothing more."""
    told: bool = False
    """Its player has been told that it has not counted so far."""
    played: int | None = None
    """The rev of the move that it made by going down."""
    place: int | None = None
    dinged: bool = False
    released: int | None = None
    """When the hub learnt that the button was released."""

    def doubles(self, earlier: Counted, echo: int) -> bool:
        first = earlier.act
        if isinstance(first, PageAct):
            return first.doubled_by_seat(self.time, echo)
        released = first.released if isinstance(first, ButtonAct) else None
        if released is None or released > self.time:  # The network held it up.
            released = first.time + FINGER
        return first.time < self.time < released + echo * DOUBLE_PRESS

    def meant_for_the_menu(self, other: Counted) -> bool:
        return other.act.closed_the_menu and self.button != "seat" and self.time >= other.after.at

    def surprised(self, own: Counted | None, other: Counted | None, length: int) -> bool:
        """Players see each other's hands, so only a tap on a phone can surprise them."""
        if other is None or isinstance(other.act, ButtonAct) or self.time < other.after.at:
            return False
        return not other.intent.urgent and not other.before.same_moment(other.after)


@dataclass(frozen=True)
class Binding:
    """Ties a gesture to an action. A seat's gesture that names no player fits every seat."""

    gesture: Gesture
    label: str
    do: Callable[[ButtonAct], object]
    """It may return a `Ruling` to be kept, or a sentence for the TV."""
    intent: Intent = field(default_factory=Intent)
    dings: bool = False

    def answers(self, act: ButtonAct, how: How) -> bool:
        return answers(self.gesture, act, how)


def answers(gesture: Gesture, act: ButtonAct, how: How) -> bool:
    same = (gesture.button, gesture.how) == (act.button, how)
    return same and gesture.player in (None, act.player)


def legend(bindings: Iterable[Binding]) -> tuple[LegendLine, ...]:
    """Builds the legend, with one shared line for all seats that do the same thing."""
    alike: dict[tuple[str, str, str], list[Binding]] = {}
    for binding in bindings:
        gesture = binding.gesture
        alike.setdefault((gesture.button, gesture.how, binding.label), []).append(binding)
    return (*(_line(alike[key]) for key in sorted(alike, key=_bell_first_holds_last)), MENU)


def _line(alike: list[Binding]) -> LegendLine:
    first = alike[0]
    return LegendLine(
        button=first.gesture.button,
        how=first.gesture.how,
        label=first.label,
        move=first.intent.move,
        players=tuple(one.gesture.player for one in alike if one.gesture.player),
    )


def _bell_first_holds_last(key: tuple[str, str, str]) -> tuple[str, bool]:
    return key[0], key[1] == "hold"
