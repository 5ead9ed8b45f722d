"""Chooses moves at random, for every test that plays so.

A `liking` gives the weight of each offer of a move, by the move's name. A move that it leaves out
weighs 1, and one that weighs 0 is never chosen.
"""


def never(*moves):
    return dict.fromkeys(moves, 0)


RARE = {"adjust": 0.01, "leave": 0.005, "dropped": 0.01, "redeal": 0.05, "move_james": 0.1}
RARE |= {"finish": 0.15}
"""With corrections this rare, a game comes to its proper end."""
NO_CORRECTIONS = never("adjust", "leave", "dropped", "redeal", "finish")


def any_offer(offers, rng, liking):
    """One of the rules' offers or of the API's, or None if none is liked."""
    names = [offer["move"] if isinstance(offer, dict) else offer.move.name for offer in offers]
    weights = [liking.get(name, 1) for name in names]
    return rng.choices(offers, weights)[0] if any(weights) else None


def random_moves(offers_now, rng, liking):
    """Yields moves until none is left. The caller plays each, which changes `offers_now()`."""
    while offer := any_offer(offers_now(), rng, liking):
        yield offer.move
