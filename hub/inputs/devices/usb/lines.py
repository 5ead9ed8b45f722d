"""Cuts a serial port's bytes into messages, whatever noise lies between them."""

from hub.inputs.devices.protocol import MAX_MESSAGE


class Lines:
    """A message runs from a line's first `{` to its end. One that is too long is dropped."""

    def __init__(self) -> None:
        self._partial = b""

    def feed(self, chunk: bytes) -> list[bytes]:
        *lines, rest = (self._partial + chunk).replace(b"\r", b"\n").split(b"\n")
        self._partial = _from_brace(rest)[: MAX_MESSAGE + 1]
        return [message for message in map(_from_brace, lines) if 0 < len(message) <= MAX_MESSAGE]


def _from_brace(line: bytes) -> bytes:
    _noise, brace, rest = line.partition(b"{")
    return brace + rest
