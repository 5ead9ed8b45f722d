"""What a device puts on the table's queue. Times are on the hub's clock."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

WIRED_SEATS = tuple(f"wired-{number}" for number in range(1, 8))


class Link(Protocol):
    """The connection on which the hub sends to a seat."""

    @property
    def kind(self) -> str:
        """The link's name in the API: mqtt, serial, web or sim."""

    @property
    def byte_us(self) -> int:
        """The least time that a byte spends on the wire; 0 unless it is surely a UART."""

    def send(self, seat: str, message: bytes) -> None:
        """Never blocks or raises: the protocol survives lost messages."""


@dataclass(frozen=True, slots=True)
class PinChanged:
    """A raw edge, bounce and all, of `bell`, `challenge` or one of `WIRED_SEATS`."""

    button: str
    down: bool
    at: int
    doubted: bool = False
    """The kernel's timestamp was unusable, so `at` is only when the edge arrived."""
    at_start: bool = False
    """It is no edge: the button was down when its pin was first read."""


@dataclass(frozen=True, slots=True)
class Heard:
    """One unparsed message. `seat` is None on a cable, where the seat's hello names it."""

    link: Link
    seat: str | None
    message: bytes
    at: int


@dataclass(frozen=True, slots=True)
class Trouble:
    """A sentence for the TV about a device that is down, or None once it is back."""

    device: str
    text: str | None


@dataclass(frozen=True, slots=True)
class Slept:
    """The machine has been asleep, and the hub's clock did not count that time."""

    lasted: int = 0


DeviceInput = PinChanged | Heard | Trouble | Slept
Post = Callable[[DeviceInput], None]
