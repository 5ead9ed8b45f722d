"""How `doctor` and `calibrate` print their findings, and how they are stopped."""

import signal
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

import click

from hub.setup.findings import Finding

COLOURS = {"ok": "green", "note": "yellow", "fault": "red"}


def tell(findings: Iterable[Finding]) -> int:
    """Print each finding on one line, so that its cure can be copied. Return how many are
    faults."""
    faults = 0
    for verdict, about, text in findings:
        click.echo(f"{click.style(f'{verdict:<5}', COLOURS[verdict])}  {about:<10} {text}")
        faults += verdict == "fault"
    return faults


@contextmanager
def tidily() -> Iterator[ExitStack]:
    """A stack for devices, which SIGTERM closes as Ctrl-C does. Errors become one line."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with ExitStack() as parts:
            yield parts
    except BrokenPipeError:
        raise
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None
    finally:
        signal.signal(signal.SIGTERM, before)
