"""Tries the pins, the broker and the seats while no hub runs."""

import errno
import os
from collections.abc import Iterator

from hub import system
from hub.inputs.devices.usb import ports as serial_ports
from hub.inputs.devices.wifi.mosquitto import INSTALL_HINT
from hub.inputs.seats.buttons import Health
from hub.setup.doctor.seats import REFLASH, UNSTICK, all_well, check_seats, with_missing
from hub.setup.findings import Finding
from hub.setup.rig import Rig
from hub.store.config.broker import BrokerAddress

BROKER_TIMEOUT = 15
LEAST_LISTEN = 0.5


def check_devices(rig: Rig, seconds: float) -> Iterator[Finding]:
    rig.wait(LEAST_LISTEN)
    yield from _pins(rig)
    if link := rig.mqtt:
        rig.wait(BROKER_TIMEOUT, lambda: link.connected or _troubles(rig, "mqtt"))
    yield _broker(rig)
    await_seats(rig, seconds)
    yield from _ports(rig)
    yield from check_seats(_seats(rig))


def await_seats(rig: Rig, seconds: float) -> None:
    rig.wait(seconds, lambda: not rig.silent_ports and all_well(_seats(rig)))


def _seats(rig: Rig) -> list[Health]:
    reachable = rig.mqtt is not None and not _troubles(rig, "mqtt")
    return with_missing(rig.seats, rig.plan.wifi_seats if reachable else ())


def _troubles(rig: Rig, *devices: str) -> list[str]:
    return [text for device, text in rig.watch.troubles.items() if device.startswith(devices)]


def _pins(rig: Rig) -> Iterator[Finding]:
    pins = rig.plan.config.pins
    faults = _troubles(rig, "gpio") + [
        f"The {name} button, on GPIO {pins[name]}, is down. {UNSTICK}"
        for name in rig.watch.down
        if name in pins
    ]
    yield from (Finding("fault", "gpio", text) for text in faults)
    if not faults:
        real = rig.plan.gpio != "off" and not rig.gpio.mocked
        yield Finding("ok" if real else "note", "gpio", rig.gpio.chosen)


def _broker(rig: Rig) -> Finding:
    plan = rig.plan
    if troubles := _troubles(rig, "mosquitto", "mqtt"):
        return Finding("fault", "broker", troubles[0])
    if rig.mqtt is None:
        off = "It is off, so Wi-Fi seats cannot play."
        return Finding("note", "broker", off if plan.broker == "off" else INSTALL_HINT)
    theirs = isinstance(plan.broker, BrokerAddress)
    broker = f"The broker at {plan.broker}" if theirs else f"Mosquitto, on port {plan.mqtt_port},"
    if rig.mqtt.connected:
        return Finding("ok", "broker", f"{broker} lets the hub in.")
    return Finding("fault", "broker", f"{broker} stays silent. Check that it speaks MQTT there.")


def _ports(rig: Rig) -> Iterator[Finding]:
    yield from (Finding("fault", "serial", text) for text in _troubles(rig, "serial"))
    for port in rig.silent_ports:
        text = f"{port} opens, but no USB seat says hello on it."
        if port in rig.plan.serial:
            yield Finding("fault", "serial", f"{text} {REFLASH}")
        else:
            yield Finding("note", "serial", f"{text} It may be a Wi-Fi seat, or another gadget.")
    for id in dict.fromkeys(rig.watch.cables.values()):
        if len(ports := sorted(port for port, seat in rig.watch.cables.items() if seat == id)) > 1:
            text = f"The seats on {' and '.join(ports)} share the id {id}."
            yield Finding("fault", "serial", f"{text} Flash each with an id of its own.")
    if "auto" in rig.plan.serial and not rig.found_ports:
        text = "--serial auto finds no board. If one is plugged in, its cable may carry only power."
        yield Finding("note", "serial", text)
    if not rig.plan.serial:
        yield from map(_unused, serial_ports.likely_seats())


def _unused(port: str) -> Finding:
    text = f"{port} may be a seat. To use it, give the hub and doctor `--serial auto`."
    if system.HAS_FILE_MODES and not os.access(port, os.R_OK | os.W_OK):
        text += f" {serial_ports.why_not(port, PermissionError(errno.EACCES, ''))}"
    return Finding("note", "serial", text)
