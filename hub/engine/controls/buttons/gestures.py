"""Follows each button down and up, as a press, a tap, a hold or half of the menu's chord.

What the screens must be told at once is yielded as it happens, so a ding waits for nothing else.
"""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from hub.engine.controls.button_test import NOT_PLAYED, ButtonTest
from hub.engine.controls.buttons.binding import Binding, ButtonAct
from hub.engine.controls.buttons.button_map import ButtonMap
from hub.engine.controls.buttons.guests import guest_bindings
from hub.engine.controls.buttons.hints import hint, missed_race, to
from hub.engine.controls.guard import Guard, Intent
from hub.engine.controls.overlay import Overlay
from hub.engine.lobby import Lobby
from hub.engine.play.referee import Ruling
from hub.engine.play.setup import Player
from hub.engine.play.timeline import Timeline
from hub.engine.race.presses import OtherHand
from hub.games.moves import Button, How, Malformed, NotYet, Refused
from hub.inputs.timing.presses import ButtonPress, Stage
from hub.inputs.timing.span import MS, SECOND, micros
from hub.inputs.timing.timers import Timers
from hub.language import ButtonText, InContext, Text, reason
from hub.state import Ding, Pressed

ONE_HAND = 30 * MS
"""If both shared buttons go down within this time, one hand or key is opening the menu."""
ONE_RING = 2 * SECOND
"""A seat that names a slam within this time makes no second sound."""
WAITS = 2 * SECOND + 100 * MS
"""A press that was refused with `NotYet` is retried for this long."""
NAMES: dict[Button, str] = {
    "bell": ButtonText("bell", Text("The bell"), keys=InContext("key", "Space")),
    "challenge": ButtonText(
        "challenge", Text("The challenge button"), keys=InContext("key", "Enter")
    ),
    "seat": Text("A spare seat"),
}


@dataclass(frozen=True)
class ShowNotice:
    """A notice for the TV."""

    text: str


Feedback = Ding | Pressed | ShowNotice


class _Retry(NamedTuple):
    binding: Binding
    timeline: Timeline
    rev: int
    """The rev at which the press was last tried."""
    due: int | None
    """When to try it again, even if no move has been made."""


