"""Who sits at the table, and what they mean to play next."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import chain, combinations
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from hub.games import GAMES
from hub.games.contract import Game
from hub.games.moves import Malformed, Refused
from hub.games.options import Options, Value, changed, with_defaults
from hub.language import Text, sentences
from hub.language.names import looks

COLOURS = {
    "fox": "ff7a1a",
    "owl": "a56eff",
    "frog": "35c759",
    "bear": "ffd21f",
    "cat": "ff5fa2",
    "whale": "2fa8ff",
    "rabbit": "f2f2f2",
}
ANIMALS = {
    "fox": Text("Fox"),
    "owl": Text("Owl"),
    "frog": Text("Frog"),
    "bear": Text("Bear"),
    "cat": Text("Cat"),
    "whale": Text("Whale"),
    "rabbit": Text("Rabbit"),
}
NAME_LENGTH = 32
SEAT_LENGTH = 64
MOST_SEATS = 20
"""The players have at most this many phones and buttons between them."""
_NAME_FAULTS = (
    Text("A name cannot be blank."),
    Text("A name can have at most {most} characters.", most=NAME_LENGTH),
    Text("A name cannot hold a line break or other control character."),
)
_SEAT_FAULTS = (
    "A seat cannot be blank.",
    f"A seat can have at most {SEAT_LENGTH} characters.",
    "A seat cannot hold a line break or other control character.",
)

Sound = Literal["on", "voice", "off"]


class Guest(Struct, frozen=True, forbid_unknown_fields=True):
    """Someone who wants a place. What they leave out is chosen for them."""

    name: str | None = None
    seat: str | None = None
    animal: str | None = None
    out: bool = False
    teammates: tuple[str, ...] = ()
    head_start: bool = False


class Player(Struct, frozen=True, omit_defaults=True):
    name: str
    seat: str | None
    animal: str
    out: bool = False
    """The player sits out, but keeps their name, colour, seat and place."""
    teammates: tuple[str, ...] = ()
    """A team is one player with several seats. These are the seats after the first."""
    head_start: bool = False

    @property
    def seats(self) -> tuple[str, ...]:
        return (self.seat, *self.teammates) if self.seat else ()

    def at(self, *seats: str | None) -> "Player":
        """The same player, with only these seats."""
        own = tuple(dict.fromkeys(seat for seat in seats if seat is not None))
        return replace(self, seat=own[0] if own else None, teammates=own[1:])

    def without_seat(self, seat: str | None) -> "Player":
        return self.at(*(own for own in self.seats if own != seat))

    @property
    def label(self) -> str:
        """The name to show. It is translatable if the player goes by their animal."""
        return ANIMALS[self.animal] if self.name == ANIMALS[self.animal] else self.name


class Setup(Struct, frozen=True, dict=True):
    """The journal stores this, so fields may be added but never renamed."""

    players: tuple[Player, ...] = ()
    """The players are in clockwise order."""
    starter: str | None = None
    game: str = next(iter(GAMES))
    options: dict[str, dict[str, Value]] = field(default_factory=dict)
    """The options are stored by game, so that each game keeps its own."""
    sound: Sound = "on"
    language: str = "en"
    gamepad: tuple[str, ...] = ()
    """What the TV's page calls the bell, the challenge button and each seat on a gamepad."""
    stand_ins: dict[str, str] = field(default_factory=dict)
    """Maps a temporary name, such as "Ana 2", to the typed name that another player still has."""
    starter_is: str | None = None
    """The question that chose the starter, as the oldest does not answer "Who is youngest?"."""
    asked: tuple[str, ...] = ()
    """The games for which the table has said whether it has the box."""
    by_hand: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For each game, the options that somebody has chosen. These are never inferred."""
    had: tuple[int, ...] = ()
    """Marks for the cards that the table has had in earlier games, oldest first."""
    notes: dict[str, dict[str, Any]] = field(default_factory=dict)
    """For each game, its `Game.notes` from this evening, as they stood when it was last left."""
    before_alone: dict[str, Value] | None = None
    """The options that "Play alone" has replaced, which come back when that game is left."""

    @property
    def rules(self) -> Game[Any]:
        return GAMES[self.game]

    @cached_property
    def chosen(self) -> Options:
        return with_defaults(self.rules.options, self.options.get(self.game, {}))

    @cached_property
    def title(self) -> str:
        return self.rules.title_with(self.chosen)

    @property
    def order(self) -> tuple[str, ...]:
        """The names of those who play, clockwise from the starter."""
        names = [player.name for player in self.players]
        first = names.index(self.starter) if self.starter in names else 0
        return tuple(p.name for p in (*self.players[first:], *self.players[:first]) if not p.out)

    @property
    def starter_chosen(self) -> bool:
        """Whether a starter was chosen by this game's question, and still plays."""
        return self.starter in self.order and self.starter_is == self.rules.ask_starter

    @property
    def head_starts(self) -> bool:
        """Whether the lobby offers them."""
        return self.rules.with_head_starts is not None and len(self.order) > 1

    @property
    def too_many(self) -> int:
        """How many more must sit out."""
        return max(0, len(self.order) - self.rules.players[-1])

    @property
    def problem(self) -> str | None:
        """Why the game cannot start with this many players."""
        wanted = self.rules.players
        alone = self.rules.alone if len(self.order) == 1 else None
        lacking = [
            dict(option.choices)[alone[option.name]]
            for option in self.rules.options
            if alone
            and alone.get(option.name, self.chosen[option.name]) != self.chosen[option.name]
        ]
        if len(self.order) in wanted or (alone is not None and not lacking):
            return None
        problem = Text(
            "{game} is for {least} to {most} players.",
            game=self.title,
            least=wanted[0] if lacking or self.rules.alone is None else 1,
            most=wanted[-1],
        )
        cure = Text("To play alone, choose “{choice}”.", choice=lacking) if lacking else None
        return sentences(problem, cure)

    @cached_property
    def by_seat(self) -> dict[str, Player]:
        return {seat: player for player in self.players for seat in player.seats}

    def player_at(self, seat: str | None) -> Player | None:
        return self.by_seat.get(seat or "")

    def player_with(self, animal: str) -> Player:
        """Unlike a name, an animal stays the same while a page is edited."""
        for player in self.players:
            if player.animal == animal:
                return player
        raise Refused(Text("That player has left the table."))

    def with_settings_of(self, other: "Setup") -> "Setup":
        return replace(
            self, sound=other.sound, language=other.language, gamepad=other.gamepad, had=other.had
        )

    def with_game(self, game: str) -> "Setup":
        if game not in GAMES:
            raise Malformed(f"There is no game {game!r}. The games are: {', '.join(GAMES)}.")
        return replace(self, game=game)

    def with_options(self, changes: Options) -> "Setup":
        chosen = changed(self.rules.options, self.chosen, changes)
        names = tuple(sorted({*self.by_hand.get(self.game, ()), *changes}))
        by_hand = {**self.by_hand, self.game: names} if names else self.by_hand
        return replace(self, options={**self.options, self.game: dict(chosen)}, by_hand=by_hand)

    def afresh(self, game: str) -> "Setup":
        """An empty table with that game's defaults. The other games keep what was chosen."""
        return (
            Setup(
                options={id: own for id, own in self.options.items() if id != game},
                asked=tuple(id for id in self.asked if id != game),
                by_hand={id: own for id, own in self.by_hand.items() if id != game},
            )
            .with_settings_of(self)
            .with_game(game)
        )

    def with_starter(self, name: str) -> "Setup":
        self._check_seated(name)
        question = self.rules.ask_starter
        return replace(self, starter=name, starter_is=question and str.__str__(question))

    def with_players(self, guests: Sequence[Guest | Player]) -> "Setup":
        players = _seated(guests, {player.name for player in self.players})
        # An undo can bring back a seat too many, and that must not block every other change.
        if sum(len(player.seats) for player in players) > max(MOST_SEATS, len(self.by_seat)):
            raise Refused(
                Text("The table has room for {most} phones and buttons.", most=MOST_SEATS)
            )
        # A starter who has just been renamed is recognised by their animal.
        animals = {old.animal for old in self.players if old.name == self.starter}
        same = [new.name for new in players if new.name == self.starter]
        renamed = [new.name for new in players if new.animal in animals]
        return replace(self, players=players, starter=next(iter(same + renamed), None))

    def joined(self, seat: str | None) -> "Setup":
        return self.with_players([*self.players, Guest(seat=seat)])

    def keeping(self, names: Iterable[str]) -> "Setup":
        kept = set(names)
        return self.with_players([player for player in self.players if player.name in kept])

    def without(self, name: str) -> "Setup":
        return self.keeping(other.name for other in self.players if other.name != name)

    def with_moved_up(self, name: str) -> "Setup":
        """Swaps a player with the one before. The first player swaps with the last."""
        players = list(self.players)
        at = [player.name for player in players].index(name)
        players[at - 1], players[at] = players[at], players[at - 1]
        return replace(self, players=tuple(players))

    def with_out(self, name: str, out: bool) -> "Setup":
        self._check_seated(name)
        return self.with_players(
            [replace(one, out=out) if one.name == name else one for one in self.players]
        )

    def with_head_start(self, name: str, on: bool) -> "Setup":
        self._check_seated(name)
        return self.with_players(
            [replace(one, head_start=on) if one.name == name else one for one in self.players]
        )

    def alone(self) -> "Setup":
        """Sets the game up for the one who is at the table, or for a new player."""
        if self.rules.alone is None:
            raise Refused(Text("{game} cannot be played alone.", game=self.title))
        if len(self.order) > 1:
            raise Refused(Text("Somebody else is at the table too."))
        setup = self if self.order else self.joined(None)
        options = {**self.options, self.game: dict(self.with_options(self.rules.alone).chosen)}
        return replace(setup, options=options, before_alone=dict(self.chosen))

    def no_longer_alone(self) -> "Setup":
        if self.before_alone is None:
            return self
        options = {**self.options, self.game: self.before_alone}
        return replace(self, options=options, before_alone=None)

    def with_seat(self, name: str, seat: str | None) -> "Setup":
        """Replaces a player's seat, or a team's first."""
        self._check_seated(name)
        return self.with_players(
            [one.at(seat, *one.teammates) if one.name == name else one for one in self.players]
        )

    def with_teammate(self, name: str, seat: str) -> "Setup":
        self._check_seated(name)
        return self.with_players(
            [one.at(*one.seats, seat) if one.name == name else one for one in self.players]
        )

    def without_seat(self, seat: str | None) -> "Setup":
        return self.with_players([one.without_seat(seat) for one in self.players])

    def _check_seated(self, name: str) -> None:
        if all(player.name != name for player in self.players):
            raise Refused(Text("{player} is not at the table.", player=name))


