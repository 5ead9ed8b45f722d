"""What the config file can set, with the defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hub import pins
from hub.inputs.timing.timers import Timers
from hub.store.config.broker import BrokerAddress
from hub.store.config.strip import StripAddress

BUTTONS = ("bell", "challenge", *(f"wired-{n}" for n in range(1, len(pins.SEATS) + 1)))


def _by_button(*numbers: int) -> Mapping[str, int]:
    return dict(zip(BUTTONS, numbers, strict=True))


@dataclass(frozen=True)
class Config:
    """`pins` and `lamps` give BCM numbers by button, and leave out what is turned off."""

    pins: Mapping[str, int] = field(
        default_factory=lambda: _by_button(pins.BELL, pins.CHALLENGE, *pins.SEATS)
    )
    lamps: Mapping[str, int] = field(
        default_factory=lambda: _by_button(pins.BELL_LAMP, pins.CHALLENGE_LAMP, *pins.SEAT_LAMPS)
    )
    chip: int | None = None
    address: str | None = None
    normally_closed: frozenset[str] = frozenset()
    timers: Timers = field(default_factory=Timers)
    broker: str | None = field(default=None, repr=False)  # It may hold a password.
    serial: tuple[str, ...] = ()
    """These ports are added to those of `--serial`."""
    wled: StripAddress | None = None

    def choose_broker(self, flag: str | None = None) -> BrokerAddress | str:
        """Returns an outside broker's address, `auto` or `off`. The flag overrides the file."""
        broker = flag or self.broker or "auto"
        return broker if broker in ("auto", "off") else BrokerAddress.parse(broker)
