"""Moves, the offers that make them legal, and the gestures that play them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

Button = Literal["bell", "challenge", "seat"]
How = Literal["press", "tap", "hold", "pick"]


class Refused(Exception):
    """The move is not possible now. The message says why, in a player's words."""


class NotYet(Refused):
    """It may be possible later, so the hub tries it again after each move."""


class Malformed(ValueError):
    """The request could never be right, whatever the state of the game."""


@dataclass(frozen=True)
class Move:
    """An offer's move has the first three fields; the table fills in the rest as it plays it."""

    name: str
    player: str | None = None
    args: Mapping[str, Any] = field(default_factory=dict)
    at: int = 0
    """When it was played, in microseconds on the game's clock, which never runs backwards."""
    moment: str | None = None
    """Only when a press played a `late` offer: the `State.moment` in which it was made."""
    dealt: Any = None
    """Only for an offer that `shuffles`: what `Game.shuffle` gave."""


@dataclass(frozen=True, slots=True)
class Gesture:
    """A `press` acts as the button goes down, a `tap` on release, a `hold` when it is full."""

    button: Button
    how: How
    player: str | None = None
    """Whose seat."""
    guarded: bool = False
    """Counts only if begun well after the moment did, so that a late slam decides nothing."""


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
    """On a button or in the menu: "Ana's omelette is right"."""
    done: str
    """In the log and after "Undo:": "Ana's omelette was right"."""
    gestures: tuple[Gesture, ...] = ()
    """Where several offers share a gesture, it opens a picker of them."""
    legend: str | None = None
    """A short label for the TV's legend, the same for every seat: "I rang"."""
    group: str | None = None
    """Offers of one group fold into one line of a menu or picker: "Correct a score"."""
    after: str | float | None = None
    """The table plays it by itself: seconds, or a timer's name, since it came on offer. The
    screens count down to it, unless its label is empty."""
    echo: str | float | None = None
    """Presses are dropped for this long after it is played; given like `after`."""
    late: bool = False
    """A press or a page's tap reaches `apply` unchecked, with `Move.moment`, even once that moment
    is over. The game must place it or raise `Refused`. A race needs none of this."""
    urgent: bool = False
    """Never dropped as an echo, nor on a page for having only just appeared."""
    drastic: bool = False
    """It ends, gives up or removes something, so a page keeps it apart and asks first."""
    dings: bool = False
    """A seat that plays it sounds the bell."""
    takes: tuple[str, ...] = ()
    """Optional arguments that a request or a seat may add. The game must check their values."""
    implied: bool = False
    """A request may leave out the player."""
    shuffles: bool = False
    """The move is given a new `Move.dealt`: after an undo, the same one again."""
    listed: bool = True
    """If not, only its gestures play it: it is in no menu, on no page and not in the API."""
    joins: str | None = None
    """If the step before began with the move of this name, one undo takes back both."""
    lasts: str | float | None = None
    """It is shown only for this long after its moment began, given like `after`, and meanwhile
    takes its gestures from the other offers. The menu leaves it out."""
    pointed: str | float | None = None
    """With `PICK`: the highlight moves on by itself after this long, given like `after`, and a
    press of the player's own seat picks what it is on."""
    after_interval: bool = False
    """It is offered only after an interval, once, as a question beside "Play on"."""


def listed(offers: Iterable[Offer]) -> list[Offer]:
    return [offer for offer in offers if offer.listed]
