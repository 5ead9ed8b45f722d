"""The contract between the hub and a game, which is made of data and pure functions."""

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
"""Returns the cards of a file in the decks folder, as the game's `DeckOption` reads them. Raises
`Malformed` if it cannot."""
CORRECTIONS = ("adjust", "leave")
"""The moves that every game has."""
MOST_ADJUSTED = 1000


@dataclass(frozen=True, kw_only=True)
class State:
    """What every game's state has. The last phase is called `over`."""

    scores: Mapping[str, int]
    """Each player's score, clockwise from the starter. A player who leaves is taken out."""
    phase: str
    winners: tuple[str, ...] = ()

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.scores)

    @property
    def moment(self) -> str:
        """A name for what the table is being asked now.

        It must change whenever the table is asked something new, or a new card is shown. A press
        counts only in the moment in which it was made. Guards and timers run from the start of the
        moment, and a card that an undo has covered stays covered until the moment ends.
        """
        return self.phase

    def left_of(self, player: str) -> str:
        """The next player clockwise."""
        players = self.players
        return players[(players.index(player) + 1) % len(players)]


@dataclass(frozen=True)
class View:
    """What the screens and the API show of a game, besides its phase, scores and winners."""

    prompt: str
    """What happens now, in a few words. It is the biggest text on the TV."""
    detail: str = ""
    turn: str | None = None
    lights: Mapping[str, Light] = field(default_factory=dict)
    """The seats that are lit. Use `blink` for the player who is up, and `on` for those who have
    rung or challenged."""
    nudges: Mapping[str, str] = field(default_factory=dict)
    """For each player, what to tell them if they tap their seat while it does nothing."""
    fields: Mapping[str, Any] | Struct = field(default_factory=dict)
    """The game's own fields in the API's `game` object, as a frozen record or plain JSON values."""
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
class Best:
    """The best that was done in one game, which the hub keeps as a record until it is beaten."""

    id: str
    """Names the record within its game. Use another id for options that make it easier."""
    title: str
    players: tuple[str, ...]
    text: str
    value: float
    """What is compared. Round it as `text` does, so that no record falls by an unseen margin."""
    lowest: bool = False
    """If true, a lower value is better."""
    personal: bool = False
    """If true, each player has a record of their own."""


@dataclass(frozen=True)
class Kit:
    """The equipment that the table has, from which `Game.infer` chooses options."""

    box: bool
    seats: tuple[Literal["button", "phone", "key"] | None, ...]
    """The kind of seat that each player has, or None for a player who has none."""
    bell: bool = True
    """Whether there is a bell, or a key that serves as one."""
    options: Options = field(default_factory=dict)
    """The game's options, as they stand."""


S = TypeVar("S", bound=State)


def scored(state: S, player: str, by: int) -> S:
    return replace(state, scores={**state.scores, player: state.scores[player] + by})


def without(state: S, player: str) -> S:
    return replace(state, scores={p: n for p, n in state.scores.items() if p != player})


def with_player(state: S, player: str, after: str | None, score: int = 0) -> S:
    """Add a player, who sits after the player `after`, or last if that is None."""
    scores = list(state.scores.items())
    place = state.players.index(after) + 1 if after else len(scores)
    return replace(state, scores=dict([*scores[:place], (player, score), *scores[place:]]))


def next_round(player: str) -> NotYet:
    """Return the refusal that `join` raises while a round is under way."""
    return NotYet(Text("{player} is in from the next round.", player=player))


def next_game(player: str) -> NotYet:
    return NotYet(Text("{player} is in from the next game.", player=player))


def _no_late_guests(state: S, player: str, after: str | None) -> S:
    raise next_game(player)


def no_race(state: State) -> None:
    return None


def with_own_score(state: S, player: str, score: int | None) -> S:
    """Give a returning player the score that they left with. A new player's score is unchanged."""
    return state if score is None else scored(state, player, score - state.scores[player])


def leaders(state: State) -> tuple[str, ...]:
    """Return the players with the highest score, or nobody if all are level at zero or less."""
    most = max(state.scores.values())
    best = with_score(state, most)
    return () if best == state.players and most <= 0 else best


