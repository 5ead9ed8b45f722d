"""Setting a Pi up, and undoing that."""

import configparser
import os
import shlex
import socket
import subprocess
import tempfile

import pytest

from hub.inputs.devices.pins import gpio_chip
from hub.setup.pi import changes, checks, files, hotspot
from hub.setup.pi.machine import Machine, SetupError
from tests.support.programs import need
from tests.support.waiting import free_port

AWKWARD_FOLDER = '/home/ana/my "games" 100% $HOME'


def snapshot(root):
    def seen(path):
        if path.is_dir():
            return None
        stat = path.lstat()  # Not all of it, as reading a file changes its access time.
        return stat.st_mode, stat.st_uid, stat.st_gid, stat.st_mtime_ns, path.read_bytes()

    return {path: seen(path) for path in root.rglob("*")}


def text(root, name):
    return Machine(root).path(name).read_text()


@pytest.mark.parametrize("words", [[], ["--data", AWKWARD_FOLDER, "--serial", "auto"]])
def test_systemd_accepts_the_unit(setup, root, words):
    assert setup(*words).exit_code == 0
    command = [need("systemd-analyze"), "verify", Machine(root).path(files.UNIT)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "tablebell.service" not in result.stdout + result.stderr  # Not even a warning.
    unit = text(root, files.ENABLED).splitlines()
    assert {"User=ana", "Type=notify", "WatchdogSec=30", "Restart=always"} <= set(unit)


def test_the_units_command_tells_systemd_that_it_is_ready_and_alive(setup, root):
    setup("--data", str(root / "data"), "--port", str(free_port()))
    start = text(root, files.UNIT).partition("ExecStart=")[2].partition("\n")[0]
    command = [*shlex.split(start), "--host", "127.0.0.1", "--broker", "off", "--gpio", "mock"]
    with (
        tempfile.TemporaryDirectory() as run,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line,
    ):
        line.bind(f"{run}/notify")
        line.settimeout(30)
        systemd = {"NOTIFY_SOCKET": f"{run}/notify", "WATCHDOG_USEC": "300000"}
        with subprocess.Popen(command, env={**os.environ, **systemd}, cwd=run) as hub:
            try:
                assert [line.recv(100), line.recv(100)] == [b"READY=1", b"WATCHDOG=1"]
            finally:
                hub.terminate()
    assert hub.returncode == 0


def test_a_folders_name_stays_text_in_the_unit(setup, root):
    setup("--data", AWKWARD_FOLDER)
    assert r'/ana/my \"games\" 100%% $$HOME" --port 8080' in text(root, files.UNIT)


def test_a_second_run_changes_nothing(setup, root):
    setup("--hotspot", "Table")
    before = snapshot(root)
    assert setup("--hotspot", "Table").stdout.startswith("Nothing to change.")
    assert snapshot(root) == before


def test_removal_leaves_only_what_was_there(setup, root):
    before = snapshot(root)
    setup("--hotspot", "Table")
    setup("--no-kiosk")
    assert snapshot(root).keys() > before.keys()
    assert not Machine(root).read(files.KIOSK)
    assert setup("--remove").exit_code == 0
    assert snapshot(root) == before
    assert setup("--remove").stdout == "Nothing to change.\n"


def test_removal_spares_a_folder_that_others_now_use(setup, root):
    setup()
    (root / "usr/local/bin/mine").touch()
    setup("--remove")
    assert [path.name for path in (root / "usr/local/bin").iterdir()] == ["mine"]


def test_a_dry_run_prints_every_change_and_makes_none(setup, root):
    before = snapshot(root)
    said = setup("--dry-run", "--hotspot", "Table").stdout
    assert snapshot(root) == before
    done = setup("--hotspot", "Table").stdout.splitlines()[:-2]
    assert [line for line in said.splitlines() if line[:1].islower()] == done
    for expected in (
        "apt-get install --yes mosquitto",
        "WatchdogSec",
        "--autoplay-policy",
        "psk=(h",
    ):
        assert expected in said


def test_the_hotspot_keeps_its_password_to_itself_and_for_good(setup, root):
    said = setup("--hotspot", "Table").output
    password = hotspot.password(Machine(root))
    setup("--hotspot", 'Café; "1"')
    profile = configparser.ConfigParser()
    profile.read_string(text(root, files.PROFILE))
    assert bytes(map(int, profile["wifi"]["ssid"].split(";")[:-1])).decode() == 'Café; "1"'
    assert (profile["wifi"]["band"], profile["wifi-security"]["psk"]) == ("bg", password)
    assert Machine(root).read(files.PROFILE).mode == 0o600
    assert password not in said


def test_on_a_pi_only_what_is_missing_is_done_and_blanking_comes_back(the_pi, setup):
    setup()
    assert "apt-get install --yes mosquitto python3-gpiozero python3-lgpio" in the_pi.ran
    assert (the_pi.ran[-1], the_pi.blanking) == ("systemctl restart tablebell.service", "1")
    the_pi.ran.clear()
    setup()
    assert the_pi.ran == []
    setup("--port", "8000")
    setup("--remove")
    assert "systemctl stop tablebell.service" in the_pi.ran
    assert the_pi.blanking == "0"


@pytest.mark.parametrize("failing", ["runuser", "apt-get", "raspi-config", "systemctl"])
def test_a_run_that_failed_is_finished_by_the_next(the_pi, setup, failing):
    the_pi.failing = failing
    assert setup().exit_code == 1
    the_pi.failing = None
    assert setup().exit_code == 0
    assert the_pi.ran[-1] == "systemctl restart tablebell.service"


def test_it_asks_before_a_hotspot_cuts_the_connection(the_pi, setup, root):
    the_pi.wifi, before = "Home", snapshot(root)
    refused = setup("--hotspot", "Table", answer="n\n")
    assert "cuts the Pi off from the Wi-Fi network 'Home'" in refused.stderr
    assert (refused.exit_code, the_pi.ran, snapshot(root)) == (1, [], before)
    assert setup("--hotspot", "Table", "--yes").exit_code == 0
    the_pi.wifi = hotspot.ID
    assert "The hotspot is in use" in setup("--remove", answer="y\n").stderr
    assert the_pi.ran[-1] == "nmcli connection reload"


def test_a_hub_that_could_not_work_is_not_installed(the_pi, setup, root):
    the_pi.country = None
    assert "do_wifi_country" in setup("--hotspot", "Table").stderr
    (root / "home/ana/.local/share/tablebell/config.toml").write_text("[pins]\nbel = 4")
    assert "unknown field `bel`" in setup().stderr
    assert the_pi.ran == []


def test_a_machine_that_is_no_pi_is_refused(monkeypatch):
    monkeypatch.setattr(gpio_chip, "on_a_pi", lambda: False)
    with pytest.raises(SetupError, match="add --dry-run"):
        checks.check_may_change_this_machine()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--user", "root"], "ordinary user"),
        (["--user", 'a"b'], "not a user's name"),
        (["--hotspot", "é" * 17], "1 to 32 bytes"),
        (["--serial", "auto\nUser=root"], "control character"),
    ],
)
def test_a_mistake_is_one_line_and_changes_nothing(setup, root, words, cause):
    before = snapshot(root)
    result = setup(*words)
    assert (result.exit_code, result.stderr.count("\n"), snapshot(root)) == (1, 1, before)
    assert cause in result.stderr


@pytest.mark.parametrize(("record", "cause"), [("{", "damaged"), ('{"format": 2}', "newer")])
def test_a_record_that_cannot_be_trusted_stops_removal(setup, root, record, cause):
    setup()
    Machine(root).path(changes.RECORD).write_text(record)
    assert cause in setup("--remove").stderr
    assert Machine(root).read(files.UNIT)
