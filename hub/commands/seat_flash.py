"""`tablebell seat flash`: from a bare ESP32 to a seat that says hello."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click
from rich.console import Console
from rich.text import Text

from firmware import settings
from hub.commands.options import config_option, data_option
from hub.inputs.devices import seat_ids
from hub.setup.flash import board, boot_pins, image, steps, tools
from hub.setup.flash import settings as flash_settings
from hub.setup.flash.chips import Chip
from hub.setup.flash.image import Image
from hub.setup.flash.port import find_port
from hub.setup.flash.tools import Progress
from hub.store import config

PASSWORD_VARIABLE = "TABLEBELL_WIFI_PASSWORD"
PARTS = {"button": "button", "lamp": "lamp", "pixel": "NeoPixel"}


@click.command("flash")
@click.argument("id")
@click.option(
    "--port",
    "port_name",
    metavar="PORT",
    help="The board's serial port, if it is not the only one.",
)
@click.option(
    "--wifi", metavar="NAME", help="The network to join. Without it, a new seat uses USB."
)
@click.option("--cable", is_flag=True, help="Make a Wi-Fi seat forget its network, and use USB.")
@click.option("--broker", metavar="HOST[:PORT]", help="The hub, if it is not this machine.")
@click.option(
    "--micropython",
    "image_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="MicroPython's .bin file, instead of fetching it. A board that needs it is erased.",
)
@click.option("--button-pin", type=int, metavar="GPIO", help="Instead of the chip's default.")
@click.option("--lamp-pin", type=int, metavar="GPIO", help="Instead of the chip's default.")
@click.option("--pixel-pin", type=int, metavar="GPIO", help="Instead of the chip's default.")
@click.option("--pixels", type=click.IntRange(1, 64), help="How many NeoPixels it has, if not one.")
@click.option(
    "--wifi-power",
    type=click.FloatRange(2, 20),
    metavar="DBM",
    help="Some small C3 boards join only at 8.5.",
)
@click.option(
    "--wait",
    type=click.IntRange(0),
    default=30,
    metavar="SECONDS",
    help="How long to wait for its hello: 30, or 0 not to.",
)
@data_option
@config_option
def command(
    id: str,
    port_name: str | None,
    wifi: str | None,
    cable: bool,
    broker: str | None,
    image_file: Path | None,
    button_pin: int | None,
    lamp_pin: int | None,
    pixel_pin: int | None,
    pixels: int | None,
    wifi_power: float | None,
    wait: int,
    data: Path,
    config_file: Path | None,
) -> None:
    """Put the seat firmware and its settings on an ESP32.

    A board that is a seat already keeps the pins and the network that you do not give.
    The Wi-Fi password is asked for, unless TABLEBELL_WIFI_PASSWORD holds it.
    """
    try:
        tools.require()
        seat_ids.check_login(id)
        network, address = None, None
        if wifi is not None and cable:
            raise ValueError("Give --wifi or --cable, not both.")
        if wifi is not None:
            hubs = config.load(config_file, data).choose_broker()
            address = flash_settings.broker(broker, hubs, data)
            network = flash_settings.wifi(wifi, _password(), wifi_power)
        elif broker is not None or wifi_power is not None:
            raise ValueError("--broker and --wifi-power are for a Wi-Fi seat: add --wifi NAME.")
        port = find_port(port_name)
        found = steps.with_micropython(port, partial(_micropython, image_file), _step)
        click.echo(f"It is an {found.chip.name} with MicroPython {steps.dotted(found.version)}.")
        before = board.settings_on(port) if found.is_seat else {}
        if not cable:
            network, address = flash_settings.network(network, address, before)
        wiring = flash_settings.wiring(found.chip, button_pin, lamp_pin, pixel_pin, before)
        for warning in boot_pins.warnings(found.chip, wiring):
            click.echo(f"Warning: {warning}", err=True)
        chosen: dict[str, object] = {"format": settings.FORMAT, "id": id, **wiring}
        chosen["pixels"] = pixels or before.get("pixels", 1)
        if address:
            chosen |= {"wifi": network, "broker": steps.enrol(data, id, address)}
            click.echo(f"It will look for the hub at {address}.")
        steps.copy(port, found, chosen, _step)
        places = (f"{PARTS[part]} on GPIO{pin}" for part, pin in wiring.items() if pin is not None)
        click.echo(f"It has its {', '.join(places)}.")
        if wait:
            steps.await_hello(port, id, address, wait, _step)
            by_usb = f"over USB. Use it with `tablebell serve --serial {port.name()}`."
            click.echo(f"Seat {id} says hello {'over Wi-Fi.' if address else by_usb}")
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None


def _password() -> str:
    if PASSWORD_VARIABLE in os.environ:
        return os.environ[PASSWORD_VARIABLE]
    if sys.stdin.isatty():
        return str(click.prompt("Wi-Fi password", "", hide_input=True, show_default=False))
    if line := sys.stdin.readline():
        return line.rstrip("\r\n")
    raise ValueError(
        f"There is no terminal to ask for the Wi-Fi password: set {PASSWORD_VARIABLE}."
    )


def _micropython(file: Path | None, chip: Chip) -> Image:
    if file:
        return Image(file.name, file.read_bytes())
    lack = steps.lacks_micropython(chip)
    question = f"{lack} Fetch {image.RELEASE} from micropython.org, and erase the board for it?"
    if not (sys.stdin.isatty() and click.confirm(question)):
        raise ValueError(
            f"{lack} Download {image.address(chip)} and add --micropython FILE. "
            "It erases the board."
        )
    return steps.fetch(chip, _step)


@contextmanager
def _step(title: str) -> Iterator[Progress]:
    click.echo(f"{title}...")
    with Console().status("") as spinner:
        yield lambda line: spinner.update(Text(line))
