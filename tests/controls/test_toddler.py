from random import Random

import pytest

from hub.engine.play.table_state import replay
from tests.support.playing import EVERY_PHASE, progress_in, table_at
from tests.support.sampling import sample, sizes

TAPS_A_VISIT = 25
MAULINGS = 300


def buttons_of(table):
    return ["bell", "challenge", "wired-7", *table.link.seats]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "phase"), EVERY_PHASE)
@pytest.mark.parametrize("taps", sizes(600, 10_000))
def test_taps_change_no_score(game, phase, taps):
    rng, table_state, counted = Random(phase), progress_in(game, phase), 0
    scores = table_state.match.state.scores
    for _ in range(taps // len(EVERY_PHASE) // TAPS_A_VISIT):
        table = table_at(table_state)
        for _ in range(TAPS_A_VISIT):
            table.wait(rng.choice([0.1, 1.6, 1.6, 3.1]))
            table.push(rng.choice(buttons_of(table)), seconds=rng.uniform(0.01, 0.9))
            assert table.game["scores"] == scores
        counted += len(table.rows)
    assert counted > 0 or phase in ("verdict", "over"), "the guards dropped every tap"


@pytest.mark.slow
@pytest.mark.parametrize(("game", "phase"), sample(EVERY_PHASE, ("dish", "playing")))
def test_after_holds_and_chords_undo_leads_back_to_the_start(game, phase):
    rng, table_state = Random(phase), progress_in(game, phase)
    table = table_at(table_state)
    for _ in range(MAULINGS):
        table.wait(rng.choice([0.05, 0.4, 1.6]))
        buttons = rng.choice([[rng.choice(buttons_of(table))]] * 9 + [["bell", "challenge"]])
        table.push(*buttons, seconds=rng.choice([0.05, 0.05, 0.6, 1.3]))
        if table.phase == "lobby":
            table.restart(table_state)
    while table.state["undo"]:
        table.request("undo")
    setup = table.table_state.setup
    start = setup.rules.start(setup.order, setup.chosen, None)
    if setup.game in setup.notes:  # A rematch begins with what the evening's games have noted.
        start = setup.rules.with_notes(start, setup.notes[setup.game])
    assert table.table_state.match.state == start


@pytest.mark.slow
@pytest.mark.parametrize(("game", "phase"), EVERY_PHASE)
def test_from_any_phase_undo_is_the_chord_and_one_press(game, phase):
    table_state = progress_in(game, phase)
    table = table_at(table_state)
    table.chord()
    assert table.labels[0] == f"Undo: {table_state.match.last_act.label}"
    table.slam()
    step = table_state.match.top
    while step.play.joined:
        step = step.before.top
    assert table.table_state.match.state == step.before.state


@pytest.mark.parametrize("presses", sizes(300, 2000))
def test_a_mauled_lobby_still_replays(presses):
    rng = Random(1)
    table = table_at(replay([]))
    for _ in range(presses):
        buttons = rng.sample(["bell", "challenge", "wired-1", "wired-2"], rng.choice([1] * 9 + [2]))
        table.push(*buttons, seconds=rng.choice([0.05] * 5 + [1.3]))
    again = replay(table.rows)
    assert (again.rev, again.setup) == (table.table_state.rev, table.table_state.setup)
    assert again.number > 0, "no game was ever started"
