"""The game's own fields in the API, from which the TV and the phones draw."""

from collections.abc import Mapping

from msgspec import UNSET, UnsetType

from hub.games.omelette.pans import TILES, Pan
from hub.games.omelette.state import CARDS, TARGET, OmeletteState, Plate
from hub.games.race import ShownRing, shown_rings
from hub.state import Record


class ShownPlate(Record, frozen=True):
    player: str
    pan: Pan
    served: Pan
    difference: int | None


class OmeletteFields(Record, frozen=True):
    """The last three are left out when the cards come from the box."""

    rings: tuple[ShownRing, ...]
    worth: int
    deck: int
    target: int
    last_call: bool
    countdown: bool
    tiles: tuple[tuple[str, str], ...] | UnsetType = UNSET
    orders: Mapping[str, Pan] | UnsetType | None = UNSET
    plate: ShownPlate | UnsetType | None = UNSET


def fields(state: OmeletteState, covered: bool) -> OmeletteFields:
    return OmeletteFields(
        rings=shown_rings(state.round.ranking, state.players, state.turn, state.round.winner),
        worth=state.worth,
        deck=CARDS - state.dealt,
        target=TARGET,
        last_call=state.phase == "cooking" and state.round.last_call,
        countdown=state.counting_down,
        tiles=TILES if state.orders else UNSET,
        orders=_orders(state, covered) if state.orders else UNSET,
        plate=_plate(state, covered) if state.orders else UNSET,
    )


def shown_plate(state: OmeletteState, covered: bool) -> Plate | None:
    """Return the pan that is being checked, or the one that has just won. All others are secret."""
    player = state.turn or state.round.winner
    return state.plate_of(player) if player in state.scores and not covered else None


def _orders(state: OmeletteState, covered: bool) -> dict[str, Pan] | None:
    if state.hunger_memory and (covered or state.phase == "cooking"):
        return None
    if state.phase in ("ready", "over") and state.round.winner is None:
        return None
    return {player: state.order_for(player) for player in state.players}


def _plate(state: OmeletteState, covered: bool) -> ShownPlate | None:
    plate = shown_plate(state, covered)
    return ShownPlate(plate.player, plate.pan, plate.served, plate.difference) if plate else None
