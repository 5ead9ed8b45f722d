"""Whole games by buttons alone: under sloppy hands, and counted act by act."""

import re
from contextlib import suppress
from random import Random

import pytest

from hub.bench.bell.hands import Hands, game
from hub.engine.play.entries import Play
from hub.engine.play.table_state import replay
from hub.games.moves import Refused
from hub.inputs.timing.span import micros
from hub.sim.networks import NETWORKS
from tests.games.omelette.cooks import Cooks
from tests.games.omelette.sloppy import (
    both,
    cooking,
    hands,
    next_order,
    one,
    order,
    say_right,
    say_wrong,
)
from tests.support.programs import ROOT
from tests.support.sampling import sample
from tests.support.table import Table, start

SLOPPY_ROUNDS = [
    # A ding-ding, and a seat that stays down.
    ("Ana Ben Cy Di", [*both("Ana", 0), ("bell", 0.3), ("Ben", 2, 4), ("bell", 2.03),
                       *one("Cy", 4), *one("Di", 7)], "Ana"),
    # Hand on hand.
    ("Ben Ana Di Cy", [("bell", 0, 0.25), ("Ben", -0.03), ("Ana", 0.12), *one("Di", 3),
                       *one("Cy", 6)], "Ana"),
    # The first cook taps last of all, and twice.
    ("Cy Ana Ben Di", [*one("Cy", 0, tap=8), ("Cy", 8.25), *both("Ana", 2), *both("Ben", 2.4),
                       *one("Di", 5)], "Cy"),
    # Cy's tap lands with Ben's slam, and the last cook forgets to tap.
    ("Cy Ben Ana Di", [*one("Cy", 0), *both("Ben", 0.72), *both("Ana", 3), ("bell", 6)], None),
    # The first cook forgets, and another slams twice with both hands.
    ("Di Ana Ben Cy", [("bell", 0), *both("Ana", 3), *both("Ana", 4.2), *both("Ben", 7),
                       *one("Cy", 9), ("bell", 9.3)], "Ana"),
    # Three hands on the bell.
    ("Ana Ben Di Cy", [("bell", 0, 0.25), ("Ana", -0.05), ("Ben", 0.1), ("Di", 0.85),
                       *one("Cy", 4, tap=1.3)], "Ana"),
]  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("network", sample(["party", "awful"], "awful"))
def test_a_whole_game_is_played_right_by_sloppy_excited_hands(network):
    table = cooking("Ana", "Ben", "Cy", "Di", network=NETWORKS[network])
    table.wait(20)
    for truth, pushes, winner in SLOPPY_ROUNDS:
        hands(table, *pushes, then=20)
        assert (table.phase, order(table)) == ("checking", truth.split())
        for cook in truth.split():
            assert table.game["turn"] == cook
            if cook == winner:
                say_right(table)
                break
            say_wrong(table)
        table.wait(2)
        if table.phase == "ready":
            next_order(table)
    assert table.game["scores"] == {"Ana": 5, "Ben": 0, "Cy": 1, "Di": 0}
    assert table.game["winners"] == ["Ana"]
    assert replay(table.rows).match.state == table.table_state.match.state


@pytest.mark.parametrize("seed", sample(range(10), 0, 1))
def test_the_same_hands_give_the_same_rings_however_late_the_seats_arrive(seed):
    rng = Random(seed)
    names, races = game(Hands(0.5, doubled=0.2), rng)

    def rings(presses):
        cooks = Cooks(len(names)).play("deal")
        for time, name, player in [*presses, *presses]:  # The table tries a seat again.
            press = micros(time), micros(time), ""
            with suppress(Refused):
                cooks.take(Play(name, "", 10**9, player, press=press, seated=names, by_hub=True))
        return (cooks.play("check") if "check" in cooks.moves else cooks).rings

    for race in races:
        presses = [(down, "ring", None) for down, _ in race.bell]
        presses += [(down, "press_seat", cook) for down, cook in race.seats]
        assert rings(rng.sample(presses, len(presses))) == rings(sorted(presses))


def acts_of_a_game(cooks, ring_with):
    """Ana is first and right in every round. Both hands at once are one act."""
    names = ("Ana", "Ben", "Cy", "Di", "Ed")[:cooks]
    table, acts = start("omelette", *names, table=Table(names), ring_with=ring_with), []
    while table.phase != "over":
        rings = [both(name, 0) if ring_with == "bell" else [(name, 0)] for name in names]
        round = [[("bell", 0)], *rings, [("Ana", 0, 1.2)]]
        for act in round:
            hands(table, *act, then=2)
        acts.append(len(round))
        assert table.game["scores"]["Ana"] == len(acts)
    return max(acts), sum(acts)


@pytest.mark.slow
@pytest.mark.parametrize("ring_with", ["bell", "seats"])
def test_the_manual_has_the_acts_that_a_round_and_a_game_take(ring_with):
    page = (ROOT / "docs/game-reference.md").read_text()
    rows = re.findall(r"^\| (\d) cooks \| (\d+) \| (\d+) \|", page, re.MULTILINE)
    assert [(int(a), int(b)) for _, a, b in rows] == [
        acts_of_a_game(n, ring_with) for n in (2, 3, 5)
    ]
