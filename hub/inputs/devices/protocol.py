"""The seat protocol, version 1, as the hub reads and writes it."""

from typing import Annotated, Any, Literal

import msgspec

MAX_MESSAGE = 1024

Count = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
Time = Annotated[int, msgspec.Meta(ge=-(2**62), le=2**62)]
Name = Annotated[str, msgspec.Meta(min_length=1, max_length=64)]


class Message(msgspec.Struct, frozen=True, tag_field="t", tag=str.lower, omit_defaults=True):
    def encode(self) -> bytes:
        return msgspec.json.encode(self)


class Hello(Message, frozen=True):
    v: Literal[1]
    id: Name
    boot: Name
    fw: str = ""
    slack: Count | None = None
    """The smallest slack that this seat's edges will have."""


class Pong(Message, frozen=True):
    boot: Name
    n: Count
    rx: Time
    tx: Time
    seq: Count
    slack: Count | None = None
    """A press made up to this long before `tx` may be missing from `seq`."""


class Edge(Message, frozen=True):
    boot: Name
    seq: Count
    down: bool
    us: Time
    slack: Count
    args: dict[str, Any] = msgspec.field(default_factory=dict)


class Ping(Message, frozen=True):
    n: int


class Ack(Message, frozen=True):
    boot: str
    seq: int


class SetLight(Message, frozen=True, tag="light"):
    rgb: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-fA-F]{6}\Z")]
    mode: Annotated[str, msgspec.Meta(pattern=r"\A(on|off|blink)\Z")]


Up = Hello | Pong | Edge
Down = Ping | Ack | SetLight

_UP = msgspec.json.Decoder(Up)
_DOWN = msgspec.json.Decoder(Down)


def read_up(message: bytes) -> Up | None:
    """Returns None for noise, an unknown type or a field that cannot be right."""
    if len(message) > MAX_MESSAGE:
        return None
    try:
        up: Up = _UP.decode(message)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
    return up


def read_down(message: bytes) -> Down | None:
    try:
        down: Down = _DOWN.decode(message)
    except msgspec.DecodeError:
        return None
    return down
