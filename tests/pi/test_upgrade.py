"""A Pi that the last release set up, upgraded in the middle of a game, and then cleared."""

import time

import pytest

from hub.setup.pi import changes, files
from tests.pi import room
from tests.pi.guest import DATA, Guest, overlay

OPTIONS = "--no-kiosk --serial auto --hotspot 'Café 100%' --yes"
SYSTEM_FILES = "sudo find /etc /usr/local/bin -ipath '*tablebell*' | sort"

# A release that converts the data, and then cannot start.
SPOIL = f"""
import sys
if "serve" in sys.argv:
    import pathlib
    for file in pathlib.Path("{DATA}").glob("journal.sqlite*"):
        file.write_text("a format that the old hub cannot read")
    sys.exit("This release is broken.")
"""


@pytest.fixture(scope="module")
def pi(imager, tmp_path_factory):
    with Guest(overlay(imager, tmp_path_factory.mktemp("upgrade") / "disk.qcow2")) as pi:
        pi.run("sudo mv /opt/released-venvs .venvs")
        pi.run(f"sudo .venvs/tablebell-a/bin/tablebell pi-setup --keep {OPTIONS}")
        assert "0.2.0" in pi.run("tablebell --version")
        pi.read_key()
        pi.start_game("omelette", ("Ana", "wired-1"), ("Ben", "wired-2"), ring_with="seats")
        for move, player in [("deal", None), ("ring", "Ben"), ("ring", "Ana"), ("correct", "Ben")]:
            pi.play(move, player)
        pi.play("deal")
        yield pi


def under_way(pi):
    state = pi.state
    return state["game"]["phase"], state["game"]["scores"], state["game"]["deck"]


def test_a_failed_upgrade_leaves_the_old_hub_running_on_its_own_data(pi, saw):
    before = under_way(pi), pi.run(f"cat {files.UNIT} {changes.RECORD}; {SYSTEM_FILES}")
    pi.clone()
    pi.run("cat >>tablebell/hub/__init__.py", SPOIL.encode())
    result = pi.make_pi()
    assert result.returncode != 0
    assert "The old hub is running again" in result.stdout, result.stdout
    assert (under_way(pi), pi.run(f"cat {files.UNIT} {changes.RECORD}; {SYSTEM_FILES}")) == before
    assert "cannot read" in pi.run(f"sudo cat {DATA}.failed-upgrade/journal.sqlite")
    assert pi.run("ls .venvs").split() == ["tablebell", "tablebell-a"]
    saw(f"the new hub spoiled the journal and died; the old one is back at {before[0]}")


def test_an_upgrade_keeps_the_options_the_key_and_the_game(pi, saw):
    before, profile = under_way(pi), pi.run(f"sudo cat {files.PROFILE}")
    pi.clone()
    began = time.monotonic()
    result = pi.make_pi()
    assert result.returncode == 0, result.stdout
    saw(f"`make pi` took {time.monotonic() - began:.0f} s")
    command = pi.run(f"tr '\\0' ' ' </proc/{pi.service('MainPID')}/cmdline")
    assert command.endswith(f"-b/bin/tablebell serve --data {DATA} --port 8080 --serial auto")
    assert pi.run(f"sudo cat {files.PROFILE}") == profile
    assert "kiosk" not in pi.run(SYSTEM_FILES)
    assert pi.run("readlink .venvs/tablebell") == "tablebell-b"
    assert "journal-format-1.sqlite" in pi.run(f"ls {DATA}")
    assert under_way(pi) == before
    room.tap(pi, "wired-1")
    pi.when(lambda state: state["game"]["rings"], "Ana's ring")
    pi.play("ring", "Ben")
    scores = pi.play("correct", "Ana")["game"]["scores"]
    assert scores == {"Ana": 1, "Ben": 1}
    saw(f"the order that the old hub had dealt was rung on a pin, and won: {scores}")


def test_remove_leaves_only_the_data(pi, saw):
    pi.run("sudo tablebell pi-setup --remove --yes")
    assert pi.run(SYSTEM_FILES) == ""
    assert (pi.service("LoadState"), pi.service("MainPID")) == ("not-found", "0")
    assert "tablebell" not in pi.run("nmcli -g NAME connection show")
    assert "tablebell" not in pi.run("ps -eo args | grep -v 'ps -eo'")
    assert {"journal.sqlite", "key"} <= set(pi.run(f"ls {DATA}").split())
    saw("no file, service, process or hotspot is left; the journal and the key are")
