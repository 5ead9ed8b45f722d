"""Finds a mistake in a game's code before it is saved, and names the game."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from typing import Any

from msgspec import Struct, json

from hub import state
from hub.engine.play.entries import Result
from hub.engine.play.match import Match
from hub.engine.play.standings import StoredBest
from hub.engine.race.offers import HubOffer
from hub.games.contract import CORRECTIONS, Game, View
from hub.games.moves import Gesture, Malformed, Offer, Refused
from hub.inputs.timing.timers import Timers
from hub.language import ENGLISH, Text

# The API merges a view's fields into the game, and a move's arguments into the offer, so these
# names are reserved.
_OF_A_GAME = {*state.Game.__struct_fields__} - {"fields"}
_OF_AN_OFFER = {*state.Offer.__struct_fields__, "rev", "page_tap"} - {"args"}


class BrokenGame(Exception):
    """A game's code has a mistake. This is no `Refused`, as callers may ignore those."""


@contextmanager
def blaming(game: Game[Any]) -> Iterator[None]:
    try:
        yield
    except (Refused, Malformed, BrokenGame):
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise BrokenGame(
            Text("{game} has a mistake in its code ({cause}).", game=game.title, cause=cause)
        ) from error


def check_can_be_shown(match: Match) -> None:
    """Raises `BrokenGame` if no screen could draw this match."""
    with blaming(match.game):
        view, offers = match.view, match.offers
        timers = Timers().for_game(match.game.id, match.game.timers)
        own = [o for o in offers if not isinstance(o, HubOffer) and o.move.name not in CORRECTIONS]
        for offer in own:
            _check_offer(offer, timers)
        _check_fields(view)
        texts = [(offer.label, offer.done, offer.move.args) for offer in own]
        shown = view.prompt, view.detail, view.turn, match.fields, match.moment
        state.encoded((shown, texts, match.result), ENGLISH)
        # A record that the journal could not read back would look like damage.
        if match.result:
            json.decode(state.encoded(match.result, ENGLISH), type=Result)
        elif match.bests:
            json.decode(state.encoded(match.bests, ENGLISH), type=tuple[StoredBest, ...])


def _check_fields(view: View) -> None:
    names = {*(view.fields.__struct_fields__ if isinstance(view.fields, Struct) else view.fields)}
    if taken := names & _OF_A_GAME:
        raise ValueError(f"its view has a field {min(taken)!r}, and that name is the hub's")
    if unknown := view.interval_fields.keys() - names:
        raise ValueError(f"its interval_fields name {min(unknown)!r}, which is not a field")


def _check_offer(offer: Offer, timers: Timers) -> None:
    for length in {offer.after, offer.echo, offer.lasts, offer.pointed} - {None}:
        try:
            seconds = timers.seconds(length)
        except (KeyError, TypeError):
            raise ValueError(f"“{offer.label}” names an unknown timer, {length!r}") from None
        if not 0 <= seconds < inf:
            raise ValueError(f"“{offer.label}” has a timer of {seconds} seconds")
    if taken := _OF_AN_OFFER.intersection((*offer.move.args, *offer.takes)):
        raise ValueError(f"“{offer.label}” has an argument {min(taken)!r}, a name of the hub's")
    for gesture in offer.gestures:
        if not isinstance(gesture, Gesture):
            raise TypeError(f"“{offer.label}” has {gesture!r} for a gesture")
