"""What to remember a game by."""

from hub.games.contract import Best, Highlight
from hub.games.dish.state import DishState, Feat
from hub.language import Plural, Text

# Each row has a feat, its title, and the smallest count that is worth a mention.
_HONOURS: tuple[tuple[Feat, str, int], ...] = (
    ("run", Text("Longest run"), 2),
    ("pass", Text("Best helper"), 1),
    ("check", Text("Busiest server"), 1),
    ("mitt", Text("Matt's best friend"), 1),
    ("crank", Text("Most patient"), 2),
)


def highlights(state: DishState) -> list[Highlight]:
    if state.phase != "over":  # Before the end, a count of cranks would give away where one lies.
        return []
    found = []
    for feat, title, least in _HONOURS:
        times = {player: state.feats.get((feat, player), 0) for player in state.players}
        most = max(times.values())
        best = tuple(player for player in times if times[player] == most)
        # There is no honour if everybody did equally well.
        if most >= least and best != state.players:
            found.append(Highlight(title, best, (_each if best[1:] else _alone)(most)[feat]))
    return found


def records(state: DishState) -> list[Best]:
    runs = {player: state.feats.get(("run", player), 0) for player in state.players}
    most = max(runs.values())
    who = tuple(player for player in runs if runs[player] == most)
    return [Best("run", Text("Longest run"), who, _alone(most)["run"], most)] if most > 1 else []


def _alone(times: int) -> dict[Feat, str]:
    return {
        "run": Plural("{count} match in a row", "{count} matches in a row", times),
        "pass": Plural("passed on {count} tile", "passed on {count} tiles", times),
        "check": Plural("served {count} check", "served {count} checks", times),
        "mitt": Plural("found {count} mitt", "found {count} mitts", times),
        "crank": Plural("met {count} crank", "met {count} cranks", times),
    }


def _each(times: int) -> dict[Feat, str]:
    return {
        "run": Plural("{count} match in a row each", "{count} matches in a row each", times),
        "pass": Plural("passed on {count} tile each", "passed on {count} tiles each", times),
        "check": Plural("served {count} check each", "served {count} checks each", times),
        "mitt": Plural("found {count} mitt each", "found {count} mitts each", times),
        "crank": Plural("met {count} crank each", "met {count} cranks each", times),
    }
