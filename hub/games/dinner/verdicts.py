"""Who takes a chip, and what becomes of the row."""

from dataclasses import replace

from hub.games.contract import scored
from hub.games.dinner import rules, stopping
from hub.games.dinner.state import (
    DROPPED,
    FALSE_ALARM,
    HALTED,
    MISTAKE,
    PLAYING,
    REASONS,
    DinnerState,
    Penalty,
    Reason,
)
from hub.games.moves import Malformed, Move


def mistake(state: DinnerState, move: Move) -> DinnerState:
    reason = move.args.get("reason")
    if reason is not None and (not isinstance(reason, str) or reason not in REASONS):
        raise Malformed(f"A reason may be left out, or is one of: {', '.join(REASONS)}.")
    state = replace(state, tally=state.tally.judged(state.challengers, were_right=True))
    return _cut_row(state, state.actor, REASONS[reason] if reason else MISTAKE)


def no_mistake(state: DinnerState, move: Move) -> DinnerState:
    # The move names who pays when the card turned out to be the only challenger's own.
    payers = (move.player,) if move.player else state.challengers
    tally = state.tally.judged(payers, were_right=False)
    state = _fine(state, payers, FALSE_ALARM)
    state = replace(state, tally=tally, open_since=state.beat + 1)
    return rules.end_if_tipsy(state) if state.too_tipsy else rules.resume(state)


def ask_about_bottle(state: DinnerState, move: Move) -> DinnerState:
    """Ask whether the move's player dropped a bottle. A move with no player ends the question."""
    assert state.stop is not None
    return state.moved(stop=replace(state.stop, bottle=move.player))


def dropped(state: DinnerState, move: Move) -> DinnerState:
    assert move.player is not None
    if state.phase not in (*PLAYING, *HALTED):
        return rules.end_if_tipsy(_fine(state, (move.player,), DROPPED))
    if not state.knows_card:
        return stopping.halt_for_bottle(state, move.player)
    if move.player == state.actor:
        state = replace(state, tally=state.tally.judged(state.challengers, were_right=True))
    return _cut_row(state, move.player, DROPPED)


def _cut_row(state: DinnerState, accused: str, why: Reason) -> DinnerState:
    performed = (state.james or 1) - 1
    state = _fine(state, (accused,), why).moved(
        phase="review",
        cut=True,
        ended_by=accused,
        starter=state.left_of(accused),
        row=state.row[performed:],
        cast=(),
        at=1,
        stop=None,
        tally=state.tally.acted(performed).broken(),
    )
    return rules.end_if_tipsy(state)


def _fine(state: DinnerState, players: tuple[str, ...], why: Reason) -> DinnerState:
    for player in players:
        state = scored(state, player, 1)
    return replace(state, penalty=Penalty(players, why) if players else None)
