"""Plays the moves of the game under way, and takes them back."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec.structs import replace

from hub.engine.play import had
from hub.engine.play.broken import BrokenGame, blaming
from hub.engine.play.entries import Pause, Play, Redo, Undo
from hub.engine.play.recorder import Recorder
from hub.engine.play.setup import Setup
from hub.engine.play.table_state import TableState
from hub.engine.race.offers import HubOffer
from hub.engine.race.presses import place_taken, why_no_ring
from hub.games.contract import CORRECTIONS
from hub.games.moves import Move, Offer, Refused, listed
from hub.inputs.timing.presses import ButtonPress
from hub.inputs.timing.timers import Timers
from hub.language import Text

IN_THE_INTERVAL = Text("It is the interval, so everything waits.")


@dataclass(frozen=True)
class Ruling:
    """A move with its race's decisions, so that it can ding before it is kept and shown."""

    offer: Offer
    play: Play
    place: int | None = None
    """The place that a press has taken in a race."""
    no_ring: str | None = None
    """What to tell a player whose press has been noted, but gave them no ring."""


class Referee(Recorder):
    """Buttons, pages and the API all call this. Whatever is not possible raises `Refused`."""

    def __init__(
        self,
        table_state: TableState,
        now: int,
        timers: Timers,
        read_deck: Callable[[str, str, str], Sequence[Any]],
        rng: Random,
    ) -> None:
        self._read_deck = read_deck
        self._rng = rng
        super().__init__(table_state, now, timers)

    @property
    def offers(self) -> tuple[Offer, ...]:
        """The offers that can be played now. The timeline keeps the rest during an interval."""
        offers = self.timeline.now.offers
        return tuple(o for o in offers if o.move.name in CORRECTIONS) if self.paused else offers

    def play(self, offer: Offer, press: ButtonPress | None = None, timed: bool = False) -> None:
        self.keep(self.rule_on(offer, press, timed))

    def play_asked(self, move: Move) -> None:
        match = self.table_state.under_way()
        self.keep(self._ruling(match.find(move, listed(match.offers)), move.args))

    def rule_on(self, offer: Offer, press: ButtonPress | None, timed: bool = False) -> Ruling:
        """Works out a move's ruling. Nothing changes until that is passed to `keep`."""
        return self._ruling(
            offer, press.args if press else {}, press if offer.late else None, timed
        )

    def keep(self, ruling: Ruling) -> None:
        self._keep(
            self.table_state.after(ruling.play), ruling.play, ruling.play.label, ruling.offer
        )

    def undo(self) -> None:
        self.record(Undo(), self.table_state.under_way().undo_label or "")

    def redo(self) -> None:
        self.record(Redo(), self.table_state.under_way().redo_label or "")

    def withdraw(self, revs: Collection[int]) -> None:
        if revs and self.match:
            with suppress(Refused):
                self.record(self.match.withdrawal(revs), Text("That press only opened the menu"))

    def pause(self, paused: bool) -> None:
        match = self.table_state.under_way()
        if paused == self.paused:
            return
        if match.state.phase == "over":
            raise Refused(Text("The game is over."))
        label = Text("The interval began") if paused else Text("The interval ended")
        self.record(Pause(paused, self.clock.at(self.now), self.clock.resumed), label)

    def shuffle(self, setup: Setup, rng: Random | None = None) -> Any:
        rng = rng or self._rng

        def read_deck(name: str) -> Sequence[Any]:
            cards = self._read_deck(setup.game, name, setup.language)
            return had.new_ones_first(cards, setup.had, rng) if setup.rules.had else cards

        with blaming(setup.rules):
            return setup.rules.shuffle(setup.chosen, rng, read_deck)

    def noting_cards_had(self, setup: Setup) -> Setup:
        """Adds the cards of the game that is being left to those that the table has had."""
        # A mistake in the game's code must not keep the table from leaving it.
        if self.match and self.match.game.had:
            with suppress(BrokenGame), blaming(self.match.game):
                cards = self.match.game.had(self.match.state)
                return replace(setup, had=had.with_cards(setup.had, cards, self._rng))
        return setup

    def _ruling(
        self,
        offer: Offer,
        given: Mapping[str, Any],
        press: ButtonPress | None = None,
        timed: bool = False,
    ) -> Ruling:
        match = self.table_state.under_way()
        move, before, by_hub = offer.move, match.last_act, isinstance(offer, HubOffer)
        self._check_no_interval(move, press)
        seated = (one.name for one in self.setup.players if one.seat and not one.out)
        play = Play(
            move.name,
            offer.done,
            at=self.clock.at(self.now),
            player=move.player,
            args={**move.args, **{name: given[name] for name in offer.takes if name in given}},
            press=self._press(press) if press else None,
            dealt=self._next_deal() if offer.shuffles else None,
            # A move with a guarded hold is a verdict. Undo stops at it even if a timer played it.
            timed=timed and not any(g.guarded and g.how == "hold" for g in offer.gestures),
            joined=before is not None and before.name == offer.joins,
            seated=tuple(seated) if by_hub else None,
            resumed=self.clock.resumed,
            by_hub=by_hub,
        )
        with blaming(match.game):
            play = match.decided(play)
        if not (by_hub and play.decided and match.race):
            return Ruling(offer, play)
        decision = play.decided[-1]
        place = None if match.race.race.final else place_taken(decision, move, play.span)
        return Ruling(offer, play, place, why_no_ring(decision, move))

    def _check_no_interval(self, move: Move, press: ButtonPress | None) -> None:
        """Refuses moves in the interval, except corrections and presses made before it."""
        began = self.clock.stopped
        if began is None or move.name in CORRECTIONS or (press and press.span.middle < began):
            return
        raise Refused(IN_THE_INTERVAL)

    def _press(self, press: ButtonPress) -> tuple[int, int, str]:
        then = self.timeline.at(press.span.middle) or self.timeline.now
        span = press.span.shifted(self.clock.at(press.span.middle) - press.span.middle)
        return span.earliest, span.latest, then.moment

    def _next_deal(self) -> Any:
        match = self.table_state.under_way()
        used = match.top.deals
        return match.deals[used] if used < len(match.deals) else self.shuffle(self.setup)
