"""`tablebell serve`: the hub."""

import sys
from contextlib import closing
from pathlib import Path

import click

from hub.commands import inviting
from hub.commands.browser import at_a_desktop, no_browser_option, open_tv
from hub.commands.options import (
    broker_option,
    config_option,
    data_option,
    gpio_option,
    host_option,
    mqtt_port_option,
    port_option,
    serial_option,
)
from hub.commands.wiring import Hub, announce, listening, running
from hub.inputs.devices.keep_awake import KeepAwake
from hub.store.config import load
from hub.store.config.broker import BrokerAddress


@click.command("serve")
@data_option
@config_option
@host_option
@port_option
@gpio_option
@broker_option
@mqtt_port_option
@serial_option
@click.option("--new-key", is_flag=True, help="Change the table key. Phones must scan again.")
@no_browser_option
def command(
    data: Path,
    config_file: Path | None,
    host: str,
    port: int,
    gpio: str,
    broker: str | None,
    mqtt_port: int,
    serial: tuple[str, ...],
    new_key: bool,
    no_browser: bool,
) -> None:
    """Run the hub, and resume the game that was under way.

    From a desktop's terminal, it opens the TV in the browser. In any other terminal,
    it shows the QR code for the first phone.
    """
    with running() as (parts, until_stopped):
        config = load(config_file, data)
        chosen = config.choose_broker(broker)
        hub = Hub(parts, data, config, gpio, config_file)
        listener = listening(parts, host, port)
        if isinstance(chosen, BrokerAddress):
            hub.join_broker(chosen)
        elif chosen == "auto":
            hub.run_broker(host, mqtt_port)
        hub.open_serial((*serial, *config.serial))
        address, key = hub.show(listener, new_key=new_key)
        hub.loop.watch(parts.enter_context(closing(KeepAwake(hub.loop.state))).on_event)
        announce(address, key, data)
        if not no_browser and at_a_desktop():
            open_tv(address, key)
        elif sys.stdout.isatty():  # The key goes to a terminal, but never to a log.
            code = inviting.terminal_code(key, host, listener.getsockname()[1], config.address)
            click.echo(code, nl=bool(code))
        until_stopped(hub)
