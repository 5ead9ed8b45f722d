"""How other buzzers time a press. They hear the same messages as the hub, at the same times."""

from statistics import median

from hub.inputs.devices.protocol import Edge, Pong
from hub.inputs.timing.span import SECOND

METHODS = ("Median of 7 pings", "Arrival less half RTT", "Arrival order")
PINGS = 7
FASTER_HALF = 4
RENEW_EVERY = 30 * SECOND


class Rivals:
    """Times one seat's presses by each of the rival methods."""

    def __init__(self) -> None:
        self._trips = 0
        self._total_trip = 0
        self._samples: list[tuple[int, float]] = []
        self._offset = 0.0
        self._renew_at = 0

    def pong(self, sent: int, pong: Pong, back: int) -> None:
        trip = back - sent - (pong.tx - pong.rx)
        self._trips += 1
        self._total_trip += trip
        if back >= self._renew_at:
            self._samples.append((trip, (sent - pong.rx + back - pong.tx) / 2))
        if len(self._samples) == PINGS:
            self._offset = median(offset for _, offset in sorted(self._samples)[:FASTER_HALF])
            self._samples, self._renew_at = [], back + RENEW_EVERY

    def times(self, edge: Edge, arrived: int) -> tuple[float, ...]:
        """When each of `METHODS` would say that the press was made."""
        mean_trip = self._total_trip / max(1, self._trips)
        return edge.us + self._offset, arrived - mean_trip / 2, arrived
