"""What each move and each ring does, from the first deal to the last."""

from dataclasses import replace
from random import Random
from typing import Any

from hub.games.contract import ReadDeck, leaders, next_round, scored, with_player
from hub.games.moves import Malformed, Move
from hub.games.omelette.orders import ORDERS
from hub.games.omelette.pans import PLACES, read_pan, side_of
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
        by_seats=options["ring_with"] == "seats",
        hunger_memory=bool(options["hunger_memory"]),
        orders=orders,
        sides={player: side_of(seat, len(players)) for seat, player in enumerate(players)},
    )


def race(state: OmeletteState) -> Race | None:
    """The race lasts until the card is won, so a ring that arrives late can still be checked."""
    if not state.dealt or state.phase == "memorise" or state.round.winner or state.has_master_chef:
        return None
    return Race(
        state.dealt,
        "open" if state.phase == "cooking" else "closed",
        bell=not state.by_seats,
        players=state.round.cooks,
        done=state.round.wrong,
        takes=("pan",) if state.by_seats and state.orders else (),
        label=ORDER_UP,
    )


def rang(state: OmeletteState, ranking: Ranking) -> OmeletteState:
    for ring in ranking.rings:
        pan_of(ring)  # A ring with a bad pan is refused.
    state = replace(state, round=replace(state.round, ranking=ranking))
    if state.phase == "cooking" and not ranking.all_rang:
        return state
    if ranking.waiting:
        return replace(state, phase="checking", winners=(), counting_down=False)
    return _end_order(state)


def count_down(state: OmeletteState, move: Move) -> OmeletteState:
    return replace(state, counting_down=True)


def deal(state: OmeletteState, move: Move) -> OmeletteState:
    return replace(
        state,
        phase="memorise" if state.hunger_memory else "cooking",
        dealt=state.dealt + 1,
        counting_down=False,
        round=Round(state.players),
    )


def cover(state: OmeletteState, move: Move) -> OmeletteState:
    return replace(state, phase="cooking")


def last_call(state: OmeletteState, move: Move) -> OmeletteState:
    return replace(state, round=replace(state.round, last_call=True))


def check(state: OmeletteState, move: Move) -> OmeletteState:
    return replace(state, phase="checking")


def wrong(state: OmeletteState, move: Move) -> OmeletteState:
    return replace(state, round=replace(state.round, wrong=(*state.round.wrong, _cook(state))))


def correct(state: OmeletteState, move: Move) -> OmeletteState:
    round = replace(state.round, winner=_cook(state), paid=state.stack)
    state = scored(state, _cook(state), round.paid)
    return _end_order(replace(state, round=round, won=(*state.won, round)))


def judge(state: OmeletteState, move: Move) -> OmeletteState:
    plate = state.plate_of(state.turn)
    assert plate is not None, "the hub judges only a pan that came with its ring"
    return correct(state, move) if plate.difference is None else wrong(state, move)


MOVES = {
    "count_down": count_down,
    "deal": deal,
    "cover": cover,
    "last_call": last_call,
    "check": check,
    "correct": correct,
    "wrong": wrong,
    "judge": judge,
}


def adjust(state: OmeletteState, player: str, by: int) -> OmeletteState:
    state = scored(state, player, by)
    return _end_game(state) if state.has_master_chef else state


def join(state: OmeletteState, player: str, after: str | None) -> OmeletteState:
    """A late cook is in from the next order, level with whoever has the fewest cards."""
    if state.phase != "ready":
        raise next_round(player)
    right = after or state.players[-1]
    gap = (state.sides[state.left_of(right)] - state.sides[right]) % PLACES
    # The new cook sits between two others, so that nobody else has to move.
    side = (state.sides[right] + gap // 2) % PLACES
    state = with_player(state, player, after, min(state.scores.values()))
    return replace(state, sides={**state.sides, player: side})


def why_not(state: OmeletteState, move: Move) -> str | None:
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


def _end_order(state: OmeletteState) -> OmeletteState:
    state = replace(state, phase="ready")
    return _end_game(state) if state.has_master_chef or state.dealt == CARDS else state


def _end_game(state: OmeletteState) -> OmeletteState:
    return replace(state, phase="over", winners=leaders(state), counting_down=False)
