"""Works out where the TV sends the phones."""

import re
from collections.abc import Callable
from contextlib import suppress
from io import StringIO

import click
import segno

from hub import system
from hub.inputs.devices import hotspot
from hub.inputs.devices.addresses import HOTSPOT, IN_WSL, LOOPBACK_FOR, own_address
from web_dashboard.access import Access
from web_dashboard.invitation import Invitation


def access(
    key: str, found: Callable[[], str | None], port: int, chosen: Callable[[], str | None]
) -> Access:
    """`found` gives the address that the hub has now, and `chosen` the one in the config file."""
    own = hotspot.of_this_hub()
    out_of_reach = IN_WSL if system.hidden_in_wsl() else None

    def address() -> str:
        host = chosen() or (None if out_of_reach else found()) or ""
        return f"{host}:{port}" if host and not re.search(r":\d+$", host) else host

    def wifi() -> tuple[str, str] | None:
        return (own.name, own.password) if own and found() == HOTSPOT else None

    return Access(key, address, wifi, chosen, out_of_reach)


def terminal_code(key: str, host: str, port: int, chosen: str | None) -> str | None:
    """The TV's QR code as text, for a hub that listens on `host`.

    If no phone can reach it, this gives the cure where one is known, or else None.
    """

    def found() -> str | None:
        with suppress(ValueError):
            return own_address() if host in LOOPBACK_FOR else f"[{host}]" if ":" in host else host
        return None

    admits = access(key, found, port, lambda: chosen)
    if not (link := Invitation(admits.address(), None).link(key)):
        return admits.out_of_reach
    code = StringIO()
    segno.make_qr(link, error="l").terminal(code, compact=True)
    # The colours are set, because a terminal with a light background would invert the code.
    lines = [
        click.style(one, fg="bright_white", bg="black") for one in code.getvalue().splitlines()
    ]
    return "\n".join([*lines, f"Scan this with a phone, or open {link}"])