def with_score(state: State, score: int) -> tuple[str, ...]:
    return tuple(player for player, own in state.scores.items() if own == score)


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S]):
    """A game's rules. Leave `adjust` and `leave` out of `offers` and `moves`: the hub adds them."""

    id: str
    title: str
    players: range
    unit: str
    """The word for what a score counts, in the singular, such as "point"."""
    units: Callable[[int], str] | None = None
    """Returns the unit for a given score, usually as a `Plural`. By default an "s" is added."""
    ask_starter: str | None = None
    """The lobby asks this if it matters who goes first, as in "Who is the oldest?"."""
    timers: Mapping[str, float] = field(default_factory=dict)
    """Named durations in seconds, which offers can refer to. The config file can override each."""
    alone: Options | None = None
    """If these options are given, one person may play the game alone with them."""
    open_ended: Options | None = None
    """With these options the game has no result, so the history never calls it unfinished."""
    minor_moves: Sequence[str] = ()
    """The names of moves that only lead up to others. The history's story leaves them out."""
    strict: bool = False
    """If true, the game's templates fail on an undefined name instead of leaving a gap."""
    options: Sequence[Option] = ()
    infer: Callable[[Kit], Options] = lambda kit: {}
    """Returns the options that suit the table's equipment. They hold until someone changes them.

    If the game has the option `DEALER`, this is called only once the table has said whether it has
    the box.
    """
    how_to: Sequence[tuple[str, str]] = ()
    """The pages that explain the game. There are at most five, each a heading and a text."""

    start: Callable[[tuple[str, ...], Options, Any], S]
    """Makes the first state from the players, the options and what `shuffle` dealt. Raises
    `Malformed` if they do not fit together."""
    offers: Callable[[S], Sequence[Offer]]
    moves: Mapping[str, Callable[[S, Move], S]] = field(default_factory=dict)
    """The function for each move, by name. It is called only for a move that is on offer, or that
    comes from a `late` offer."""
    apply: Callable[[S, Move], S] | None = None
    """A single function that plays every move. Give either this or `moves`."""
    view: Callable[[S, bool], View]
    """Takes the state and `covered`. That flag is true after an undo or redo, and the view must
    then hide anything secret, such as a card that players have to remember."""

    shuffle: Callable[[Options, Random, ReadDeck], Any] = lambda options, rng, read_deck: None
    """Returns what is dealt. It must be plain JSON values, because the journal stores it."""
    had: Callable[[S], Sequence[str]] | None = None
    """Returns the cards that the table has had in this game, each as `str(card)`. With this,
    `read_deck` gives its cards shuffled, and those from earlier games come last."""
    adjust: Callable[[S, str, int], S] = scored
    below_zero: Callable[[S], bool] = lambda state: min(state.scores.values()) < 0
    """Says whether a score may be corrected to below zero. By default only if one is there
    already."""
    leave: Callable[[S, str], S] = without
    join: Callable[[S, str, str | None], S] = _no_late_guests
    """Adds a late guest, and is given the state, the guest and the player whom they sit after. If
    it raises `NotYet`, the guest sees the reason, and the hub tries again after every move."""
    after_join: Callable[[S, str, int | None], S] = with_own_score
    """Runs after `join`. It is given the score that the player left with, or None if they are
    new."""
    why_not: Callable[[S, Move], str | None] = lambda state, move: None
    """May return a better reason for refusing a move than the general one."""
    highlights: Callable[[S], Sequence[Highlight]] = lambda state: ()
    records: Callable[[S], Sequence[Best]] = lambda state: ()
    """Returns what a finished game puts forward for the records. Somebody who plays `alone` may
    stop at any time, so their game is asked after every move, and its `personal` bests count."""

    notes: Callable[[S], Mapping[str, Any]] | None = None
    """Returns plain JSON values about each player, for the next game of its kind that evening."""
    with_notes: Callable[[S, Mapping[str, Any]], S] = lambda state, notes: state
    """Runs after `start`, if an earlier game has left notes. They follow a renamed player."""
    with_head_starts: Callable[[S, tuple[str, ...]], S] | None = None
    """With this, the lobby offers head starts. It runs after `start`, and is given who has one."""

    race: Callable[[S], Race | None] = no_race
    """Returns the race that is on, if any. The hub then adds the offers to ring and to say who
    rang."""
    rang: Callable[[S, Ranking], S] = lambda state, ranking: state
    """Returns the state with the race's ranking in it. The hub calls it whenever the ranking or the
    race has changed."""

    @cached_property
    def lines(self) -> Mapping[str, Options]:
        """The game's lines in the lobby's list of games: each title, with the options it sets."""
        listed = [option for option in self.options if option.among_games]
        usual = {option.name: option.choices[0][0] for option in listed}
        return {self.title: usual} | {
            title: usual | {option.name: value}
            for option in listed
            for value, title in option.choices[1:]
        }

    def title_with(self, chosen: Options) -> str:
        titles = (title for title, own in self.lines.items() if own.items() <= chosen.items())
        return next(titles, self.title)

    def unit_for(self, score: int) -> str:
        if self.units:
            return self.units(score)
        return self.unit if score == 1 else f"{self.unit}s"

    def all_offers(self, state: S) -> tuple[Offer, ...]:
        if state.phase == "over":
            return ()
        # The last result is kept, because a state's offers are needed twice: to show the state, and
        # to check the move that is played on it.
        of, offers = self._last_offers[0]
        if of is not state:
            offers = (*self.offers(state), *self._corrections(state))
            self._last_offers[0] = state, offers
        return offers

    @cached_property
    def _last_offers(self) -> list[tuple[S | None, tuple[Offer, ...]]]:
        return [(None, ())]

    def play(self, state: S, move: Move) -> S:
        """Return the state after the move. Raises `Refused` if the move is not on offer."""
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
        """Return the state with a late guest in it. Raises `NotYet` if they have to wait."""
        closed = state.phase == "over" or len(state.scores) >= self.players[-1]
        return (_no_late_guests if closed else self.join)(state, player, after)

    def find(self, state: S, move: Move, offers: Sequence[Offer], why: str | None = None) -> Offer:
        """Return the offer that matches the move, or raise `Refused`.

        `why` is the reason to give if the game's `why_not` has none.
        """
        self._check_player(state, move)
        for offer in offers:
            if _asks_for(move, offer):
                return offer
        if any(_adjusts(move, offer) for offer in offers):
            return self._adjustment(state, move.player or "", move.args["by"])
        raise Refused(self.why_not(state, move) or why or self._general_refusal(state, move))

    def _adjustment(self, state: S, player: str, by: int) -> Offer:
        """Make an offer for any amount, because a request may ask for more than the usual one."""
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
