import os
import socket
import tempfile

import pytest

from hub.inputs.devices import systemd


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    """The only program on the PATH, so that no test can power anything off."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(body):
        (tmp_path / "systemctl").write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / "systemctl").chmod(0o755)

    return install


def test_notify_reaches_the_socket_and_survives_its_loss(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/n")
        systemd.notify("nobody listens yet")
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
            listener.bind(f"{folder}/n")
            systemd.notify("READY=1")
            assert listener.recv(100) == b"READY=1"


@pytest.mark.parametrize(
    ("microseconds", "ours", "seconds"),
    [("30000000", True, 30), ("30000000", False, None), ("0", True, None), ("", True, None)],
)
def test_the_watchdog_counts_only_if_it_is_ours(monkeypatch, microseconds, ours, seconds):
    monkeypatch.setenv("WATCHDOG_USEC", microseconds)
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid() if ours else os.getppid()))
    assert systemd.watchdog_seconds() == seconds


def test_power_off_works_only_where_pi_setup_arranged_it(systemctl, tmp_path, monkeypatch):
    systemctl(f'echo "$@" > "{tmp_path}/asked"')
    monkeypatch.delenv(systemd.MAY_POWER_OFF, raising=False)
    with pytest.raises(OSError, match="pi-setup"):
        systemd.power_off()
    assert not (tmp_path / "asked").exists()
    monkeypatch.setenv(systemd.MAY_POWER_OFF, "1")
    systemd.power_off()
    assert (tmp_path / "asked").read_text().split()[-1] == "poweroff"


def test_a_refused_shutdown_gives_the_reason(systemctl, monkeypatch):
    systemctl("echo Access denied >&2; exit 1")
    monkeypatch.setenv(systemd.MAY_POWER_OFF, "1")
    with pytest.raises(OSError, match="refused to shut down: Access denied"):
        systemd.power_off()
