"""A virtual Pi under QEMU's software emulation. It can reach nothing, and only loopback reaches it.

with Guest(overlay(image.DISK, folder / "disk")) as pi:
    pi.run("uname -r")
"""

import shlex
import subprocess
import tempfile
import time
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

from tests.pi import image
from tests.support.hub import Hub
from tests.support.programs import ROOT
from tests.support.waiting import free_port

PATIENCE = 900
"""Seconds. Emulation on a busy machine can be a hundred times slower than a Pi."""
DATA = "/home/pi/.local/share/tablebell"
BOOTED = "Reached target \x1b[0;1;39mmulti-user"
KERNEL_FLAGS = (
    "console=ttyS0 norandmaps quiet systemd.show_status=yes net.ifnames=0 mitigations=off "
    "tsc=reliable "
    "no_timer_check cryptomgr.notests audit=0 apparmor=0 init_on_alloc=0 noreplace-smp "
    "systemd.default_timeout_start_sec=900 systemd.default_device_timeout_sec=900"
)


def overlay(base, path):
    """A new disk that starts as `base`, and leaves it unchanged."""
    kind = base.suffix.removeprefix(".")
    command = ["qemu-img", "create", "-q", "-f", "qcow2", "-F", kind, "-b", base, path]
    subprocess.run(command, check=True)
    return path


def packed_clone():
    """What `make pi` needs of this checkout, as a tar file."""
    source = ["hub", "web_dashboard", "firmware"]
    rest = ["Makefile", "pyproject.toml", "constraints.txt", "README.md", "LICENSE"]
    return subprocess.check_output(["tar", "-cC", ROOT, "--exclude=__pycache__", *source, *rest])


def eventually(condition, what):
    """Polls gently, as each question costs the guest time."""
    deadline = time.monotonic() + PATIENCE
    while True:
        with suppress(OSError, HTTPException):
            if result := condition():
                return result
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.5)


class Guest(Hub):
    """It has a `Hub`'s ways to use the API. `start` plugs it in, and `kill` pulls the plug."""

    def __init__(self, disk, flags=""):
        self.disk = disk
        self.key = None
        self.log = disk.with_suffix(".console")
        self.port, self._ssh_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._sockets = tempfile.TemporaryDirectory()
        self.start(flags)

    def start(self, flags=""):
        forwards = {self._ssh_port: 22, self.port: 8080}
        network = ",".join(f"hostfwd=tcp:127.0.0.1:{a}-:{b}" for a, b in forwards.items())
        boot = image.SYSTEM / "boot"
        self.log.write_text("")
        self.plugged_in = time.monotonic()
        self._logged_in = False
        self.process = subprocess.Popen(
            [
                *("qemu-system-x86_64", "-accel", "tcg", "-cpu", "Nehalem", "-m", "768"),
                *("-nodefaults", "-display", "none", "-serial", f"file:{self.log}"),
                *("-kernel", boot / "kernel", "-initrd", boot / "initrd", "-append"),
                f"{KERNEL_FLAGS} {flags}",
                *("-drive", f"file={self.disk},if=virtio", "-device", "virtio-rng-pci"),
                *("-nic", f"user,model=virtio-net-pci,restrict=on,ipv6=off,{network}"),
            ],
            stdin=subprocess.DEVNULL,
        )

    def __exit__(self, *_):
        self.kill()
        self._sockets.cleanup()

    @property
    def seconds_on(self):
        return time.monotonic() - self.plugged_in

    def console_says(self, words):
        assert self.process.poll() is None, self.log.read_text(errors="replace")
        return words in self.log.read_text(errors="replace")

    def wait_for_hub(self):
        """Its first state."""
        eventually(lambda: self.console_says(BOOTED), "the boot")
        eventually(lambda: self.fetch("GET", "/api/state", headers={}), "the hub")
        self.seconds_to_answer = self.seconds_on
        if not self.key:  # QEMU's forwarded port is another machine to the hub.
            self.read_key()
        return eventually(lambda: self.state, "the state")

    def read_key(self):
        self.key = self.run(f"cat {DATA}/key")

    def when(self, condition, what="the state"):
        return eventually(lambda: condition(state := self.state) and state, what)

    def ssh(self, command):
        """The command line that runs a shell command as the user pi."""
        if not self._logged_in:
            eventually(lambda: self.console_says("Reached target \x1b[0;1;39mnetwork."), "the boot")
            self._logged_in = True
            eventually(lambda: self.attempt_to_run("true").returncode == 0, "SSH")
        options = {
            "BatchMode": "yes",
            "IdentitiesOnly": "yes",
            "StrictHostKeyChecking": "no",
            "UserKnownHostsFile": "/dev/null",
            "LogLevel": "ERROR",
            "ControlMaster": "auto",
            "ControlPersist": "600",
            "ControlPath": Path(self._sockets.name, "ssh"),
        }
        flags = [f"-o{name}={value}" for name, value in options.items()]
        login = ["-i", image.KEY, "-p", str(self._ssh_port), "pi@127.0.0.1"]
        return ["ssh", "-F", "/dev/null", *flags, *login, command]

    def attempt_to_run(self, command, stdin=b""):
        pipes = {"input": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        result = subprocess.run(self.ssh(command), timeout=2 * PATIENCE, **pipes)
        result.stdout = result.stdout.decode(errors="replace").strip()
        return result

    def run(self, command, stdin=b""):
        result = self.attempt_to_run(command, stdin)
        assert result.returncode == 0, f"{command}\n{result.stdout}"
        return result.stdout

    def clone(self):
        """Puts this checkout, as it is now, in ~/tablebell."""
        self.run("mkdir -p tablebell && tar -C tablebell -x", packed_clone())

    def make_pi(self, options=""):
        return self.attempt_to_run(f"make -C tablebell pi ARGS={shlex.quote(options)}")

    def service(self, name):
        return self.run(f"systemctl show tablebell --value -p {name}")

    def network(self):
        """The connection that the Pi's radio has."""
        return self.run("nmcli -g GENERAL.STATE,GENERAL.CONNECTION device show wlan0").split("\n")

    def power_off(self):
        self.attempt_to_run("sudo systemctl poweroff")
        self.process.wait(PATIENCE)
