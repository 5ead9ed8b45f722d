"""One switch on a pin and on simulated seats, in virtual time."""

from collections.abc import Mapping
from functools import partial
from random import Random

from hub.inputs.devices.inputs import PinChanged
from hub.inputs.timing.span import MS, SECOND
from hub.inputs.timing.timers import Timers
from hub.setup.calibrate.samples import PressLog, Sample
from hub.setup.watch import Watch
from hub.sim.agenda import Agenda
from hub.sim.networks import CABLE, NETWORKS, Network
from hub.sim.seat import SimLink

LAG = 8 * MS
SEATS = {"usb": (CABLE, 0), "wifi": (NETWORKS["quiet"], 0), "late": (NETWORKS["quiet"], LAG)}


def simulate(
    presses: int, seats: Mapping[str, tuple[Network, int]] = SEATS, seed: int = 0
) -> list[Sample]:
    """Each seat has a network, and a lag that it does not admit to."""
    rng, agenda, press_log = Random(seed), Agenda(), PressLog()
    watch = Watch(Timers(), ["bell"], agenda.now, rng)
    watch.onlooker = press_log.feel
    link = SimLink(agenda, lambda news: watch.hear(news, agenda.now), rng)
    for id, (network, lag) in seats.items():
        link.add(id, network).lag = lag

    def switch(down: bool) -> None:
        watch.hear(PinChanged("bell", down, agenda.now), agenda.now)
        for seat in link.seats.values():
            seat.press(down)

    time = 3 * SECOND
    for _ in range(presses):
        agenda.at(time, partial(switch, True))
        agenda.at(time + 150 * MS, partial(switch, False))
        time += rng.randint(700 * MS, 1300 * MS)
    end = time + 3 * SECOND
    while agenda.now < end:
        dues = (end, agenda.due, watch.buttons.due)
        agenda.run_until(min(due for due in dues if due is not None))
        watch.buttons.tick(agenda.now)
    return press_log.samples()
