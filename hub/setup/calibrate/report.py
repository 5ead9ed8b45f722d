"""What the samples say of each seat and each pair of seats, and what to do about it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import median

from hub.inputs.timing.span import MS
from hub.setup.calibrate.samples import PIN, Sample
from hub.setup.doctor.seats import LOOSEST, TIGHTEN
from hub.setup.findings import Finding

_FILTER = "its filter's capacitor and resistors"


@dataclass(frozen=True)
class SeatFigures:
    """One seat's results. Times are in microseconds, and a positive bias means that it is late."""

    id: str
    presses: int
    missed: int
    bias: float
    spread: float
    claimed: float
    held: int

    @property
    def off(self) -> int:
        """1 if most of its spans are late, -1 if early, and otherwise 0."""
        return 0 if 2 * self.held >= self.presses else 1 if self.bias > 0 else -1


@dataclass(frozen=True)
class PairFigures:
    ids: tuple[str, str]
    presses: int
    typical: float
    worst: float
    false_winners: int
    """The number of presses on which the hub would have been sure that one seat came first."""


def seat_figures(samples: Sequence[Sample]) -> Iterator[SeatFigures]:
    for id in _ids(samples):
        spans = [sample[id] for sample in samples if id in sample]
        bias = median(span.middle for span in spans)
        yield SeatFigures(
            id,
            presses=len(spans),
            missed=len(samples) - len(spans),
            bias=bias,
            spread=_nearly_all(abs(span.middle - bias) for span in spans),
            claimed=median(span.latest - span.earliest for span in spans) / 2,
            held=sum(span.overlaps(PIN) for span in spans),
        )


def pair_figures(samples: Sequence[Sample]) -> Iterator[PairFigures]:
    for one, other in combinations(_ids(samples), 2):
        if both := [(s[one], s[other]) for s in samples if one in s and other in s]:
            gaps = [abs(a.middle - b.middle) for a, b in both]
            false_winners = sum(not a.overlaps(b) for a, b in both)
            yield PairFigures((one, other), len(both), median(gaps), max(gaps), false_winners)


def advise(seats: Sequence[SeatFigures], pairs: Sequence[PairFigures]) -> Iterator[Finding]:
    agree = bool(pairs) and all(2 * pair.false_winners < pair.presses for pair in pairs)
    if pin_is_off := agree and all(seat.off for seat in seats):
        bias = _late(median(seat.bias for seat in seats))
        text = f"The seats agree, but all are {bias} against it. Compare {_FILTER} with theirs."
        yield Finding("fault", "bell pin", text)
    for seat in seats:
        faults = list(_faults(seat, blameless=pin_is_off))
        yield from (Finding("fault", f"seat {seat.id}", text) for text in faults)
        if not faults and not pin_is_off:
            yield Finding("ok", f"seat {seat.id}", "Every span held.")
    if not pairs:
        yield Finding("note", "seats", "No two felt the same press, so none could be compared.")


def _faults(seat: SeatFigures, blameless: bool) -> Iterator[str]:
    if seat.off and not blameless:
        yield (
            f"It is {_late(seat.bias)}, beyond the ±{seat.claimed / MS:.1f} ms that it claims, so "
            f"it {'loses' if seat.off > 0 else 'wins'} close races unfairly. Compare {_FILTER} "
            "with the bell's, flash it again, and measure again."
        )
    elif not seat.off and seat.held < seat.presses:
        yield (
            f"{seat.presses - seat.held} of its spans did not hold. Press firmly, check the shared "
            "ground and its filter, and measure again. If it persists, report it with the samples."
        )
    if seat.missed:
        yield (
            f"It missed {seat.missed} of {seat.presses + seat.missed} presses. Check its two wires "
            "and its power, and its link with `tablebell doctor`."
        )
    if seat.claimed > LOOSEST:
        yield f"Its spans are so wide that most races would be a photo finish. {TIGHTEN}"


def _late(bias: float) -> str:
    return f"{abs(bias) / MS:.1f} ms {'late' if bias > 0 else 'early'}"


def _ids(samples: Sequence[Sample]) -> list[str]:
    return sorted({id for sample in samples for id in sample})


def _nearly_all(values: Iterable[float]) -> float:
    """Return the 95th percentile."""
    ranked = sorted(values)
    return ranked[math.ceil(0.95 * len(ranked)) - 1]
