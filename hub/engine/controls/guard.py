"""One act is one move: the rules that every button, key and page goes through.

Excited people tap twice, tap late, and tap two at a time. All lengths but the verdict's are
shares of the `echo` timer, so that one setting makes a table quicker or slower.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass

from hub.engine.play.timeline import Situation
from hub.games.moves import Offer, Refused
from hub.inputs.timing.span import SECOND, micros
from hub.inputs.timing.timers import Timers
from hub.language import Text

JUST_APPEARED = 0.5
"""Nobody sees a button, means it and hits it this soon."""
OVERTAKEN = 1.2
"""A finger can still be on its way to what somebody else has just played."""
ONE_EVENT = 3.0
"""Two people who count the same thing within this time have most likely seen one event."""
READING = 0.6
"""The least time in which someone can have read why they were refused."""
COUNTING = 0.25
"""A button that people tap repeatedly on purpose gets only this share of the double-tap time."""
REMEMBERED = 60 * SECOND

DOUBLE = Text("That was a double tap, so it counted once.")
# Neither says to try again, because the same button may mean something else by now.
MOVED_ON = Text("The game has moved on, so that did not count.")
TOO_SOON = Text("Too soon, so that did not count.")


class TooSoon(Refused):
    """The act was most likely meant for what came before."""


@dataclass(eq=False, kw_only=True)
class Act(ABC):
    """One press of a button, or one tap on a page."""

    source: str
    """Identifies the button or the page."""
    who: str
    """Names the source in messages, such as "Ana's phone"."""
    time: int
    """When it began."""
    seen: Situation | None
    """What the screens showed when it began, or None if that was another game."""

    closed_the_menu: bool = False

    def meant_for_the_menu(self, other: "Counted") -> bool:
        """Whether it was aimed at the menu, which somebody else's act has just closed."""
        return False

    def was_aimed_at(self, other: "Counted", intent: "Intent") -> bool:
        """Whether it was aimed at the button that the other act used, and hit its replacement."""
        return False

    def follows(self, other: "Counted", length: int) -> bool:
        """Whether it began within `length` of the other act's result being shown."""
        return other.after.shown.within(length, self.time)

    @abstractmethod
    def doubles(self, earlier: "Counted", echo: int) -> bool:
        """Whether it is only the second half of a double tap."""

    @abstractmethod
    def surprised(self, own: "Counted | None", other: "Counted | None", length: int) -> bool:
        """Whether it hit something that had been on screen for less than `length`.

        `own` is the last act from the same source, and `other` is a very recent one from another.
        """


@dataclass(frozen=True)
class Intent:
    """What an act would do, and which rules apply to that."""

    event: Hashable = None
    """This is equal for all acts that report the same event, such as a tip for Ana."""
    move: str | None = None
    """The name of the move, or of whatever else a page asks for."""
    verdict: bool = False
    echoes: bool = False
    urgent: bool = False
    """A quick player may aim for it before it is even shown."""
    late: bool = False
    """It is ranked by when it was pressed, however late or often it arrives."""
    races: bool = False
    """It is a ring or a Stop on a page, which loses its place if it has to be made again."""
    repeats: bool = False
    """It is meant to be done quickly and often, or is too slow to be done by accident."""
    adds_up: bool = False
    """Each tap counts separately, as on "One point more"."""
    of_the_moment: bool = False
    """It answers the game's current question, so it counts only while that is shown."""


@dataclass(frozen=True)
class Counted:
    act: Act
    intent: Intent
    before: Situation
    after: Situation


def event_of(offer: Offer) -> Hashable:
    return None if offer.late else (offer.move.name, offer.move.player, offer.done)


