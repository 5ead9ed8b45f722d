"""Handles taps on a page. The page reports what it showed, and the guard decides."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from math import dist
from typing import Annotated

from msgspec import Meta, Struct

from hub.engine.controls.guard import MOVED_ON, Act, Counted, Guard, Intent, TooSoon, event_of
from hub.engine.controls.overlay import Overlay
from hub.engine.play.referee import Referee
from hub.engine.play.timeline import Situation
from hub.games.moves import Move, Offer, Refused, listed
from hub.inputs.timing.presses import ButtonPress
from hub.inputs.timing.span import MS, Span
from hub.language import Text, reason

DOUBLE_TAP = 1.2
"""The double-tap time, as a share of the `echo` timer. People tap again if a page seems slow."""
WOBBLE = 16
"""How many pixels apart the two halves of a double tap can land."""
TOUCH_DELAY = 40 * MS
UNKNOWN_DELAY = 250 * MS
"""This delay is assumed until the page has received a change by which to measure it."""

Kind = Annotated[str, Meta(max_length=200)]
Number = Annotated[float, Meta(ge=-1e13, le=1e13)]


class Tap(Struct, frozen=True, kw_only=True):
    """Times are milliseconds on the page's own clock, and places are pixels in its window."""

    page: Annotated[str, Meta(max_length=64)]
    seat: Annotated[str, Meta(max_length=64)] | None = None
    rev: int
    """The rev of the screen that the page showed."""
    drawn: Number | None = None
    """When the page drew that screen, or None if it was already old when the page connected."""
    control: int
    """The number that the page gave the button."""
    does: Kind | None = None
    """What kind of thing the button asks for. For a move, that is its name."""
    replaced: Annotated[tuple[Kind, ...], Meta(max_length=100)] = ()
    """The kinds of the other buttons that have just been under the finger."""
    gone: bool = False
    """The button itself had just left, and the finger came down on nothing."""
    appeared: Number | None = None
    """When the button appeared there, or None if it has been there since the page opened."""
    box: tuple[Number, Number, Number, Number]
    """The button's left, top, right and bottom."""
    finger: tuple[Number, Number]
    over_seat: bool = False
    """The phone's own seat button lay under that place."""
    down: Number
    sent: Number


@dataclass(eq=False, kw_only=True)
class PageAct(Act):
    tap: Tap
    span: Span
    """When the finger came down, on the hub's clock."""

    up: bool
    """It is the turn of the phone's owner."""

    def was_aimed_at(self, other: Counted, intent: Intent) -> bool:
        if not isinstance(other.act, PageAct):
            return False  # Everybody sees a hand on a real button.
        # Races cannot wait, and players know best when their own turn is over.
        trusted = (
            intent.urgent
            or intent.races
            or (self.up and intent.of_the_moment and not intent.verdict)
        )
        return other.intent.move in self.tap.replaced and not trusted

    def follows(self, other: Counted, length: int) -> bool:
        # Opening a list changes every screen, though it is no step in the timeline.
        tapped = isinstance(other.act, PageAct) and self.time - other.act.time < length
        return tapped or super().follows(other, length)

    def doubles(self, earlier: Counted, echo: int) -> bool:
        tap, first = self.tap, self._own_tap(earlier)
        if first is None or not 0 <= (tap.down - first.down) * MS < echo * DOUBLE_TAP:
            return False
        (left, top, right, bottom), (x, y) = tap.box, first.finger
        same_spot = (left <= x <= right and top <= y <= bottom) or dist((x, y), tap.finger) < WOBBLE
        return same_spot and (tap.control == first.control or self._appeared_since(first))

    def surprised(self, own: Counted | None, other: Counted | None, length: int) -> bool:
        tap, first = self.tap, self._own_tap(own)
        if tap.appeared is None or (tap.down - tap.appeared) * MS >= length:
            return False
        return not (own and first and own.after.rev == tap.rev and self._appeared_since(first))

    def doubled_by_seat(self, time: int, echo: int) -> bool:
        return self.tap.over_seat and self.time < time < self.span.latest + echo * DOUBLE_TAP

    def _own_tap(self, counted: Counted | None) -> Tap | None:
        act = counted and counted.act
        return act.tap if isinstance(act, PageAct) and act.tap.page == self.tap.page else None

    def _appeared_since(self, first: Tap) -> bool:
        return self.tap.appeared is not None and self.tap.appeared >= first.down


