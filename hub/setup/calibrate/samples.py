"""Pairs each press of the hub's bell pin with what the seats made of the same switch."""

import csv
from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from hub.inputs.timing import pin_button
from hub.inputs.timing.presses import ButtonPress, Stage
from hub.inputs.timing.span import MS, Span

FORMAT = 1
FARTHEST = 250 * MS
"""A seat's press that is further than this from every press of the pin is not paired."""
PIN = Span(-pin_button.ERROR, pin_button.ERROR)

Sample = Mapping[str, Span]
"""One press, as the span of each seat that reported it, relative to the pin's timestamp."""


class PressLog:
    def __init__(self) -> None:
        self.bell: list[int] = []
        self.seats: defaultdict[str, list[Span]] = defaultdict(list)

    @property
    def felt(self) -> int:
        return len(self.bell) + sum(map(len, self.seats.values()))

    def feel(self, name: str, push: ButtonPress, stage: Stage) -> None:
        if stage == "down" and name == "bell":
            self.bell.append(push.span.middle)
        elif stage == "down" and name != "challenge":
            self.seats[name].append(push.span)

    def samples(self) -> list[Sample]:
        """Pair the presses by time, so that one lost press cannot put the rest out of step."""
        samples: dict[int, dict[str, Span]] = {time: {} for time in self.bell}
        for seat, spans in self.seats.items():
            for span in spans if self.bell else ():
                after = bisect(self.bell, span.middle)
                either_side = self.bell[max(0, after - 1) : after + 1]
                _, time = min((abs(span.middle - time), time) for time in either_side)
                new, old = span.shifted(-time), samples[time].get(seat)
                near = new.overlaps(Span(-FARTHEST, FARTHEST))
                if near and (old is None or abs(new.middle) < abs(old.middle)):
                    samples[time][seat] = new
        return [sample for sample in samples.values() if sample]


def save(samples: list[Sample], path: Path, *, simulated: bool) -> None:
    """Write the samples to a new CSV file. A seat that missed a press has a row with no times."""
    seats = sorted({seat for sample in samples for seat in sample})
    source = "simulated" if simulated else "measured"
    with path.open("x", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["format", "source", "press", "seat", "earliest_us", "latest_us"])
        for number, sample in enumerate(samples, 1):
            for seat in seats:
                span = sample.get(seat)
                times = (span.earliest, span.latest) if span else ("", "")
                rows.writerow([FORMAT, source, number, seat, *times])
