"""Players who race for every question, and a host who finds most answers right."""

from random import Random

from hub.games.bots import Bot
from hub.state import Json


def race(state: Json, rng: Random) -> list[str]:
    game = state["game"]
    if game["phase"] != "armed":
        return []
    free = set(game["may_ring"]) - set(game["locked_out"])
    seats = [one["seat"] for one in state["players"] if one["seat"] and one["name"] in free]
    hands = rng.sample(seats, min(rng.randint(1, 3), len(seats)))
    return hands if game["options"]["ring_with"] == "seats" else ["bell", *hands]


BOT = Bot(
    liking={"correct": 4, "wrong": 1.5, "pass": 0.2, "open": 4, "ring": 0.5, "finish": 0},
    hits=race,
    options={"target": 5},
)
