"""What a game is: data and pure functions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from random import Random
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from hub.games.moves import Button, Malformed, Move, NotYet, Offer, Refused
from hub.games.options import Option, Options
from hub.games.race import Race, Ranking
from hub.language import Text, sentences

Light = Literal["on", "off", "blink"]
ReadDeck = Callable[[str], Sequence[Any]]
"""Gives the cards of a file in the decks folder, as the game's `DeckOption` has read them, or
raises `Malformed`."""
CORRECTIONS = ("adjust", "leave")
"""The moves that every game has."""
MOST_ADJUSTED = 1000


@dataclass(frozen=True, kw_only=True)
class State:
    """What every game's state has. The last phase is called `over`."""

    scores: Mapping[str, int]
    """By player, clockwise from the starter. A player who leaves is taken out."""
    phase: str
    winners: tuple[str, ...] = ()

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.scores)

    @property
    def moment(self) -> str:
        """Changes whenever the table is asked something new, or a new card is shown.

        A press counts only in the moment in which it was made. Guards and timers run from
        its start, and what an undo has covered stays covered until it ends.
        """
        return self.phase

    def left_of(self, player: str) -> str:
        """The next player clockwise."""
        players = self.players
        return players[(players.index(player) + 1) % len(players)]


@dataclass(frozen=True)
class View:
    """All that leaves the hub about a game, beside the phase, scores and winners."""

    prompt: str
    """What happens now, in a few words: the biggest thing on the TV."""
    detail: str = ""
    turn: str | None = None
    lights: Mapping[str, Light] = field(default_factory=dict)
    """Seats that are not dark: `blink` for who is up, `on` for who has rung or challenged."""
    nudges: Mapping[str, str] = field(default_factory=dict)
    """What to tell a player who taps their seat when it does nothing."""
    fields: Mapping[str, Any] | Struct = field(default_factory=dict)
    """More fields of the API's `game`: a frozen record, or plain JSON values."""
    hints: Mapping[Button, str] = field(default_factory=dict)
    """What to say when a tap on the bell or challenge does nothing."""
    interval_fields: Mapping[str, Any] = field(default_factory=dict)
    """Values that replace some of `fields` during an interval, so that nobody can study them."""


@dataclass(frozen=True)
class Highlight:
    """Something to remember a game by: "Closest finish", Ana, "0.01 s ahead of Ben"."""

    title: str
    players: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Kit:
    """What the table has to play with."""

    box: bool
    seats: tuple[Literal["button", "phone", "key"] | None, ...]
    """Each player's own, or None for a player who has no seat."""
    bell: bool = True
    """Whether there is a bell, or a key that serves as one."""


S = TypeVar("S", bound=State)


def scored(state: S, player: str, by: int) -> S:
    return replace(state, scores={**state.scores, player: state.scores[player] + by})


def without(state: S, player: str) -> S:
    return replace(state, scores={p: n for p, n in state.scores.items() if p != player})


def with_player(state: S, player: str, after: str | None, score: int = 0) -> S:
    """They sit after that player, or else last."""
    scores = list(state.scores.items())
    place = state.players.index(after) + 1 if after else len(scores)
    return replace(state, scores=dict([*scores[:place], (player, score), *scores[place:]]))


def next_round(player: str) -> NotYet:
    """For `join` to raise in mid-round."""
    return NotYet(Text("{player} is in from the next round.", player=player))


def next_game(player: str) -> NotYet:
    return NotYet(Text("{player} is in from the next game.", player=player))


def _no_late_guests(state: S, player: str, after: str | None) -> S:
    raise next_game(player)


def no_race(state: State) -> None:
    return None


def with_own_score(state: S, player: str, score: int | None) -> S:
    """A player who comes back has the score that they left with. A new one keeps what they got."""
    return state if score is None else scored(state, player, score - state.scores[player])


def leaders(state: State) -> tuple[str, ...]:
    """Those with the most. Nobody leads while all are level and have nothing."""
    most = max(state.scores.values())
    best = with_score(state, most)
    return () if best == state.players and most <= 0 else best


