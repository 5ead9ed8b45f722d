"""Cooks who slam with both hands, and whose pans are mostly right."""

from random import Random

from hub.games.bots import Bot
from hub.state import Json


def slam(state: Json, rng: Random) -> list[str]:
    """Slam with one hand on a seat that is not lit yet, and one on the bell."""
    if not {"ring", "press_seat"} <= {line["move"] for line in state["legend"]}:
        return []
    dark = [one["seat"] for one in state["players"] if one["seat"] and one["light"] == "off"]
    hands = ["bell", *rng.sample(dark, min(1, len(dark)))]
    rng.shuffle(hands)
    return hands


BOT = Bot(
    liking={"correct": 4, "wrong": 0.7, "last_call": 0, "check": 0, "reorder": 0, "judge": 0},
    hits=slam,
)
