from random import Random

import msgspec
import pytest

from hub.engine.play.entries import Row, encode
from hub.engine.play.table_state import replay
from hub.games import GAMES
from hub.games.moves import Move, Refused, listed
from tests.support.playing import dealt_by, random_game
from tests.support.sampling import sizes
from tests.support.table import start

EVERY_WAY = [(game, "box") for game in GAMES]
EVERY_WAY += [(game, "screen") for game in GAMES if dealt_by(game, "screen")]


def first_moves(game, dealer, seeds, moves=80):
    for seed in range(seeds):
        for _, referee in zip(range(moves), random_game(game, seed, dealer), strict=False):
            yield referee


@pytest.mark.slow
@pytest.mark.parametrize(("game", "dealer"), EVERY_WAY)
@pytest.mark.parametrize("seeds", sizes(1, 6))
def test_every_move_on_offer_applies(game, dealer, seeds):
    for referee in first_moves(game, dealer, seeds, moves=50):
        table_state = referee.table_state
        for offer in listed(table_state.match.offers):
            referee.play_asked(Move(offer.move.name, offer.move.player, offer.move.args))
            now, before = referee.match.top, table_state.match.top
            assert (now.state, now.races) != (before.state, before.races), offer
            referee.resume(table_state)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "dealer"), EVERY_WAY)
@pytest.mark.parametrize("seeds", sizes(1, 12))
def test_undo_then_redo_gives_the_same_state(game, dealer, seeds):
    rng = Random(0)
    for referee in first_moves(game, dealer, seeds):
        acts = sum(not play.joined for play in referee.match.plays())
        state, depth = referee.match.state, min(rng.randrange(4), acts)
        for step in [referee.undo] * depth + [referee.redo] * depth:
            step()
        assert referee.match.state == state


@pytest.mark.slow
@pytest.mark.parametrize(("game", "dealer"), EVERY_WAY)
@pytest.mark.parametrize("seeds", sizes(1, 12))
def test_replaying_the_rows_gives_the_live_state(game, dealer, seeds):
    rng = Random(0)
    for referee in first_moves(game, dealer, seeds):
        while referee.match.undo_label and rng.random() < 0.2:
            referee.undo()
        if referee.match.redo_label and rng.random() < 0.5:
            referee.redo()
        if rng.random() < 0.1:
            again = replay(msgspec.json.decode(encode(referee.rows), type=list[Row]))
            assert (again.rev, again.setup) == (referee.rev, referee.setup)
            for part in ("state", "view", "offers", "undo_label", "redo_label"):
                assert getattr(again.match, part) == getattr(referee.match, part)


def test_undo_names_what_it_reverses_also_after_the_win():
    table = start("omelette", "Ana", "Ben")
    for _ in range(5):
        for move in ("deal", "ring", "check", "correct"):
            table.play(move, "Ana" if move == "ring" else None)
    assert (table.phase, table.state["undo"]) == ("over", "Undo: Ana's omelette was right")
    table.request("undo")
    assert (table.phase, table.game["scores"]["Ana"], table.game["winners"]) == ("checking", 4, [])
    assert table.state["redo"] == "Redo: Ana's omelette was right"


def test_undo_takes_the_timed_moves_that_followed_and_restarts_no_timer_early():
    table = start("omelette", "Ana", "Ben")
    for move in ("deal", "ring", "last_call"):
        table.play(move)
    table.wait(16)
    assert (table.phase, table.state["undo"]) == ("checking", "Undo: Last call began")
    table.request("undo")
    table.wait(30)
    assert table.phase == "cooking"
    table.request("redo")
    assert table.phase == "checking"


def test_a_new_move_ends_redo_and_an_earlier_game_is_out_of_reach():
    table = start("dish", "Ana", "Ben")
    table.play("served", "Ana")
    table.request("undo")
    table.play("served", "Ben")
    with pytest.raises(Refused, match="nothing to redo"):
        table.request("redo")
    start("dish", "Ana", "Ben", table=table)
    with pytest.raises(Refused, match="nothing to undo"):
        table.request("undo")


def test_undo_does_not_reshuffle_even_across_a_restart():
    table = start("dish", "Ana", "Ben", dealer="screen", checks=2, cranks=0)
    while table.phase != "shuffle":
        state = table.table_state.match.state
        needed = state.needs(state.turn)[0]
        table.play("flip", tile=next(n for n in state.face_down if state.tiles[n] == needed))
        state = table.table_state.match.state
        needed = state.needs(state.turn)[1]
        table.play("flip", tile=next(n for n in state.face_down if state.tiles[n] == needed))
        table.play("next")
    table.play("next")
    tiles = table.table_state.match.state.tiles
    table.request("undo")
    table.restart(replay(table.rows))
    table.play("next")
    assert table.table_state.match.state.tiles == tiles


def test_what_an_undo_has_covered_stays_covered_until_a_fresh_move_shows_it():
    table = start("dinner", "Ana", "Ben", dealer="screen")
    table.play("next")
    shown = table.game["card"]
    table.play("next")
    table.request("undo")
    table.play("adjust", "Ana", by=1)
    table.restart(replay(table.rows))
    assert (table.phase, table.game["card"]) == ("draw", None)
    for _ in range(2):
        table.request("undo")
    table.play("next")
    assert table.game["card"] == shown


def test_after_a_restart_a_new_ring_comes_after_the_old_and_timers_start_afresh():
    table = start("omelette", "Ana", "Ben", "Cy", ring_with="seats")
    table.slam()
    table.wait(30)
    table.tap("Ben")
    table.tap("challenge")
    table.wait(12)
    table.restart(replay(table.rows))
    table.wait(5)
    table.tap("Ana")
    assert [ring["player"] for ring in table.game["rings"]] == ["Ben", "Ana"]
    assert 9 < table.state["timer"]["left"] < 11


def test_after_a_restart_in_a_race_the_tv_asks_for_missing_presses_until_the_next_move():
    table = start("omelette", "Ana", "Ben", "Cy", ring_with="seats")
    table.restart(table.table_state)
    assert table.notice is None
    table.play("deal")
    table.restart(table.table_state)
    table.wait(30)
    assert "press again" in table.notice
    table.tap("Ana")
    assert table.notice is None
