"""Moves, the offers that make them legal, and the gestures that play them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

Button = Literal["bell", "challenge", "seat"]
How = Literal["press", "tap", "hold", "pick"]


class Refused(Exception):
    """The move is not possible now. The message says why, in a player's words."""


class NotYet(Refused):
    """The move may be possible later, so the hub tries it again after each move."""


class Malformed(ValueError):
    """The request could never be right, whatever the state of the game."""


@dataclass(frozen=True)
class Move:
    """A game fills in the first three fields for an offer. The hub adds the rest as it plays it."""

    name: str
    player: str | None = None
    args: Mapping[str, Any] = field(default_factory=dict)
    at: int = 0
    """When it was played, in microseconds on the game's clock, which never runs backwards."""
    moment: str | None = None
    """The `State.moment` in which the press was made. It is set only for a `late` offer."""
    dealt: Any = None
    """What `Game.shuffle` returned. It is set only for an offer that `shuffles`."""


@dataclass(frozen=True, slots=True)
class Gesture:
    """A way to work a button.

    A `press` acts as the button goes down, a `tap` as it is released, and a `hold` once it has been
    down for long enough.
    """

    button: Button
    how: How
    player: str | None = None
    """The player whose seat it is, if the button is a seat."""
    guarded: bool = False
    """If true, the gesture counts only if it began well after the moment did, so that a late slam
    decides nothing."""


BELL_PRESS = Gesture("bell", "press")
BELL_TAP = Gesture("bell", "tap")
BELL_HOLD = Gesture("bell", "hold")
CHALLENGE_PRESS = Gesture("challenge", "press")
CHALLENGE_TAP = Gesture("challenge", "tap")
CHALLENGE_HOLD = Gesture("challenge", "hold")
PICK = Gesture("bell", "pick")
"""Offers with this gesture turn the two shared buttons into a picker, with no hold to open it."""


def seat(player: str, how: How) -> Gesture:
    return Gesture("seat", how, player)


def guarded(*gestures: Gesture) -> tuple[Gesture, ...]:
    return tuple(replace(gesture, guarded=True) for gesture in gestures)


@dataclass(frozen=True)
class Offer:
    """A move that is legal now. No label may give away a hidden card."""

    move: Move
    label: str
    """The words on a button or in the menu, such as "Ana's omelette is right"."""
    done: str
    """The words in the log and after "Undo:", such as "Ana's omelette was right"."""
    gestures: tuple[Gesture, ...] = ()
    """The gestures that play the move. One that several offers share opens a picker of them."""
    legend: str | None = None
    """A short label for the TV's legend, such as "I rang". It should be the same for every seat."""
    group: str | None = None
    """Offers with the same group, such as "Correct a score", fold into one line of a menu or
    picker."""
    after: str | float | None = None
    """The hub plays the move by itself once it has been on offer for this long. Give seconds, or
    the name of one of `Game.timers`. The screens count down to it, unless its label is empty. A
    new label starts the wait again."""
    echo: str | float | None = None
    """Presses are ignored for this long after the move. Give seconds, or a timer's name."""
    late: bool = False
    """If true, a press or a tap on a page reaches the game even after its moment is over.

    The hub does not check such a move. The game must judge it by `Move.moment`, or raise `Refused`.
    A race does not need this.
    """
    urgent: bool = False
    """If true, the move counts even during an `echo`, or when its button has only just appeared on
    a page."""
    dings: bool = False
    """If true, the bell sounds when a seat plays the move."""
    takes: tuple[str, ...] = ()
    """Optional arguments that a request or a seat may add. The game must check their values."""
    implied: bool = False
    """If true, a request may leave out the player."""
    shuffles: bool = False
    """If true, the move gets a new shuffle in `Move.dealt`. After an undo it gets the same
    again."""
    listed: bool = True
    """If false, only its gestures play the move: it is in no menu, on no page and not in the
    API."""
    joins: str | None = None
    """The name of another move. If the previous step began with that, one undo takes back both."""
    lasts: str | float | None = None
    """The offer is shown only for this long after its moment began. Give seconds, or a timer's
    name. Meanwhile it takes its gestures from the other offers. The menu leaves it out."""
    pointed: str | float | None = None
    """With `PICK`, the highlight moves on by itself after this long, and the player's own seat
    picks the highlighted offer. Give seconds, or a timer's name."""
    after_interval: bool = False
    """If true, the move is offered only once after an interval, as a choice beside "Play on"."""
    drastic: bool = False
    """Set this if the move ends, gives up or removes something. A page then asks first, and keeps
    it apart from the other moves."""


def listed(offers: Iterable[Offer]) -> list[Offer]:
    return [offer for offer in offers if offer.listed]
