"""What to remember a game by. Only the rings that won a card count."""

from hub.games.contract import Highlight
from hub.games.omelette.state import OmeletteState
from hub.games.race import margin
from hub.language import Text


def highlights(state: OmeletteState) -> list[Highlight]:
    finishes: list[tuple[float, Highlight]] = []
    times: list[tuple[float, Highlight]] = []
    for round in state.won:
        ring = round.ranking.ring_of(round.winner)
        if ring is None or ring.player is None or ring.player not in state.scores:
            continue
        cook = (ring.player,)
        if ring.timed:
            took = Text("{seconds:.1f} s", seconds=ring.seconds)
            times.append((ring.seconds, Highlight(Text("Fastest cook"), cook, took)))
        if ahead := margin(round.ranking):
            finishes.append((ahead[0], Highlight(Text("Closest finish"), cook, ahead[1])))
    return [min(found, key=lambda each: each[0])[1] for found in (finishes, times) if found]
