"""The game's own fields in the API, from which the TV and the phones draw."""

from collections.abc import Mapping

from msgspec import UNSET, UnsetType

from hub.games.omelette.pans import TILES, Pan
from hub.games.omelette.prompts import own_verdict
from hub.games.omelette.state import CARDS, TARGET, OmeletteState, Plate
from hub.games.race import ShownRing, Verdict, shown_rings
from hub.state import Record


class ShownPlate(Record, frozen=True):
    player: str | None
    pan: Pan
    served: Pan
    difference: int | None


class OwnVerdict(Record, frozen=True):
    served: Pan
    difference: int | None
    right: bool
    text: str


class ShownRival(Record, frozen=True):
    cards: int
    ms: float | None
    """When it rang, or None if it has not."""
    verdict: Verdict | None
    to_beat: float | None
    """The seconds of the cook's quickest right pan in this game."""


class OmeletteFields(Record, frozen=True):
    """The last five are left out when the cards come from the box."""

    rings: tuple[ShownRing, ...]
    worth: int
    deck: int
    target: int
    last_call: bool
    countdown: bool
    head_starts: Mapping[str, float]
    catching_up: str | None
    tiles: tuple[tuple[str, str], ...] | UnsetType = UNSET
    orders: Mapping[str, Pan] | UnsetType | None = UNSET
    plate: ShownPlate | UnsetType | None = UNSET
    verdicts: Mapping[str, OwnVerdict] | UnsetType = UNSET
    rival: ShownRival | UnsetType | None = UNSET


def fields(state: OmeletteState, covered: bool) -> OmeletteFields:
    catching_up = state.round.catching_up if state.phase == "cooking" else None
    return OmeletteFields(
        rings=shown_rings(state.round.ranking, state.players, state.turn, state.round.winner),
        worth=state.worth,
        deck=CARDS - state.dealt,
        target=TARGET,
        last_call=state.phase == "cooking" and state.round.last_call and not catching_up,
        countdown=state.counting_down,
        head_starts=state.next_head_starts if state.phase == "ready" else state.round.head_starts,
        catching_up=catching_up,
        tiles=TILES if state.orders else UNSET,
        orders=_orders(state, covered) if state.orders else UNSET,
        plate=_plate(state.shown_plate(covered)) if state.orders else UNSET,
        verdicts=_verdicts(state, covered) if state.orders else UNSET,
        rival=_rival(state) if state.orders else UNSET,
    )


def _orders(state: OmeletteState, covered: bool) -> dict[str, Pan] | None:
    if state.hunger_memory and (covered or state.phase == "cooking"):
        return None
    if state.phase in ("ready", "over") and not state.round.paid:
        return None
    return {player: state.order_for(player) for player in state.players}


def _plate(plate: Plate | None) -> ShownPlate | None:
    return ShownPlate(plate.player, plate.pan, plate.served, plate.difference) if plate else None


def _verdicts(state: OmeletteState, covered: bool) -> dict[str, OwnVerdict]:
    """Once the card is won, no pan is secret any more."""
    round = state.round
    return {
        cook: OwnVerdict(
            plate.served, plate.difference, cook in round.right, own_verdict(round, plate)
        )
        for cook in (state.players if round.paid and not covered else ())
        if (plate := state.plate_of(cook))
    }


def _rival(state: OmeletteState) -> ShownRival | None:
    if not state.alone:
        return None
    rival = state.round.rival
    return ShownRival(
        cards=state.rival_cards,
        ms=round(rival.rang / 1000, 1) if rival and rival.rang is not None else None,
        verdict="checking" if state.rival_is_up else rival.verdict if rival else None,
        to_beat=state.best_time(state.players[0]),
    )
