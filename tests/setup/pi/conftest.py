"""pi-setup, only ever on a scratch root: no test lets it run a command on this machine."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from hub.commands import main, pi_setup
from hub.inputs.devices.pins import gpio_chip
from hub.setup.pi import borrow, changes, checks
from hub.setup.pi.machine import Machine, SetupError


class PretendPi(Machine):
    """Has its files in a folder, and remembers commands instead of running them."""

    def __init__(self, root):
        super().__init__(root)
        self.live = True
        self.ran, self.packages = [], {"polkitd", "curl", "chromium-browser", *changes.VOICE}
        self.blanking, self.wifi, self.country, self.failing = "0", "", "GB", None

    def ask(self, *command):
        if command[0] == "dpkg-query":
            return "installed" if command[-1] in self.packages else None
        answers = {"get_blanking": self.blanking, "wlan0": self.wifi, borrow.UNIT: None}
        return {**answers, "get_wifi_country": self.country}[command[-1]]

    def run(self, *command):
        if command[0] == self.failing:
            raise SetupError(f"{self.failing} failed")
        self.ran.append(" ".join(command))
        if command[:2] == ("apt-get", "install"):
            self.packages |= set(command[3:])
        if "do_blanking" in command:
            self.blanking = command[-1]


@pytest.fixture
def root(tmp_path):
    journal = tmp_path / "home/ana/.local/share/tablebell/journal"
    journal.parent.mkdir(parents=True)
    journal.write_text("last night's games")
    (tmp_path / "etc/udev/rules.d").mkdir(parents=True)
    return tmp_path


@pytest.fixture
def setup(root):
    def setup(*words, answer=None):
        words = ["pi-setup", "--root", str(root), "--user", "ana", *words]
        return CliRunner().invoke(main, words, input=answer, catch_exceptions=False)

    return setup


@pytest.fixture
def the_pi(root, monkeypatch):
    machine = PretendPi(root)
    monkeypatch.setattr(pi_setup, "Machine", lambda _root: machine)
    monkeypatch.setattr(gpio_chip, "on_a_pi", lambda: True)
    monkeypatch.setattr(checks, "check_may_change_this_machine", lambda: None)
    monkeypatch.setattr(checks, "account", lambda name, **_: (name, Path("/home", name)))
    monkeypatch.setattr(checks, "find_spec", lambda _name: True)
    return machine