class Guard:
    def __init__(self, timers: Timers) -> None:
        self._timers = timers
        self._last: dict[str, Counted] = {}
        self._latest: Counted | None = None
        self._events: dict[Hashable, Counted] = {}
        self._told: dict[str, tuple[Counted, int]] = {}

    @property
    def _echo(self) -> int:
        return micros(self._timers.echo)

    @property
    def _verdict(self) -> int:
        return micros(self._timers.verdict_guard)

    def check(self, act: Act, intent: Intent, now: Situation) -> None:
        """Raises `Refused`, with the reason, unless the act counts."""
        if self.doubled(act, intent):
            raise Refused(DOUBLE)
        self._check_once(act, intent)
        if act.seen is None or (
            intent.of_the_moment and not self._in_time(act, intent, act.seen, now)
        ):
            raise Refused(MOVED_ON)
        if self.too_soon(act, intent):
            raise TooSoon(TOO_SOON)

    def why_gone(self, act: Act, intent: Intent) -> str:
        """Explains why a button vanished just before it was tapped."""
        for first in self._newest_first():
            if first.intent.move == intent.move and self._just_before(first, act):
                return DOUBLE if first.act.source == act.source else _done_by(first)
        return MOVED_ON

    def count(self, act: Act, intent: Intent, before: Situation, after: Situation) -> None:
        oldest = after.at - REMEMBERED
        self._last = {key: one for key, one in self._last.items() if one.after.at > oldest}
        self._events = {key: one for key, one in self._events.items() if one.after.at > oldest}
        self._told = {key: one for key, one in self._told.items() if one[1] > oldest}
        self._last[act.source] = self._latest = Counted(act, intent, before, after)
        if intent.event is not None:
            self._events[intent.event] = self._latest

    def forget(self, act: Act) -> None:
        """Forgets an act whose move was withdrawn, so that the next is no double tap."""
        self._last.pop(act.source, None)

    def doubled(self, act: Act, intent: Intent) -> bool:
        earlier = self._last.get(act.source)
        if earlier is None or intent.repeats:
            return False
        counting = intent.adds_up and intent.event == earlier.intent.event
        echo = round(self._echo * COUNTING) if counting else self._echo
        return act.doubles(earlier, echo) and not _for_the_game(earlier.intent, intent)

    def too_soon(self, act: Act, intent: Intent) -> bool:
        then = act.seen
        if then is None:
            return False
        echo = then.echo if intent.echoes else None
        asks = intent.of_the_moment or intent.verdict
        return (
            (asks and then.asked.within(self._verdict if intent.verdict else 0, act.time))
            or (echo is not None and echo.shown.within(echo.length, act.time))
            or self._surprised(act, intent)
        )

    def just_asked(self, act: Act) -> bool:
        return act.seen is not None and act.seen.asked.within(self._verdict, act.time)

    def _surprised(self, act: Act, intent: Intent) -> bool:
        other, length = self._latest, round(self._echo * OVERTAKEN)
        if not (other and other.act.source != act.source and act.follows(other, length)):
            other, length = None, round(self._echo * JUST_APPEARED)
        if other and act.meant_for_the_menu(other):
            return True
        # An urgent act may hit a new button, unless that replaced one for the same move.
        if intent.urgent and (
            other is None or other.intent.move != intent.move or intent.move is None
        ):
            return False
        return act.surprised(self._last.get(act.source), other, length)

    def _in_time(self, act: Act, intent: Intent, then: Situation, now: Situation) -> bool:
        own = self._last.get(act.source)
        # A quick second tap counts if only the player's own first tap changed the screen.
        ahead = (
            intent.urgent
            and own is not None
            and own.after.rev == now.rev
            and own.before.same_moment(then)
        )
        return ahead or then.same_moment(now)

    def _check_once(self, act: Act, intent: Intent) -> None:
        """Refuses a second report of one event, unless it is repeated after that refusal."""
        same = self._same_event(act, intent)
        first = same or self._in_that_place(act, intent)
        if first is None:
            return
        told_of, told_at = self._told.get(act.source, (None, 0))
        if told_of is first and act.time - told_at >= self._echo * READING:
            return
        self._told[act.source] = first, act.time
        again = Text(
            "{who} has just counted that. Do it again if it happened twice.", who=first.act.who
        )
        raise Refused(again if same else _done_by(first))

    def _same_event(self, act: Act, intent: Intent) -> Counted | None:
        first = self._events.get(intent.event)
        by_another = first is not None and first.act.source != act.source
        return first if first and by_another and self._just_before(first, act) else None

    def _in_that_place(self, act: Act, intent: Intent) -> Counted | None:
        """Finds another player's move whose button was at this spot until they played it."""
        for first in self._newest_first():
            if first.act.source == act.source:
                break  # Whoever has played since then has seen what came of it.
            if act.was_aimed_at(first, intent) and self._just_before(first, act):
                return first
        return None

    def _newest_first(self) -> list[Counted]:
        return sorted(self._last.values(), key=lambda one: one.act.time, reverse=True)

    def _just_before(self, first: Counted, act: Act) -> bool:
        unseen = act.seen is not None and act.seen.rev < first.after.rev
        recent = first.after.shown.within(round(self._echo * ONE_EVENT), act.time)
        return (unseen or recent) and not first.after.undone


def _done_by(first: Counted) -> str:
    return Text("{who} has just done that, so it counted once.", who=first.act.who)


def _for_the_game(earlier: Intent, intent: Intent) -> bool:
    """Only the game can tell whether a second ring or Stop is a double, or another player."""
    return intent.late and earlier.late and intent.move == earlier.move
