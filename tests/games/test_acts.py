"""What Dinner for One and Dish It Up! cost in presses, taps and holds, as their pages say."""

import pytest

from tests.games.dinner.party import FOUR, ring_until
from tests.support.playing import best_tile
from tests.support.table import Table, start


class Counting(Table):
    acts = 0

    def push(self, *buttons, **how):
        self.acts += 1
        super().push(*buttons, **how)

    def spent(self):
        acts, self.acts = self.acts, 0
        return acts


def sit_down(game, seats, players=FOUR, **options):
    return start(game, *players, table=Counting(players if seats else ()), **options)


@pytest.mark.slow
@pytest.mark.parametrize("dealer", ["box", "screen"])
def test_a_flawless_dinner_is_a_bell_for_each_drink_draw_and_row_and_one_more(dealer):
    table = ring_until(sit_down("dinner", seats=False, dealer=dealer), "over")
    assert table.spent() == 4 + 20 + 20 + 1


@pytest.mark.parametrize(
    ("players", "seats", "acts"),
    [(FOUR, True, 3), (FOUR[:2], False, 3), (FOUR, False, 4)],
    ids=["seats", "two players", "the first name"],
)
@pytest.mark.parametrize("after_the_bell", [False, True])
def test_a_stop_its_card_and_its_verdict(players, seats, acts, after_the_bell):
    table = ring_until(sit_down("dinner", seats, players), "acting", row=2)
    if after_the_bell:
        table.slam()
    table.spent()
    table.tap("Ana" if seats else "challenge")
    table.wait(2)
    if table.game["unnamed"]:
        table.pick("Ana called Stop")
        table.wait(2)
    table.tap("Ben" if seats else "bell")
    table.wait(5)
    table.hold("challenge")
    assert (table.game["penalty"]["players"], table.spent()) == (["Ben"], acts)


def test_a_dropped_bottle():
    table = ring_until(sit_down("dinner", seats=True), "acting")
    table.spent()
    for act, button in ((table.tap, "Cy"), (table.hold, "Cy"), (table.hold, "bell")):
        act(button)
        table.wait(3.5)
    assert (table.game["penalty"]["players"], table.spent()) == (["Cy"], 3)


def pay(table, seats, mitt=False):
    player = table.game["turn"]
    if mitt or not seats:
        table.hold("challenge" if mitt else "bell")
    if seats:
        table.hold(player)
    else:
        table.pick(f"{player} found Matt's mitt" if mitt else f"{player} filled a check")


def dish_from_the_box(seats):
    """In each round two players find a mitt, all fill a check, and the last fills another."""
    table, rounds = sit_down("dish", seats), []
    while table.phase != "over":
        for player, mitts, checks in (("Ana", 0, 1), ("Ben", 1, 1), ("Cy", 1, 1), ("Di", 0, 2)):
            assert table.phase == "over" or table.game["turn"] == player
            for mitt in [True] * mitts + [False] * checks:
                if table.phase != "over":
                    pay(table, seats, mitt)
            if table.phase != "over":
                table.slam()
                table.wait(1.1)
        rounds.append(table.spent())
    return rounds


@pytest.mark.parametrize(("seats", "rounds"), [(True, [13, 13, 4]), (False, [18, 18, 5])])
def test_dish_from_the_box(seats, rounds):
    assert dish_from_the_box(seats) == rounds


def dish_on_the_screen():
    """The tiles turned, and the acts that two buttons took, in each round."""
    table, rounds = sit_down("dish", seats=False, dealer="screen"), []
    while table.phase != "over":
        seen, tiles = {}, 0
        while table.phase == "playing":
            place = best_tile(table.game, seen)
            row, column = (n + 1 for n in divmod(place, table.game["columns"]))
            table.pick(f"Row {row}", f"Row {row}, tile {column}")
            seen[place], tiles = table.game["tiles"][place], tiles + 1
            table.wait(4.2 if table.phase == "showing" else 0)
        if table.phase == "shuffle":
            table.slam()
            table.wait(1.1)
        rounds.append((tiles, table.spent()))
    return rounds


@pytest.mark.long
def test_dish_on_the_screen():
    assert dish_on_the_screen() == [(53, 253), (49, 183), (57, 289)]
