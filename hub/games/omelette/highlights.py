"""What to remember a game by, and what it puts forward for the records."""

from collections.abc import Iterator

from hub.games.contract import Best, Highlight
from hub.games.omelette.state import OmeletteState, Round, pan_of
from hub.games.race import Ring, margin
from hub.language import Plural, Text


def highlights(state: OmeletteState) -> list[Highlight]:
    """Whoever was not the best at anything gets a highlight of their own, if they earned one."""
    found = [*_closest_finish(state), *_fastest_cook(state), *_most_right(state)]
    named = {cook for highlight in found for cook in highlight.players}
    own = (_own(state, cook) for cook in state.players if cook not in named)
    return [*found, *filter(None, own)]


def records(state: OmeletteState) -> list[Best]:
    """These go by the true times, with no head start."""
    if not state.alone:
        return [] if state.hunger_memory else list(_table_records(state))
    if (seconds := state.best_time(state.players[0])) is None:
        return []
    id, title = (
        ("alone-from-memory", Text("Best time alone, from memory"))
        if state.hunger_memory
        else ("alone", Text("Best time alone"))
    )
    return [Best(id, title, state.players, _took(seconds), seconds, lowest=True, personal=True)]


def _table_records(state: OmeletteState) -> Iterator[Best]:
    for id, title, on_a_phone in (
        ("fastest", Text("Fastest omelette"), False),
        ("fastest-on-a-phone", Text("Fastest omelette on a phone"), True),
    ):
        rings = (ring for ring in _winning_rings(state) if bool(pan_of(ring)) == on_a_phone)
        if ring := min(rings, key=lambda ring: ring.time, default=None):
            seconds = round(ring.seconds, 1)
            yield Best(id, title, (str(ring.player),), _took(seconds), seconds, lowest=True)


def _winning_rings(state: OmeletteState) -> list[Ring]:
    """Those that were timed, of the cooks who are still in the game."""
    rings = (round.ranking.ring_of(round.winner) for round in state.rounds)
    return [ring for ring in rings if ring and ring.timed and ring.player in state.scores]


def _closest_finish(state: OmeletteState) -> Iterator[Highlight]:
    won = (round for round in state.rounds if round.winner in state.scores)
    if finishes := [(ahead, one.winner) for one in won if (ahead := margin(one.ranking))]:
        (_, ahead_by), cook = min(finishes, key=lambda finish: finish[0][0])
        yield Highlight(Text("Closest finish"), (str(cook),), ahead_by)


def _fastest_cook(state: OmeletteState) -> Iterator[Highlight]:
    times = {cook: time for cook in state.players if (time := state.best_time(cook)) is not None}
    if times:
        cook = min(times, key=times.__getitem__)
        title = Text("Quickest pan") if state.alone else Text("Fastest cook")
        yield Highlight(title, (cook,), _took(times[cook]))


def _most_right(state: OmeletteState) -> Iterator[Highlight]:
    """Only the hub sees the pans that were never checked, so this needs phones."""
    if not any(len(round.right) > 1 for round in state.rounds):
        return
    counts = {cook: _right_pans(state, cook) for cook in state.players}
    best = tuple(cook for cook, count in counts.items() if count == max(counts.values()))
    if best != state.players:
        yield Highlight(Text("Most careful cook"), best, _pans(counts[best[0]]))


def _own(state: OmeletteState, cook: str) -> Highlight | None:
    if right := _right_pans(state, cook):
        return Highlight(Text("Well cooked"), (cook,), _pans(right))
    times = [one.times[cook] for one in state.rounds if _cooked(one, cook)]
    if not times:
        return None
    return Highlight(Text("Own best time"), (cook,), _took(min(times)))


def _cooked(round: Round, cook: str) -> bool:
    """Whether the cook finished a pan that nobody has found wrong."""
    ring = round.ranking.ring_of(cook)
    return bool(ring and cook in round.times and cook not in round.wrong and not pan_of(ring))


def _right_pans(state: OmeletteState, cook: str) -> int:
    return sum(cook in round.right for round in state.rounds)


def _pans(count: int) -> str:
    return Plural("{count} right pan", "{count} right pans", count)


def _took(seconds: float) -> str:
    return Text("{seconds:.1f} s", seconds=seconds)
