"""Any buttons at any time, with people coming and going, under every option."""

from contextlib import suppress
from random import Random

import pytest

from hub.engine.play.table_state import replay
from hub.games import GAMES
from hub.games.moves import Refused
from hub.sim.networks import NETWORKS
from tests.games.buzzer.quiz import quiz
from tests.support.random_play import any_offer, never
from tests.support.sampling import sample
from tests.support.screens import Screens
from tests.support.table import Table

NAMES = ("Ana", "Ben", "Cy", "Di")
RENAMES = {"wrong", "time_up", "overrule", "reorder", "leave", "correct", "allow", "pass"}
RENAMES |= {"answer"}


def act(table, rng):
    roll, seat = rng.random(), rng.choice(NAMES[:3])
    if roll < 0.75:
        hands = rng.choice(
            [[seat], [seat], [seat, "bell"], [seat, "bell"], ["bell"], ["challenge"]]
        )
        table.push(*hands, seconds=rng.choice([0.05] * 5 + [1.2]))
    elif roll < 0.8:
        table.request(rng.choice(["undo", "undo", "redo"]))
    elif roll < 0.83 and (gone := sorted(set(NAMES) - {p["name"] for p in table.state["players"]})):
        table.request("join", name=gone[0])
    elif offer := any_offer(table.state["offers"], rng, never("finish")):
        table.request("move", **offer["body"])
    table.wait(rng.choice([0.01, 0.1, 0.4, 1.6]))


@pytest.mark.slow
@pytest.mark.parametrize("seed", sample(range(6), 1, 2))
def test_only_the_host_or_the_timer_takes_a_turn_away_and_all_of_it_replays(seed):
    rng = Random(seed)
    options = {one.name: rng.choice(one.choices)[0] for one in GAMES["buzzer"].options}
    options |= {"ring_with": ("seats", "bell")[seed % 2], "scoring": seed % 8 != 3, "target": None}
    options["deck"] = (None, None, "built-in")[seed % 3]
    table = quiz(*NAMES[:3], table=Table(NAMES[: 2 + seed % 3 % 2], NETWORKS["awful"]), **options)
    for player in set(NAMES[:3]) - {seat.title() for seat in table.link.seats}:
        table.add_seat(player)  # A spare seat, as that player has none.
    screens, seen = Screens(table), set()
    for _ in range(120):
        with suppress(Refused):
            act(table, rng)
        game = table.game
        names = [ring["player"] for ring in game["rings"] if ring["player"]]
        assert len(set(names)) == len(names)
        assert set(names) <= set(game["scores"])
        if (look := (game["phase"], len(game["rings"]), len(names))) not in seen:
            seen.add(look)
            assert "game-buzzer" in screens.tv()
    step = table.table_state.match.top
    while step.before:
        assert step.before.state.turn in (None, step.state.turn) or step.play.name in RENAMES
        step = step.before.top
    assert replay(table.rows).match.state == table.table_state.match.state
    assert "answering" in {phase for phase, *_ in seen}
