"""Gives each kind of move a fixed place on a page, so that buttons do not swap under a thumb."""

from collections import Counter
from collections.abc import Callable, Sequence

from hub.games.moves import BELL_HOLD, BELL_PRESS, BELL_TAP, CHALLENGE_TAP, Offer, guarded
from hub.state import Place

_YES = guarded(BELL_HOLD)
_ON = (BELL_TAP, BELL_PRESS, *guarded(BELL_TAP))


def places(offers: Sequence[Offer]) -> list[Place]:
    """Returns a place for each offer, judging its kind by the buttons that would play it."""
    named = Counter(offer.move.name for offer in offers if offer.move.player)
    found: list[Place] = ["other"] * len(offers)
    loose = [(n, offer) for n, offer in enumerate(offers) if not (offer.group or offer.drastic)]

    def give(place: Place, suits: Callable[[Offer], bool]) -> bool:
        """Gives the place to the first suitable offer that has none yet."""
        for index, offer in loose:
            if found[index] == "other" and suits(offer):
                found[index] = place
                return True
        return False

    def one_each(offer: Offer) -> bool:
        if offer.move.player is None:
            return False
        return named[offer.move.name] > 1 or any(one.button == "seat" for one in offer.gestures)

    if give("yes", lambda offer: any(one in _YES for one in offer.gestures)):
        give("no", lambda offer: any(one.button == "challenge" for one in offer.gestures))
    if not give("on", lambda offer: any(one in _ON for one in offer.gestures)):
        give("on", lambda offer: offer.after is not None or _by_challenge(offer))
    return [
        "each" if place == "other" and one_each(offer) else place
        for offer, place in zip(offers, found, strict=True)
    ]


def _by_challenge(offer: Offer) -> bool:
    return any(one in (CHALLENGE_TAP, *guarded(CHALLENGE_TAP)) for one in offer.gestures)
