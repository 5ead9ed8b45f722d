"""The offers for a game with real tiles. A score changes only by a hold, never by a tap."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hub.games.dish.state import DishState
from hub.games.moves import BELL_HOLD, BELL_TAP, CHALLENGE_HOLD, PICK, Gesture, Move, Offer, seat
from hub.language import Text

_MITT = Text("Matt's mitt")
_NO_MITT = Offer(
    Move("no_mitt"), Text("Never mind"), Text("Nobody had found a mitt"), (PICK,), echo="echo"
)
_COMMUNITY_CHECK = Offer(
    Move("served"),
    Text("A community check is full"),
    Text("A community check was served"),
    (CHALLENGE_HOLD,),
    legend=Text("Community check"),
)


def offers(state: DishState) -> Iterator[Offer]:
    checks = [_served(player) for player in state.players if state.checks_of(player)]
    if state.checks_of(None):
        checks.append(_COMMUNITY_CHECK)
    mitts = [_mitt(player, state.asking) for player in state.players if state.mitts_left]
    passes = [] if state.alone else [_pass_to(state.left_of(state.turn))]
    others = *passes, _redeal(state.cooperative)
    if state.asking:
        yield from _whose(state, mitts, PICK)
        yield _NO_MITT
        yield from (replace(offer, gestures=()) for offer in (*checks, *others))
        return
    yield from _whose(state, checks, BELL_HOLD)
    yield from mitts
    yield from others
    if state.challenge_is_the_mitt:
        # In the cooperative game a mitt pays nothing, so the hub need not ask who found it.
        move = Move("mitt" if state.cooperative else "ask_mitt")
        yield Offer(move, _MITT, Text("Matt had his mitt"), (CHALLENGE_HOLD,), listed=False)


def _whose(state: DishState, tips: Sequence[Offer], shared: Gesture) -> Iterator[Offer]:
    """Offer each tip on its player's seat, and again on a shared button.

    The shared button's list starts with the player whose turn it is. The pages' list keeps a fixed
    order, so that no button moves under a finger.
    """
    by_player = {tip.move.player: tip for tip in tips}
    for player, tip in by_player.items():
        yield replace(tip, gestures=(seat(player, "hold"),)) if player else tip
    first = state.players.index(state.turn)
    for player in (*state.players[first:], *state.players[:first]):
        if player in by_player:
            yield replace(by_player[player], gestures=(shared,), listed=False)


def _served(player: str) -> Offer:
    return Offer(
        Move("served", player),
        Text("{player} filled a check", player=player),
        Text("{player} served a check", player=player),
        legend=Text("Check served"),
    )


def _mitt(player: str, asking: bool) -> Offer:
    found = Text("{player} found Matt's mitt", player=player)
    legend, joins = (Text("I found it"), "ask_mitt") if asking else (_MITT, None)
    return Offer(Move("mitt", player), found, found, legend=legend, joins=joins)


def _pass_to(player: str) -> Offer:
    return Offer(
        Move("next"),
        Text("Pass the turn to {player}", player=player),
        Text("The turn passed to {player}", player=player),
        (BELL_TAP,),
        legend=Text("Next player"),
        echo="echo",
    )


def _redeal(cooperative: bool) -> Offer:
    label = (
        Text("Stuck? Deal again (tips go back)")
        if cooperative
        else Text("Stuck? Deal again (tips are kept)")
    )
    return Offer(Move("redeal"), label, Text("The round was given up"), drastic=True)
