"""How many seconds of head start a cook gets, which follows from the evening's earlier rings."""

from collections.abc import Collection, Mapping, Sequence
from statistics import median

Times = Mapping[str, float]
"""How many seconds each cook took for one order."""

RECENT = 12
"""Only this many of a cook's orders count, so that the head start shrinks as they get quicker."""
SPREAD = 0.9
"""The others' spread reaches up to this share of their times, so one slow pan does not widen it."""


def head_starts(
    times: Sequence[Times], cooks: Collection[str], helped: Collection[str]
) -> dict[str, float]:
    """Returns the seconds for each of the `cooks` who is `helped`. `times` ends with the latest."""
    others = [cook for cook in cooks if cook not in helped]
    if not others:  # If all were given one, they are measured against the quickest.
        own = {cook: [one[cook] for one in times if cook in one] for cook in cooks}
        others = sorted(filter(own.get, cooks), key=lambda cook: median(own[cook]))[:1]
    return {cook: _seconds(times, cook, others) for cook in cooks if cook in helped}


def _seconds(times: Sequence[Times], cook: str, others: Collection[str]) -> float:
    """The head start that would have made this cook first in their fair share of recent orders."""
    races = [
        (one[cook], theirs)
        for one in times
        if cook in one and (theirs := [one[other] for other in others if other in one])
    ][-RECENT:]
    if not races:
        return 0.0
    all_theirs = [time for _, theirs in races for time in theirs]
    if median(own for own, _ in races) <= _quantile(all_theirs, SPREAD):
        return 0.0
    behind = [own - min(theirs) for own, theirs in races]
    return max(0.0, round(_quantile(behind, 1 / (len(others) + 1)), 1))


def _quantile(values: Sequence[float], share: float) -> float:
    """Estimates what this share of future values will be below, within those seen so far."""
    ordered = sorted(values)
    at = min(max(share * (len(ordered) + 1) - 1, 0), len(ordered) - 1)
    below, above = ordered[int(at)], ordered[min(int(at) + 1, len(ordered) - 1)]
    return below + (above - below) * (at % 1)
