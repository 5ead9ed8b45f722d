"""Opening the TV in this machine's browser."""

import os
import sys
import threading
import webbrowser

import click

from hub import system

no_browser_option = click.option("--no-browser", is_flag=True, help="Do not open the TV.")


def at_a_desktop() -> bool:
    """Whether someone has typed the command at this machine's own screen."""
    return sys.stdout.isatty() and not os.environ.get("SSH_CONNECTION") and system.has_a_desktop()


def open_tv(address: str, key: str) -> None:
    # This needs a thread, because opening a text browser would block.
    threading.Thread(target=webbrowser.open, args=[f"{address}?key={key}"], daemon=True).start()
