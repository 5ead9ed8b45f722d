"""Who has won how many games tonight, and which records stand."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hub import state
from hub.engine.play.setup import ANIMALS
from hub.language.names import looks

BREAK = 6 * 60 * 60
"""An evening is over when nobody has moved for this many seconds."""


class Standing(Struct, frozen=True):
    name: str
    animal: str | None
    wins: int
    played: int = 1

    @property
    def label(self) -> str:
        """The name to show. It is translatable if the player goes by their animal."""
        word = ANIMALS.get(self.animal or "")
        return word if word and word == self.name else self.name

    def shown(self, label: str, everyone: Iterable["Standing"]) -> state.Standing:
        place = 1 + sum(other.wins > self.wins for other in everyone)
        return state.Standing(self.name, label, self.animal, self.wins, self.played, place)


class StoredBest(Struct, frozen=True):
    """A game's `Best`, with all that is needed to compare it and tell it without the rules."""

    game: str
    id: str
    players: tuple[str, ...]
    value: float
    lowest: bool
    personal: bool
    title: str
    text: str
    texts: tuple[Any, Any]
    """The messages of the title and the text."""

    @property
    def key(self) -> tuple[str, ...]:
        """Those with the same key compete for one record."""
        return self.game, self.id, *(map(looks, self.players) if self.personal else ())

    def beats(self, record: "StoredBest | None") -> bool:
        """A record that is only equalled stays with its holder."""
        if record is None:
            return True
        return self.value < record.value if self.lowest else self.value > record.value


class Standings(Struct, frozen=True):
    """The journal stores this, so that a hub need not read old games when it starts."""

    tonight: tuple[Standing, ...] = ()
    records: tuple[StoredBest, ...] = ()

    def after(self, finishers: Sequence[Standing], bests: Iterable[StoredBest]) -> "Standings":
        """Returns the standings with one more finished game in them."""
        records = {record.key: record for record in self.records}
        for best in bests:
            if best.beats(records.get(best.key)):
                records[best.key] = best
        return Standings(People(self.tonight, finishers).ranked(), tuple(records.values()))


class People:
    """Adds up games or earlier standings, oldest first. A person has their latest name and animal.

    Names that look alike are one person, unless they are in one group: an earlier release let Sam
    play beside sam.
    """

    def __init__(self, *groups: Sequence[Standing]) -> None:
        self._people: dict[str, Standing] = {}
        """The key is the name. Whoever was added last comes last."""
        self._names: dict[str, set[str]] = {}
        """The names of those people, by their looks."""
        for group in groups:
            self.add(group)

    def add(self, group: Sequence[Standing]) -> None:
        names = {one.name for one in group}
        for one in reversed(group) if len(group) > 1 else ():  # A game for one counts for nothing.
            alike = self._names.setdefault(looks(one.name), set())
            known = one.name if one.name in alike else min(alike - names, default="")
            if was := self._people.pop(known, None):
                one = replace(one, wins=was.wins + one.wins, played=was.played + one.played)
            alike.discard(known)
            alike.add(one.name)
            self._people[one.name] = one

    def ranked(self) -> tuple[Standing, ...]:
        """Best first. Those who are level are in the order of the latest game."""
        latest_first = reversed(self._people.values())
        return tuple(sorted(latest_first, key=lambda one: (-one.wins, one.played)))
