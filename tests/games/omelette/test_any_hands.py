"""Presses of any kind, at any time, among requests: the rings always make sense."""

from contextlib import suppress
from random import Random

import pytest

from hub.engine.play.entries import Play
from hub.games.moves import Refused, listed
from hub.games.omelette import GAME
from hub.inputs.timing.span import MS
from tests.games.omelette.cooks import Cooks
from tests.support.random_play import any_offer
from tests.support.sampling import sizes

LIKING = {"adjust": 0, "leave": 0.3, "check": 0.5, "correct": 0.3, "reorder": 0.5}


def any_press(rng, state, now, seated):
    name, player = rng.choice(
        [("ring", None)] * 4
        + [("press_seat", rng.choice(state.players))] * 4
        + [("ring", rng.choice(state.players))]
    )
    made = now - rng.choice([0, 0, 300, 2500]) * MS
    return Play(name, "", now, player, press=(made, made, ""), seated=seated, by_hub=True)


@pytest.mark.parametrize("seeds", sizes(range(10), range(10, 80)))
def test_no_cook_has_two_rings_and_every_offer_can_be_played(seeds):
    for seed in seeds:
        rng = Random(seed)
        cooks, now = Cooks(rng.randint(2, 5)), 0
        seated = tuple(player for player in cooks.state.players if rng.random() < 0.8)
        for _ in range(80):
            if cooks.state.phase == "over":
                break
            now += rng.choice([0, 30, 150, 400, 1000, 4000]) * MS
            if rng.random() < 0.3:
                move = any_offer(listed(cooks.match.offers), rng, LIKING).move
                cooks.play(move.name, move.player, now // MS, **move.args)
            else:
                with suppress(Refused):
                    cooks.take(any_press(rng, cooks.state, now, seated))
            state, rings = cooks.state, cooks.view().fields.rings
            named = [ring.player for ring in rings if ring.player]
            assert len(set(named)) == len(named), seed
            assert set(named) <= set(state.players), seed
            assert len(rings) <= len(state.players), seed
        GAME.highlights(state)
