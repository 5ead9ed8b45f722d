"""`tablebell calibrate`: how well real seats agree, with one switch wired to them all."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

import click
from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Column, Table

from hub.commands import options
from hub.commands.findings import tell, tidily
from hub.inputs.devices.pins import gpio_chip
from hub.inputs.timing.span import MS
from hub.setup.calibrate import simulated
from hub.setup.calibrate.presses import collect, ready_seats
from hub.setup.calibrate.report import advise, pair_figures, seat_figures
from hub.setup.calibrate.samples import PressLog, Sample, save
from hub.setup.rig import STOP_THE_HUB, Plan, Rig, wifi_seats
from hub.store.config import load
from hub.store.journal.lock import hub_runs


@click.command("calibrate")
@click.option(
    "--presses",
    type=click.IntRange(5, 500),
    default=50,
    show_default=True,
    metavar="N",
    help="Ctrl-C stops sooner, and still reports.",
)
@click.option(
    "--save",
    "file",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write every sample to a new CSV file.",
)
@click.option("--simulate", is_flag=True, help="Try it on simulated seats, with no hardware.")
@options.data_option
@options.config_option
@options.host_option
@options.broker_option
@options.mqtt_port_option
@options.serial_option
@options.wait_option
def command(
    presses: int,
    file: Path | None,
    simulate: bool,
    data: Path,
    config_file: Path | None,
    host: str,
    broker: str | None,
    mqtt_port: int,
    serial: tuple[str, ...],
    wait: int,
) -> None:
    """Measure your seats' timing against the hub's pin.

    Wire the bell's switch to two or more seats as well, stop the hub, and press when asked.
    """
    with tidily() as parts:
        if file:
            _check_new(file)
        if simulate:
            late = f"{simulated.LAG // MS} ms"
            click.echo(f"SIMULATED, not measured. One seat is made {late} late, to show a fault.")
            samples = simulated.simulate(presses)
        else:
            config = load(config_file, data)
            chosen = config.choose_broker(broker)
            plan = Plan(data, config, "auto", chosen, host, mqtt_port, serial, wifi_seats(data))
            samples = _measure(parts, plan, presses, wait)
        faults = _report(samples, "simulated" if simulate else "measured")
        if file:
            save(samples, file, simulated=simulate)
            click.echo(f"The samples are in {file}.")
    sys.exit(1 if faults and not simulate else 0)


def _check_new(file: Path) -> None:
    """Check the file's name first, so that a bad one does not waste all the presses."""
    if file.exists() or file.is_symlink():
        raise ValueError(f"{file} exists. Give --save a new name.")
    if not (file.parent.is_dir() and os.access(file.parent, os.W_OK | os.X_OK)):
        raise ValueError(f"Cannot write {file}: its folder is missing, or closed to this user.")


def _measure(parts: ExitStack, plan: Plan, presses: int, wait: int) -> list[Sample]:
    if parts.enter_context(hub_runs(plan.data)):
        raise ValueError(f"A hub is using {plan.data}, and the pins. {STOP_THE_HUB}")
    if not gpio_chip.on_a_pi():
        raise ValueError("This is not a Raspberry Pi, so there is no bell pin. Try --simulate.")
    if "bell" not in plan.config.pins:
        raise ValueError("The config file turns the bell's pin off, and calibrate needs it.")
    click.echo("Waiting for the seats...")
    rig, press_log = Rig(parts, plan), PressLog()
    seats = ready_seats(rig, wait)
    with suppress(KeyboardInterrupt):
        click.echo(
            f"Found {', '.join(seats)}. Press the bell {presses} times, about once a second."
        )
        for line in collect(rig, press_log, presses):
            click.echo(line)
    if not (samples := press_log.samples()[:presses]):
        raise ValueError("No press reached both the bell's pin and a seat. Check the wires.")
    if left_out := [id for id in seats if not any(id in sample for sample in samples)]:
        click.echo(f"Left out, having felt none of these presses: {', '.join(left_out)}.")
    return samples


def _report(samples: Sequence[Sample], source: str) -> int:
    seats, pairs = list(seat_figures(samples)), list(pair_figures(samples))
    _table(
        f"Each seat against the bell's pin, in ms ({source})",
        ["seat", "bias", "spread", "claimed", "spans held", "missed"],
        [
            (
                seat.id,
                f"{seat.bias / MS:+.2f}",
                f"±{seat.spread / MS:.2f}",
                f"±{seat.claimed / MS:.2f}",
                f"{seat.held} of {seat.presses}",
                str(seat.missed),
            )
            for seat in seats
        ],
    )
    if pairs:
        _table(
            f"The seats' disagreement, in ms ({source})",
            ["seats", "typical", "worst", "false winners"],
            [
                (
                    ", ".join(pair.ids),
                    f"{pair.typical / MS:.2f}",
                    f"{pair.worst / MS:.2f}",
                    f"{pair.false_winners} of {pair.presses}",
                )
                for pair in pairs
            ],
        )
    click.echo()
    return tell(advise(seats, pairs))


def _table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    figures = (Column(heading, justify="right") for heading in headings[1:])
    table = Table(Column(headings[0], overflow="fold"), *figures, box=SIMPLE_HEAD, show_edge=False)
    for row in rows:
        table.add_row(*row)
    click.echo(f"\n{title}")
    Console(markup=False, highlight=False, emoji=False).print(table)
