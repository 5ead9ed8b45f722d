"""A game that the first release left under way, in any phase, resumes as it was."""

from collections import defaultdict
from contextlib import closing
from functools import partial

import pytest

from hub.sim.virtual import VirtualTable
from hub.store.saved import SavedTable
from tests.support.released import (
    FIXTURES,
    check_offers,
    check_shown,
    evenings_in,
    play_to_the_end,
    recording,
    write,
)
from tests.support.sampling import sizes

FOLDER = FIXTURES / "games-under-way"
EVENINGS = evenings_in(FOLDER)
recorded = partial(recording, FOLDER)


@pytest.mark.slow
@pytest.mark.parametrize("evening", EVENINGS)
@pytest.mark.parametrize("step", sizes(9, 1))
def test_a_released_game_resumes_as_it_was_and_can_be_played_to_its_end(evening, step, tmp_path):
    for stop in recorded(evening)["stops"][step // 2 :: step]:
        print("After row", stop["rows"], recorded(evening)["rows"][stop["rows"] - 1][:300])
        write(tmp_path, recorded(evening)["rows"][: stop["rows"]])
        with closing(SavedTable(tmp_path)) as saved:
            assert (saved.warning, saved.set_aside) == (None, None)
            check_shown(VirtualTable(saved=saved).state, stop)
        if stop["game"]:
            check_offers(saved.table_state, stop)
            assert play_to_the_end(saved.table_state)


@pytest.mark.slow
@pytest.mark.parametrize("evening", EVENINGS)
def test_a_game_that_was_ended_under_the_release_can_be_taken_up(evening, tmp_path):
    *before, ending = recorded(evening)["rows"]
    write(tmp_path, before)
    with closing(SavedTable(tmp_path)) as saved:
        under_way = saved.table_state
    write(tmp_path, [*before, ending])
    with closing(SavedTable(tmp_path)) as saved:
        assert saved.table_state.match is None
        again = saved.table_state.after(saved.table_state.resume_entry())
    written_out = under_way.setup.with_options({})  # With the options that are newer than it.
    assert (again.number, again.setup) == (under_way.number, written_out)
    assert again.match.undid().state == under_way.match.undid().state


def test_the_recordings_stop_in_every_phase_of_every_game_and_dealer():
    phases = defaultdict(set)
    for game in (stop["game"] for evening in EVENINGS for stop in recorded(evening)["stops"]):
        if game:
            phases[game["id"], game["options"]["dealer"]].add(game["phase"])
    omelette = {"ready", "memorise", "cooking", "checking", "over"}
    dinner = {"drink", "draw", "acting", "curtain", "challenge", "verdict", "review", "over"}
    assert phases == {
        ("omelette", "box"): omelette,
        ("omelette", "screen"): omelette,
        ("dinner", "box"): dinner,
        ("dinner", "screen"): dinner,
        ("dish", "box"): {"playing", "shuffle", "over"},
        ("dish", "screen"): {"playing", "showing", "shuffle", "over"},
    }
