"""Finding and opening the ports that seats are plugged into."""

import errno
import socket
from pathlib import Path

import serial
from serial.tools.list_ports import comports

from hub import system
from hub.language import Text, reason

BAUD = 115200
PATIENCE = 0.1
"""Seconds that a read or a write may wait."""
UART_BYTE_US = 85  # Ten bits take 86.8 µs; a bridge's clock may run 2% fast.

ESPRESSIF = 0x303A  # The chip's own USB, which has no baud rate.
BRIDGES = {
    (0x10C4, 0xEA60),  # CP210x
    (0x10C4, 0xEA64),  # CP2102C
    (0x1A86, 0x7523),  # CH340
    (0x1A86, 0x55D3),  # CH343
    (0x1A86, 0x55D4),  # CH9102
    (0x0403, 0x6001),  # FT232R
}


def likely_seats() -> list[str]:
    """Ports with the USB ids of ESP32 boards, which some other gadgets share."""
    return sorted(
        device for device, ids in _usb_ids().items() if ids in BRIDGES or ids[0] == ESPRESSIF
    )


def byte_us(name: str) -> int:
    is_bridge = "://" not in name and _usb_ids().get(system.port_identity(name)) in BRIDGES
    return UART_BYTE_US if is_bridge else 0


def is_plugged_in(name: str) -> bool:
    """Windows opens a port to see whether it exists, which may reset the board."""
    return system.port_identity(name) in _usb_ids() if system.WINDOWS else Path(name).exists()


def _usb_ids() -> dict[str, tuple[int | None, int | None]]:
    try:
        return {port.device: (port.vid, port.pid) for port in comports()}
    except (OSError, TypeError, ValueError):  # A device left while pyserial was reading about it.
        return {}


def open_port(name: str) -> serial.Serial:
    """Leaves DTR and RTS alone: changing them is what resets most boards."""
    if "://" in name and not name.startswith("socket://"):
        raise ValueError(Text("only device paths and socket:// work"))
    port = serial.serial_for_url(
        name, BAUD, timeout=PATIENCE, write_timeout=PATIENCE, exclusive=True
    )
    if "://" in name:
        with socket.socket(fileno=socket.dup(port.fileno())) as line:
            # The copy shares this setting with pyserial's socket, which must not block.
            line.setblocking(False)
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return port


def read_some(port: serial.Serial) -> bytes:
    """Returns as soon as there is a byte, with all that has come. Empty if nothing comes."""
    data = port.read(1)
    while data and len(data) < 4096 and (waiting := port.in_waiting):
        data += port.read(waiting)
    return data


def why_not(name: str, error: Exception) -> str:
    """The cause and cure of a failure to open a port."""
    code = system.port_errno(error)
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO):
        return Text(
            "Nothing is plugged in at {port}. Check the cable: some carry only power.", port=name
        )
    if code in (errno.EACCES, errno.EPERM):
        return Text(
            "This user may not open {port}. "
            "Run `sudo usermod -aG dialout $USER`, then log in again.",
            port=name,
        )
    if code in (errno.EAGAIN, errno.EBUSY):
        return Text("Another program has {port} open. Close it.", port=name)
    return Text(
        "{port} does not open as a serial port ({cause}). Check --serial.",
        port=name,
        cause=reason(error),
    )
