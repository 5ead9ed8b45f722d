"""Switches the Pi from its hotspot to the home network for a while. systemd switches it back."""

from hub.setup.pi import hotspot
from hub.setup.pi.files import PROFILE
from hub.setup.pi.machine import Machine, SetupError

UNIT = "tablebell-online.service"

# The pause lets the command's output reach an SSH client that is on the hotspot.
_JOIN_ANY = """\
seconds=$1; shift; sleep 2
for network; do nmcli connection up uuid "$network" ifname wlan0 && exec sleep "$seconds"; done
"""


def known_networks(machine: Machine) -> dict[str, str]:
    """The name of each saved Wi-Fi network but ours, by UUID, the last used first."""
    fields = ("nmcli", "--escape", "no", "-g", "TIMESTAMP,TYPE,UUID,NAME", "connection", "show")
    rows = [line.split(":", 3) for line in (machine.ask(*fields) or "").splitlines()]
    return {
        uuid: name
        for _, kind, uuid, name in sorted(rows, key=lambda row: -int(row[0]))
        if kind == "802-11-wireless" and name != hotspot.ID
    }


def begin(machine: Machine, minutes: int) -> list[str]:
    """Start joining a known network, and return the names of those that will be tried."""
    if not machine.read(PROFILE):
        raise SetupError("This Pi has no hotspot, so nothing keeps it off your network.")
    if under_way(machine):
        raise SetupError("The Pi is on your network already. `--done` brings the hotspot back.")
    networks = known_networks(machine)
    if not networks:
        raise SetupError(
            "This Pi knows no other Wi-Fi network. Add yours with `sudo nmtui edit`, "
            "or plug in an Ethernet cable."
        )
    machine.run(
        *("systemd-run", "--quiet", "--collect", f"--unit={UNIT}"),
        f"--property=ExecStopPost=nmcli connection up id {hotspot.ID}",
        *("sh", "-c", _JOIN_ANY.replace("$", "$$"), "sh", str(minutes * 60), *networks),
    )
    return list(networks.values())


def under_way(machine: Machine) -> bool:
    return machine.ask("systemctl", "is-active", UNIT) == "active"


def end(machine: Machine) -> None:
    machine.run("systemctl", "stop", "--no-block", UNIT)
