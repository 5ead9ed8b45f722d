"""`tablebell listener`: the login with which Home Assistant reads the table's events."""

import json
from pathlib import Path

import click

from hub.commands.options import data_option
from hub.inputs.devices.wifi import credentials


@click.command("listener")
@click.option("--remove", is_flag=True, help="Revoke the password, and disconnect who uses it.")
@data_option
def command(remove: bool, data: Path) -> None:
    """Print an MQTT login that can only read the table's events.

    It is for Home Assistant and the like, and is the same each time.
    """
    try:
        if remove:
            credentials.remove_listener(data)
            click.echo("Removed. The hub's broker no longer accepts the listener's password.")
        else:
            click.echo(json.dumps(credentials.add_listener(data)))
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None
