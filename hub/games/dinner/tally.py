"""What to remember a game by, kept as running totals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from hub.games.contract import Best, Highlight
from hub.language import Plural, Text


@dataclass(frozen=True)
class Tally:
    run: int = 0
    """The number of scenes since the last mistake."""
    longest_run: int = 0
    stops: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """For each player, how many of their Stops were right and how many were wrong."""

    def acted(self, scenes: int) -> "Tally":
        run = self.run + scenes
        return replace(self, run=run, longest_run=max(run, self.longest_run))

    def broken(self) -> "Tally":
        return replace(self, run=0)

    def judged(self, challengers: Sequence[str], were_right: bool) -> "Tally":
        stops = dict(self.stops)
        for player in challengers:
            right, wrong = stops.get(player, (0, 0))
            stops[player] = (right + 1, wrong) if were_right else (right, wrong + 1)
        return replace(self, stops=stops)

    def records(self) -> list[Best]:
        run = self.longest_run
        text = Plural("{count} scene without a slip", "{count} scenes without a slip", run)
        return [Best("run", Text("Longest flawless run"), (), text, run)] if run else []

    def highlights(self, players: Sequence[str]) -> list[Highlight]:
        found = [Highlight(best.title, best.players, best.text) for best in self.records()]
        stops = {player: self.stops.get(player, (0, 0)) for player in players}
        right, wrong = max(stops.values(), key=lambda each: (each[0], -each[1]))
        if right:
            best = tuple(player for player in players if stops[player] == (right, wrong))
            found.append(Highlight(Text("Best challenger"), best, _caught(right, right + wrong)))
        return found


def _caught(mistakes: int, stops: int) -> str:
    if stops == 1:
        return Text("1 mistake caught in 1 Stop")
    return Plural(
        "{count} mistake caught in {stops} Stops",
        "{count} mistakes caught in {stops} Stops",
        mistakes,
        stops=stops,
    )
