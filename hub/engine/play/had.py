"""Remembers which cards the table has had, so that a new game begins with the others."""

from collections.abc import Sequence
from random import Random
from typing import Any
from zlib import crc32

REMEMBERED = 2000
"""This is as many cards as the largest deck has."""


def new_ones_first(cards: Sequence[Any], had: Sequence[int], rng: Random) -> list[Any]:
    """Shuffles the new cards, and puts the others after them with the most recent last."""
    places = {mark: place for place, mark in enumerate(had)}
    return sorted(rng.sample(cards, len(cards)), key=lambda card: places.get(_mark(card), -1))


def with_cards(had: Sequence[int], cards: Sequence[str], rng: Random) -> tuple[int, ...]:
    """Adds one game's cards. They are shuffled, or they would come back in the same order."""
    new = dict.fromkeys(map(_mark, rng.sample(cards, len(cards))))
    return (*(mark for mark in had if mark not in new), *new)[-REMEMBERED:]


def _mark(card: object) -> int:
    """Every row of the lobby stores the marks, so they are short. Changing this forgets them."""
    return crc32(str(card).encode()) >> 8
