"""Toast Catcher: wait until the toast pops up, and ring. The first to catch three wins."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from hub.games.contract import Game, ReadDeck, State, View, scored
from hub.games.moves import BELL_TAP, Move, Offer, guarded
from hub.games.options import Options
from hub.games.race import Race, Ranking
from hub.language import Plural, Text

TARGET = 3


@dataclass(frozen=True, kw_only=True)
class Toaster(State):
    """The phases are `ready`, `toasting`, `popped` and `over`."""

    waits: tuple[float, ...]
    slice: int = 0
    catcher: str | None = None


def race(toaster: Toaster) -> Race | None:
    if toaster.phase not in ("toasting", "popped"):
        return None
    return Race(toaster.slice, "early" if toaster.phase == "toasting" else "open", final=True)


def rang(toaster: Toaster, ranking: Ranking) -> Toaster:
    if ranking.turn is None:
        return toaster
    toaster = replace(scored(toaster, ranking.turn, 1), phase="ready", catcher=ranking.turn)
    won = toaster.scores[ranking.turn] >= TARGET
    return replace(toaster, phase="over", winners=(ranking.turn,)) if won else toaster


def shuffle(options: Options, rng: Random, read_deck: ReadDeck) -> Any:
    return [round(rng.uniform(2, 6), 1) for _ in range(20)]


def start(players: tuple[str, ...], options: Options, dealt: Any) -> Toaster:
    return Toaster(scores=dict.fromkeys(players, 0), phase="ready", waits=tuple(dealt))


def offers(toaster: Toaster) -> list[Offer]:
    if toaster.phase == "ready":
        label, done = Text("Toast a slice"), Text("A slice went in")
        return [Offer(Move("toast"), label, done, guarded(BELL_TAP))]
    if toaster.phase == "toasting":
        wait, done = toaster.waits[toaster.slice % len(toaster.waits)], Text("The toast popped up")
        # With no label, no screen counts down to it.
        return [Offer(Move("pop"), "", done, legend=Text("Pop!"), after=wait, listed=False)]
    return []


def apply(toaster: Toaster, move: Move) -> Toaster:
    if move.name == "pop":
        return replace(toaster, phase="popped")
    return replace(toaster, phase="toasting", slice=toaster.slice + 1)


def view(toaster: Toaster, covered: bool) -> View:
    if toaster.phase == "toasting":
        return View(Text("Wait for it…"))
    if toaster.phase == "popped":
        return View(Text("Pop!"))
    if toaster.winners:
        return View(Text("{player} wins!", player=toaster.winners[0]))
    if toaster.catcher:
        return View(Text("{player} caught it!", player=toaster.catcher))
    return View(Text("Who is hungry?"), Text("Ring as soon as the toast pops up, and no sooner."))


GAME = Game[Toaster](
    id="toast",
    title="Toast Catcher",
    players=range(2, 8),
    unit=Text("slice"),
    units=lambda score: Plural("slice", "slices", score),
    shuffle=shuffle,
    start=start,
    offers=offers,
    apply=apply,
    view=view,
    race=race,
    rang=rang,
)
