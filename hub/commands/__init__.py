"""The command line, one file a command: the only place that wires parts together."""

from importlib import import_module
from typing import Any

import click

from hub import system

COMMANDS = (
    "demo",
    "serve",
    "key",
    "seat",
    "listener",
    "doctor",
    "pi-setup",
    "pi-online",
    "calibrate",
    "bench",
    "history",
    "deck",
    "print",
)


class LazyGroup(click.Group):
    """Imports only the command that runs, which keeps the hub small and quick to start."""

    def main(self, *args: Any, **options: Any) -> Any:
        system.print_in_utf8()
        system.share_one_heap()
        # On Windows, click would take the * or the $ in a network's name for a pattern.
        return super().main(*args, windows_expand_args=False, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        return command


@click.group(cls=LazyGroup)
@click.version_option(package_name="tablebell")
def main() -> None:
    """A referee for table games: slam the bell, watch the TV."""
