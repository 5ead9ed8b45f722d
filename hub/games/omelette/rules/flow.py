"""From the first deal to the last: every move but a ring and a claim."""

from dataclasses import replace
from random import Random
from typing import Any

from hub.games.contract import ReadDeck, leaders, scored, without
from hub.games.moves import Malformed, Move
from hub.games.omelette.orders import ORDERS
from hub.games.omelette.pans import read_pan, side_of
from hub.games.omelette.state import CARDS, TARGET, OmeletteState, Round
from hub.games.options import Options
from hub.games.rings.bell.habits import learnt
from hub.games.rings.ranking import TimedMove
from hub.timing.span import Span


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


def count_down(state: OmeletteState, move: Move) -> OmeletteState:
    return replace(state, counting_down=True)


def deal(state: OmeletteState, move: Move) -> OmeletteState:
    phase = "memorise" if state.hunger_memory else "cooking"
    last = state.round
    habits = learnt(last.presses, last.rings) if last.presses else state.habits
    round = Round(began=move.at)
    state = replace(state, counting_down=False)
    return replace(state, phase=phase, dealt=state.dealt + 1, round=round, habits=habits)


def cover(state: OmeletteState, move: Move) -> OmeletteState:
    return replace(state, phase="cooking", round=Round(began=move.at))


def last_call(state: OmeletteState, move: Move) -> OmeletteState:
    return replace(state, round=replace(state.round, last_call=True))


def check(state: OmeletteState, move: Move) -> OmeletteState:
    return ask(state, state.round)


def swap(state: OmeletteState, move: Move) -> OmeletteState:
    up, following, *_ = state.round.waiting
    return ask(state, replace(state.round, swaps=(*state.round.swaps, (up.move, following.move))))


def wrong(state: OmeletteState, move: Move) -> OmeletteState:
    return ask(state, replace(state.round, wrong=(*state.round.wrong, _cook(state))))


def correct(state: OmeletteState, move: Move) -> OmeletteState:
    cook = _cook(state)
    round = replace(state.round, winner=cook, paid=state.stack)
    return _end_order(replace(scored(state, cook, round.paid), won=(*state.won, round)), round)


def judge(state: OmeletteState, move: Move) -> OmeletteState:
    plate = state.plate(state.round.waiting[0])
    assert plate is not None, "the hub judges only a pan that came with its ring"
    return correct(state, move) if plate.difference is None else wrong(state, move)


def adjust(state: OmeletteState, player: str, by: int) -> OmeletteState:
    state = scored(state, player, by)
    return _end_game(state) if has_master_chef(state) else state


def leave(state: OmeletteState, player: str) -> OmeletteState:
    ring = state.round.ring_of(player)
    round = replace(
        state.round,
        ring_moves=tuple(made for made in state.round.ring_moves if not ring or made != ring.move),
        claims=tuple(claim for claim in state.round.claims if claim.player != player),
        presses=state.round.presses
        and state.round.presses.without(player, state.round.heard.rings),
        order=state.round.order and tuple(cook for cook in state.round.order if cook != player),
        picked=None,
    )
    if round.order is None and not round.presses and len(round.ring_moves) == len(state.players):
        # One of the unnamed rings was theirs.
        spare = round.unnamed[-1].move
        round = replace(round, ring_moves=tuple(made for made in round.ring_moves if made != spare))
    state = without(state, player)
    if state.phase in ("cooking", "checking"):
        return with_rings(state, round)
    return replace(state, round=round)


def with_rings(state: OmeletteState, round: Round) -> OmeletteState:
    """The rings have changed: checking may start, move on or open again."""
    cooking = replace(state, round=round)
    return cooking if state.phase == "cooking" and not _all_rang(cooking) else ask(state, round)


def _all_rang(state: OmeletteState) -> bool:
    """A slam with no name accounts only for a cook who has no seat to name it with."""
    round = state.round
    expected = round.presses and round.presses.seated.intersection(state.missing)
    return len(round.ring_moves if expected else round.rings) >= len(state.players)


def unpressed(round: Round, player: str | None, at: int) -> TimedMove:
    """A ring or claim that no button made."""
    queued = max((made.queued for made in (*round.ring_moves, *round.claims)), default=0) + 1
    return TimedMove(Span(at, at), player, queued)


def with_answer(round: Round, player: str) -> Round:
    """Put the name on the oldest unnamed ring, after every claim so far."""
    if round.presses:
        answers = (*round.presses.answers, (round.unnamed[0].move, player))
        return replace(round, presses=replace(round.presses, answers=answers))
    at = max(made.span.latest for made in (*round.ring_moves, *round.claims))
    return replace(round, claims=(*round.claims, unpressed(round, player, at)))


def has_master_chef(state: OmeletteState) -> bool:
    return max(state.scores.values()) >= TARGET


def _cook(state: OmeletteState) -> str:
    cook = state.round.waiting[0].player
    assert cook is not None, "no verdict is offered on an unnamed ring"
    return cook


def ask(state: OmeletteState, round: Round) -> OmeletteState:
    """Turn to the first pan that is not known to be wrong."""
    if round.presses and not round.presses.closed:
        round = replace(round, presses=replace(round.presses, closed=True))
    if not round.waiting:
        return _end_order(state, replace(round, picked=None))
    missing = replace(state, round=round).missing
    if round.waiting[0].player is None and len(missing) == 1:
        return ask(state, with_answer(round, missing[0]))
    before, now = state.up, round.waiting[0]
    same = before is not None and (before.move, before.player) == (now.move, now.player)
    if round.picked != state.round.picked or (round.picked is None and not same):
        round = replace(round, questions=round.questions + 1)
    return replace(state, phase="checking", round=round, winners=(), counting_down=False)


def _end_order(state: OmeletteState, round: Round) -> OmeletteState:
    state = replace(state, phase="ready", round=round)
    return _end_game(state) if has_master_chef(state) or state.dealt == CARDS else state


def _end_game(state: OmeletteState) -> OmeletteState:
    return replace(state, phase="over", winners=leaders(state), counting_down=False)
