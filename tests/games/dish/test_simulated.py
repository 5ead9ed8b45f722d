"""Whole games over every player count and variant."""

from collections import Counter
from dataclasses import replace
from itertools import islice, product
from random import Random

import pytest

from hub.games.dish import GAME
from hub.games.moves import Move
from tests.games.dish.playing import Play
from tests.support.playing import PHASES
from tests.support.random_play import random_moves
from tests.support.sampling import sizes

VARIANTS = [
    {"players": players, "checks": checks, "matts": matts, "cranks": cranks}
    for players, checks, matts, cranks in product((2, 3, 4), range(2, 9), (1, 2), range(5))
    if checks >= players
]
HARDER = {2: 10, 3: 6, 4: 5}
MOST_MOVES = 5000


def choose_tile(state, rng, sharp):
    """A child who remembers some of the time, and otherwise guesses."""
    hidden = state.face_down
    if rng.random() < sharp:
        wanted = Counter(state.needs(state.turn)) - Counter(state.faces)
        hidden = [place for place in hidden if state.tiles[place] in wanted] or hidden
    return rng.choice(hidden)


def play_out(play, sharp):
    """Gives how many checks each player filled and mitts they found, counted from the table."""
    earned = Counter()
    for _ in range(MOST_MOVES):
        before = play.state
        if before.phase == "over":
            return earned
        if before.phase == "playing":
            tile = choose_tile(before, play.rng, sharp)
            play.state = GAME.moves["flip"](before, Move("flip", args={"tile": tile}))
            continue
        play("next")
        if before.phase == "showing":
            checks = zip(before.checks, play.state.checks, strict=True)
            earned.update(old.player for old, new in checks if old.open and not new.open)
            if not before.cooperative:
                earned[before.turn] += before.tiles.count("matt") - play.state.tiles.count("matt")
    pytest.fail(f"The game jammed: {play.state}")


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("kind", ["usual", "harder", "cooperative"])
@pytest.mark.parametrize("step", sizes(23, 1))
def test_screen_games_end_and_the_tips_add_up(players, kind, step):
    """2,160 games at full size: each variant four times."""
    target = HARDER[players] if kind == "harder" else 5
    variants = [variant for variant in VARIANTS if variant["players"] == players]
    for seed, (variant, sharp) in list(enumerate(product(variants, (0.6, 0.8, 0.9, 1))))[::step]:
        cooperative = kind == "cooperative"
        play = Play(**variant, seed=seed, dealer="screen", target=target, cooperative=cooperative)
        earned = play_out(play, sharp)
        state = play.state
        assert play.tips == [earned[player] for player in state.players]
        if cooperative:
            assert play.tips == [variant["checks"] // players] * players
            assert state.winners == state.players
            assert set(state.tiles) <= {None, "matt", "mitt", "crank"}
        else:
            assert sorted(play.tips)[-2] < target <= state.scores[state.winners[0]]


def wander(play):
    """Every state of a game of random offers, with now and then a correction or a leaver."""

    def offers():
        if play.phase == "over":
            return []
        return (GAME.all_offers if play.rng.random() < 0.1 else GAME.offers)(play.state)

    yield play.state
    for move in islice(random_moves(offers, play.rng, {}), MOST_MOVES):
        play(move.name, move.player, **move.args)
        yield play.state
    assert play.phase == "over", f"The game jammed: {play.state}"


def random_games(dealer, games):
    for seed, variant in enumerate(Random(0).choices(VARIANTS, k=games)):
        yield Play(**variant, seed=seed, dealer=dealer, cooperative=seed % 2 == 1, target=2)


@pytest.mark.parametrize(("dealer", "games"), [("box", 300), ("screen", 40)])
@pytest.mark.parametrize("step", sizes(11, 1))
def test_random_play_reaches_every_phase_and_always_has_a_view(dealer, games, step):
    seen = set()
    for play in islice(random_games(dealer, games), 0, None, step):
        for state in wander(play):
            seen.add(state.phase)
            view = GAME.view(state, False)
            assert view.turn in (*state.players, None)
            assert {check.player for check in view.fields.checks} <= {*state.players, None}
    assert seen == {*PHASES["dish"], *["showing"] * (dealer == "screen")}


def mixed(state, places, rng):
    tiles = list(state.tiles)
    for place, source in zip(places, rng.sample(places, len(places)), strict=True):
        tiles[place] = state.tiles[source]
    return replace(state, tiles=tuple(tiles))


def outside(state, covered):
    offers = GAME.all_offers(state)
    if covered:  # How a turn came out is told only once it has been played.
        offers = [replace(one, done="") if one.move.name == "next" else one for one in offers]
    return GAME.view(state, covered), offers, GAME.highlights(state), state.moment


@pytest.mark.parametrize("covered", [False, True])
@pytest.mark.parametrize("games", sizes(2, 30))
def test_games_that_differ_only_in_hidden_tiles_look_the_same(covered, games):
    rng, differed = Random(1), 0
    for play in random_games("screen", games):
        for state in wander(play):
            twin = mixed(state, [*state.face_down, *(state.turned if covered else ())], rng)
            differed += twin.tiles != state.tiles
            assert outside(twin, covered) == outside(state, covered)
    assert differed > 1000 * games / 30
