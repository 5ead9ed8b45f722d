"""`make test-pi`. The cases of one file share a guest and run in order, as a boot is slow."""

import os
import subprocess
import time

import pytest

from tests.pi import image
from tests.pi.guest import DATA, Guest, overlay

INSTALLED = image.FOLDER / "installed.qcow2"
REPORT = image.FOLDER / "report.txt"
PACKAGES = (
    *("qemu-system-x86", "qemu-utils", "mmdebstrap", "e2fsprogs", "openssh-client", "git"),
    *("qemu-user-static", "binfmt-support", "arch-test"),
    *("sway", "grim", "pulseaudio", "pulseaudio-utils", "chromium-sandbox", "curl"),
    *("speech-dispatcher", "speech-dispatcher-espeak-ng", "zbar-tools", "librsvg2-bin"),
)


@pytest.fixture(scope="session", autouse=True)
def _this_machine_will_do():
    if os.geteuid() != 0:
        pytest.exit("Building the virtual Pi needs root: run `sudo make test-pi`.", 1)
    if subprocess.run(["dpkg", "--status", *PACKAGES], capture_output=True).returncode:
        pytest.exit(f"First run `apt install --no-install-recommends {' '.join(PACKAGES)}`.", 1)


@pytest.fixture(scope="session")
def report():
    image.FOLDER.mkdir(parents=True, exist_ok=True)
    began = time.monotonic()
    with REPORT.open("w", buffering=1) as file:
        yield lambda line: print(f"{(time.monotonic() - began) / 60:5.1f} min  {line}", file=file)


@pytest.fixture
def saw(report, request):
    """Notes what a case saw, in build/pi/report.txt and under the results."""
    report(request.node.name)
    return lambda line: report(f"    {line}")


def pytest_terminal_summary(terminalreporter):
    if REPORT.exists():
        terminalreporter.write(REPORT.read_text())


@pytest.fixture(scope="session")
def imager(report):
    """The disk as Raspberry Pi Imager leaves it."""
    image.build()
    report("The disk is built")
    return image.DISK


@pytest.fixture(scope="session")
def installed(imager, report):
    """The disk after `make pi`, before its first boot."""
    with Guest(overlay(imager, INSTALLED)) as pi:
        pi.clone()
        began = time.monotonic()
        result = pi.make_pi("--yes --no-kiosk")
        assert result.returncode == 0, result.stdout
        assert "Install: mosquitto" in pi.run("cat /var/log/apt/history.log")
        pi.read_key()
        state = pi.state
        assert (state["game"], state["faults"]) == (None, [])
        report(f"`make pi` reached the lobby in {time.monotonic() - began:.0f} s")
        report(f"    on Linux {pi.run('uname -r')}, {pi.run('python3 -V')}")
        # As if the hub had never run, so that the first boot is its first too.
        pi.run(f"sudo systemctl stop tablebell && rm -r {DATA}/*")
        pi.power_off()
    return INSTALLED
