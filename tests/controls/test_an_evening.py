"""From an empty lobby to a winner and into the rematch, through pin and seat edges alone."""

import pytest

from hub.games import GAMES
from hub.sim.networks import NETWORKS
from tests.support.table import Table

SEATS = {"Fox": "a", "Owl": "wired-1", "Frog": "c"}


def lobby(game, seats):
    table = Table(["a", "c"] if seats else [], NETWORKS["quiet"])
    for seat in SEATS.values():
        table.tap(seat) if seats else table.pick("Add a player with no seat")
        table.wait(0.2)
    table.pick("Game", GAMES[game].title)
    table.hold("bell")
    return table


def omelette_round(table, seats):
    table.slam()
    for player in ("Frog", "Owl", "Fox"):
        table.wait(1.5)
        table.slam()
        if seats and table.phase == "cooking":
            table.tap(SEATS[player])
    table.wait(2)
    for player, place in (("Frog", "1st"), ("Owl", "2nd")):
        if not seats:
            table.pick(f"{player} rang {place}")
            table.wait(2)
        assert table.game["turn"] == player
        if player == "Frog":
            table.tap("challenge")
            table.wait(2)
    table.hold(SEATS["Owl"] if seats else "bell")


def dinner_round(table, seats):
    """Whoever is not Owl calls Stop on a scene that was right, and takes the chip."""
    while table.phase in ("drink", "draw"):
        table.slam()
        table.wait(1.1)
    table.wait(3)
    actor = table.game["turn"]
    caller = "Fox" if actor != "Fox" else "Frog"
    table.tap(SEATS[caller] if seats else "challenge")
    if not seats:
        table.wait(2)
        table.pick(f"{caller} called Stop")
    if table.game["asks_card"]:
        table.wait(2)
        table.tap(SEATS[actor] if seats else "bell")
    table.wait(5)
    table.hold("bell")
    table.wait(1)
    if table.phase == "acting":
        table.slam()


def dish_round(table, seats):
    if table.phase == "shuffle":
        table.slam()
        table.wait(1.1)
        table.tap("challenge")
    table.hold(SEATS["Owl"] if seats else "bell")
    if not seats:
        table.pick(next(label for label in table.labels if label.startswith("Owl")))


@pytest.mark.slow
@pytest.mark.parametrize("seats", [True, False], ids=["seats", "no seats"])
@pytest.mark.parametrize(
    ("game", "play_round", "rounds", "score"),
    [
        ("omelette", omelette_round, 5, 5),
        ("dinner", dinner_round, 4, 0),
        ("dish", dish_round, 5, 5),
    ],
)
def test_owl_wins_and_one_hold_starts_the_rematch(game, play_round, rounds, score, seats):
    table = lobby(game, seats)
    opening = table.game
    for _ in range(rounds):
        table.wait(2)
        play_round(table, seats)
    assert (table.game["winners"], table.game["scores"]["Owl"]) == (["Owl"], score)
    table.wait(2)
    table.hold("bell")
    assert table.game == opening | {"number": 2}
