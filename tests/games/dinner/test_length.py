"""The minutes that the lobby promises, from games at an assumed pace. See docs/figures.md."""

from random import Random
from statistics import quantiles

import pytest

from hub.games.dinner import GAME
from hub.games.moves import Move
from tests.games.dinner.party import SEVEN, Party

SECONDS = {"drink": 30, "draw": 20, "acting": 10, "verdict": 30, "look": 5}
PACES = (0.7, 1.5)
"""Each table takes this many times as long as `SECONDS` says."""
SLIPS = (0.04, 0.12)
"""Each table has a chance in this range that a scene goes wrong and is stopped."""
FALSE_ALARMS = 0.02
GAMES = 600
LENGTH = next(option for option in GAME.options if option.name == "chip_limit")


def minutes(chip_limit, seed):
    rng, seconds = Random(seed), 0
    state, slips = Party(*SEVEN[: 2 + seed % 6], chip_limit=chip_limit).state, rng.uniform(*SLIPS)
    while state.phase != "over":
        moves = [Move("next")]
        looks = len(state.row) * SECONDS["look"] if state.phase == "review" else 0
        seconds += SECONDS.get(state.phase, looks)
        if state.phase == "acting" and (roll := rng.random()) < slips + FALSE_ALARMS:
            seconds += SECONDS["verdict"]
            caller = rng.choice([one for one in state.players if one != state.turn])
            verdict = "mistake" if roll < slips else "no_mistake"
            moves = [Move("stop", caller), Move("lock"), Move(verdict)]
        for move in moves:
            state = GAME.moves[move.name](state, move)
    return seconds * rng.uniform(*PACES) / 60


@pytest.mark.long
@pytest.mark.parametrize(("chip_limit", "label"), LENGTH.choices)
def test_four_games_in_five_take_as_long_as_the_lobby_says(chip_limit, label):
    tenths = quantiles((minutes(chip_limit, seed) for seed in range(GAMES)), n=10)
    print(label, [round(tenths[n], 1) for n in (0, 4, 8)])
    least, most = (5 * round(tenth / 5) for tenth in (tenths[0], tenths[-1]))
    assert label.endswith(f" {least}–{most} min")
