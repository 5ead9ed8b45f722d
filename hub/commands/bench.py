"""`tablebell bench`: how fair and how quick the hub is, on this machine."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import click
import rich.progress
from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from hub.bench import bell, broker, buzzer, chart, fairness, head_start, honesty, speed, teams
from hub.bench.bell import owners
from hub.bench.findings import CannotMeasure, Figures, Finding, T, Target, Track

PARTS = ("bell", "buzzer", "fairness", "honesty", "head-start", "broker", "speed", "teams")
VERDICTS = {True: ("met", "green"), False: ("MISSED", "bold red"), None: ("not measured", "yellow")}


@click.command("bench")
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--quick", is_flag=True, help="Small samples: to see it run, not to quote.")
@click.option(
    "--chart",
    "chart_file",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    default="fairness.svg",
    show_default=True,
    metavar="FILE",
    help="Where the fairness part draws its chart.",
)
@click.option(
    "--from",
    "report",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="A report from the settings page: how often did the hub agree with that table?",
)
def command(parts: tuple[str, ...], quick: bool, chart_file: Path, report: Path | None) -> None:
    """Measure fairness and speed, and say which targets are met.

    With no part named, it runs them all, which takes about an hour. The hands, the seats and
    their networks are simulated. The last three parts need Mosquitto and a quiet machine.
    """
    console = Console(markup=False, highlight=False)
    if report:
        if parts != ("bell",):
            raise click.UsageError("--from goes only with the part bell.")
        try:
            _show_figures(console, owners.agreement(owners.read(report)))
        except (ValueError, OSError) as error:
            raise click.ClickException(str(error)) from None
        return
    if not chart_file.parent.is_dir():
        raise click.ClickException(f"Cannot write {chart_file}: its folder does not exist.")
    runs: dict[str, Callable[[bool, Track], Iterator[Finding]]] = {
        "bell": bell.run,
        "buzzer": buzzer.run,
        "fairness": partial(_fairness, chart_file),
        "honesty": honesty.run,
        "head-start": head_start.run,
        "broker": broker.run,
        "speed": speed.run,
        "teams": teams.run,
    }
    for part in parts or PARTS:
        console.rule(f"{part}{', on small samples' if quick else ''}")
        try:
            _show(console, runs[part](quick, _track))
        except OSError as error:
            raise click.ClickException(f"The {part} part stopped: {error}") from None


def _fairness(chart_file: Path, quick: bool, track: Track) -> Iterator[Finding]:
    trials = fairness.measure(quick, track)
    yield from fairness.findings(trials)
    charted = {name: trial for name, trial in trials.items() if fairness.MODELS[name].charted}
    chart_file.write_text(chart.draw(charted), encoding="utf-8")
    click.echo(f"Drew {chart_file}.\n")


def _track(steps: Iterable[T], total: int, what: str) -> Iterable[T]:
    # Redrawn only between steps: a thread that drew meanwhile would disturb the timings.
    return rich.progress.track(steps, what, total, auto_refresh=False, console=Console(stderr=True))


def _show(console: Console, findings: Iterator[Finding]) -> None:
    targets = []
    try:
        for finding in findings:
            if isinstance(finding, Figures):
                _show_figures(console, finding)
            else:
                targets.append(finding)
    except CannotMeasure as cause:
        targets.append(Target("All of this part", str(cause), None))
    table = Table("Target", "Measured", Column(no_wrap=True), box=SIMPLE_HEAD)
    for target in targets:
        table.add_row(target.claim, target.measured, Text(*VERDICTS[target.met]))
    console.print(table)


def _show_figures(console: Console, figures: Figures) -> None:
    first, *others = figures.columns
    columns = (Column(name, justify="right") for name in others)
    table = Table(first, *columns, box=SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    for row in figures.rows:
        table.add_row(*row)
    console.print(figures.title, style="bold")
    console.print(table)
