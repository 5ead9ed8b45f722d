"""The screen dealer's guest checks, and the tiles that are made from them."""

from random import Random
from typing import Any

from hub.games.contract import ReadDeck
from hub.games.options import Options

MATT, MITT, CRANK = "matt", "mitt", "crank"

# Each picture is on two checks, and no two checks share more than one.
CHECKS = (
    ("chef", "burger", "fries", "milkshake"),
    ("chef", "pizza", "doughnut", "lemonade"),
    ("granny", "pancakes", "doughnut", "cocoa"),
    ("granny", "burger", "corn", "milk"),
    ("cowboy", "hotdog", "corn", "lemonade"),
    ("cowboy", "pancakes", "icecream", "milkshake"),
    ("robot", "pizza", "icecream", "milk"),
    ("robot", "hotdog", "fries", "cocoa"),
)
MOST_ROWS, MOST_COLUMNS = 5, 8


def shuffle(options: Options, rng: Random, read_deck: ReadDeck) -> Any:
    """Deal one tile for each place on a check, so that whatever a player needs is on the table."""
    if options["dealer"] == "box":
        return None
    checks = rng.sample(CHECKS, number(options, "checks"))
    tiles = [picture for check in checks for picture in check]
    tiles += [MATT, MITT] * number(options, "matts") + [CRANK] * number(options, "cranks")
    rng.shuffle(tiles)
    return {"checks": [list(check) for check in checks], "tiles": tiles}


def number(options: Options, name: str) -> int:
    value = options[name]
    assert isinstance(value, int), "the options have been checked"
    return value


def columns(tiles: int) -> int:
    """How many tiles to a row make the squarest grid with the fewest gaps."""

    def untidiness(width: int) -> int:
        gaps = -tiles % width
        return 2 * gaps + abs(width - (tiles + gaps) // width)

    widths = (width for width in range(MOST_COLUMNS, 0, -1) if width * MOST_ROWS >= tiles)
    return min(widths, key=untidiness)
