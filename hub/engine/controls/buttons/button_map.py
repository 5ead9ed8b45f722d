"""What each button means in the lobby and in a game."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

from hub.engine.controls.buttons.binding import Binding, ButtonAct
from hub.engine.controls.buttons.lists import (
    ANY_SEAT_HOLD,
    ANY_SEAT_TAP,
    ANY_TIME,
    overlay_bindings,
)
from hub.engine.controls.countdown import Countdown
from hub.engine.controls.guard import Intent, event_of
from hub.engine.controls.overlay import Overlay
from hub.engine.lobby import Lobby
from hub.engine.play.referee import Ruling
from hub.engine.play.timeline import Situation
from hub.engine.race.offers import naming
from hub.games.moves import (
    BELL_HOLD,
    BELL_TAP,
    CHALLENGE_HOLD,
    CHALLENGE_TAP,
    Gesture,
    Offer,
    Refused,
)
from hub.language import ButtonText, InContext, Text

AFTER_THE_WIN = Intent(verdict=True, repeats=True, of_the_moment=True)


class ButtonMap:
    def __init__(self, lobby: Lobby, overlay: Overlay, countdown: Countdown) -> None:
        self._lobby = lobby
        self._referee = lobby.referee
        self._overlay = overlay
        self._countdown = countdown
        # The legend has just computed these bindings, so the cache keeps a ding from waiting.
        self._of_offers = lru_cache(maxsize=1)(self._bindings_of)

    def bindings(self, time: int) -> list[Binding]:
        """Returns the bindings for a press that begins at this time. The first match wins."""
        if self._referee.match is None:
            own = list(self._in_the_lobby())
        elif self._referee.paused and self._overlay.paused_at(time):
            play_on = InContext("interval", "Play on")
            own = [Binding(BELL_HOLD, play_on, lambda _: self._referee.pause(False), ANY_TIME)]
        else:
            own = [] if self._overlay.paused_at(time) else list(self._in_the_game())
        if not self._overlay.showing:
            return own
        above = list(overlay_bindings(self._referee, self._overlay))
        taken = {binding.gesture for binding in above}
        return above + [b for b in own if b.gesture.button == "seat" and b.gesture not in taken]

    def late_bindings(self, offers: Iterable[Offer]) -> Iterator[Binding]:
        """Yields the bindings that a late press can still use after these offers are gone."""
        return (self._plays(o, gesture) for o in offers if o.late for gesture in o.gestures)

    def _in_the_lobby(self) -> Iterator[Binding]:
        setup = self._referee.setup
        yield Binding(ANY_SEAT_TAP, Text("Join"), self._join)
        if any(player.seat for player in setup.players):
            label = Text("Sit out") if setup.too_many else Text("Leave")
            yield Binding(ANY_SEAT_HOLD, label, self._join_or_leave, Intent(repeats=True))

    def _join(self, act: ButtonAct) -> str | None:
        setup, newcomer = self._referee.setup, self._overlay.newcomer
        if act.seat and act.player is None and newcomer.for_a_team:
            return newcomer.move_on(act.seat, act.time)
        if act.player in setup.order and setup.too_many:
            raise Refused(
                ButtonText(
                    "seat",
                    Text("{player} is in. Hold the seat to sit out.", player=act.player),
                    keys=Text("{player} is in. Hold the key to sit out.", player=act.player),
                )
            )
        if act.player in setup.order:
            raise Refused(
                ButtonText(
                    "seat",
                    Text("{player} is in. Hold the seat to leave.", player=act.player),
                    keys=Text("{player} is in. Hold the key to leave.", player=act.player),
                )
            )
        self._lobby.arrange(
            setup.with_out(act.player, False) if act.player else setup.joined(act.seat)
        )
        return None

    def _join_or_leave(self, act: ButtonAct) -> str | None:
        assert act.seat is not None, "only seats are bound to this"
        setup, newcomer = self._referee.setup, self._overlay.newcomer
        player = setup.player_at(act.seat)
        if player is None:
            return newcomer.sit_down(act.seat, act.time) if newcomer.for_a_team else self._join(act)
        if setup.too_many:
            self._lobby.arrange(setup.with_out(player.name, True))
        elif player.teammates:
            self._lobby.leave_team(act.seat)
        else:
            self._lobby.arrange(setup.without(player.name))
        return None

    def _in_the_game(self) -> Iterator[Binding]:
        referee = self._referee
        if referee.match and referee.match.state.phase == "over":
            yield Binding(BELL_HOLD, Text("Rematch"), lambda _: self._lobby.start(), AFTER_THE_WIN)
            yield Binding(
                CHALLENGE_HOLD, Text("Another game"), lambda _: self._lobby.end(), AFTER_THE_WIN
            )
        bindings = self._of_offers(referee.timeline.now)
        yield from bindings
        yield from self._waiting_timer(binding.gesture for binding in bindings)

    def _bindings_of(self, situation: Situation) -> list[Binding]:
        bindings = []
        for gesture, sharing in _by_gesture(situation.offers).items():
            if len(sharing) == 1:
                bindings.append(self._plays(sharing[0], gesture))
            else:
                label = sharing[0].legend or sharing[0].group or Text("Choose")
                intent = replace(
                    _intent(sharing[0], gesture), event=None, echoes=True, urgent=False, late=False
                )
                ask = partial(self._ask, label, sharing)
                bindings.append(Binding(gesture, Text("{label}…", label=label), ask, intent))
        return bindings

    def _waiting_timer(self, taken: Iterable[Gesture]) -> Iterator[Binding]:
        """A timer stands still after an undo, so its move needs a button."""
        if not self._countdown.paused:
            return
        offer = naming(self._referee.timeline.now.offers) or self._countdown.offer
        if offer is None or offer.gestures:
            return
        busy = {gesture.button for gesture in taken if gesture.how != "hold"}
        for tap in [tap for tap in (BELL_TAP, CHALLENGE_TAP) if tap.button not in busy][:1]:
            yield self._plays(offer, tap)

    def _plays(self, offer: Offer, gesture: Gesture) -> Binding:
        def rule(act: ButtonAct) -> Ruling:
            return self._referee.rule_on(offer, act.press)

        return Binding(
            gesture, offer.legend or offer.label, rule, _intent(offer, gesture), offer.dings
        )

    def _ask(self, label: str, offers: list[Offer], act: ButtonAct) -> None:
        self._overlay.open_question(label, offers, act.time)


def _intent(offer: Offer, gesture: Gesture) -> Intent:
    return Intent(
        event_of(offer),
        offer.move.name,
        verdict=gesture.guarded,
        echoes=not offer.urgent,
        urgent=offer.urgent or offer.late,
        late=offer.late,
        repeats=gesture.how == "hold",
        of_the_moment=not offer.late,
    )


def _by_gesture(offers: Iterable[Offer]) -> dict[Gesture, list[Offer]]:
    found: dict[Gesture, list[Offer]] = {}
    for offer in offers:
        for gesture in offer.gestures:
            if gesture.how != "pick":
                found.setdefault(gesture, []).append(offer)
    return found
