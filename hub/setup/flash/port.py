"""Finds the board's serial port, and finds it again after a restart."""

from hub import system
from hub.inputs.devices.usb import ports as serial_ports


class Port:
    """A chip's own USB port vanishes when the chip restarts, and may return under another name."""

    def __init__(self, name: str) -> None:
        self._name = name
        own = system.port_identity(name)
        self._others = {
            other for other in serial_ports.likely_seats() if system.port_identity(other) != own
        }

    def name(self) -> str:
        """The port's name now. It never becomes that of a board that was there all along."""
        if not serial_ports.is_plugged_in(self._name):
            new = set(serial_ports.likely_seats()) - self._others
            if len(new) == 1:
                self._name = new.pop()
        return self._name


def find_port(named: str | None) -> Port:
    ports = [named] if named else serial_ports.likely_seats()
    if not ports:
        raise ValueError(
            "No board is plugged in. Check the cable (some carry only power), or give --port."
        )
    if len(ports) > 1:
        raise ValueError(f"Several boards are plugged in. Choose with --port: {', '.join(ports)}.")
    try:
        serial_ports.open_port(ports[0]).close()
    except system.PORT_ERRORS as error:
        why = serial_ports.why_not(ports[0], error)
        raise ValueError(why.replace("--serial", "--port") if "--serial" in why else why) from None
    return Port(ports[0])
