"""Where each kind of move stands on a page, so that no other kind comes under a thumb."""

from collections import Counter
from collections.abc import Callable, Sequence

from hub.games.moves import BELL_HOLD, BELL_PRESS, BELL_TAP, CHALLENGE_TAP, Offer, guarded
from hub.state import Place

_YES = guarded(BELL_HOLD)
_ON = (BELL_TAP, BELL_PRESS, *guarded(BELL_TAP))


def places(offers: Sequence[Offer]) -> list[Place]:
    """One for each offer. The buttons that would play it tell what kind of move it is."""
    named = Counter(offer.move.name for offer in offers if offer.move.player)
    found: list[Place] = ["other"] * len(offers)

    def give(place: Place, suits: Callable[[Offer], bool]) -> bool:
        """To the first that suits it and has no place yet."""
        for index, offer in enumerate(offers):
            if found[index] == "other" and not (offer.group or offer.drastic) and suits(offer):
                found[index] = place
                return True
        return False

    def one_each(offer: Offer) -> bool:
        by_seat = any(gesture.button == "seat" for gesture in offer.gestures)
        return offer.move.player is not None and (by_seat or named[offer.move.name] > 1)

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
