"""`tablebell seat`: the logins of Wi-Fi seats."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import click

from hub.commands import seat_flash
from hub.commands.options import data_option
from hub.inputs.devices.wifi import credentials


@click.group("seat")
def command() -> None:
    """Add, list, remove and flash seats."""


command.add_command(seat_flash.command, "flash")


@command.command()
@click.argument("id")
@data_option
def add(id: str, data: Path) -> None:
    """Print a Wi-Fi seat's login as JSON, the same each time."""
    with _in_one_line():
        click.echo(json.dumps(asdict(credentials.add_seat(data, id))))


@command.command("list")
@data_option
def list_(data: Path) -> None:
    """Print each Wi-Fi seat's id and topic."""
    with _in_one_line():
        logins = credentials.list_seats(data)
    for login in logins:
        click.echo(f"{login.id}\t{login.topic}")
    if not logins:
        click.echo(f"No Wi-Fi seats in {data}. Add one with `tablebell seat add ID`.", err=True)


@command.command()
@click.argument("id")
@data_option
def remove(id: str, data: Path) -> None:
    """Revoke a Wi-Fi seat's password, and disconnect it."""
    with _in_one_line():
        credentials.remove_seat(data, id)
    click.echo(f"Removed {id}. The hub's broker no longer accepts its password.")


@contextmanager
def _in_one_line() -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None
