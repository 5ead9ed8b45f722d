"""A simulated phone or key: a seat that learns of a press a while after it was made."""

from collections.abc import Callable
from functools import partial
from random import Random

from msgspec.structs import replace

from hub.inputs.devices.protocol import Hello, Pong, Up
from hub.inputs.timing.span import MS
from hub.sim.agenda import Agenda
from hub.sim.networks import Network
from hub.sim.seat import SimSeat

TOUCH = 40 * MS
KEY = 25 * MS
EVENT_DELAY = 20 * MS
"""These three delays are the ones that the pages' scripts allow for."""


class SimPage(SimSeat):
    def __init__(
        self,
        id: str,
        agenda: Agenda,
        network: Network,
        rng: Random,
        send: Callable[[bytes], object],
        latency: int,
        admits: int | None = None,
    ) -> None:
        """`admits` replaces the slack that its pongs report, to simulate a page that is
        dishonest."""
        super().__init__(id, agenda, network, rng, send)
        self.latency = latency
        self._admits = latency + EVENT_DELAY if admits is None else admits

    def touch(self, down: bool, stamped_after: int, told_after: int) -> None:
        """Press or release. The page's pongs do not count it until `told_after` has passed."""
        now = self._agenda.now
        self._agenda.at(
            now + told_after, partial(self._notice, down, now + stamped_after, self.latency)
        )

    def _say(self, message: Up) -> None:
        if isinstance(message, Pong | Hello):
            slack = self._admits if isinstance(message, Pong) else self.latency
            message = replace(message, slack=slack)
        super()._say(message)
