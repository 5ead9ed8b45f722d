"""Follows each button down and up, as a press, a tap, a hold or half of the menu's chord."""

from collections.abc import Callable

from hub.controls.button_test import ButtonTest
from hub.controls.buttons.binding import Binding, ButtonAct
from hub.controls.buttons.dings import Dings, Signal
from hub.controls.buttons.guests import guest_bindings
from hub.controls.buttons.hints import hint, missed_race, to
from hub.controls.buttons.meanings import Meanings
from hub.controls.buttons.waiting import Waiting
from hub.controls.guard import Aim, Guard
from hub.controls.overlay import Overlay
from hub.games.moves import Button, How, Malformed, NotYet, Refused
from hub.language import ButtonText, InContext, Text, reason
from hub.play.referee import Referee
from hub.race.presses import OtherHand
from hub.timing.presses import ButtonPress, Stage
from hub.timing.span import MS, micros
from hub.timing.timers import Timers

ONE_HAND = 30 * MS
"""Both shared buttons within this time are one hand, or one key, going for the menu."""
NAMES = {
    "bell": ButtonText("bell", Text("The bell"), keys=InContext("key", "Space")),
    "challenge": ButtonText(
        "challenge", Text("The challenge button"), keys=InContext("key", "Enter")
    ),
}


