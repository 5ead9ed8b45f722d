"""What each move and each ring does, from the first deal to the last."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from hub.games.contract import ReadDeck, leaders, next_game, next_round, scored, with_player
from hub.games.moves import Malformed, Move
from hub.games.omelette.head_starts import RECENT
from hub.games.omelette.orders import ORDERS
from hub.games.omelette.pans import PLACES, read_pan, side_of
from hub.games.omelette.prompts import no_last_call
from hub.games.omelette.rival import rival_for
from hub.games.omelette.state import CARDS, OmeletteState, Round, pan_of
from hub.games.options import Options
from hub.games.race import Race, Ranking
from hub.language import Text

ORDER_UP = Text("Order up!")


def shuffle(options: Options, rng: Random, read_deck: ReadDeck) -> Any:
    if options["dealer"] == "box":
        return None
    return [list(order) for order in rng.sample(ORDERS, CARDS)]


def start(players: tuple[str, ...], options: Options, dealt: Any) -> OmeletteState:
    orders = tuple(read_pan(order) for order in dealt or ())
    if options["dealer"] == "screen" and len(orders) != CARDS:
        raise Malformed(f"The screen dealer needs {CARDS} orders.")
    return OmeletteState(
        scores=dict.fromkeys(players, 0),
        phase="ready",
        alone=len(players) == 1,
        by_seats=options["ring_with"] == "seats" or len(players) == 1,
        hunger_memory=bool(options["hunger_memory"]),
        orders=orders,
        sides={player: side_of(seat, len(players)) for seat, player in enumerate(players)},
    )


def with_head_starts(state: OmeletteState, players: tuple[str, ...]) -> OmeletteState:
    return state if state.alone else replace(state, helped=players)


def notes(state: OmeletteState) -> dict[str, list[float | None]]:
    """Each cook's time for each of the latest orders. They set the next game's head starts."""
    orders = state.times[-2 * RECENT :]
    cooks = dict.fromkeys(cook for order in orders for cook in order)
    return {cook: [order.get(cook) for order in orders] for cook in cooks}


def with_notes(state: OmeletteState, noted: Mapping[str, Any]) -> OmeletteState:
    orders = (
        {cook: time for cook, time in zip(noted, times, strict=True) if time is not None}
        for times in zip(*noted.values(), strict=True)
    )
    return replace(state, earlier=tuple(orders))


def race(state: OmeletteState) -> Race | None:
    """The race lasts until the card is won, so a ring that arrives late can still be checked."""
    if not state.dealt or state.phase == "memorise" or state.round.paid or state.has_master_chef:
        return None
    given = state.round.head_starts
    return Race(
        state.dealt,
        "open" if state.phase == "cooking" else "closed",
        bell=not state.by_seats,
        players=state.round.cooks,
        done=state.round.wrong,
        takes=("pan",) if state.by_seats and state.orders else (),
        label=ORDER_UP,
        head_starts={cook: given[cook] for cook in given if cook in state.scores},
    )


def rang(state: OmeletteState, ranking: Ranking) -> OmeletteState:
    for ring in ranking.rings:
        pan_of(ring)  # A ring with a bad pan is refused.
    # The head starts are taken from the ranking, so a replay has those that were decided then.
    state = _in_round(state, ranking=ranking, head_starts=ranking.head_starts)
    if state.phase == "cooking" and not ranking.all_rang:
        return state
    if ranking.waiting or (state.round.rival and not state.round.rival.verdict):
        return replace(state, phase="checking", winners=(), counting_down=False)
    return _end_order(state)


def count_down(state: OmeletteState, move: Move) -> OmeletteState:
    return replace(state, counting_down=True)


def deal(state: OmeletteState, move: Move) -> OmeletteState:
    round = Round(state.players, head_starts=state.next_head_starts, began=move.at)
    if state.alone:
        cook, order = state.players[0], state.orders[state.dealt]
        times = [one[cook] for one in state.times if cook in one]
        round = replace(round, rival=rival_for(order, state.orders[state.dealt - 1], times))
    return replace(
        state,
        phase="memorise" if state.hunger_memory else "cooking",
        dealt=state.dealt + 1,
        counting_down=False,
        past=state.rounds if state.dealt else (),
        round=round,
    )


def cover(state: OmeletteState, move: Move) -> OmeletteState:
    return _in_round(replace(state, phase="cooking"), began=move.at)


def end_head_start(state: OmeletteState, move: Move) -> OmeletteState:
    return _in_round(state, head_start_ended=True)


def last_call(state: OmeletteState, move: Move) -> OmeletteState:
    return _in_round(state, last_call=True)


def check(state: OmeletteState, move: Move) -> OmeletteState:
    return _in_round(replace(state, phase="checking"), cut_off=move.at - state.round.began)


def wrong(state: OmeletteState, move: Move) -> OmeletteState:
    return _in_round(state, wrong=(*state.round.wrong, _cook(state)))


def correct(state: OmeletteState, move: Move) -> OmeletteState:
    cook, cards = _cook(state), state.stack
    return _end_order(_in_round(scored(state, cook, cards), winner=cook, paid=cards))


def judge(state: OmeletteState, move: Move) -> OmeletteState:
    plate = state.plate_of(state.turn)
    assert plate is not None, "the hub judges only a pan that came with its ring"
    return correct(state, move) if plate.difference is None else wrong(state, move)


def rival_rings(state: OmeletteState, move: Move) -> OmeletteState:
    return _with_rival(state, rang=move.at - state.round.began)


def judge_rival(state: OmeletteState, move: Move) -> OmeletteState:
    if state.rival_plate.difference is None:
        return _end_order(_in_round(_with_rival(state, verdict="correct"), paid=state.stack))
    state = _with_rival(state, verdict="wrong")
    return state if state.round.ranking.waiting else _end_order(state)


MOVES = {
    "count_down": count_down,
    "deal": deal,
    "cover": cover,
    "end_head_start": end_head_start,
    "last_call": last_call,
    "check": check,
    "correct": correct,
    "wrong": wrong,
    "judge": judge,
    "rival_rings": rival_rings,
    "judge_rival": judge_rival,
}


def adjust(state: OmeletteState, player: str, by: int) -> OmeletteState:
    state = scored(state, player, by)
    return _end_game(state) if state.has_master_chef else state


def join(state: OmeletteState, player: str, after: str | None) -> OmeletteState:
    """A late cook is in from the next order, level with whoever has the fewest cards."""
    if state.alone:
        raise next_game(player)
    if state.phase != "ready":
        raise next_round(player)
    right = after or state.players[-1]
    gap = (state.sides[state.left_of(right)] - state.sides[right]) % PLACES
    # The new cook sits between two others, so that nobody else has to move.
    side = (state.sides[right] + gap // 2) % PLACES
    state = with_player(state, player, after, min(state.scores.values()))
    return replace(state, sides={**state.sides, player: side})


def why_not(state: OmeletteState, move: Move) -> str | None:
    if move.name == "last_call" and state.phase == "cooking" and state.round.catching_up:
        return no_last_call(state.round.catching_up)
    if move.name not in ("ring", "press_seat", "claim"):
        return None
    if state.round.winner:
        return Text("{player} has already won this order.", player=state.round.winner)
    if state.phase == "checking" and not state.round.ranking.ring_of(move.player):
        return Text("The pans are being checked: it is too late to ring.")
    return None


def _cook(state: OmeletteState) -> str:
    assert state.turn is not None, "a verdict is offered only once a cook is named"
    return state.turn


def _in_round(state: OmeletteState, **changes: Any) -> OmeletteState:
    return replace(state, round=replace(state.round, **changes))


def _with_rival(state: OmeletteState, **changes: Any) -> OmeletteState:
    assert state.round.rival is not None, "only a lone cook is offered the robot's moves"
    return _in_round(state, rival=replace(state.round.rival, **changes))


def _end_order(state: OmeletteState) -> OmeletteState:
    right = tuple(cook for cook in state.players if _was_right(state, cook))
    state = _in_round(replace(state, phase="ready"), right=right)
    return _end_game(state) if state.has_master_chef or state.dealt == CARDS else state


def _was_right(state: OmeletteState, cook: str) -> bool:
    """A verdict that was given stands. The hub judges the pans that were never checked."""
    if cook == state.round.winner or cook in state.round.wrong:
        return cook == state.round.winner
    plate = state.plate_of(cook)
    return plate is not None and plate.difference is None


def _end_game(state: OmeletteState) -> OmeletteState:
    beaten = state.rival_cards > max(state.scores.values())
    winners = () if beaten else leaders(state)
    return replace(state, phase="over", winners=winners, counting_down=False)