class Taps:
    def __init__(self, referee: Referee, overlay: Overlay, guard: Guard) -> None:
        self._referee = referee
        self._overlay = overlay
        self._guard = guard

    def do(self, tap: Tap, now: int, event: Hashable, deed: Callable[[], object]) -> None:
        """Guards a request that is not a move. Requests that do the same have equal `event`s."""
        self._count(self._act(tap, now), Intent(event, tap.does), deed)

    def play(self, tap: Tap, now: int, move: Move) -> None:
        referee, act = self._referee, self._act(tap, now)
        if tap.gone or act.seen is None or referee.match is None:
            self._count(act, Intent(move=move.name), lambda: referee.play_asked(move))
            return
        match = referee.match
        seen = match.find(move, listed(act.seen.offers))

        def play() -> None:
            if seen.late:
                referee.play(seen, ButtonPress(act.span, move.args))
            elif match.find(move, listed(referee.timeline.now.offers)).done == seen.done:
                referee.play_asked(move)
            else:
                raise Refused(MOVED_ON)

        owner = referee.setup.player_at(tap.seat)
        self._count(act, _intent(seen, act.seen, owner.name if owner else None), play)

    def _count(self, act: PageAct, intent: Intent, deed: Callable[[], object]) -> None:
        if act.tap.gone:
            raise Refused(self._missed(act) or self._guard.why_gone(act, intent))
        before = self._referee.timeline.now
        try:
            self._guard.check(act, intent, before)
        except TooSoon as refusal:
            raise Refused(self._missed(act) or reason(refusal)) from None
        deed()
        if self._overlay.menu and self._referee.rev != before.rev and not self._counts_on(intent):
            # If the menu stayed open, the next tap would repeat this or undo something else.
            act.closed_the_menu = True
            self._overlay.close(self._overlay.menu)
        self._guard.count(act, intent, before, self._referee.timeline.now)

    def _counts_on(self, intent: Intent) -> bool:
        """Whether the menu shows the score that is being corrected, so that more taps may come."""
        items = self._overlay.menu.page().items if self._overlay.menu and intent.adds_up else ()
        return any(offer.move.name == intent.move for item in items for offer in item.offers)

    def _missed(self, act: PageAct) -> str | None:
        """Explains why the phone's owner can no longer ring, if their race has just ended."""
        referee, owner = self._referee, self._referee.setup.player_at(act.tap.seat)
        before = referee.timeline.before(act.seen) if act.seen else None
        if not (owner and before and referee.match):
            return None
        own = (o for o in listed(before.offers) if o.late and o.move.player == owner.name)
        gone = (o.move for o in own if o.dings and o not in referee.timeline.now.offers)
        return next((referee.match.why_not(m) for m in gone), None)

    def _act(self, tap: Tap, now: int) -> PageAct:
        then, owner = (
            self._referee.timeline.of_rev(tap.rev),
            self._referee.setup.player_at(tap.seat),
        )
        latest = time = now - max(0, round((tap.sent - tap.down) * MS))
        earliest = latest - UNKNOWN_DELAY
        if then and then.shown.at is not None:
            if tap.drawn is not None:  # No page can draw a screen before the hub has sent it.
                earliest = time = min(latest, then.shown.at + round((tap.down - tap.drawn) * MS))
            time = max(time, then.shown.at)
        match = self._referee.match
        return PageAct(
            source=tap.seat or f"page {tap.page}",
            who=Text("{player}'s phone", player=owner.name) if owner else Text("Another screen"),
            time=time,
            seen=then,
            tap=tap,
            up=owner is not None and match is not None and match.view.turn == owner.name,
            span=Span(earliest - TOUCH_DELAY, latest),
        )


def _intent(offer: Offer, then: Situation, owner: str | None) -> Intent:
    # A page's control has one meaning, so tapping one that was already there is no echo.
    echo = then.echo
    old = echo and offer.move != echo.move and offer.move in (o.move for o in echo.offered_before)
    # Nobody's finger waits to ring or call Stop for somebody else, so that is guarded as usual.
    for_another = offer.late and owner is not None and offer.move.player not in (None, owner)
    return Intent(
        event_of(offer),
        offer.move.name,
        verdict=any(gesture.guarded for gesture in offer.gestures) and not offer.urgent,
        echoes=not (offer.urgent or old),
        urgent=offer.urgent and not for_another,
        races=offer.late and not for_another,
        adds_up=offer.move.name == "adjust",
        of_the_moment=not offer.late,
    )
