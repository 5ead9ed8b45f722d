"""Random play through the table's own reducer, and a table caught in every phase."""

from functools import cache
from random import Random

from hub.engine.lobby import Lobby
from hub.engine.play.referee import Referee
from hub.engine.play.setup import Guest, Setup
from hub.engine.play.table_state import TableState
from hub.games import GAMES
from hub.games.moves import Move, listed
from hub.inputs.timing.timers import Timers
from hub.store.decks import Decks
from tests.support.random_play import RARE, random_moves
from tests.support.table import Table

NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus")
PHASES = {
    "omelette": ("ready", "memorise", "cooking", "checking", "over"),
    "dinner": ("drink", "draw", "acting", "curtain", "challenge", "verdict", "review", "over"),
    "dish": ("playing", "shuffle", "over"),
    "buzzer": ("ready", "armed", "deciding", "claiming", "answering", "revealed", "over"),
}
EVERY_PHASE = [(game, phase) for game in PHASES for phase in PHASES[game] if phase != "revealed"]
"""These are the phases of a game with no cards on the screen."""
MOODS = ({}, {}, {}, {"stop": 0.02, "correct": 0.03, "next": 3})
"""Some tables are so careful, or so bad at cooking, that the cards run out."""


def dealt_by(game, dealer):
    """The option, for a game that has cards."""
    return {"dealer": dealer} if any(one.name == "dealer" for one in GAMES[game].options) else {}


def random_setup(game, rng, dealer="box"):
    rules, count = GAMES[game], rng.choice(GAMES[game].players)
    options = {option.name: rng.choice(option.choices)[0] for option in rules.options}
    if game == "dish":
        options["checks"] = max(options["checks"], count)
    if game == "buzzer":
        options["scoring"] = True  # Without it, a game has no end.
    setup = Setup(game=game).with_players([Guest(name, name.lower()) for name in NAMES[:count]])
    return setup.with_options(options | dealt_by(game, dealer))


def random_game(game, seed, dealer="box"):
    """Yields the referee after the start and after each move."""
    rng = Random(seed)
    referee = Referee(TableState(), 0, Timers(), Decks().read, rng)
    Lobby(referee).start_with(random_setup(game, rng, dealer))
    liking = RARE | rng.choice(MOODS)
    yield referee
    for move in random_moves(lambda: listed(referee.match.offers), rng, liking):
        referee.now += rng.randrange(3_000_000)
        referee.play_asked(Move(move.name, move.player, move.args))
        yield referee


@cache
def progress_in(game, phase):
    """Some way into a game from the box, in which a wrong answer costs nothing."""
    for seed in range(100):
        for referee in random_game(game, seed):
            if referee.setup.chosen.get("penalty") or referee.setup.chosen.get("deck"):
                break
            if referee.match.state.phase == phase and referee.rev > 6:
                return referee.table_state
    raise AssertionError(f"{game} never reached {phase}")


def table_at(table_state):
    table = Table()
    for player in table_state.setup.players:
        table.add_seat(player.seat)
    table.restart(table_state)
    table.wait(0.5)
    return table


def best_tile(game, seen):
    """The tile of Dish It Up! that a child with a perfect memory would turn."""
    down = [place for place, face in enumerate(game["tiles"]) if face == "down"]
    known = {seen[place]: place for place in down if place in seen}
    needs = game["needs"][game["turn"]]
    for first in [seen[place] for place in game["turned"]] or known:
        partners = {"matt": ["mitt"], "mitt": ["matt"]}.get(first, needs if first in needs else [])
        if second := next((face for face in partners if face != first and face in known), None):
            return known[second if game["turned"] else first]
    return next((place for place in down if place not in seen), down[0])
