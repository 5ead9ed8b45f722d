"""What can be done in each phase, and with which buttons. The race adds the rings."""

from collections.abc import Iterator

from hub.games.moves import (
    BELL_HOLD,
    BELL_PRESS,
    BELL_TAP,
    CHALLENGE_HOLD,
    CHALLENGE_TAP,
    Move,
    Offer,
    guarded,
    seat,
)
from hub.games.omelette.state import OmeletteState
from hub.language import Text

TAP_TO_COME = 2.0
"""A cook who slams with one hand has this many seconds to tap their seat before the last call."""


def offers(state: OmeletteState) -> tuple[Offer, ...]:
    return tuple(_BY_PHASE[state.phase](state))


def _ready(state: OmeletteState) -> Iterator[Offer]:
    dealt = Text("Order {number} was dealt", number=state.dealt + 1)
    if state.counting_down:
        label = Text("The order is coming")
        yield Offer(Move("deal"), label, dealt, after="countdown", echo="echo", joins="count_down")
        return
    # The tap is guarded if time ran out before anyone rang, because a late slam may still land.
    timed_out = state.round.last_call and not state.round.ranking.rings
    label = Text("Next order") if state.dealt else Text("First order")
    gestures = guarded(BELL_TAP) if timed_out else (BELL_TAP,)
    if not state.orders:
        yield Offer(Move("deal"), label, dealt, gestures, echo="echo")
        return
    # There is a countdown, because otherwise only the player who rang would be looking at the
    # screen when the order appears.
    skip = Text("Skip the countdown")
    yield Offer(Move("deal"), Text("Deal at once"), dealt, group=skip, echo="echo")
    yield Offer(Move("count_down"), label, Text("The countdown began"), gestures, echo="echo")


def _memorise(state: OmeletteState) -> Iterator[Offer]:
    yield Offer(
        Move("cover"),
        Text("Cover the order"),
        Text("The order was covered"),
        (BELL_PRESS, *(seat(player, "press") for player in state.players)),
        echo="cover_echo",
        dings=True,
    )


def _cooking(state: OmeletteState) -> Iterator[Offer]:
    check_now = Offer(Move("check"), Text("Check the pans now"), Text("Checking began"))
    if rival := state.round.rival:
        if rival.rang is None:  # It has no label, so that no screen gives the robot's time away.
            done = Text("The robot rang")
            yield Offer(Move("rival_rings"), "", done, after=rival.seconds, listed=False)
        yield check_now
        return
    if cook := state.round.catching_up:
        # A new first ring changes the argument, which sets the timer anew.
        first = min(ring.counted for ring in state.round.ranking.rings)
        yield Offer(
            Move("end_head_start", cook, {"first": first}),
            Text("Head start"),
            Text("{player}'s head start ran out", player=cook),
            after=state.round.head_start_left(cook),
            listed=False,
        )
        yield check_now
        return
    may_all_have_rung = state.round.ranking.may_all_have_rung
    if state.round.last_call:
        now = (CHALLENGE_HOLD,) if may_all_have_rung else ()
        label, done = Text("Check the pans"), Text("Last call ended")
        yield Offer(Move("check"), label, done, now, after="last_call")
        return
    after = TAP_TO_COME if may_all_have_rung else None
    label, done = Text("Last call"), Text("Last call began")
    yield Offer(Move("last_call"), label, done, (CHALLENGE_TAP,), after=after)
    yield check_now


def _checking(state: OmeletteState) -> Iterator[Offer]:
    if state.rival_is_up:
        label, done = Text("The hub's verdict"), Text("The hub judged the robot's omelette")
        yield Offer(Move("judge_rival"), label, done, guarded(BELL_HOLD), after="judging")
    cook = state.turn
    if cook is None:
        return
    plate = state.plate_of(cook)
    if plate:
        # One move serves either verdict, as its name would betray a pan that is covered.
        yield Offer(
            Move("judge", cook),
            Text("The hub's verdict"),
            Text("The hub judged {player}'s omelette", player=cook),
            guarded(BELL_HOLD),
            after=None if state.photo_finish_decides else "judging",
            implied=True,
        )
    group = Text("Overrule the hub") if plate else None
    yield Offer(
        Move("correct", cook),
        Text("{player}'s omelette is right", player=cook),
        Text("{player}'s omelette was right", player=cook),
        () if plate else guarded(seat(cook, "hold"), BELL_HOLD),
        legend=Text("It's right"),
        group=group,
        implied=True,
    )
    yield Offer(
        Move("wrong", cook),
        Text("{player}'s omelette is wrong", player=cook),
        Text("{player}'s omelette was wrong", player=cook),
        () if plate else guarded(CHALLENGE_TAP),
        legend=Text("It's wrong"),
        group=group,
        implied=True,
    )


_BY_PHASE = {"ready": _ready, "memorise": _memorise, "cooking": _cooking, "checking": _checking}
