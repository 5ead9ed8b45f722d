"""The screen dealer's moves: turning tiles over, and what becomes of them."""

from dataclasses import dataclass, replace
from typing import Literal

from hub.games.dish import rules
from hub.games.dish.menu import CRANK, MATT, MITT
from hub.games.dish.state import DishState, Feat
from hub.games.moves import Move

Result = Literal["match", "mitt", "passed", "crank", "miss"]


@dataclass(frozen=True)
class Outcome:
    """What the face-up tiles will do, once everyone has seen them."""

    result: Result
    fills: tuple[tuple[int, int], ...] = ()
    """For each tile that is kept, its place and the index of the check that it goes on."""


def flip(state: DishState, move: Move) -> DishState:
    tile = move.args["tile"]
    state = replace(state, turned=(*state.turned, tile), flips=state.flips + 1, last_tile=tile)
    stopped = CRANK in state.faces and not state.cooperative
    done = stopped or len(state.turned) == 2 or not state.face_down
    return replace(state, phase="showing" if done else "playing", news=None)


def outcome(state: DishState) -> Outcome:
    if set(state.faces) == {MATT, MITT}:
        return Outcome("mitt")
    fills = _fills(state)
    if state.cooperative and fills:
        kept = all(state.checks[check].player == state.turn for _, check in fills)
        return Outcome("match" if kept else "passed", fills)
    if len(fills) == 2:
        return Outcome("match", fills)
    return Outcome("crank" if CRANK in state.faces else "miss")


def clear(state: DishState) -> DishState:
    """Play the face-up tiles: onto checks, to Matt, or face down again."""
    played, player, turned = outcome(state), state.turn, state.turned
    if CRANK in state.faces:
        state = rules.with_feat(state, "crank", player)
    again = played.result == "mitt" or (played.result == "match" and not state.cooperative)
    state = _go_again(state) if again else rules.pass_turn(state)
    if played.result == "mitt":
        state = rules.pay_for_mitt(_taken(state, *turned), player)
    for place, check in played.fills:
        if state.checks[check].player != player:
            state = rules.with_feat(state, "pass", player)
        state = _put(state, place, check)
        if not state.checks[check].open:
            state = rules.pay_for_check(state, check)
    return rules.settle(state)


def _fills(state: DishState) -> tuple[tuple[int, int], ...]:
    """Place the tiles one at a time, so that two of the same picture need two open places."""
    fills = []
    for place in state.turned:
        if (check := _check_for(state, place)) is not None:
            fills.append((place, check))
            state = _put(state, place, check)
    return tuple(fills)


def _check_for(state: DishState, place: int) -> int | None:
    def distance(index: int) -> tuple[int, int]:
        # The check that is nearest to full wins. In a tie, the one that this pair helps more does.
        still_open = state.checks[index].open
        return len(still_open), len(set(still_open) - set(state.faces))

    for taker in _takers(state):
        fitting = [n for n in state.checks_of(taker) if state.tiles[place] in state.checks[n].open]
        if fitting:
            return min(fitting, key=distance)
    return None


def _takers(state: DishState) -> tuple[str | None, ...]:
    if not state.cooperative:
        return (state.turn,)
    first = state.players.index(state.turn)
    return (*state.players[first:], *state.players[:first], None)


def _put(state: DishState, place: int, index: int) -> DishState:
    check = state.checks[index]
    still_open = tuple(picture for picture in check.open if picture != state.tiles[place])
    return _taken(rules.with_check(state, index, replace(check, open=still_open)), place)


def _taken(state: DishState, *places: int) -> DishState:
    tiles = tuple(None if place in places else tile for place, tile in enumerate(state.tiles))
    return replace(state, tiles=tiles)


def _go_again(state: DishState) -> DishState:
    run = state.run + 1
    record: tuple[Feat, str] = ("run", state.turn)
    feats = {**state.feats, record: max(run, state.feats.get(record, 0))}
    return replace(rules.turn_to(state, state.turn), run=run, feats=feats)
