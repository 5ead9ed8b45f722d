"""A late guest is in before the next curtain goes up, level with the tipsiest."""

from dataclasses import replace

from hub.games.contract import next_round, with_own_score, with_player
from hub.games.dinner.state import DinnerState


def join(state: DinnerState, player: str, after: str | None) -> DinnerState:
    if state.phase not in ("drink", "draw", "review") or state.goes_on_at:
        raise next_round(player)
    chips = max(state.scores.values())
    seating = [other for other in state.seating if other != player]
    seating.insert(seating.index(after or state.players[-1]) + 1, player)
    return replace(
        with_player(state, player, after, chips),
        seating=tuple(seating),
        brought={**state.brought, player: chips},
    )


def after_join(state: DinnerState, player: str, chips: int | None) -> DinnerState:
    """Whoever comes back has their own chips again. Like a guest's, they are not the supply's."""
    state = with_own_score(state, player, chips)
    return replace(state, brought={**state.brought, player: state.scores[player]})
