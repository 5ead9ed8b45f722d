import socket
from types import SimpleNamespace

import psutil
import pytest

from hub import system
from hub.inputs.devices import addresses as hub_addresses
from hub.inputs.devices.wifi import running_broker, seat_store
from hub.setup.flash import chips, settings
from hub.store.config import Config
from hub.store.config.broker import BrokerAddress

ESP32 = chips.named("ESP32")


def on_networks(monkeypatch, default=None, down=(), **addresses):
    """Answers for psutil and for Linux's routes. Nothing is ever sent to these addresses."""
    found = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in {"lo": "127.0.0.1", **addresses}.items()
    }
    status = {name: SimpleNamespace(isup=name not in down) for name in found}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: status)
    monkeypatch.setattr(system, "routed_interfaces", lambda: [default] if default else [])


def test_the_broker_is_this_machine_on_its_main_network(monkeypatch, tmp_path):
    on_networks(monkeypatch, "eth0", docker0="198.51.100.1", eth0="192.0.2.7")
    assert settings.broker(None, "off", tmp_path) == BrokerAddress("192.0.2.7", 1884)


def test_the_hotspot_comes_first(monkeypatch):
    on_networks(monkeypatch, "eth0", eth0="192.0.2.7", wlan0="10.42.0.1")
    assert hub_addresses.own_address() == "10.42.0.1"


def test_a_network_with_no_way_out_will_do(monkeypatch):
    on_networks(monkeypatch, wlan0="192.0.2.7")
    assert hub_addresses.own_address() == "192.0.2.7"


def test_a_vpn_or_a_container_is_no_network_for_phones(monkeypatch):
    on_networks(monkeypatch, "tun0", docker0="198.51.100.1", tun0="203.0.113.2", wlan0="192.0.2.7")
    assert hub_addresses.own_address() == "192.0.2.7"


def test_the_default_route_comes_before_wifi(monkeypatch):
    on_networks(monkeypatch, "eth0", wlan0="198.51.100.7", eth0="192.0.2.7")
    assert hub_addresses.own_address() == "192.0.2.7"


def test_linux_lists_its_default_routes(monkeypatch, tmp_path):
    lines = ["Iface\tDestination\tGateway", "eth0\t00000000\t010200C0", "eth1\t000200C0\t00000000"]
    (tmp_path / "route").write_text("\t0003\n".join([*lines, "wlan0\t00000000\t016433C6"]))
    monkeypatch.setattr(system, "ROUTES", tmp_path / "route")
    assert system.routed_interfaces() == ["eth0", "wlan0"]


@pytest.mark.parametrize(
    "addresses",
    [
        {"utun4": "203.0.113.2", "bridge100": "198.51.100.1", "en7": "192.0.2.7"},
        {"Ethernet 3": "203.0.113.2", "vEthernet (WSL)": "198.51.100.9", "WLAN": "192.0.2.7"},
        {"Wi-Fi": "169.254.3.4", "Ethernet 2": "198.51.100.1", "Ethernet": "192.0.2.7"},
        {"vEthernet (Default Switch)": "198.51.100.1", "vEthernet (External)": "192.0.2.7"},
        {"Unplugged": "198.51.100.7", "Ethernet": "192.0.2.7"},
    ],
)
def test_macos_and_windows_give_the_address_on_the_home_network(monkeypatch, addresses):
    on_networks(monkeypatch, down=["Unplugged"], **addresses)
    assert hub_addresses.own_address() == "192.0.2.7"


def test_with_no_network_it_asks_for_the_address(monkeypatch):
    on_networks(monkeypatch)
    with pytest.raises(ValueError, match="--broker"):
        hub_addresses.own_address()


def test_a_running_hub_gives_the_port(monkeypatch, tmp_path):
    on_networks(monkeypatch, eth0="192.0.2.7")
    seat_store.broker_folder(tmp_path)
    with running_broker.announced(tmp_path, BrokerAddress("127.0.0.1", 2000)):
        assert settings.broker(None, "auto", tmp_path) == BrokerAddress("192.0.2.7", 2000)


@pytest.mark.parametrize(
    ("given", "configured", "address"),
    [
        ("hub.example", None, BrokerAddress("hub.example", 1884)),
        ("192.0.2.9:1999", "mqtt://house.example", BrokerAddress("192.0.2.9", 1999)),
        (None, "mqtt://hub:secret@house.example", BrokerAddress("house.example", 1883)),
    ],
)
def test_the_broker_can_be_given_or_configured(given, configured, address, tmp_path):
    assert settings.broker(given, Config(broker=configured).choose_broker(), tmp_path) == address


@pytest.mark.parametrize("chip", chips.CHIPS, ids=lambda chip: chip.id)
def test_each_chips_default_pins_are_usable(chip):
    assert len(set(settings.wiring(chip, None, None, None).values()) & chip.pins) == 3


@pytest.mark.parametrize(
    ("pins", "cause"),
    [((6, None, None), "button on GPIO6"), ((18, None, None), "button and the lamp cannot share")],
)
def test_bad_pins_are_refused(pins, cause):
    with pytest.raises(ValueError, match=cause):
        settings.wiring(ESP32, *pins)


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("", "", "1 to 32 bytes"),
        ("é" * 17, "", "this one has 34"),
        ("Kitchen", "short", "8 to 63"),
        ("Kitchen", "x" * 64, "8 to 63"),
        ("Caf\udce9", "", "UTF-8"),
    ],
)
def test_what_no_network_could_have_is_refused(name, password, cause):
    with pytest.raises(ValueError, match=cause):
        settings.wifi(name, password, None)


@pytest.mark.parametrize("password", ["", "x" * 8, "x" * 63, "a0" * 32])
def test_open_networks_passphrases_and_raw_keys_are_taken(password):
    assert settings.wifi("Kitchen", password, None)["password"] == password
