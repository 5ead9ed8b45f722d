"""`tablebell key`: lets the first phone in, where no screen shows the QR code yet."""

from pathlib import Path

import click

from hub.commands import inviting
from hub.commands.options import config_option, data_option, host_option, port_option
from hub.inputs.devices.web.table_key import table_key
from hub.store.config import load


@click.command("key")
@data_option
@config_option
@host_option
@port_option
def command(data: Path, config_file: Path | None, host: str, port: int) -> None:
    """Show the QR code that gives a phone the table key.

    That phone can then let a smart TV in. Give it the same options as `serve`.
    """
    try:
        if not (data / "key").exists():
            raise ValueError(f"No hub has run on {data}. Start it first, or give its --data.")
        code = inviting.terminal_code(table_key(data), host, port, load(config_file, data).address)
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None
    if not code:
        raise click.ClickException("No phone can reach this hub, as it is on no network.")
    click.echo(code)
