"""Options that several commands share."""

from pathlib import Path

import click
from platformdirs import user_data_path

from hub.inputs.devices.addresses import MQTT_PORT

PORT = click.IntRange(0, 65535)

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=lambda: user_data_path("tablebell", appauthor=False),
    metavar="DIR",
    help="The folder for the journal, the table key, seat passwords and decks.",
)
config_option = click.option(
    "--config",
    "config_file",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path),
    metavar="FILE",
    help="Pins, timers and the broker. Without it, DIR/config.toml if there is one.",
)
host_option = click.option(
    "--host", default="0.0.0.0", metavar="H", help="Listen only on this address."
)
port_option = click.option(
    "--port", type=PORT, default=8080, show_default=True, metavar="N", help="The TV's."
)
gpio_option = click.option(
    "--gpio",
    type=click.Choice(["auto", "mock", "off"]),
    default="auto",
    help="auto: the real pins on a Raspberry Pi, and no wired buttons elsewhere.",
)
broker_option = click.option(
    "--broker",
    metavar="auto|off|mqtt://USER:PASSWORD@HOST:PORT",
    help="For Wi-Fi seats. auto, unless the config file says otherwise, runs Mosquitto.",
)
mqtt_port_option = click.option(
    "--mqtt-port",
    type=click.IntRange(1, 65535),
    default=MQTT_PORT,
    show_default=True,
    metavar="N",
    help="Where the hub's own Mosquitto listens.",
)
serial_option = click.option(
    "--serial", multiple=True, metavar="PORT|auto", help="A USB seat's. May be repeated."
)
wait_option = click.option(
    "--wait",
    type=click.IntRange(1, 3600),
    default=10,
    show_default=True,
    metavar="SECONDS",
    help="How long seats get to join.",
)