def with_score(state: State, score: int) -> tuple[str, ...]:
    return tuple(player for player, own in state.scores.items() if own == score)


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S]):
    """A game's own `offers` and `moves` leave out `adjust` and `leave`, which `play` adds."""

    id: str
    title: str
    players: range
    unit: str
    """What a score counts, in the singular."""
    units: Callable[[int], str] | None = None
    """That word as it goes with a score, if an "s" will not do: a `Plural`."""
    ask_starter: str | None = None
    """The lobby's question, if it matters who goes first: "Who is the oldest?"."""
    timers: Mapping[str, float] = field(default_factory=dict)
    """Seconds by name, for its offers. The config file can set each."""
    alone: Options | None = None
    """The options with which one person may play it too."""
    minor_moves: Sequence[str] = ()
    """The names of moves that only lead up to others. The history's story leaves them out."""
    strict: bool = False
    """Its templates fail on a name that the state lacks, instead of leaving a gap."""
    options: Sequence[Option] = ()
    infer: Callable[[Kit], Options] = lambda kit: {}
    """The options that suit the table, which stand until someone chooses otherwise.

    A game that has the option `DEALER` is asked only once the table has said if it has the box.
    """
    how_to: Sequence[tuple[str, str]] = ()
    """At most five pages, each a heading and a text."""

    start: Callable[[tuple[str, ...], Options, Any], S]
    """From the players, options and what was dealt. Raises `Malformed` if they do not fit."""
    offers: Callable[[S], Sequence[Offer]]
    moves: Mapping[str, Callable[[S, Move], S]] = field(default_factory=dict)
    """What each move does, by name. It is given only moves on offer, and those of `late` offers."""
    apply: Callable[[S, Move], S] | None = None
    """One function for every move, in place of `moves`."""
    view: Callable[[S, bool], View]
    """The flag is `covered`: after an undo or redo, show nothing that is otherwise secret."""

    shuffle: Callable[[Options, Random, ReadDeck], Any] = lambda options, rng, read_deck: None
    """What is dealt, as plain JSON values, which the journal stores."""
    adjust: Callable[[S, str, int], S] = scored
    below_zero: Callable[[S], bool] = lambda state: min(state.scores.values()) < 0
    """Whether a score may be corrected to less than nothing."""
    leave: Callable[[S, str], S] = without
    join: Callable[[S, str, str | None], S] = _no_late_guests
    """Takes in a late guest, who sits after that player. If it raises `NotYet`, the guest is
    shown the reason, and it is asked again after every move."""
    after_join: Callable[[S, str, int | None], S] = with_own_score
    """Follows `join`. It is given the score that the player left with, or None if they are new."""
    why_not: Callable[[S, Move], str | None] = lambda state, move: None
    """A better reason for a refusal than the general one."""
    highlights: Callable[[S], Sequence[Highlight]] = lambda state: ()

    race: Callable[[S], Race | None] = no_race
    """The race that is on, if any. The hub then adds the offers to ring, and to say who rang."""
    rang: Callable[[S, Ranking], S] = lambda state, ranking: state
    """Is handed the race's ranking whenever that, or the race itself, has changed."""

    def unit_for(self, score: int) -> str:
        if self.units:
            return self.units(score)
        return self.unit if score == 1 else f"{self.unit}s"

    def all_offers(self, state: S) -> tuple[Offer, ...]:
        if state.phase == "over":
            return ()
        # They are asked for twice: to show a state, and to check the move that is played on it.
        of, offers = self._last_offers[0]
        if of is not state:
            offers = (*self.offers(state), *self._corrections(state))
            self._last_offers[0] = state, offers
        return offers

    @cached_property
    def _last_offers(self) -> list[tuple[S | None, tuple[Offer, ...]]]:
        return [(None, ())]

    def play(self, state: S, move: Move) -> S:
        """The state after the move. Raises `Refused` if it is not on offer."""
        if move.moment is None:
            self.find(state, move, self.all_offers(state))
        else:
            self._check_player(state, move)
        if move.name == "adjust" and move.player:
            return self.adjust(state, move.player, move.args["by"])
        if move.name == "leave" and move.player:
            return self.leave(state, move.player)
        return (self.apply or self.moves[move.name])(state, move)

    def admit(self, state: S, player: str, after: str | None) -> S:
        """The state with a late guest in it. Raises `NotYet`."""
        closed = state.phase == "over" or len(state.scores) >= self.players[-1]
        return (_no_late_guests if closed else self.join)(state, player, after)

    def find(self, state: S, move: Move, offers: Sequence[Offer], why: str | None = None) -> Offer:
        """The offer that the move asks for. `why` is a reason for the case that there is none."""
        self._check_player(state, move)
        for offer in offers:
            if _asks_for(move, offer):
                return offer
        if any(_adjusts(move, offer) for offer in offers):
            return self._adjustment(state, move.player or "", move.args["by"])
        raise Refused(self.why_not(state, move) or why or self._general_refusal(state, move))

    def _adjustment(self, state: S, player: str, by: int) -> Offer:
        """Only one more and one less are on offer, but a request may ask for any amount."""
        if not 0 < abs(by) <= MOST_ADJUSTED:
            most = MOST_ADJUSTED
            raise Refused(Text("A score can be corrected by 1 to {most} either way.", most=most))
        if not self._may_adjust(state, player, by):
            raise Refused(Text("In this game a score cannot go below zero."))
        signed = f"{by:+}"
        done = Text("{player}'s score was corrected by {by}", player=player, by=signed)
        return Offer(Move("adjust", player, {"by": by}), done, done)

    def _may_adjust(self, state: S, player: str, by: int) -> bool:
        return by > 0 or state.scores[player] + by >= 0 or self.below_zero(state)

    def _check_player(self, state: S, move: Move) -> None:
        if move.player is not None and move.player not in state.scores:
            raise Refused(Text("{player} is not in this game.", player=move.player))

    def _general_refusal(self, state: S, move: Move) -> str:
        if state.phase == "over":
            return Text("The game is over.")
        if move.name == "leave" and move.player:
            least = self.players[0]
            return Text("{game} needs at least {least} players.", game=self.title, least=least)
        if move.name == "adjust" and not move.player:
            return Text("Say whose score is to be corrected.")
        refusal = (
            Text("That is not possible for {player} now.", player=move.player)
            if move.player
            else Text("That is not possible now.")
        )
        return sentences(refusal, self.view(state, True).prompt)

    def _corrections(self, state: S) -> Iterator[Offer]:
        for player in state.scores:
            more, less, _ = _corrections(player, self.unit)
            yield from (more, less) if self._may_adjust(state, player, -1) else (more,)
        if len(state.scores) > self.players[0]:
            yield from (_corrections(player, self.unit)[-1] for player in state.scores)


