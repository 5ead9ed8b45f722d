"""`tablebell pi-online`: borrows the home network, for an upgrade."""

import socket
from pathlib import Path

import click

from hub import system
from hub.inputs.devices.pins import gpio_chip
from hub.setup.pi import borrow
from hub.setup.pi.machine import Machine, SetupError


@click.command("pi-online")
@click.option("--minutes", type=click.IntRange(1, 1440), default=30, show_default=True)
@click.option("--done", is_flag=True, help="Bring the hotspot back now.")
def command(minutes: int, done: bool) -> None:
    """Swap the Pi's hotspot for your home Wi-Fi for a while."""
    if not gpio_chip.on_a_pi():
        raise click.ClickException("pi-online is for a Raspberry Pi, and this is not one.")
    if not system.is_root():
        raise click.ClickException("This needs root: run `sudo tablebell pi-online`.")
    machine = Machine(Path("/"))
    try:
        if not done:
            names = " or ".join(borrow.begin(machine, minutes))
            click.echo(
                f"The Pi is joining {names}. Find it there as {socket.gethostname()}.local.\n"
                f"The hotspot comes back after `make pi`, after a restart, in {minutes} min, "
                "or as soon as no network has let the Pi in."
            )
        elif borrow.under_way(machine):
            click.echo("The hotspot is coming back.")
            borrow.end(machine)
        else:
            click.echo("The Pi is not borrowing a network.")
    except SetupError as error:
        raise click.ClickException(str(error)) from None
