"""The screen dealer's tiles, and what a flip does to a pan of them."""

from typing import Any

from hub.games.moves import Malformed

TILES = (
    ("tomato", "basil"),
    ("cheese", "olive"),
    ("mushroom", "bacon"),
    ("pepper", "prawn"),
    ("onion", "broccoli"),
    ("chilli", "fish"),
)
BACK_OF = {face: back for tile in TILES for face, back in (tile, tile[::-1])}
PLACES = 6

Pan = tuple[str | None, ...]
"""The face that is up in each place, clockwise: at 1, 3, 5, 7, 9 and 11 o'clock."""


def flipped(pan: Pan) -> Pan:
    """Turn the pan over like a page: left and right swap, and each tile shows its back."""
    return tuple(BACK_OF[face] if face else None for face in reversed(pan))


def side_of(seat: int, seats: int) -> int:
    """Return how many places clockwise from the starter a seat is, if seats are spread evenly."""
    return (seat * PLACES + seats // 2) // seats


def seen_from(order: Pan, side: int) -> Pan:
    return order[side:] + order[:side]


def first_difference(served: Pan, wanted: Pan) -> int | None:
    return next((place for place in range(PLACES) if served[place] != wanted[place]), None)


def read_pan(given: Any) -> Pan:
    """Check and return the pan that came with a ring. Raises `Malformed` if it is not a pan."""
    if not isinstance(given, list | tuple) or len(given) != PLACES:
        raise Malformed(f"A pan is a list of {PLACES} places, each an ingredient or null.")
    faces = [face for face in given if face is not None]
    if not all(isinstance(face, str) and face in BACK_OF for face in faces):
        raise Malformed(f"A place in a pan holds null or one of: {', '.join(BACK_OF)}.")
    for front, back in TILES:
        if faces.count(front) + faces.count(back) > 1:
            raise Malformed(f"A cook has only one tile with {front} and {back} on it.")
    return tuple(given)
