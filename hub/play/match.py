"""One game as a stack of steps, so that undo is a pop and costs the same in any game."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Any

from msgspec import Struct, structs

from hub.games.contract import CORRECTIONS, Game, Highlight, State, View
from hub.games.moves import CHALLENGE_HOLD, PICK, Move, Offer, Refused
from hub.language import ButtonText, InContext, Text
from hub.play.entries import Pause, Play, Result, stored_text
from hub.play.guests import Arrival, Waiting, admitted
from hub.play.setup import Player

SHOW_AGAIN = Offer(
    Move("show_again"), Text("Show it again"), Text("What the undo hid was shown again")
)
PLAY_ON = Offer(
    Move("play_on"),
    InContext("interval", "Play on"),
    Text("Play went on after the interval"),
    (PICK,),
    after_interval=True,
)
INTERVAL = (
    Text("Interval"),
    ButtonText(
        "bell",
        Text("Hold the bell to play on."),
        keys=Text("Hold Space to play on."),
        without=Text("Everything waits for you."),
    ),
)


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    state: State
    rev: int = 0
    play: Play | None = None
    before: "Match | None" = None
    deals: int = 0
    """How many new deals the steps up to here have used."""
    arrivals: tuple[Arrival, ...] = ()
    waiting: tuple[Waiting, ...] = ()
    gone: Mapping[str, int] = field(default_factory=dict)
    """Who has left the game and not come back, with the score that each had."""


@dataclass(frozen=True, eq=False, repr=False)
class Undone:
    top: Step
    further: "Undone | None"


@dataclass(frozen=True, eq=False, repr=False)
class Match:
    game: Game[Any]
    top: Step
    undone: Undone | None = None
    covered: bool = False
    """From an undo or redo into another moment, until that ends or is shown again."""
    deals: tuple[Any, ...] = ()
    """Every deal after the first, undone ones too: an undo does not reshuffle."""
    clock: int = 0
    """The latest time on the game's clock."""
    pause: Pause | None = None
    """During an interval."""
    rested: bool = False
    """From the end of an interval until somebody plays."""
    dealt: Any = None
    """The first deal. It is kept until the first move, for a player who is renamed till then."""

    @property
    def state(self) -> State:
        return self.top.state

    @cached_property
    def offers(self) -> tuple[Offer, ...]:
        offers = self.game.all_offers(self.state)
        if asked := [offer for offer in offers if offer.after_interval]:
            question = (*(replace(offer, gestures=(PICK,)) for offer in asked), PLAY_ON)
            offers = (*(question if self.rested else ()), *(o for o in offers if o not in asked))
        if (
            self.pause
            or not (offers and self.covered)
            or self.view == self.game.view(self.state, False)
        ):
            return offers
        busy = any(g.button == "challenge" and g.how != "tap" for o in offers for g in o.gestures)
        return (*offers, replace(SHOW_AGAIN, gestures=() if busy else (CHALLENGE_HOLD,)))

    @cached_property
    def view(self) -> View:
        if self.pause:
            view = self.game.view(self.state, True)
            return View(*INTERVAL, turn=view.turn, fields=_in_the_interval(view))
        return self.game.view(self.state, self.covered)

    @property
    def fields(self) -> dict[str, Any] | Struct:
        fields = self.view.fields
        return fields if isinstance(fields, Struct) else dict(fields)

    @cached_property
    def highlights(self) -> tuple[Highlight, ...]:
        return tuple(self.game.highlights(self.state)) if self.state.phase == "over" else ()

    @property
    def result(self) -> Result | None:
        if self.state.phase != "over":
            return None
        highlights = tuple(
            vars(one) | {"texts": (stored_text(one.title), stored_text(one.text))}
            for one in self.highlights
        )
        return Result(dict(self.state.scores), self.state.winners, highlights)

    @property
    def with_late_guests(self) -> tuple[Player, ...]:
        """All who have played, as of the last late guest. Empty if none has come."""
        waiting = {guest.name for guest in self.top.waiting}
        players = self.top.arrivals[-1].players if self.top.arrivals else ()
        return tuple(one for one in players if not one.out and one.name not in waiting)

    @property
    def undo_label(self) -> str | None:
        step = _last_deliberate(self.top)
        return Text("Undo: {move}", move=step.play.label) if step and step.play else None

    @property
    def redo_label(self) -> str | None:
        step = self.undone and _last_deliberate(self.undone.top)
        return Text("Redo: {move}", move=step.play.label) if step and step.play else None

    @property
    def last_act(self) -> Play | None:
        """The move that an undo goes back to before."""
        step = _last_deliberate(self.top)
        return step.play if step else None

    def plays(self) -> Iterator[Play]:
        """The moves that stand, newest first."""
        return (step.play for step in _steps(self.top) if step.play)

    def played(self, play: Play, rev: int) -> "Match":
        shows = _is(play, SHOW_AGAIN)
        top, state = self.top, self.state
        arrivals, waiting, gone = top.arrivals, top.waiting, top.gone
        if play.arrival and play.player:
            arrivals += (play.arrival,)
            gone = {name: score for name, score in gone.items() if name != play.player}
            waiting += (Waiting.of(play.arrival, play.player),)
        elif not shows and not _is(play, PLAY_ON):
            state = self.game.play(state, play.move)
            if left := self.state.scores.keys() - state.scores.keys():
                gone = {**gone, **{name: self.state.scores[name] for name in left}}
        state, waiting = admitted(self.game, state, waiting)
        deals = top.deals + (play.dealt is not None)
        before = replace(self)  # The copy leaves the caches behind.
        return Match(
            self.game,
            Step(state, rev, play, before, deals, arrivals, waiting, gone),
            covered=self.covered and state.moment == self.state.moment and not shows,
            deals=(*self.deals, play.dealt) if deals > len(self.deals) else self.deals,
            clock=max(self.clock, play.at),
            pause=None if state.phase == "over" else self.pause,
            rested=self.rested and bool(play.timed or play.arrival or play.name in CORRECTIONS),
        )

    def paused(self, pause: Pause) -> "Match":
        began = pause if pause.paused else None
        return replace(self, pause=began, rested=not began, clock=max(self.clock, pause.at))

    def undid(self) -> "Match":
        step = _last_deliberate(self.top)
        if step is None or step.before is None:
            raise Refused(Text("There is nothing to undo."))
        match = self._moved_to(step.before.top, Undone(self.top, self.undone))
        hides = step.play is not None and _is(step.play, SHOW_AGAIN)
        rested = self.rested or step.before.rested
        return replace(match, covered=match.covered or hides, rested=rested)

    def redid(self) -> "Match":
        if self.undone is None:
            raise Refused(Text("There is nothing to redo."))
        return replace(self._moved_to(self.undone.top, self.undone.further), rested=False)

    def falling_with(self, revs: Collection[int]) -> tuple[int, ...]:
        """These moves, and those since that cannot stand without them."""
        made, kept = (
            {step.rev for step in takewhile(lambda step: step.rev >= min(revs), _steps(match.top))}
            for match in (self, self.withdrew(revs))
        )
        return tuple(sorted(made - kept))

    def withdrew(self, revs: Collection[int]) -> "Match":
        """As if those moves had never been made. Others made since are played again."""
        since: list[Step] = []
        for step in _steps(self.top):
            if step.rev < min(revs):
                break
            since.insert(0, step)
        if not any(step.rev in revs for step in since) or since[0].before is None:
            raise Refused(Text("That move has been undone already."))
        match: Match = replace(
            since[0].before, deals=self.deals, clock=self.clock, pause=self.pause
        )
        for step in since:
            if step.play and step.rev not in revs:
                with suppress(Refused):  # It needed the withdrawn move.
                    match = match.played(step.play, step.rev)
        return match

    def _moved_to(self, top: Step, undone: Undone | None) -> "Match":
        # Within one moment no new card is shown, so what is face up now may stay so.
        covered = self.covered or top.state.moment != self.state.moment
        return replace(self, top=top, undone=undone, covered=covered)


def _in_the_interval(view: View) -> Mapping[str, Any] | Struct:
    if isinstance(view.fields, Struct):
        return structs.replace(view.fields, **view.interval_fields)
    return {**view.fields, **view.interval_fields}


def _is(play: Play, offer: Offer) -> bool:
    """The label tells it from a game's own move of that name."""
    return (play.name, play.label) == (offer.move.name, offer.done)


def _steps(top: Step) -> Iterator[Step]:
    """Newest first, without the start."""
    while top.before:
        yield top
        top = top.before.top


def _last_deliberate(top: Step) -> Step | None:
    steps = _steps(top)
    return next((s for s in steps if s.play and not (s.play.timed or s.play.joined)), None)
