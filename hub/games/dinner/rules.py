"""The evening when nobody calls Stop: drinks, draws, scenes, the curtain and the review."""

from dataclasses import replace
from typing import Any

from hub.games.contract import next_round, scored, with_own_score, with_player, with_score, without
from hub.games.dinner.cards import CARDS, ROLES, Card
from hub.games.dinner.house_deck import translatable
from hub.games.dinner.state import DRAWING, HALTED, PLAYING, DinnerState
from hub.games.moves import Malformed, Move
from hub.games.options import Options


def start(players: tuple[str, ...], options: Options, dealt: Any) -> DinnerState:
    cards = tuple(Card(**card) for card in dealt or ())
    if options["dealer"] == "screen" and len(cards) != CARDS:
        raise Malformed(f"The screen dealer needs {CARDS} cards.")
    if options["deck"] is None:
        cards = tuple(map(translatable, cards))
    limit = options["chip_limit"]
    return DinnerState(
        scores=dict.fromkeys(players, 0),
        phase="drink",
        cards=cards,
        chip_limit=limit if isinstance(limit, int) else None,
        seating=players,
        starter=players[0],
    )


def go_on(state: DinnerState, move: Move) -> DinnerState:
    state = replace(state, penalty=None)
    if state.phase == "drink":
        return _draw(state)
    if state.phase == "acting":
        followed = state.followed or state.at == len(state.row)
        return _play_from(replace(state, followed=followed), state.at + 1)
    if state.phase == "draw":
        return replace(_curtain_up(state), laid_down=state)
    if state.phase == "curtain":
        return _end_round(state)
    if more_to_review(state):
        return state.moved(at=state.at + 1)
    if state.drink_waits:
        return state.moved(phase="drink", drink_waits=False)
    if state.goes_on_at:
        return _play_from(replace(state, goes_on_at=None), state.goes_on_at)
    return _curtain_up(state)


def row_done(state: DinnerState, move: Move) -> DinnerState:
    """End the row. Only the last one waits at the curtain, as no draw follows to stop it in."""
    state = _play_from(replace(state, penalty=None, followed=False), len(state.row) + 1)
    return _end_round(state) if state.pile else state


def review(state: DinnerState, move: Move) -> DinnerState:
    """Show the row again after an interval. Nobody pays, and the round goes on where it was."""
    if state.phase == "review":
        return state.moved(at=1)
    state = replace(state, penalty=None, cut=False, open_since=state.beat + 1)
    if state.phase == "acting":
        starter = state.starter if state.starter in state.scores else state.left_of(state.starter)
        return state.moved(phase="review", at=1, goes_on_at=state.at, starter=starter)
    state = replace(state, cast=(), tally=state.tally.acted(len(state.cast)))
    return state.moved(phase="review", at=1, drink_waits=state.phase == "drink")


def more_to_review(state: DinnerState) -> bool:
    """Whether the screen has more cards to show. With the box, the starter shows them instead."""
    return state.phase == "review" and bool(state.cards) and state.at < len(state.row)


def resume(state: DinnerState) -> DinnerState:
    """Go on from the card at which a Stop interrupted the play."""
    return _play_from(state, _reached(state))


def before_the_draw(state: DinnerState) -> DinnerState:
    """Go back to the last curtain, and put the cards drawn since then back on the pile."""
    row = state.row[: len(state.cast)]
    return replace(state, phase="curtain", row=row, drawn=row[-1] + 1, winners=())


def end_if_tipsy(state: DinnerState) -> DinnerState:
    return _end_game(state) if state.too_tipsy else state


def adjust(state: DinnerState, player: str, by: int) -> DinnerState:
    return end_if_tipsy(replace(scored(state, player, by), penalty=None))


def leave(state: DinnerState, player: str) -> DinnerState:
    was_up, any_card = state.turn == player, not state.knows_card
    was_the_challenger = state.phase == "verdict" and state.challengers == (player,)
    state = replace(without(state, player), penalty=None)
    if state.phase not in (*PLAYING, *HALTED):
        return replace(state, starter=state.left_of(player)) if was_up else state
    if state.dropped_by == player:
        return resume(state)
    if state.stop and any_card and state.stoppable:
        # The row stays as it was acted, because the table has yet to say which card it was.
        card = next((one for one in state.stoppable if one >= state.stop.card), state.stoppable[-1])
        state = state.moved(stop=replace(state.stop, card=card))
    elif was_up:
        return resume(state)
    else:
        state = _recast(state, _reached(state))
    if not state.stop:
        return state
    callers = tuple(caller for caller in state.stop.callers if caller != player)
    stop = replace(state.stop, callers=callers, lapsed=state.stop.lapsed or was_the_challenger)
    if stop.bottle == player:
        return state.moved(stop=replace(stop, bottle=None))
    state = replace(state, stop=stop)
    if state.phase == "challenge" and not (state.challengers or state.unnamed or state.dropped_by):
        return resume(state)
    return state


def join(state: DinnerState, player: str, after: str | None) -> DinnerState:
    """A late guest joins between rounds, with as many chips as the player who has the most."""
    if state.phase not in (*DRAWING, "review") or state.goes_on_at:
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
    """A returning player gets their own chips back, and these do not come out of the supply.

    A guest starts if they sit to the left of whoever ended the last round.
    """
    state = with_own_score(state, player, chips)
    if state.ended_by and state.left_of(state.ended_by) == player:
        state = replace(state, starter=player)
    return replace(state, brought={**state.brought, player: state.scores[player]})


def _draw(state: DinnerState) -> DinnerState:
    if state.drawn % len(ROLES) == 0:
        return state.moved(phase="drink", drawn=state.drawn + 1)
    return state.moved(phase="draw", drawn=state.drawn + 1, row=(*state.row, state.drawn))


def _curtain_up(state: DinnerState) -> DinnerState:
    # The last round's scenes are counted only now, when no late Stop can reach them.
    tally = state.tally.acted(len(state.cast))
    state = replace(state, cast=(state.starter,), tally=tally, open_since=state.beat + 1)
    return _play_from(state, 1)


def _play_from(state: DinnerState, card: int) -> DinnerState:
    if card <= len(state.row):
        return _recast(state, card).moved(phase="acting", at=card, stop=None)
    state = state.moved(phase="curtain", at=card, stop=None)
    return state if state.actor in state.scores else _end_round(state)


def _reached(state: DinnerState) -> int:
    """Return the card at which play goes on. A Stop may show that the table was further on."""
    return max(state.at, state.stop.card if state.stop else 0)


def _recast(state: DinnerState, card: int) -> DinnerState:
    """Share out the row clockwise, from this card on."""
    cast = list(state.cast[:card])
    if card <= len(state.row) and cast[-1] not in state.scores:
        cast[-1] = state.left_of(cast[-1])
    while len(cast) < len(state.row):
        cast.append(state.left_of(cast[-1]))
    return replace(state, cast=tuple(cast))


def _end_round(state: DinnerState) -> DinnerState:
    last = state.cast[-1]
    state = replace(state, ended_by=last, starter=state.left_of(last), stop=None)
    return _draw(state) if state.pile else _end_game(state)


def _end_game(state: DinnerState) -> DinnerState:
    winners = with_score(state, min(state.scores.values()))
    return state.moved(phase="over", stop=None, winners=winners)
