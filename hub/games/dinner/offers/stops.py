"""The offers to call Stop, to join one and to own up to one."""

from collections.abc import Iterator

from hub.games.dinner.state import DinnerState
from hub.games.moves import CHALLENGE_PRESS, PICK, Move, Offer, guarded, seat
from hub.language import Text

STOP = Text("Stop!")
IT_WAS_ME = Text("It was me")
FOR_A_PLAYER = Text("Stop for a player")


def calls(state: DinnerState, asking: bool = False) -> Iterator[Offer]:
    bystanders = state.bystanders
    if bystanders and not asking:
        label = Text("Someone else too") if state.stop else STOP
        yield Offer(
            Move("stop"),
            _stop_scene_of(state.actor) if state.previous else label,
            Text("Stop was called"),
            (CHALLENGE_PRESS,),
            legend=label,
            late=True,
            urgent=True,
        )
    for player in bystanders:
        yield _call(player, asking, state.stop is not None)


def just_after_the_bell(state: DinnerState, previous: str) -> Iterator[Offer]:
    """Just after the bell, a Stop from anyone but `previous` is against the scene that ended."""
    for player in (None, *(player for player in state.players if player != previous)):
        yield _call_on_previous(player, previous)


def challenge(state: DinnerState) -> Iterator[Offer]:
    unnamed = state.unnamed
    yield from calls(state, asking=unnamed)
    if unnamed and not state.challengers and (state.james or 0) < state.at <= len(state.row):
        # The Stop was counted against the scene that ended. If that scene's actor owns up to it,
        # they must have meant the new scene.
        actor, label = state.actor, _called(state.actor)
        gestures = (seat(actor, "press"), *guarded(PICK))
        if state.cast[state.at - 1] != actor:
            yield Offer(Move("stop_next", actor), label, label, gestures, IT_WAS_ME, urgent=True)
    if unnamed:
        nobody = Text("Nobody else") if state.challengers else Text("Nobody: play on")
        done = Text("A Stop was withdrawn")
        yield Offer(Move("withdraw"), nobody, done, guarded(PICK), echo="echo")
    if state.challengers:
        done = Text("Card {card} was turned over", card=state.james)
        yield Offer(Move("lock"), Text("Turn the card"), done, after=None if unnamed else "lock")


def _call(player: str, asking: bool, joining: bool) -> Offer:
    return Offer(
        Move("stop", player),
        _called(player) if asking else Text("{player} calls Stop", player=player),
        _called(player),
        (seat(player, "press"), *(guarded(PICK) if asking else ())),
        legend=IT_WAS_ME if asking else Text("Me too!") if joining else STOP,
        group=None if asking else FOR_A_PLAYER,
        late=True,
        urgent=True,
    )


def _call_on_previous(player: str | None, actor: str) -> Offer:
    if player:
        label = Text("{player} stops {actor}'s scene", player=player, actor=actor)
        done = Text("{player} called Stop on {actor}'s scene", player=player, actor=actor)
    else:
        label = _stop_scene_of(actor)
        done = Text("Stop was called on {actor}'s scene", actor=actor)
    return Offer(
        Move("stop_previous", player),
        label,
        done,
        (seat(player, "press") if player else CHALLENGE_PRESS,),
        legend=Text("Stop the last scene!"),
        group=FOR_A_PLAYER if player else None,
        late=True,
        urgent=True,
        lasts="curtain",
    )


def _stop_scene_of(actor: str) -> Text:
    return Text("Stop {actor}'s scene", actor=actor)


def _called(player: str) -> Text:
    return Text("{player} called Stop", player=player)
