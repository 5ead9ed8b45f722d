"""Makes every change to the lobby and the game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, Protocol

from msgspec.structs import replace

from hub.games.contract import CORRECTIONS
from hub.games.moves import Malformed, Move, Offer, Refused, listed
from hub.language import Text, reason
from hub.play.broken import BrokenGame, blaming
from hub.play.clock import GameClock
from hub.play.entries import (
    FORMAT,
    Arrange,
    Lobby,
    Pause,
    Play,
    Redo,
    Start,
    Undo,
)
from hub.play.guests import Arrival, with_guest
from hub.play.kit import inferred, with_box
from hub.play.progress import Progress
from hub.play.recorder import Recorder
from hub.play.setup import Guest, Setup
from hub.race.offers import HubOffer
from hub.state import TableButtons
from hub.timing.presses import ButtonPress
from hub.timing.span import micros
from hub.timing.timers import Timers

Placed = Callable[[int | None], None]
"""Is told a move's place in the race, if it has one, before any time is spent on showing it."""
IN_THE_INTERVAL = Text("It is the interval, so everything waits.")


class Decks(Protocol):
    def names(self) -> Sequence[str]: ...
    def read(self, name: str) -> bytes: ...


class Referee(Recorder):
    """Buttons, pages and the API all call this. Whatever is not possible raises `Refused`."""

    def __init__(
        self,
        progress: Progress,
        now: int,
        timers: Timers,
        decks: Decks,
        rng: Random,
        languages: Mapping[str, str] = {"en": "English"},
    ) -> None:
        self.languages = languages
        """Each id with the language's own name for itself."""
        self.buttons = TableButtons()
        self._decks = decks
        self._rng = rng
        super().__init__(progress, now, timers)

    @property
    def offers(self) -> tuple[Offer, ...]:
        """What can be played now. The timeline keeps the others, so that their timers wait."""
        offers = self.timeline.now.offers
        return tuple(o for o in offers if o.move.name in CORRECTIONS) if self.paused else offers

    def decks(self) -> Sequence[str]:
        return self._decks.names()

    def play(
        self,
        offer: Offer,
        press: ButtonPress | None = None,
        timed: bool = False,
        placed: Placed | None = None,
    ) -> None:
        self._play(offer, press.args if press else {}, press if offer.late else None, timed, placed)

    def play_asked(self, move: Move) -> None:
        match = self.progress.under_way()
        self._play(match.find(move, listed(match.offers)), move.args)

    def undo(self) -> None:
        self._do(Undo(), self.progress.under_way().undo_label or "")
        self.timeline.go_back(self._situation(), self.progress.under_way().top.rev)

    def redo(self) -> None:
        self._do(Redo(), self.progress.under_way().redo_label or "")
        self.timeline.go_back(self._situation(), self.rev)

    def withdraw(self, revs: Collection[int]) -> None:
        if revs and self.match:
            with suppress(Refused):
                entry = self.match.withdrawal(revs)
                self._do(entry, Text("That press only opened the menu"))
                self.timeline.withdraw(self._situation())

    def arrange(self, setup: Setup) -> None:
        setup = setup if self.match else self._inferred(setup)
        if setup != self.setup:
            self._do(Arrange(setup) if self.match else Lobby(setup), Text("The table was set"))
            self.timeline.add(self._situation())

    def use_buttons(self, buttons: TableButtons) -> None:
        """The lobby's options follow them, as they follow the players."""
        if buttons != self.buttons:
            self.buttons = buttons
            with suppress(BrokenGame):  # It is named when the game is started.
                self.arrange(self.setup)

    def speak(self, language: str) -> None:
        if language not in self.languages:
            known = ", ".join(self.languages)
            raise Malformed(f"There is no language {language!r}. The languages are: {known}.")
        self.arrange(replace(self.setup, language=language))

    def reseat(self, player: str, seat: str | None) -> None:
        setup, holder = self.setup, self.setup.player_at(seat)
        if holder and self.match and holder.name in self.match.top.gone:
            setup = setup.with_seat(holder.name, None)
        elif holder and holder.name != player:
            raise Malformed(Text("That is {player}'s seat.", player=holder.name))
        self.arrange(setup.with_seat(player, seat))

    def join(self, guest: Guest, after: str | None = None) -> None:
        """In a game it is a move, so it can be undone."""
        match = self.match
        setup, name = with_guest(self.setup, guest, after, match.top.gone if match else ())
        if match is None:
            self.arrange(setup)
            return
        self.check_room()
        # Once this is undone, no player is left to say that the name is an animal's.
        shown = next(player.label for player in setup.players if player.name == name)
        label, at = Text("{player} joined", player=shown), self._clock.at(self.now)
        score = match.top.gone.get(name) if guest.name else None
        arrival = Arrival(self.setup.players, setup.players, score)
        self._do(Play("join", label, at, name, arrival=arrival), label)
        self.timeline.add(self._situation())

    def check_room(self) -> None:
        if why := self.progress.no_room:
            raise Refused(why)

    def pause(self, paused: bool) -> None:
        match = self.progress.under_way()
        if paused == self.paused:
            return
        if match.state.phase == "over":
            raise Refused(Text("The game is over."))
        label = Text("The interval began") if paused else Text("The interval ended")
        self._do(Pause(paused, self._clock.at(self.now), self._clock.resumed), label)
        self.timeline.add(self._situation())

    def rename(self, setup: Setup) -> None:
        """A name can be changed until the first move, as Start may come while someone types."""
        if self.match is None or setup.players == self.setup.players:
            self.arrange(setup)
        elif self.progress.played:
            raise Refused(Text("The game has begun. Names can be changed after it."))
        else:
            self._do(Arrange(setup, renamed=True), _began(setup))
            self.timeline.add(self._situation())

    @property
    def problem(self) -> str | None:
        """Why Start would be refused. Only the rules know, so a game is dealt and thrown away."""
        setup = self.setup
        if self.match or setup.problem:
            return setup.problem
        # A mistake in a game's code is named when it is started.
        with suppress(BrokenGame), blaming(setup.rules):
            try:
                dealt = setup.rules.shuffle(setup.chosen, Random(0), self._decks.read)
                setup.rules.start(setup.order, setup.chosen, dealt)
            except (Malformed, Refused) as refusal:
                return reason(refusal)
        return None

    def start(self, box: bool | None = None) -> None:
        if self.match and self.match.state.phase != "over":
            raise Refused(Text("A game is under way. End it first."))
        setup = self._still_seated()
        if self.match and setup.too_many:
            self.end()  # Late guests have come, and the lobby asks who sits out.
        elif setup.problem:
            raise Refused(setup.problem)
        else:
            self.start_with(self._inferred(setup if box is None else with_box(setup, box)))

    def start_with(self, setup: Setup) -> None:
        if setup.problem:
            raise Malformed(setup.problem)
        # Written out, in case a later version has other defaults.
        setup = setup.with_options({})
        start = Start(setup, self._shuffle(setup), setup.rules.title, setup.rules.unit, FORMAT)
        self._do(start, _began(setup))
        self._clock = GameClock(self.now)
        self._begin_timeline()

    def end(self) -> None:
        self.progress.under_way()
        self._do(Lobby(self._inferred(self._still_seated())), Text("The game was ended"))
        self._begin_timeline()

    @property
    def take_up_label(self) -> str | None:
        left = self.progress.left
        return Text("Take up {game} again", game=left.match.game.title) if left else None

    def take_up(self) -> None:
        """The game that was ended, or left for one that nobody has played in yet."""
        self._do(self.progress.resume_entry(), Text("The game was taken up again"))
        self._resume_clock()

    def _inferred(self, setup: Setup) -> Setup:
        return inferred(setup, self.setup, self.buttons)

    def _still_seated(self) -> Setup:
        gone = self.match.top.gone if self.match else ()
        return self.setup.keeping(one.name for one in self.setup.players if one.name not in gone)

    def _shuffle(self, setup: Setup) -> Any:
        with blaming(setup.rules):
            return setup.rules.shuffle(setup.chosen, self._rng, self._decks.read)

    def _play(
        self,
        offer: Offer,
        given: Mapping[str, Any],
        press: ButtonPress | None = None,
        timed: bool = False,
        placed: Placed | None = None,
    ) -> None:
        match = self.progress.under_way()
        move, before, by_hub = offer.move, match.last_act, isinstance(offer, HubOffer)
        self._check_no_interval(move, press)
        seated = (one.name for one in self.setup.players if one.seat and not one.out)
        play = Play(
            move.name,
            offer.done,
            at=self._clock.at(self.now),
            player=move.player,
            args={**move.args, **{name: given[name] for name in offer.takes if name in given}},
            press=self._press(press) if press else None,
            dealt=self._next_deal() if offer.shuffles else None,
            # A verdict is a step of its own for an undo, even if a timer gave it.
            timed=timed and not any(gesture.guarded for gesture in offer.gestures),
            joined=before is not None and before.name == offer.joins,
            seated=tuple(seated) if by_hub else None,
            resumed=self._clock.resumed,
            by_hub=by_hub,
        )
        with blaming(match.game):
            play = match.decided(play)
        progress = self.progress.after(play)
        if placed:
            race = progress.under_way().race
            placed(race.place_taken(play.move, play.span) if race and by_hub else None)
        self._keep(progress, play, play.label)
        self.timeline.add(self._situation(move), micros(self.timeline.timers.seconds(offer.echo)))

    def _check_no_interval(self, move: Move, press: ButtonPress | None) -> None:
        """A press that was made before it began still counts."""
        began = self._clock.stopped
        if began is None or move.name in CORRECTIONS or (press and press.span.middle < began):
            return
        raise Refused(IN_THE_INTERVAL)

    def _press(self, press: ButtonPress) -> tuple[int, int, str]:
        then = self.timeline.at(press.span.middle) or self.timeline.now
        span = press.span.shifted(self._clock.at(press.span.middle) - press.span.middle)
        return span.earliest, span.latest, then.moment

    def _next_deal(self) -> Any:
        match = self.progress.under_way()
        used = match.top.deals
        return match.deals[used] if used < len(match.deals) else self._shuffle(self.setup)


def _began(setup: Setup) -> str:
    return Text("{players} began {game}", players=setup.order, game=setup.rules.title)
