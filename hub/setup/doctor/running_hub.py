"""Asks the hub that runs on the data folder, as it holds the pins, the ports and the journal."""

import socket
import time
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection, HTTPException

import msgspec

from hub.inputs.devices.addresses import LOOPBACK_FOR
from hub.inputs.devices.wifi import running_broker
from hub.inputs.seats.buttons import Health
from hub.inputs.timing.span import MS
from hub.language import Text, sentences
from hub.setup.doctor.folder import read_key
from hub.setup.doctor.seats import REFLASH, UNSTICK, all_well, check_seats, with_missing
from hub.setup.findings import Finding
from hub.setup.rig import Plan
from hub.state import State

ANSWER_TIMEOUT = 10
ASK_EVERY = 0.25
MOST_BYTES = 2**22


class _Seat(msgspec.Struct):
    id: str
    link: str | None
    online: bool
    error_ms: float | None
    player: str | None
    stuck: bool


class _State(msgspec.Struct):
    seats: list[_Seat]
    faults: list[str]


def check_hub(plan: Plan, port: int, seconds: float) -> Iterator[Finding]:
    host = LOOPBACK_FOR.get(plan.host, plan.host)
    try:
        state = _ask(plan, host, port, seconds)
    except (OSError, HTTPException, ValueError, TypeError, msgspec.DecodeError):
        text = (
            f"A hub is using {plan.data}, but none with its key answers on {host}, port {port}. "
            "Give doctor that hub's --host and --port. If they are right, restart it."
        )
        yield Finding("fault", "hub", text)
        return
    yield Finding("ok", "hub", f"It is running on port {port}, so the rest is its own account.")
    yield from check_state(plan, state)


def check_state(plan: Plan, state: _State | State) -> Iterator[Finding]:
    for fault in state.faults:
        yield Finding("fault", "hub", sentences(fault, UNSTICK if "stuck down" in fault else None))
    if not state.faults:
        yield Finding("ok", "hub", Text("The hub reports no fault in its pins, links or journal."))
    if not _wifi_down(state) and (broker := running_broker.find(plan.data)):
        text = Text("The hub's Mosquitto is on port {port}.", port=broker.port)
        yield Finding("ok", "broker", text)
    elif plan.broker == "auto" and plan.wifi_seats and not _wifi_down(state):
        text = Text(
            "The hub runs no Mosquitto. If it was started with --broker, give doctor the same."
        )
        yield Finding("note", "broker", text)
    if lacking := _silent_cables(plan, state):
        text = Text(
            "The hub hears no seat on {number} of {ports}. Check that it has the same --serial.",
            number=lacking,
            ports=", ".join(plan.named_ports),
        )
        yield Finding("fault", "serial", sentences(text, REFLASH))
    yield from check_seats(_seats(plan, state))


def _ask(plan: Plan, host: str, port: int, seconds: float) -> _State:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # This fails unless the host is this machine, which the key must not leave.
    socket.create_server((host, 0), family=family).close()
    deadline = time.monotonic() + seconds
    key = {"Authorization": f"Bearer {read_key(plan.data)}"}
    with closing(HTTPConnection(host, port, timeout=ANSWER_TIMEOUT)) as line:
        _prove_ours(line, key)
        state = _state(line, key)
        while time.monotonic() < deadline and (
            _silent_cables(plan, state) or not all_well(_seats(plan, state))
        ):
            time.sleep(ASK_EVERY)
            state = _state(line, key)
    return state


def _state(line: HTTPConnection, key: dict[str, str]) -> _State:
    line.request("GET", "/api/state", headers=key)
    return msgspec.json.decode(line.getresponse().read(MOST_BYTES), type=_State)


def _prove_ours(line: HTTPConnection, key: dict[str, str]) -> None:
    """Check that the hub on this port has our key.

    Any hub gives its state to a local program, so this asks for a page, which needs the key.
    """
    line.request("GET", "/seat", headers=key)
    answer = line.getresponse()
    answer.read(MOST_BYTES)
    if answer.status != 200:
        raise ValueError("It has another key.")


def _wifi_down(state: _State | State) -> bool:
    return any(fault.startswith("Wi-Fi seats are down") for fault in state.faults)


def _silent_cables(plan: Plan, state: _State | State) -> int:
    opened = [port for port in plan.named_ports if all(port not in f for f in state.faults)]
    return max(0, len(opened) - sum(seat.link == "serial" for seat in state.seats))


def _seats(plan: Plan, state: _State | State) -> list[Health]:
    seats = [
        Health(
            seat.id,
            seat.link,
            seat.online,
            None if seat.error_ms is None else round(seat.error_ms * MS),
            # A stuck seat with no player is in the hub's own list of faults already.
            seat.stuck and seat.player is not None,
        )
        for seat in state.seats
        # An offline phone with no player is no fault. Missing Wi-Fi seats are added below, if they
        # still have a password.
        if seat.online or seat.player or seat.link not in ("web", "mqtt")
    ]
    reachable = plan.broker != "off" and not _wifi_down(state)
    return with_missing(seats, plan.wifi_seats if reachable else ())
