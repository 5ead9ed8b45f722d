"""Turns, tips and rounds, which both dealers share, and the box dealer's moves."""

from dataclasses import replace
from typing import Any

from hub.games.contract import scored, without
from hub.games.dish.menu import number
from hub.games.dish.state import Check, DishState, Feat
from hub.games.moves import Malformed, Move
from hub.games.options import Options
from hub.language import Text


def start(players: tuple[str, ...], options: Options, dealt: Any) -> DishState:
    checks = number(options, "checks")
    if checks < len(players):
        raise Malformed(
            Text(
                "Everyone needs a guest check: {players} players cannot share {checks} checks.",
                players=len(players),
                checks=checks,
            )
        )
    state = DishState(
        scores=dict.fromkeys(players, 0),
        phase="shuffle",
        on_screen=options["dealer"] == "screen",
        target=None if options["cooperative"] else number(options, "target"),
        checks_in_game=checks,
        matts=number(options, "matts"),
        little=options["little"] is True,
        turn=players[0],
    )
    return deal(state, dealt)


def deal(state: DishState, dealt: Any) -> DishState:
    """Start a new round with all the tiles and new checks. The youngest goes first."""
    orders = dealt["checks"] if state.on_screen else [()] * state.checks_in_game
    each = len(orders) // len(state.players)
    owners: list[str | None] = [player for player in state.players for _ in range(each)]
    if state.cooperative:
        owners += [None] * (len(orders) - len(owners))
    return replace(
        turn_to(state, state.players[0]),
        deals=state.deals + 1,
        checks=tuple(
            Check(owner, tuple(order), tuple(order))
            for owner, order in zip(owners, orders, strict=False)
        ),
        mitts_left=state.matts,
        last_tile=-1,
        tiles=tuple(dealt["tiles"]) if state.on_screen else (),
    )


def turn_to(state: DishState, player: str) -> DishState:
    return replace(state, phase="playing", turn=player, turned=(), run=0, news=None, asking=False)


def pass_turn(state: DishState) -> DishState:
    return turn_to(state, state.left_of(state.turn))


def with_check(state: DishState, index: int, check: Check) -> DishState:
    return replace(state, checks=(*state.checks[:index], check, *state.checks[index + 1 :]))


def with_feat(state: DishState, feat: Feat, player: str) -> DishState:
    times = state.feats.get((feat, player), 0) + 1
    return replace(state, feats={**state.feats, (feat, player): times})


def pay_for_check(state: DishState, index: int) -> DishState:
    check = state.checks[index]
    state = replace(
        with_check(state, index, replace(check, served=True)), news=("check", check.player)
    )
    if check.player is None:
        return state
    return scored(with_feat(state, "check", check.player), check.player, 1)


def pay_for_mitt(state: DishState, player: str | None) -> DishState:
    state = replace(state, mitts_left=state.mitts_left - 1, news=("mitt", player))
    if player is None:
        return state
    return scored(with_feat(state, "mitt", player), player, 0 if state.cooperative else 1)


def settle(state: DishState) -> DishState:
    """End the game or the round, if it has been won."""
    state = replace(state, asking=False, claim=None)
    if winners := _winners(state):
        return replace(state, phase="over", winners=winners, turned=())
    if not state.cooperative and not all(map(state.checks_of, state.players)):
        return replace(state, phase="shuffle")
    return state


def served(state: DishState, move: Move) -> DishState:
    return settle(pay_for_check(state, state.checks_of(move.player)[0]))


def mitt(state: DishState, move: Move) -> DishState:
    return settle(pay_for_mitt(state, move.player))


def ask_mitt(state: DishState, move: Move) -> DishState:
    return replace(state, asking=True)


def no_mitt(state: DishState, move: Move) -> DishState:
    return replace(state, asking=False)


def redeal(state: DishState, move: Move) -> DishState:
    # The tips go back, because otherwise the players could not all end with the same number.
    if state.cooperative:
        state = replace(state, scores=dict.fromkeys(state.players, 0), feats={})
    return replace(state, phase="shuffle", news=None, asking=False)


def adjust(state: DishState, player: str, by: int) -> DishState:
    return settle(replace(scored(state, player, by), news=None))


def leave(state: DishState, player: str) -> DishState:
    """The player's checks go back in the box, or to the community in a cooperative game."""
    if state.turn == player and state.phase != "shuffle":
        state = pass_turn(state)
    checks = [check for check in state.checks if check.player != player]
    if state.cooperative:
        checks += [replace(state.checks[n], player=None) for n in state.checks_of(player)]
    return replace(without(state, player), checks=tuple(checks), news=None, claim=None)


def _winners(state: DishState) -> tuple[str, ...]:
    if state.target is None:
        return state.players if all(check.served for check in state.checks) else ()
    return tuple(player for player, tips in state.scores.items() if tips >= state.target)
