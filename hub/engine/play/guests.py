"""Someone comes to the table: where they sit, and when the game takes them in."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from msgspec import UNSET, Struct, UnsetType, structs

from hub.engine.play.setup import COLOURS, Guest, Player, Setup
from hub.games.contract import Game, State
from hub.games.moves import Malformed, NotYet, Refused
from hub.language import Text, reason
from hub.language.names import same_name


class Arrival(Struct, frozen=True):
    """The players before and after a late guest joined, which undo and redo restore."""

    before: tuple[Player, ...]
    players: tuple[Player, ...]
    score: int | UnsetType | None = UNSET
    """Their score when they left this game, or None if they are new to it.

    It is unset in games saved before there was `Game.after_join`, which replay must then skip.
    """


@dataclass(frozen=True)
class Waiting:
    """A late guest whom the game has not taken in yet."""

    name: str
    behind: tuple[str, ...]
    """The others at the table, anticlockwise from them."""
    score: int | UnsetType | None
    """This means the same as `Arrival.score`."""
    until: str = ""
    """The game's own sentence about when the guest can join."""

    @classmethod
    def of(cls, arrival: Arrival, name: str) -> "Waiting":
        names = [player.name for player in reversed(arrival.players)]
        place = names.index(name)
        return cls(name, (*names[place + 1 :], *names[:place]), arrival.score)


def admitted(
    game: Game[Any], state: State, guests: Sequence[Waiting]
) -> tuple[State, tuple[Waiting, ...]]:
    """Admits every guest that the game accepts now. Returns the state and who still waits."""
    waiting = []
    for guest in guests:
        after = next((name for name in guest.behind if name in state.scores), None)
        try:
            state = game.admit(state, guest.name, after)
        except NotYet as refusal:
            waiting.append(replace(guest, until=reason(refusal)))
            continue
        if guest.score is not UNSET:
            state = game.after_join(state, guest.name, guest.score)
    return state, tuple(waiting)


def with_seat_free(
    setup: Setup, seat: str | None, taker: str | None, gone: Collection[str]
) -> Setup:
    """Takes a seat from a player who has left the game. Anybody else's is refused."""
    holder = setup.player_at(seat)
    if holder is None or holder.name == taker:
        return setup
    if holder.name not in gone:
        raise Malformed(Text("That is {player}'s seat.", player=holder.name))
    return setup.without_seat(seat)


def with_guest(
    setup: Setup, guest: Guest, after: str | None, gone: Collection[str] = ()
) -> tuple[Setup, str]:
    """Returns the setup with the guest seated, and the guest's name.

    A player who sat out or has `gone` comes back as they were. The name need only look the same,
    so "ana" is Ana.
    """
    known = [*(player.name for player in setup.players), *gone]
    name = same_name(guest.name, known) if guest.name else None
    if name in gone:  # A full table may have given their place to somebody else.
        guest = structs.replace(guest, name=name)
    back = next((p for p in setup.players if p.name == name and (p.out or name in gone)), None)
    setup = with_seat_free(setup, guest.seat, back.name if back else None, gone)
    others = [player for player in setup.players if player != back]
    if len(others) == len(COLOURS):
        others = [player for player in others if player.name not in gone]
    names = [player.name for player in others]
    after = after and (same_name(after, names) or after)
    if after is not None and after not in names:
        raise Refused(Text("{player} is not at the table.", player=after))
    place = names.index(after) + 1 if after else setup.players.index(back) if back else len(names)
    if back and guest.seat and guest.seat not in back.seats:
        back = back.at(guest.seat, *back.teammates)
    comer = structs.replace(back, out=False) if back else guest
    setup = setup.with_players([*others[:place], comer, *others[place:]])
    return setup, setup.players[place].name
