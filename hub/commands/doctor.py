"""`tablebell doctor`: what is wrong, and the cure."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

import click

from hub import system
from hub.commands import options
from hub.commands.findings import tell, tidily
from hub.commands.wiring import listening
from hub.setup.doctor import folder
from hub.setup.doctor.devices import check_devices
from hub.setup.doctor.live import show_live
from hub.setup.doctor.running_hub import check_hub
from hub.setup.findings import Finding
from hub.setup.rig import STOP_THE_HUB, Plan, Rig, wifi_seats
from hub.store.config import BadFile, Config, load
from hub.store.config.broker import BrokerAddress
from hub.store.journal.lock import hub_runs


@click.command("doctor")
@options.data_option
@options.config_option
@options.host_option
@options.port_option
@options.gpio_option
@options.broker_option
@options.mqtt_port_option
@options.serial_option
@options.wait_option
@click.option("--live", is_flag=True, help="Then show each press and its bounce, until Ctrl-C.")
def command(
    data: Path,
    config_file: Path | None,
    host: str,
    port: int,
    gpio: str,
    broker: str | None,
    mqtt_port: int,
    serial: tuple[str, ...],
    wait: int,
    live: bool,
) -> None:
    """Find what is wrong, and give the cure. It changes nothing.

    Give it the options that `serve` has. If a hub is running on the data folder, doctor asks that
    hub; if none is, it tries the pins, the broker and the seats itself.
    """
    with tidily() as parts:
        visit = _Visit(parts, Plan(data, Config(), gpio, "off", host, mqtt_port, serial, ()))
        if live and visit.hub_runs:
            raise ValueError(f"--live needs the pins, and a hub is using {data}. {STOP_THE_HUB}")
        faults = tell(visit.check(config_file, broker, port, wait))
        click.echo(f"\n{faults or 'No'} fault{'s' * (faults != 1)} found.")
        if live and visit.rig:
            with suppress(KeyboardInterrupt):
                click.echo("Press each button in turn. Ctrl-C stops.")
                show_live(visit.rig, lambda name, text: click.echo(f"{name:<10} {text}"))
    sys.exit(1 if faults else 0)


class _Visit:
    """One run of the checks. It fills in the plan as it reads the files."""

    def __init__(self, parts: ExitStack, plan: Plan) -> None:
        self.rig: Rig | None = None
        self.hub_runs = False
        self._parts = parts
        self._plan = plan
        self._may_try_devices = True
        with suppress(PermissionError):  # The folder's check reports it.
            self.hub_runs = parts.enter_context(hub_runs(plan.data))

    def check(
        self, config_file: Path | None, broker: str | None, port: int, wait: int
    ) -> Iterator[Finding]:
        if system.is_root():
            text = "Root may open anything. To check permissions, run doctor as the hub's user."
            yield Finding("note", "user", text)
        yield from self._config(config_file, broker)
        yield from self._folder()
        if self.hub_runs:
            yield from check_hub(self._plan, port, wait)
            return
        yield self._port(port)
        if self._may_try_devices:
            self.rig = Rig(self._parts, self._plan)
            yield from check_devices(self.rig, wait)
        else:
            yield Finding("note", "devices", "Not tried until the faults above are cured.")

    def _config(self, file: Path | None, broker: str | None) -> Iterator[Finding]:
        try:
            config = load(file, self._plan.data)
        except BadFile as mistake:
            self._may_try_devices = False  # The default pins may be wired to something else.
            yield Finding("fault", "config", str(mistake))
            return
        chosen, serial = config.choose_broker(broker), (*self._plan.serial, *config.serial)
        self._plan = replace(self._plan, config=config, broker=chosen, serial=serial)
        file = file or self._plan.data / "config.toml"
        text = f"{file} is sound." if file.exists() else "There is no file, so the defaults hold."
        yield Finding("ok", "config", text)
        written = config.choose_broker()
        if isinstance(written, BrokerAddress) and written.password:
            yield from folder.check_secrets([file])

    def _folder(self) -> Iterator[Finding]:
        data = self._plan.data
        if problem := folder.why_closed(data):
            # Without the folder, there is no telling whether a hub is using the devices.
            self._may_try_devices = False
            yield Finding("fault", "data", problem)
            return
        yield folder.check_space(data)
        yield from folder.check_secrets([data / name for name in folder.SECRETS])
        try:
            folder.read_key(data)
        except ValueError as error:
            yield Finding("fault", "key", str(error))
        try:
            self._plan = replace(self._plan, wifi_seats=wifi_seats(data))
        except BadFile as error:
            self._plan = replace(self._plan, broker="off")
            yield Finding("fault", "seats", str(error))
        if not self.hub_runs:
            yield from folder.check_journal(data)

    def _port(self, port: int) -> Finding:
        try:
            with ExitStack() as briefly:
                listening(briefly, self._plan.host, port)
        except click.ClickException as error:
            hint = " If a hub has it, give doctor that hub's --data." * ("in use" in error.message)
            return Finding("fault", "port", error.message + hint)
        if port == self._plan.mqtt_port and self._plan.broker == "auto":
            text = f"The TV and the broker cannot share port {port}. Change --port or --mqtt-port."
            return Finding("fault", "port", text)
        return Finding("ok", "port", f"{port} is free for the TV.")
