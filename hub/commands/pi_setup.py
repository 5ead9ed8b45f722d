"""`tablebell pi-setup`: makes a Raspberry Pi boot into the lobby."""

import re
import shlex
import sys
import textwrap
from functools import partial
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from hub import system
from hub.inputs.devices.addresses import HOTSPOT
from hub.setup.pi import borrow, checks, hotspot, installed, upgrade
from hub.setup.pi import changes as pi
from hub.setup.pi.files import PROFILE, File, Symlink, Wishes
from hub.setup.pi.machine import Machine, SetupError
from hub.text_file import BadFile

_FOLDER = click.Path(file_okay=False, resolve_path=True, readable=False, path_type=Path)


@click.command("pi-setup")
@click.option("--dry-run", is_flag=True, help="Print every change and make none. Needs no root.")
@click.option("--remove", is_flag=True, help="Undo the set-up. The data folder stays.")
@click.option("--keep", is_flag=True, help="Keep the old hub until the new one works, as make pi.")
@click.option("--reset", is_flag=True, help="Put the options that are not given back to default.")
@click.option("--user", metavar="NAME", help="Who runs the hub. Default: whoever ran sudo.")
@click.option("--data", type=_FOLDER, metavar="DIR", help="Default: that user's data folder.")
@click.option("--port", type=click.IntRange(1024, 65535), default=8080, help="The web port.")
@click.option("--serial", multiple=True, metavar="PORT|auto", help="USB seats, as for serve.")
@click.option("--kiosk/--no-kiosk", default=True, help="Show the table on the Pi's own screen.")
@click.option("--hotspot", metavar="NAME", help="Make a 2.4 GHz Wi-Fi network of this name.")
@click.option("--no-hotspot", is_flag=True, help="Do without one, and use the home network.")
@click.option("--yes", is_flag=True, help="Go on even if the Wi-Fi connection will be cut.")
@click.option(
    "--root",
    type=_FOLDER,
    default="/",
    metavar="DIR",
    help="Write the files under this folder, and run no commands.",
)
def command(
    dry_run: bool,
    remove: bool,
    keep: bool,
    reset: bool,
    no_hotspot: bool,
    yes: bool,
    root: Path,
    **options: Any,
) -> None:
    """Make a Raspberry Pi boot into the lobby. Options that are not given stay as they were."""
    if system.WINDOWS:
        raise click.ClickException("pi-setup is for a Raspberry Pi, and this is not one.")
    machine = Machine(root)
    for_real = machine.live and not dry_run
    asking = for_real and not yes
    apply = partial(_apply, machine, dry_run=dry_run)
    if no_hotspot and options["hotspot"]:
        raise click.UsageError("Give --hotspot or --no-hotspot, not both.")
    try:
        if for_real:
            checks.check_may_change_this_machine()
        old = None if remove or reset else installed.wishes(machine)
        options |= _kept(old, options) | ({"hotspot": None} if no_hotspot else {})
        offer = keep and not (remove or reset or old or no_hotspot or options["hotspot"])
        if offer and _takes_the_hotspot(ask=asking):
            options["hotspot"], asking = hotspot.USUAL_NAME, False
        wishes = None if remove else _wishes(machine, for_real, **options)
        changes = pi.installing(machine, wishes) if wishes else pi.removing(machine)
        if changes:
            _warn_of_a_cut(machine, wishes, ask=asking)
        if keep and for_real and changes and old and wishes and pi.finished(machine):
            upgrade.replace_hub(machine, old, wishes, changes, apply)
            _after_an_upgrade(machine, old, wishes)
            return
        for change in changes:
            apply(change)
        click.echo(_outcome(machine, wishes, changed=bool(changes), dry_run=dry_run))
        if keep and wishes and changes and for_real and not yes:
            _offer_to_reboot(machine)
    except (SetupError, BadFile, OSError) as error:
        raise click.ClickException(str(error)) from None