@lru_cache(maxsize=64, typed=True)
def _corrections(player: str, unit: str) -> tuple[Offer, Offer, Offer]:
    def adjust(by: int, label: str, done: str) -> Offer:
        return Offer(Move("adjust", player, {"by": by}), label, done, group=Text("Correct a score"))

    return (
        adjust(
            1,
            Text("One {unit} more for {player}", unit=unit, player=player),
            Text("{player} was corrected to one {unit} more", unit=unit, player=player),
        ),
        adjust(
            -1,
            Text("One {unit} less for {player}", unit=unit, player=player),
            Text("{player} was corrected to one {unit} less", unit=unit, player=player),
        ),
        Offer(
            Move("leave", player),
            Text("{player} leaves", player=player),
            Text("{player} left", player=player),
            group=Text("A player leaves"),
            drastic=True,
        ),
    )


def _adjusts(move: Move, offer: Offer) -> bool:
    return move.name == offer.move.name == "adjust" and move.player == offer.move.player


def _asks_for(move: Move, offer: Offer) -> bool:
    offered = offer.move
    if move.name != offered.name:
        return False
    for name, value in offered.args.items():
        if type(move.args.get(name)) is not type(value):
            kind = "a whole number" if type(value) is int else "a value"
            raise Malformed(f"The move {move.name} needs {kind} for {name}, such as {value!r}.")
    same_player = move.player == offered.player or (move.player is None and offer.implied)
    return same_player and all(move.args[name] == value for name, value in offered.args.items())
