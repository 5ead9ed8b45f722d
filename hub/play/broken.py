"""Finds a mistake in a game's code before it is saved, and names the game."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from hub import games
from hub.games.contract import Game
from hub.games.moves import Gesture, Malformed, Offer, Refused
from hub.language import ENGLISH, Text
from hub.play.match import Match
from hub.state import encoded
from hub.timing.timers import Timers


class BrokenGame(Exception):
    """Not a `Refused`, which is a rule at work, and may be passed over in silence."""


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
    """Raises `BrokenGame`."""
    with blaming(match.game):
        view, offers = match.view, match.offers
        timers = Timers().with_defaults(games.timers(match.game))
        for offer in offers:
            _check_offer(offer, timers)
        texts = [(offer.label, offer.done, offer.move.args) for offer in offers]
        shown = view.prompt, view.detail, view.turn, match.fields, match.moment
        encoded((shown, texts, match.result), ENGLISH)


def _check_offer(offer: Offer, timers: Timers) -> None:
    for length in (offer.after, offer.echo, offer.lasts):
        if length is not None:
            try:
                timers.seconds(length)
            except (KeyError, TypeError):
                raise ValueError(f"“{offer.label}” names an unknown timer, {length!r}") from None
    for gesture in offer.gestures:
        if not isinstance(gesture, Gesture):
            raise TypeError(f"“{offer.label}” has {gesture!r} for a gesture")