def _apply(machine: Machine, change: pi.Change, *, dry_run: bool) -> None:
    click.echo(_describe(machine, change, in_full=dry_run))
    if not dry_run:
        pi.apply(machine, change)


def _kept(old: Wishes | None, options: dict[str, Any]) -> dict[str, Any]:
    source = click.get_current_context().get_parameter_source
    return {
        name: getattr(old, name)
        for name in options
        if old and source(name) is ParameterSource.DEFAULT
    }


def _takes_the_hotspot(*, ask: bool) -> bool:
    return not ask or click.confirm(
        "A hotspot lets phones and seats reach the Pi in any house. It suits up to seven devices.\n"
        "From the next boot it takes the Pi off your Wi-Fi, SSH and internet included.\n"
        "Make one?",
        default=True,
        err=True,
    )


def _offer_to_reboot(machine: Machine) -> None:
    if sys.stdin.isatty() and click.confirm("Reboot now?", default=True, err=True):
        machine.run("systemctl", "reboot")


def _after_an_upgrade(machine: Machine, old: Wishes, new: Wishes) -> None:
    click.echo("The new hub is running.")
    if (old.kiosk, old.hotspot, old.port) != (new.kiosk, new.hotspot, new.port):
        click.echo(_outcome(machine, new, changed=True, dry_run=False))
    if new.hotspot and borrow.under_way(machine):
        click.echo("The hotspot is coming back.")
        borrow.end(machine)


def _wishes(
    machine: Machine, for_real: bool, user: str | None, data: Path | None, **options: Any
) -> Wishes:
    name, home = checks.account(user, must_exist=for_real)
    wishes = Wishes(checks.program(), name, data or home / ".local/share/tablebell", **options)
    checks.check_wishes(wishes)
    if for_real:
        checks.check_hub_would_work(machine, wishes)
    return wishes


def _warn_of_a_cut(machine: Machine, wishes: Wishes | None, *, ask: bool) -> None:
    if warning := hotspot.cut_warning(machine, wanted=bool(wishes and wishes.hotspot)):
        click.echo(f"Warning: {warning}", err=True)
        if ask:
            click.confirm("Go on?", abort=True, err=True)


def _describe(machine: Machine, change: pi.Change, *, in_full: bool) -> str:
    match change:
        case pi.Run(words):
            return f"{'run' if machine.live else 'skip':6} {shlex.join(words)}"
        case pi.Delete(name):
            return f"delete {machine.path(name)}"
    if isinstance(change.content, Symlink):
        return f"link   {machine.path(change.name)} -> {change.content.target}"
    heading = f"write  {machine.path(change.name)} (mode {change.content.mode:o})"
    return f"{heading}\n{_shown(change.content)}" if in_full else heading


def _shown(file: File) -> str:
    return textwrap.indent(re.sub(r"(?m)^psk=.*", "psk=(hidden)", file.text), " " * 9)


def _outcome(machine: Machine, wishes: Wishes | None, *, changed: bool, dry_run: bool) -> str:
    if dry_run:
        return "This was a dry run: nothing was changed." if changed else "Nothing to change."
    if not changed:
        lines = ["Nothing to change."]
    elif not wishes:
        lines = ["Removed. The data folder and the apt packages are still there."]
    else:
        lines = ["Done. Reboot the Pi to finish." if machine.live else f"Wrote to {machine.root}."]
    if wishes and wishes.hotspot:
        secret = hotspot.password(machine) if sys.stdout.isatty() else f"in {PROFILE}"
        lines.append(f"Hotspot: {wishes.hotspot}   hub: {HOTSPOT}   password: {secret}")
    if wishes and changed and machine.live:
        words = ["tablebell", "key", "--data", str(wishes.data), "--port", str(wishes.port)]
        lines.append(f"If the Pi has no screen, let the first phone in with: {shlex.join(words)}")
    return "\n".join(lines)
