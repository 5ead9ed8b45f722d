"""The game's own fields in the API, from which the TV draws."""

from collections.abc import Mapping

from msgspec.structs import asdict

from hub.games.dish.matching import Outcome, Result
from hub.games.dish.menu import columns
from hub.games.dish.state import DishState
from hub.state import Record


class GuestCheck(Record, frozen=True):
    player: str | None
    served: bool
    pictures: tuple[str, ...]
    open: tuple[str, ...]


class Fill(Record, frozen=True):
    """A face-up tile that will be kept, and the index of the check that it goes on."""

    tile: int
    picture: str
    check: int


class Claim(Record, frozen=True):
    """A `check` or a `mitt` that waits for a grown-up."""

    kind: str
    player: str | None


class DishFields(Record, frozen=True):
    round: int
    target: int | None
    checks_left: Mapping[str, int]
    mitts_left: int
    asking: bool
    claim: Claim | None
    checks: tuple[GuestCheck, ...]


class ScreenFields(DishFields, frozen=True):
    tiles: tuple[str, ...]
    """Each place holds `down`, `gone` or the name of a picture."""
    columns: int
    turned: tuple[int, ...]
    needs: Mapping[str, tuple[str, ...]]
    result: Result | None
    fills: tuple[Fill, ...]


def fields(state: DishState, covered: bool, shown: Outcome | None) -> DishFields:
    common = DishFields(
        round=state.round,
        target=state.target,
        checks_left={player: len(state.checks_of(player)) for player in state.players},
        mitts_left=state.mitts_left,
        asking=state.asking,
        claim=Claim(*state.claim) if state.claim else None,
        checks=tuple(GuestCheck(c.player, c.served, c.pictures, c.open) for c in state.checks),
    )
    if not state.on_screen:
        return common
    tiles = _tiles(state, covered)
    return ScreenFields(
        **asdict(common),
        tiles=tiles,
        columns=columns(len(tiles)),
        turned=state.turned,
        needs={player: tuple(state.needs(player)) for player in state.players},
        result=shown.result if shown else None,
        fills=tuple(Fill(at, tiles[at], check) for at, check in (shown.fills if shown else ())),
    )


def _tiles(state: DishState, covered: bool) -> tuple[str, ...]:
    tiles = ["down" if tile else "gone" for tile in state.tiles]
    if not covered:
        for place, face in zip(state.turned, state.faces, strict=True):
            tiles[place] = face
    return tuple(tiles)
