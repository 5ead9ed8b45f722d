"""The offers that judge a scene or a dropped bottle."""

from collections.abc import Iterator

from hub.games.dinner.offers import stops
from hub.games.dinner.state import DinnerState
from hub.games.moves import BELL_HOLD, CHALLENGE_HOLD, Move, Offer, guarded, seat
from hub.language import Plural, Text

YES = guarded(BELL_HOLD)
NO = guarded(CHALLENGE_HOLD)


def verdict(state: DinnerState) -> Iterator[Offer]:
    if state.stop and state.stop.lapsed and not state.challengers:
        yield Offer(Move("lapse"), Text("Play on"), Text("The Stop lapsed"), after=0)
    yield from _did_it_fall(state.bottle) if state.bottle else _right_or_wrong(state)


def dropped_bottles(state: DinnerState) -> Iterator[Offer]:
    if (player := state.dropped_by) is None:
        asks = state.phase in ("acting", "challenge") and not state.knows_card
        yield from (_dropped(one, asks) for one in state.players if one != state.bottle)
    elif not state.asks_card:
        label = Text("Keep the row from card {card}", card=state.james)
        yield Offer(Move("dropped", player), label, _dropped(player).done, after="lock")


def _did_it_fall(player: str) -> Iterator[Offer]:
    yield Offer(
        Move("dropped", player),
        Text("Yes, {player} dropped a bottle", player=player),
        _dropped(player).done,
        YES,
        legend=Text("Yes, it fell"),
        joins="ask_dropped",
    )
    yield Offer(
        Move("not_dropped"), Text("No, nothing fell"), Text("No bottle had been dropped"), NO
    )


def _right_or_wrong(state: DinnerState) -> Iterator[Offer]:
    actor, callers = state.actor, state.callers
    yield Offer(
        Move("no_mistake", None if state.challengers else next(iter(callers), None)),
        Text("Yes, no mistake"),
        _false_alarm(callers),
        YES,
        implied=True,
    )
    yield Offer(
        Move("mistake", actor),
        Text("No, {player} made a mistake", player=actor),
        Text("{player} took a chip for a mistake", player=actor),
        NO,
        legend=Text("No, a mistake"),
        takes=("reason",),
        implied=True,
    )
    yield from map(_my_bottle_fell, state.players)
    yield from stops.cards(state)


def _false_alarm(callers: tuple[str, ...]) -> str:
    if not callers:
        return Text("Nobody took a chip for a false alarm")
    return Plural(
        "{players} took a chip for a false alarm",
        "{players} took a chip for a false alarm",
        len(callers),
        players=callers,
    )


def _my_bottle_fell(player: str) -> Offer:
    """The hold only asks the table, so a player who leans on their seat gets no chip for it."""
    return Offer(
        Move("ask_dropped", player),
        Text("My bottle fell"),
        Text("{player}'s bottle was asked about", player=player),
        (seat(player, "hold"),),
        listed=False,
    )


def _dropped(player: str, asks_card: bool = False) -> Offer:
    label = Text("{player} dropped a bottle", player=player)
    done = label if asks_card else Text("{player} took a chip for a dropped bottle", player=player)
    return Offer(Move("dropped", player), label, done, group=Text("A bottle was dropped"))
