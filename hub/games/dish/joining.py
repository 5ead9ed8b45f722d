"""A late player is in from the next deal, or helps at once where all play together."""

from dataclasses import replace
from itertools import zip_longest

from hub.games.contract import next_game, next_round, scored, with_own_score, with_player
from hub.games.dish.rules import with_check
from hub.games.dish.state import DishState, Handover
from hub.games.moves import NotYet
from hub.language import Text


def join(state: DishState, player: str, after: str | None) -> DishState:
    if state.checks_in_game <= len(state.players):
        raise next_game(player)
    if state.cooperative:
        return _help(state, player, after)
    if state.phase != "shuffle":
        raise next_round(player)
    return with_player(state, player, after, min(state.scores.values()))


def _help(state: DishState, player: str, after: str | None) -> DishState:
    """The guest takes over a community check, or else one from the player who has the most."""
    if state.turned or state.claim:
        raise NotYet(Text("{player} is in after this move.", player=player))
    spare = state.checks_of(None) or max(map(state.checks_of, state.players), key=len)[1:]
    if not isinstance(state.news, Handover):
        owners = tuple(check.player for check in state.checks)
        state = replace(state, news=Handover(owners, state.scores))
    state = with_player(state, player, after)
    return _given(state, spare[-1], player) if spare else state


def after_join(state: DishState, player: str, tips: int | None) -> DishState:
    if not state.cooperative:
        return with_own_score(state, player, tips)
    # All tips have gone back, and the next deal will share the checks evenly.
    if state.phase == "shuffle":
        return state
    assert isinstance(state.news, Handover), "`join` has noted it"
    news = replace(state.news, tips={**state.news.tips, player: tips or 0})
    return _evened_out(replace(with_own_score(state, player, tips), news=news))


def _evened_out(state: DishState) -> DishState:
    """Shares out the unserved checks so that everybody ends with the same tips.

    Nobody gives a tip back. If there are too few checks for that, the bank makes up the rest.
    """
    unserved = sum(not check.served for check in state.checks)
    tips = state.scores.values()
    share = max(*tips, (sum(tips) + unserved) // len(tips))
    lacks = {player: share - had for player, had in state.scores.items()}
    due = dict.fromkeys(state.players, 0)
    for _ in range(min(unserved, sum(lacks.values()))):
        neediest = max(state.players, key=lambda player: (lacks[player], -due[player]))
        lacks[neediest] -= 1
        due[neediest] += 1
    spare = []
    for player, count in due.items():
        # They keep the checks that are nearest to full.
        own = sorted(state.checks_of(player), key=lambda index: len(state.checks[index].open))
        spare += own[count:]
    takers = [one for one, count in due.items() for _ in range(count - len(state.checks_of(one)))]
    for index, taker in zip_longest([*spare, *state.checks_of(None)], takers):
        state = _given(state, index, taker)
    for player, from_the_bank in lacks.items():
        state = scored(state, player, from_the_bank)
    return state


def _given(state: DishState, index: int, player: str | None) -> DishState:
    return with_check(state, index, replace(state.checks[index], player=player))
