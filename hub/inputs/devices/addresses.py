"""Where this machine can be reached."""

import socket
from ipaddress import IPv4Address

import psutil

from hub import system
from hub.language import Text

MQTT_PORT = 1884  # A system Mosquitto often holds 1883.
HOTSPOT = "10.42.0.1"
LOOPBACK_FOR = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}
"""Maps each way of writing "every interface" to its loopback address."""
IN_WSL = Text(
    "Phones and Wi-Fi seats cannot reach a hub inside WSL. "
    "Start it in Windows itself, with `py run.py serve`."
)
_VIRTUAL = (
    *("br-", "docker", "lxc", "lxd", "podman", "veth", "virbr"),
    *("vboxnet", "virtualbox", "vmnet", "vmware"),
    *("openvpn", "tailscale", "tap", "tun", "utun", "wg", "zerotier", "zt"),
)
"""Containers, virtual machines and VPNs, which no phone in the room is on."""
_WIFI = ("wl", "wi-fi", "wifi", "en0")


def own_address() -> str:
    """The hotspot's address if this machine runs it, or else the one on its main network."""
    if system.hidden_in_wsl():
        raise ValueError(IN_WSL)
    interfaces = _interfaces()
    if HOTSPOT in interfaces:
        return HOTSPOT
    if not interfaces:
        raise ValueError("This machine has no network address. Give the hub's with --broker.")
    routed = system.routed_interfaces()

    def doubts(address: str) -> tuple[int, ...]:
        name = interfaces[address]
        return (
            name.lower().startswith(_VIRTUAL),
            routed.index(name) if name in routed else len(routed),
            address.endswith(".1"),  # This machine has made that network, for its own guests.
            not name.lower().startswith(_WIFI),
        )

    return min(interfaces, key=doubts)


def _interfaces() -> dict[str, str]:
    """Each address that another machine could call, with the name of its interface."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    return {
        entry.address: name
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not ((ip := IPv4Address(entry.address)).is_loopback or ip.is_link_local)
    }