def checked_name(name: str) -> str:
    if not looks(name):
        raise Malformed(_NAME_FAULTS[0])
    return _checked(name, NAME_LENGTH, _NAME_FAULTS)


def used_twice(name: str) -> Malformed:
    return Malformed(Text("The name {name} is used twice.", name=name))


def _seated(guests: Sequence[Guest | Player], known: Collection[str]) -> tuple[Player, ...]:
    """The `known` names are not checked again, as an earlier release allowed more names."""
    if len(guests) > len(COLOURS):
        raise Malformed(Text("The table has room for {most} players.", most=len(COLOURS)))
    names = [g.name if g.name is None or g.name in known else checked_name(g.name) for g in guests]
    seats = [_checked_seats(guest) for guest in guests]
    animals = [guest.animal for guest in guests]
    if unknown := set(animals) - {None, *COLOURS}:
        raise Malformed(f"There is no animal {unknown.pop()!r}. They are: {', '.join(COLOURS)}.")
    for what, values in (("seat", [*chain(*seats)]), ("animal", animals)):
        if twice := _repeated(values):
            raise Malformed(f"The {what} {twice} is used twice.")
    free = [animal for animal in COLOURS if animal not in animals]
    taken = {looks(name) for name in names if name}
    players = []
    for guest, name, own, animal in zip(guests, names, seats, animals, strict=True):
        if animal is None:
            # Nobody is called Fox by default while someone else goes by that name.
            animal = min(free, key=lambda one: name is None and one in taken)
            free.remove(animal)
        player = Player(name or animal.title(), None, animal, guest.out, (), guest.head_start)
        players.append(player.at(*own))
    for one, other in combinations([player.name for player in players], 2):
        if one == other or (looks(one) == looks(other) and not (one in known and other in known)):
            raise used_twice(one if other in known else other)
    return tuple(players)


def _checked_seats(guest: Guest | Player) -> list[str]:
    given = (seat for seat in (guest.seat, *guest.teammates) if seat is not None)
    return [_checked(seat, SEAT_LENGTH, _SEAT_FAULTS) for seat in given]


def _checked(text: str, longest: int, faults: tuple[str, str, str]) -> str:
    blank, too_long, unprintable = faults
    if not text.strip():
        raise Malformed(blank)
    if len(text) > longest:
        raise Malformed(too_long)
    if any(unicodedata.category(letter) in ("Cc", "Zl", "Zp") for letter in text):
        raise Malformed(unprintable)
    return text.strip()


def _repeated(values: Sequence[str | None]) -> str | None:
    seen = set()
    for value in filter(None, values):
        if (same := unicodedata.normalize("NFC", value)) in seen:
            return value
        seen.add(same)
    return None
