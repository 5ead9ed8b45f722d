"""Whatever is played, and however late a Stop arrives, the game holds together."""

import json
from contextlib import suppress
from dataclasses import asdict
from random import Random

import pytest

from hub.games.dinner import GAME, MOVES
from hub.games.moves import Refused
from tests.games.dinner.party import SEVEN, Party, random_moves


def check(party):
    view = party.view
    assert hash(view.fields) == hash(party.view.fields), "something in it can be changed"
    assert view.turn in party.players or party.phase == "over" or party.asks_card
    assert view.turn not in party.challengers or party.asks_card
    assert set(view.lights) <= set(party.players)
    assert party.chips_left == max(0, 15 - sum(party.scores.values()))
    assert party.james is None or 1 <= party.james <= len(party.row)
    assert party.phase == "over" or any(o.gestures or o.after for o in party.offers)


def play_games(count):
    """Gives the moves and the endings that were reached."""
    played, endings = set(), set()
    for seed in range(count):
        rng = Random(seed)
        party = Party(
            *SEVEN[: 2 + seed % 6],
            dealer=rng.choice(["box", "screen"]),
            chip_limit=rng.choice([None, 2, 3]),
        )
        moments = []
        for move in random_moves(party, rng):
            moments.append(party.moment)
            party.state = GAME.play(party.state, move)
            played.add(move.name)
            if rng.random() < 0.03:
                with suppress(Refused):
                    party.arrives(rng.choice([None, *SEVEN]), made_in=rng.choice(moments[-5:]))
            check(party)
        endings.add("limit" if party.at_limit else "pile" if party.chips_left else "supply")
    return played, endings


def test_random_games_end():
    played, _ = play_games(6)
    assert {"next", "stop", "lock"} <= played


@pytest.mark.long
def test_random_games_reach_every_move_and_ending():
    played, endings = play_games(120)
    assert played == {*MOVES, "adjust", "leave"}
    assert endings == {"limit", "pile", "supply"}


def test_the_state_does_not_grow_with_the_number_of_moves():
    def size(state):
        return json.dumps(asdict(state)).count(",")

    party = Party()

    def slip_and_be_forgiven():
        actor = party.until("acting").turn
        party.challenge().play("mistake").play("adjust", actor, by=-1)
        return size(party.state)

    sizes = [slip_and_be_forgiven() for _ in range(200)]
    assert sizes[-1] == sizes[7]