class Gestures:
    def __init__(
        self,
        referee: Referee,
        overlay: Overlay,
        meanings: Meanings,
        guard: Guard,
        timers: Timers,
        signal: Signal,
        say: Callable[[str], None],
        test: ButtonTest,
    ) -> None:
        self._test = test
        self._referee = referee
        self._overlay = overlay
        self._meanings = meanings
        self._guard = guard
        self._timers = timers
        self._dings = Dings(signal, timers)
        self._say = say
        self._down: dict[ButtonPress, ButtonAct] = {}
        self._chord: tuple[ButtonAct, ButtonAct] | None = None
        self._waiting = Waiting(referee)

    @property
    def due(self) -> int | None:
        return self._waiting.due

    def hear(
        self, button: Button, seat: str | None, press: ButtonPress, stage: Stage, now: int
    ) -> None:
        if self._test.takes(seat or button, stage):
            return
        if stage == "down":
            self._pressed(self._act(button, seat, press))
        elif stage == "held" and press in self._down:
            self._held(self._down[press])
        elif act := self._down.pop(press, None):
            act.released = now
            self._released(act, tapped=stage == "up")

    def retry(self, now: int | None = None) -> None:
        for act in self._completed(now):
            self._dings.ding(act)

    def give_up(self, now: int) -> None:
        self._waiting.give_up(now)

    def _act(self, button: Button, seat: str | None, press: ButtonPress) -> ButtonAct:
        player, time = self._referee.setup.player_at(seat), press.span.middle
        return ButtonAct(
            source=seat or button,
            who=NAMES.get(
                button,
                ButtonText(
                    "seat",
                    Text("{player}'s seat", player=player.name),
                    keys=player.label,
                    without=player.label,
                )
                if player
                else Text("A spare seat"),
            ),
            time=time,
            then=self._referee.timeline.at(time),
            button=button,
            seat=seat,
            player=player.name if player else None,
            press=press,
            showing=self._overlay.showing,
        )

    def _pressed(self, act: ButtonAct) -> None:
        pair = {"bell", "challenge"}
        partner = next((o for o in self._down.values() if {o.button, act.button} == pair), None)
        self._down[act.press] = act
        binding = None if partner and _one_hand(partner, act) else self._binding(act, "press")
        act.spent = binding is not None
        self._do_and_ding(act, binding)
        if partner:
            self._dings.show(partner, down=False)
            act.spent = partner.spent = True
            self._chord = (partner, act)
            self._dings.show(None, down=True, hold=Text("Menu"))
        elif not act.spent:
            self._begin(act)

    def _do_and_ding(self, act: ButtonAct, binding: Binding | None) -> None:
        """The bell always dings, and a seat if it rings. A seat that waits may name the ding."""
        rings = act.button == "bell" or (binding is not None and binding.dings)
        at_once = rings and not self._waiting
        act.dings_at_once = self._dings.ding if at_once else None
        acted = binding is not None and self._do(act, binding)
        dinged, act.dings_at_once = at_once and act.dings_at_once is None, None
        if rings and not dinged and (acted or act.button == "bell"):
            seats = iter(self._completed())
            self._dings.ding(act, next(seats, None), quiet=not acted and act.showing is not None)
            for other in seats:
                self._dings.ding(other)

    def _begin(self, act: ButtonAct) -> None:
        """A press that may become a tap or a hold."""
        late = self._guard.just_asked(act) and not self._guard.doubled(act, Aim())
        if late and not self._overlay.paused and (missed := missed_race(self._referee, act)):
            self._say(to(act, missed))
            act.spent = True
            return
        self._hint(act, "press")
        hold = self._binding(act, "hold")
        counts = hold and not self._guard.too_soon(act, hold.aim)
        self._dings.show(act, down=True, hold=hold.label if hold and counts else None)

    def _held(self, act: ButtonAct) -> None:
        if self._chord and act is self._chord[1]:
            self._end_chord(opens=True)
        elif not act.spent and (binding := self._binding(act, "hold")):
            act.spent = True
            self._dings.show(act, down=False)
            self._do(act, binding)
        elif not act.spent:
            self._hint(act, "hold")

    def _released(self, act: ButtonAct, tapped: bool) -> None:
        if self._chord and act in self._chord:
            self._end_chord(opens=False)
        if act.spent:
            return
        self._dings.show(act, down=False)
        if tapped and (binding := self._binding(act, "tap")):
            self._do(act, binding)
        elif tapped:
            self._hint(act, "tap")

    def _end_chord(self, opens: bool) -> None:
        assert self._chord is not None
        (first, second), self._chord = self._chord, None
        self._dings.show(None, down=False)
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
            self._say(Text("That was both buttons at once. Hold them for the menu."))

    def _binding(self, act: ButtonAct, how: How) -> Binding | None:
        overlay, then, shared = self._overlay, act.then, act.button != "seat"
        if shared and act.showing != overlay.showing:
            return None
        if not overlay.menu:
            for own in guest_bindings(self._referee, overlay.newcomer, act, self._say):
                if own.answers(act, how):
                    return own
        in_time = then is not None and then.same_moment(self._referee.timeline.now)
        bindings = self._meanings.bindings(act.time) if in_time or overlay.paused else []
        to_the_overlay = shared and overlay.showing and (in_time or overlay.paused)
        if then and not then.undone and not to_the_overlay and not overlay.paused_at(act.time):
            # An offer that has run out since the press still has its gesture.
            brief = self._meanings.late_bindings(offer for offer in then.offers if offer.lasts)
            bindings = [*brief, *bindings, *self._meanings.late_bindings(then.offers)]
        return next((one for one in bindings if one.answers(act, how)), None)

    def _do(self, act: ButtonAct, binding: Binding) -> bool:
        before = self._referee.timeline.now
        try:
            self._guard.check(act, binding.aim, before)
            binding.do(act)
        except NotYet as refusal:
            self._waiting.keep(act, binding, refusal)
            if not isinstance(refusal, OtherHand) and not act.told:
                act.told = True
                self._say(reason(refusal))
            return False
        except (Refused, Malformed) as refusal:
            self._say(reason(refusal))
            return False
        self._guard.count(act, binding.aim, before, self._referee.timeline.now)
        return True

    def _completed(self, now: int | None = None) -> list[ButtonAct]:
        """The waiting presses that a move has made possible, and that ding."""
        done = []
        for act, binding in self._waiting.to_try(now):
            done += [act] if self._do(act, binding) and binding.dings else []
        return done

    def _hint(self, act: ButtonAct, how: How) -> None:
        if text := hint(self._referee, self._overlay, act, how):
            self._say(text)


def _one_hand(first: ButtonAct, second: ButtonAct) -> bool:
    return abs(second.time - first.time) <= ONE_HAND
