"""The state of a game, with either dealer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from hub.games.contract import State

Feat = Literal["check", "mitt", "run", "crank", "pass"]


@dataclass(frozen=True)
class Check:
    """A guest check. If it comes from the box, the hub does not know its pictures."""

    player: str | None
    """The check's owner, or None for a community check."""
    pictures: tuple[str, ...] = ()
    open: tuple[str, ...] = ()
    served: bool = False


@dataclass(frozen=True)
class Handover:
    """How things stood before late guests were dealt in, so that the TV can say what changes."""

    owners: tuple[str | None, ...]
    """The owner of each check, in the order of `DishState.checks`."""
    tips: Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class DishState(State):
    on_screen: bool
    target: int | None
    """The tips that win the game, or None in the cooperative game."""
    checks_in_game: int
    matts: int
    little: bool = False
    """Whether the game is set up for children who cannot read."""

    turn: str
    deals: int = 0
    checks: tuple[Check, ...] = ()
    mitts_left: int = 0
    news: tuple[Feat, str | None] | Handover | None = None
    """What the TV reports until the turn passes: the last check or mitt with its player, or a
    handover."""
    asking: bool = False
    """Whether the TV is asking who found a mitt."""
    claim: tuple[Feat, str | None] | None = None
    """The check or mitt that a grown-up has yet to confirm, and its player."""
    claimed_by: str | None = None
    """The move with which that claim began."""

    tiles: tuple[str | None, ...] = ()
    """The picture at each place, or None where the tile has been taken."""
    turned: tuple[int, ...] = ()
    """The places that are face up, in the order that they were turned."""
    flips: int = 0
    last_tile: int = -1
    """The place that was turned over last."""
    run: int = 0
    """The number of matches so far in this turn."""

    feats: Mapping[tuple[Feat, str], int] = field(default_factory=dict)

    @property
    def moment(self) -> str:
        # With the box, neither a tip nor the bell may cancel a hold that another child has begun.
        flip = f":{self.flips}:{self.turn}" if self.on_screen else ""
        question = ":claim" if self.claim else ":mitt" if self.asking else ""
        return f"{self.phase}:{self.deals}{flip}{question}"

    @property
    def cooperative(self) -> bool:
        return self.target is None

    @property
    def alone(self) -> bool:
        return len(self.scores) == 1

    @property
    def round(self) -> int:
        return 1 if self.cooperative else self.deals

    @property
    def challenge_is_the_mitt(self) -> bool:
        """Whether holding challenge reports a mitt. Community checks get that button if there are
        any, because in their game a mitt pays nothing."""
        return self.mitts_left > 0 and all(check.player for check in self.checks)

    @property
    def faces(self) -> tuple[str, ...]:
        """The pictures that are face up."""
        return tuple(face for place in self.turned if (face := self.tiles[place]))

    @property
    def face_down(self) -> list[int]:
        return [place for place, tile in enumerate(self.tiles) if tile and place not in self.turned]

    def checks_of(self, player: str | None) -> list[int]:
        """Return the indexes in `checks` of the player's unserved checks."""
        return [n for n, c in enumerate(self.checks) if c.player == player and not c.served]

    def needs(self, player: str | None) -> list[str]:
        return [picture for n in self.checks_of(player) for picture in self.checks[n].open]