class Gestures:
    def __init__(
        self,
        lobby: Lobby,
        overlay: Overlay,
        button_map: ButtonMap,
        guard: Guard,
        timers: Timers,
        test: ButtonTest,
    ) -> None:
        self._lobby = lobby
        self._referee = lobby.referee
        self._overlay = overlay
        self._button_map = button_map
        self._guard = guard
        self._timers = timers
        self._test = test
        self._down: dict[ButtonPress, ButtonAct] = {}
        self._chord: tuple[ButtonAct, ButtonAct] | None = None
        self._retries: dict[ButtonAct, _Retry] = {}
        self._nameless: dict[int, int] = {}
        """For each place in the race, when the bell last rang for it without a player's name."""

    @property
    def due(self) -> int | None:
        """When to retry a seat's press that is waiting for its slam on the bell."""
        return min((one.due for one in self._retries.values() if one.due), default=None)

    def handle(
        self, button: Button, seat: str | None, press: ButtonPress, stage: Stage
    ) -> Iterator[Feedback]:
        if self._test.takes(seat or button, stage):
            if stage in ("down", "already down"):
                yield ShowNotice(NOT_PLAYED)
        elif stage == "down":
            # A team rings once, so its slower hands get no second ding and no complaint.
            hushed = self._team_has_rung(seat)
            for feedback in self._pressed(self._act(button, seat, press)):
                if not hushed or isinstance(feedback, Pressed):
                    yield feedback
        elif stage == "held" and press in self._down:
            yield from self._held(self._down[press])
        elif act := self._down.pop(press, None):
            act.released = self._referee.now
            yield from self._released(act, tapped=stage == "up")

    def retry(self) -> Iterator[Feedback]:
        for act in (yield from self._retried()):
            yield self._ding(act)

    def give_up(self) -> None:
        oldest = self._referee.now - WAITS
        self._retries = {act: one for act, one in self._retries.items() if act.time >= oldest}

    def _team_has_rung(self, seat: str | None) -> bool:
        team, match = self._referee.setup.player_at(seat), self._referee.match
        race = match.race if team and team.teammates and match else None
        return bool(team and race and race.ranking.ring_of(team.name))

    def _act(self, button: Button, seat: str | None, press: ButtonPress) -> ButtonAct:
        player, time = self._referee.setup.player_at(seat), press.span.middle
        return ButtonAct(
            source=seat or button,
            who=_seat_of(player) if player else NAMES[button],
            time=time,
            seen=self._referee.timeline.at(time),
            button=button,
            seat=seat,
            player=player.name if player else None,
            press=press,
            showing=self._overlay.showing,
        )

    def _pressed(self, act: ButtonAct) -> Iterator[Feedback]:
        pair = {"bell", "challenge"}
        partner = next((o for o in self._down.values() if {o.button, act.button} == pair), None)
        self._down[act.press] = act
        binding = None if partner and _one_hand(partner, act) else self._binding(act, "press")
        act.spent = binding is not None
        yield from self._do_and_ding(act, binding)
        if partner:
            act.spent = partner.spent = True
            self._chord = (partner, act)
            yield self._shown(partner, down=False)
            yield self._shown(None, down=True, hold=Text("Menu"))
        elif not act.spent:
            yield from self._begin(act)

    def _do_and_ding(self, act: ButtonAct, binding: Binding | None) -> Iterator[Feedback]:
        """The bell always dings, and a seat dings if it rang. A waiting seat may name the ding."""
        rings = act.button == "bell" or (binding is not None and binding.dings)
        at_once = rings and not self._retries
        counted = binding is not None and (yield from self._do(act, binding, ding=at_once))
        if rings and not act.dinged and (counted or act.button == "bell"):
            seats = yield from self._retried()
            quiet = not counted and act.showing is not None
            yield self._ding(act, seats[0] if seats else None, quiet)
            yield from map(self._ding, seats[1:])

    def _begin(self, act: ButtonAct) -> Iterator[Feedback]:
        """Starts following a press that may become a tap or a hold."""
        late = self._guard.just_asked(act) and not self._guard.doubled(act, Intent())
        if late and not self._overlay.paused and (missed := missed_race(self._referee, act)):
            act.spent = True
            yield ShowNotice(to(act, missed))
            return
        yield from self._hint(act, "press")
        hold = self._binding(act, "hold")
        counts = hold and not self._guard.too_soon(act, hold.intent)
        yield self._shown(act, down=True, hold=hold.label if hold and counts else None)

    def _held(self, act: ButtonAct) -> Iterator[Feedback]:
        if self._chord and act is self._chord[1]:
            yield from self._end_chord(opens=True)
        elif not act.spent and (binding := self._binding(act, "hold")):
            act.spent = True
            yield self._shown(act, down=False)
            yield from self._do(act, binding)
        elif not act.spent:
            yield from self._hint(act, "hold")

    def _released(self, act: ButtonAct, tapped: bool) -> Iterator[Feedback]:
        if self._chord and act in self._chord:
            yield from self._end_chord(opens=False)
        if act.spent:
            return
        yield self._shown(act, down=False)
        if tapped and (binding := self._binding(act, "tap")):
            yield from self._do(act, binding)
        elif tapped:
            yield from self._hint(act, "tap")

    def _end_chord(self, opens: bool) -> Iterator[Feedback]:
        assert self._chord is not None
        (first, second), self._chord = self._chord, None
        yield self._shown(None, down=False)
        if opens or _one_hand(first, second):
            # A hand that has long rested on the bell after ringing it did not begin this chord.
            hold = micros(self._timers.hold)
            began = [act for act in (first, second) if second.time - act.time < hold]
            self._referee.withdraw([act.played for act in began if act.played is not None])
            for act in began:
                self._guard.forget(act)
        if opens:
            self._overlay.open_menu()
        elif _one_hand(first, second) or first.played is second.played is None:
            yield ShowNotice(Text("That was both buttons at once. Hold them for the menu."))

    def _binding(self, act: ButtonAct, how: How) -> Binding | None:
        overlay, then, shared = self._overlay, act.seen, act.button != "seat"
        if shared and act.showing != overlay.showing:
            return None
        if not overlay.menu:
            for own in guest_bindings(self._lobby, overlay.newcomer, act):
                if own.answers(act, how):
                    return own
        in_time = then is not None and then.same_moment(self._referee.timeline.now)
        bindings: Iterable[Binding] = ()
        if in_time or overlay.paused:
            bindings = self._button_map.bindings(act.time)
        to_the_overlay = shared and overlay.showing and (in_time or overlay.paused)
        if then and not then.undone and not to_the_overlay and not overlay.paused_at(act.time):
            # An offer that has run out since the press still has its gesture.
            brief = self._button_map.late_bindings(offer for offer in then.offers if offer.lasts)
            bindings = chain(brief, bindings, self._button_map.late_bindings(then.offers))
        return next((one for one in bindings if one.answers(act, how)), None)

    def _do(
        self, act: ButtonAct, binding: Binding, ding: bool = False
    ) -> Generator[Feedback, None, bool]:
        """Runs the binding if the guard allows it, and returns whether the act counted."""
        referee = self._referee
        before = referee.timeline.now
        try:
            self._guard.check(act, binding.intent, before)
            outcome = binding.do(act)
            if isinstance(outcome, Ruling):
                act.place = outcome.place
                # A ring is already accepted here. Other moves are checked only in `keep`.
                if ding and (act.button == "bell" or outcome.play.decided) and not outcome.no_ring:
                    yield self._ding(act)
                referee.keep(outcome)
                act.played = referee.rev if binding.gesture.how == "press" else None
                if outcome.no_ring:
                    raise Refused(outcome.no_ring)
        except (Refused, Malformed) as refusal:
            yield from self._refused(act, binding, refusal)
            return False
        if isinstance(outcome, str):
            yield ShowNotice(outcome)
        self._guard.count(act, binding.intent, before, referee.timeline.now)
        return True

    def _refused(self, act: ButtonAct, binding: Binding, refusal: Exception) -> Iterator[Feedback]:
        due = act.time + refusal.wait if isinstance(refusal, OtherHand) else None
        if isinstance(refusal, NotYet):
            self._retries[act] = _Retry(binding, self._referee.timeline, self._referee.rev, due)
        if due is None and not act.told:
            act.told = True
            yield ShowNotice(reason(refusal))

    def _retried(self) -> Generator[Feedback, None, list[ButtonAct]]:
        """Tries again each press that a move or the time may have made possible, oldest first.

        It returns those that have now counted, and that ding.
        """
        referee, counted = self._referee, []
        for act in sorted(self._retries, key=lambda act: act.time):
            retry = self._retries[act]
            if retry.timeline is not referee.timeline or (act.seen and act.seen.undone):
                del self._retries[act]
            elif retry.rev != referee.rev or (retry.due and retry.due <= referee.now):
                del self._retries[act]
                if (yield from self._do(act, retry.binding)) and retry.binding.dings:
                    counted.append(act)
        return counted

    def _hint(self, act: ButtonAct, how: How) -> Iterator[Feedback]:
        if text := hint(self._referee, self._overlay, act, how):
            yield ShowNotice(text)

    def _ding(self, act: ButtonAct, named_by: ButtonAct | None = None, quiet: bool = False) -> Ding:
        ringer, again, act.dinged = named_by or act, False, True
        if ringer.place and ringer.player is None:
            self._nameless[ringer.place] = act.time
        elif ringer.place and (slam := self._nameless.pop(ringer.place, None)) is not None:
            again = abs(act.time - slam) < ONE_RING
        ding = Ding(button=act.button, player=ringer.player, place=ringer.place, quiet=quiet)
        return replace(ding, again=True) if again else ding

    def _shown(self, act: ButtonAct | None, down: bool, hold: str | None = None) -> Pressed:
        """Reports a button going down or up. With no act, it reports both shared buttons."""
        return Pressed(
            button=act.button if act else "both",
            seat=act.seat if act else None,
            player=act.player if act else None,
            down=down,
            hold=hold,
            seconds=self._timers.hold,
        )


@lru_cache(maxsize=32)  # Making the words again would hold up each ding.
def _seat_of(player: Player) -> str:
    own = Text("{player}'s seat", player=player.name)
    return ButtonText("seat", own, keys=player.label, without=player.label)


def _one_hand(first: ButtonAct, second: ButtonAct) -> bool:
    return abs(second.time - first.time) <= ONE_HAND
