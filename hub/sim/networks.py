"""Models of a network's delays. They are invented, not measured."""

import math
from dataclasses import dataclass
from random import Random

from hub.inputs.timing.span import MS


@dataclass(frozen=True)
class Network:
    """A message takes a base time, plus a lognormal one, plus now and then a spike. All in ms."""

    down: float
    up: float
    median: float = 0
    sigma: float = 0
    spike_share: float = 0
    spike: tuple[float, float] = (0, 0)


CABLE = Network(0.1, 0.1)
NETWORKS = {
    "quiet": Network(1.5, 1.8, 1, 0.6, 0.005, (20, 100)),
    "party": Network(2, 2.5, 4, 1.0, 0.05, (50, 300)),
    "awful": Network(3, 4, 15, 1.2, 0.2, (100, 1000)),
}


class Lane:
    """One way of one connection. As on TCP, a slow message holds up those behind it."""

    def __init__(self, network: Network, up: bool, rng: Random) -> None:
        self.network = network
        self._up = up
        self._rng = rng
        self._last = 0

    def arrival(self, sent: int) -> int:
        network, rng = self.network, self._rng
        delay = network.up if self._up else network.down
        delay += network.median * math.exp(rng.gauss(0, network.sigma))
        if rng.random() < network.spike_share:
            delay += rng.uniform(*network.spike)
        self._last = max(self._last, sent + round(delay * MS))
        return self._last
