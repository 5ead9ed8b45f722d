"""How often a slow cook wins Omelette Express, with and without a head start.

The lobby starts each game, so the evening's times are handed on as they are at a table. The moves
go through the rules and the race, but no screen is drawn and nothing is saved.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import log
from random import Random

from hub.bench.findings import Figures, Finding, Target, Track, on_every_core
from hub.engine.lobby import Lobby
from hub.engine.play.entries import Play
from hub.engine.play.match import Match
from hub.engine.play.referee import Referee
from hub.engine.play.setup import Guest, Setup
from hub.engine.play.table_state import TableState
from hub.inputs.timing.span import MS, SECOND, micros
from hub.inputs.timing.timers import Timers

EVENINGS, GAMES, BATCH = 700, 3, 20
CHILD, COOKS = "Mia", ("Ana", "Ben", "Mia")
ADULT_SECONDS, SIGMA, RIGHT = 20, 0.25, 0.8


@dataclass(frozen=True)
class Family:
    name: str
    slower: float
    head_start: bool = True
    impatient: bool = False
    """The others start the last call as soon as they can."""


WITHOUT = Family("2.5 times slower, with no head start", 2.5, head_start=False)
SLOW = Family("2.5 times slower", 2.5)
HURRIED = Family("2.5 times slower, and always given the last call", 2.5, impatient=True)
EQUAL = Family("No slower", 1)
FAMILIES = (WITHOUT, SLOW, HURRIED, EQUAL)


@dataclass
class Tally:
    games: int = 0
    wins: int = 0
    orders: int = 0
    firsts: int = 0
    seconds: float = 0

    def add(self, other: "Tally") -> None:
        for name, more in vars(other).items():
            setattr(self, name, getattr(self, name) + more)

    @property
    def share(self) -> float:
        return self.wins / self.games


def run(quick: bool, track: Track) -> Iterator[Finding]:
    evenings = BATCH if quick else EVENINGS
    jobs = [(one, range(n, n + BATCH)) for one in FAMILIES for n in range(0, evenings, BATCH)]
    tallies = {family: Tally() for family in FAMILIES}
    done = track(on_every_core(play, jobs), len(jobs), "Evenings")
    for tally, (family, _) in zip(done, jobs, strict=True):
        tallies[family].add(tally)
    yield Figures(
        f"One of three cooks, over {evenings} evenings of {GAMES} games",
        ("The cook", "Games won", "Orders first", "Mean head start"),
        [
            (
                family.name,
                f"{one.share:.1%}",
                f"{one.firsts / one.orders:.1%}",
                f"{one.seconds / one.orders:.1f} s",
            )
            for family, one in tallies.items()
        ],
    )
    slow, equal = tallies[SLOW].share, tallies[EQUAL].share
    claim = "A cook who is 2.5 times slower wins 20 to 45% of games"
    yield Target(claim, f"{slow:.1%}", 0.2 <= slow <= 0.45)
    yield Target("A cook who is no slower wins at most 45%", f"{equal:.1%}", equal <= 0.45)


def play(job: tuple[Family, range]) -> Tally:
    """Plays one evening for each seed."""
    (family, seeds), tally = job, Tally()
    guests = [Guest(name, head_start=family.head_start and name == CHILD) for name in COOKS]
    setup = Setup(game="omelette").with_players(guests).with_options({"ring_with": "seats"})
    for rng in map(Random, seeds):
        referee = Referee(TableState(), 0, Timers(), lambda *_: (), rng)
        for _ in range(GAMES):
            Lobby(referee).start_with(setup)
            match = referee.table_state.under_way()
            while match.state.phase != "over":
                match = _one_order(match, family, rng, tally)
            referee.table_state = replace(referee.table_state, match=match, played=True)
            tally.add(Tally(games=1, wins=match.state.winners == (CHILD,)))
    return tally


def _one_order(match: Match, family: Family, rng: Random, tally: Tally) -> Match:
    began = match.clock + SECOND
    match = _after(match, Play("deal", "", began))
    assert match.race is not None, "an order opens a race"
    head_start = match.race.ranking.head_starts.get(CHILD, 0)
    took = {
        cook: rng.lognormvariate(
            log(ADULT_SECONDS * (family.slower if cook == CHILD else 1)), SIGMA
        )
        for cook in COOKS
    }
    first, second, _ = sorted(took.values())
    # The last call is on offer once the head start has run out.
    ends = max(second, first + head_start) + match.game.timers["last_call"]
    for cook in sorted(took, key=took.__getitem__):
        at = began + micros(took[cook])
        if family.impatient and took[cook] > ends:
            match = _after(match, Play("check", "", began + micros(ends)))
        else:
            match = _after(match, Play("ring", "", at, cook, press=(at - MS, at, ""), by_hub=True))
    tally.add(Tally(orders=1, firsts=_turn(match) == CHILD, seconds=head_start))
    while cook_up := _turn(match):
        verdict = "correct" if rng.random() < RIGHT else "wrong"
        match = _after(match, Play(verdict, "", match.clock, cook_up))
    return match


def _turn(match: Match) -> str | None:
    return match.race.ranking.turn if match.race else None


def _after(match: Match, play: Play) -> Match:
    return match.played(match.decided(play), match.top.rev + 1)
