"""One game as a stack of steps, so that undo is a pop and costs the same in any game."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import takewhile
from typing import Any

from msgspec import Struct, structs

from hub.engine.play.entries import Pause, Play, Result, Withdraw, stored_text
from hub.engine.play.guests import Arrival, Waiting, admitted
from hub.engine.play.setup import Player
from hub.engine.play.standings import StoredBest
from hub.engine.race import deciding
from hub.engine.race.deciding import Occasion, Races, players_of
from hub.engine.race.line import Line
from hub.engine.race.offers import HubOffer, RaceOffers
from hub.engine.race.presses import TOO_LATE
from hub.games.contract import CORRECTIONS, Best, Game, Highlight, State, View, no_race
from hub.games.moves import CHALLENGE_HOLD, PICK, Move, Offer, Refused
from hub.language import ButtonText, InContext, Text

SHOW_AGAIN = HubOffer(
    Move("show_again"), Text("Show it again"), Text("What the undo hid was shown again")
)
PLAY_ON = HubOffer(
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
class MatchStep:
    state: State
    races: Races = field(default_factory=Races)
    rev: int = 0
    play: Play | None = None
    before: "Match | None" = None
    deals: int = 0
    """How many new deals the steps up to here have used."""
    arrivals: tuple[Arrival, ...] = ()
    waiting: tuple[Waiting, ...] = ()
    gone: Mapping[str, int] = field(default_factory=dict)
    """Maps each player who has left and not come back to the score that they had."""


@dataclass(frozen=True, eq=False, repr=False)
class Undone:
    top: MatchStep
    further: "Undone | None"


@dataclass(frozen=True, eq=False, repr=False)
class Match:
    game: Game[Any]
    top: MatchStep
    undone: Undone | None = None
    covered: bool = False
    """Cards are hidden after an undo or redo into another moment, until it ends or is shown."""
    deals: tuple[Any, ...] = ()
    """Every deal after the first. Undone ones are kept, so that an undo does not reshuffle."""
    clock: int = 0
    """The latest time on the game's clock."""
    pause: Pause | None = None
    """This is set during an interval."""
    after_interval: bool = False
    """This is true from the end of an interval until somebody plays."""
    dealt: Any = None
    """The first deal. It is kept until the first move, as a rename starts the game anew."""

    @property
    def state(self) -> State:
        return self.top.state

    @cached_property
    def race(self) -> RaceOffers | None:
        race, last = self.game.race(self.state), self.top.races.last
        if race is None or last is None or self.state.phase == "over":
            return None
        return RaceOffers(race, players_of(race, self.state), last.evidence, last.ranking)

    @property
    def moment(self) -> str:
        return f"{self.state.moment}/{self.race.moment}" if self.race else self.state.moment

    @cached_property
    def offers(self) -> tuple[Offer, ...]:
        offers = self.game.all_offers(self.state)
        if self.race:
            own = [offer for offer in offers if offer.move.name not in CORRECTIONS]
            offers = (*self.race.among(own), *offers[len(own) :])
        if asked := [offer for offer in offers if offer.after_interval]:
            question = (*(replace(offer, gestures=(PICK,)) for offer in asked), PLAY_ON)
            offers = (
                *(question if self.after_interval else ()),
                *(o for o in offers if o not in asked),
            )
        if self.pause or not (offers and self.covered) or self.view == self._view(covered=False):
            return offers
        busy = any(g.button == "challenge" and g.how != "tap" for o in offers for g in o.gestures)
        return (*offers, replace(SHOW_AGAIN, gestures=() if busy else (CHALLENGE_HOLD,)))

    @cached_property
    def view(self) -> View:
        if self.pause:
            view = self.game.view(self.state, True)
            return View(*INTERVAL, turn=view.turn, fields=_in_the_interval(view))
        return self._view(self.covered)

    def find(self, move: Move, offers: Sequence[Offer]) -> Offer:
        """The offer that the move asks for. Raises `Refused` or `Malformed`."""
        return self.game.find(self.state, move, offers, self._not_in_the_race(move))

    def why_not(self, move: Move) -> str | None:
        return self.game.why_not(self.state, move) or self._not_in_the_race(move)

    @property
    def fields(self) -> dict[str, Any] | Struct:
        fields = self.view.fields
        return fields if isinstance(fields, Struct) else dict(fields)

    @cached_property
    def highlights(self) -> tuple[Highlight, ...]:
        return _shared_out(self.game.highlights(self.state)) if self.state.phase == "over" else ()

    @cached_property
    def result(self) -> Result | None:
        if self.state.phase != "over":
            return None
        highlights = tuple(map(_stored, self.highlights))
        return Result(dict(self.state.scores), self.state.winners, highlights, self.bests)

    @cached_property
    def bests(self) -> tuple[StoredBest, ...]:
        """Before the end, only the personal bests of somebody who plays alone count."""
        over = self.state.phase == "over"
        if not over and (self.game.alone is None or len(self.state.scores) > 1):
            return ()
        bests = (one for one in self.game.records(self.state) if over or one.personal)
        return tuple(StoredBest(self.game.id, **_stored(one)) for one in bests)

    @property
    def with_late_guests(self) -> tuple[Player, ...]:
        """Everyone who has played, as of the last late guest. It is empty if none has come."""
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
        """The move that an undo would take back."""
        step = _last_deliberate(self.top)
        return step.play if step else None

    def plays(self) -> Iterator[Play]:
        """The moves that stand, newest first."""
        return (step.play for step in _steps(self.top) if step.play)

    def decided(self, play: Play, change: Callable[[Line], Line] | None = None) -> Play:
        """Returns the move with the race's decisions added. Raises `Refused` or `Malformed`."""
        if self.game.race is no_race:
            return play
        if change is None and play.by_hub and play.name in deciding.MOVES:
            change = partial(deciding.MOVES[play.name], move=play.move, span=play.span)
        if change and self.game.race(self.state) is None:
            raise Refused(self.why_not(play.move) or TOO_LATE)
        state, races = self.rules_after(structs.replace(play, decided=()))
        occasion = Occasion(play.at, play.seated, play.resumed, play.span)
        made = deciding.decide(self.game, state, races, occasion, change)
        return structs.replace(play, decided=tuple(made))

    def rules_after(self, play: Play) -> tuple[State, Races]:
        """Applies the move and its decisions, without admitting any late guest yet."""
        state, races = self.state, self.top.races
        if not play.by_hub and not play.arrival:
            state = self.game.play(state, play.move)
        for decision in play.decided:
            state, races = self.game.rang(state, decision.ranking), races.after(decision)
        return state, races

    def played(self, play: Play, rev: int) -> "Match":
        top, (state, races) = self.top, self.rules_after(play)
        arrivals, waiting, gone = top.arrivals, top.waiting, top.gone
        if play.arrival and play.player:
            arrivals += (play.arrival,)
            gone = {name: score for name, score in gone.items() if name != play.player}
            waiting += (Waiting.of(play.arrival, play.player),)
        if left := self.state.scores.keys() - state.scores.keys():
            gone = {**gone, **{name: self.state.scores[name] for name in left}}
        state, waiting = admitted(self.game, state, waiting)
        deals = top.deals + (play.dealt is not None)
        before = replace(self)  # The copy leaves the caches behind.
        match = Match(
            self.game,
            MatchStep(state, races, rev, play, before, deals, arrivals, waiting, gone),
            deals=(*self.deals, play.dealt) if deals > len(self.deals) else self.deals,
            clock=max(self.clock, play.at),
            pause=None if state.phase == "over" else self.pause,
            after_interval=self.after_interval
            and bool(play.timed or play.arrival or play.name in CORRECTIONS),
        )
        covered = self.covered and match.moment == self.moment and not _shows_again(play)
        return replace(match, covered=True) if covered else match

    def paused(self, pause: Pause) -> "Match":
        began = pause if pause.paused else None
        return replace(self, pause=began, after_interval=not began, clock=max(self.clock, pause.at))

    def undid(self) -> "Match":
        step = _last_deliberate(self.top)
        if step is None or step.before is None:
            raise Refused(Text("There is nothing to undo."))
        match = self._moved_to(step.before.top, Undone(self.top, self.undone))
        hides = step.play is not None and _shows_again(step.play)
        after_interval = self.after_interval or step.before.after_interval
        return replace(match, covered=match.covered or hides, after_interval=after_interval)

    def redid(self) -> "Match":
        if self.undone is None:
            raise Refused(Text("There is nothing to redo."))
        return replace(self._moved_to(self.undone.top, self.undone.further), after_interval=False)

    def withdrawal(self, revs: Collection[int]) -> Withdraw:
        """The entry that takes back these moves, and any since that cannot stand without them."""
        match, since = self.before_first_of(revs)
        fallen, decided = list(revs), {}
        for rev, play in since:
            try:
                if rev not in revs:
                    again = match.decided(play)
                    match, decided[rev] = match.played(again, rev), again.decided
            except Refused:
                fallen.append(rev)
        return Withdraw(tuple(sorted(rev for rev, _ in since if rev in fallen)), decided)

    def withdrew(self, entry: Withdraw) -> "Match":
        """Returns the match without those moves. The other moves since then are replayed."""
        match, since = self.before_first_of(entry.revs)
        for rev, play in since:
            if rev not in entry.revs:
                match = match.played(structs.replace(play, decided=entry.decided.get(rev, ())), rev)
        return match

    def before_first_of(self, revs: Collection[int]) -> tuple["Match", list[tuple[int, Play]]]:
        """Returns the match before the first of these moves, and each later move with its rev."""
        steps = list(takewhile(lambda step: step.rev >= min(revs), _steps(self.top)))[::-1]
        if not any(step.rev in revs for step in steps) or steps[0].before is None:
            raise Refused(Text("That move has been undone already."))
        match = replace(steps[0].before, deals=self.deals, clock=self.clock, pause=self.pause)
        return match, [(step.rev, step.play) for step in steps if step.play]

    def _not_in_the_race(self, move: Move) -> str | None:
        return self.race.why_not(move) if self.race else None

    def _view(self, covered: bool) -> View:
        view = self.game.view(self.state, covered)
        return self.race.view(view) if self.race else view

    def _moved_to(self, top: MatchStep, undone: Undone | None) -> "Match":
        match = replace(self, top=top, undone=undone)
        # Within one moment no new card is shown, so what is face up now may stay so.
        return match if match.moment == self.moment else replace(match, covered=True)


def _stored(told: Highlight | Best) -> dict[str, Any]:
    return vars(told) | {"texts": (stored_text(told.title), stored_text(told.text))}


def _shared_out(highlights: Iterable[Highlight]) -> tuple[Highlight, ...]:
    """Puts everybody's first highlight before anybody's second, as the TV shows only a few."""
    first: list[Highlight] = []
    further: list[Highlight] = []
    named: set[str] = set()
    for one in highlights:
        (further if one.players and named.issuperset(one.players) else first).append(one)
        named.update(one.players)
    return (*first, *further)


def _in_the_interval(view: View) -> Mapping[str, Any] | Struct:
    if isinstance(view.fields, Struct):
        return structs.replace(view.fields, **view.interval_fields)
    return {**view.fields, **view.interval_fields}


def _shows_again(play: Play) -> bool:
    return play.by_hub and play.name == SHOW_AGAIN.move.name


def _steps(top: MatchStep) -> Iterator[MatchStep]:
    """Yields the steps newest first, leaving out the game's start."""
    while top.before:
        yield top
        top = top.before.top


def _last_deliberate(top: MatchStep) -> MatchStep | None:
    steps = _steps(top)
    return next((s for s in steps if s.play and not (s.play.timed or s.play.joined)), None)
