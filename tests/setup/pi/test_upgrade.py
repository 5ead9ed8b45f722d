"""`make pi` and `pi-setup --keep`. tests/pi does the same on a real kernel."""

import json
import signal
import sys
from pathlib import Path

import pytest

from hub.inputs.devices import hotspot as running_hotspot
from hub.setup.pi import borrow, checks, files, hotspot, install, installed, upgrade
from hub.setup.pi.machine import SetupError

OPTIONS = ["--no-kiosk", "--port", "8000", "--serial", "auto", "--serial", "/dev/a b"]
JOURNAL = "home/ana/.local/share/tablebell/journal"


@pytest.fixture
def new_release(the_pi, setup, root, monkeypatch):
    """A Pi in mid-game. Gives what the new hub will answer, by path."""
    setup(*OPTIONS, "--hotspot", "Café; 1", "--yes")
    monkeypatch.setattr(checks, "program", lambda: Path("/new/bin/tablebell"))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    old = {"/": b"<html>", "/api/state": json.dumps({"game": {"id": "dish"}})}
    new = dict(old)

    def fetch(_port, path, key=None):
        assert key or path == "/api/state"
        if "/new/" not in the_pi.read(files.UNIT).text:
            return old[path]
        (root / JOURNAL).write_text("converted")
        return new[path]

    monkeypatch.setattr(upgrade, "fetch", fetch)
    return new


def system(root):
    found = [path for top in ("etc", "usr") for path in (root / top).rglob("*")]
    return {p: p.readlink() if p.is_symlink() else p.is_dir() or p.read_text() for p in found}


def test_every_option_is_read_back(setup, the_pi):
    data = Path('/home/ana/my "games" 100% $HOME \\')
    setup(*OPTIONS, "--data", str(data), "--hotspot", "12;", "--yes")
    expected = files.Wishes(checks.program(), "ana", data, 8000, ("auto", "/dev/a b"), False, "12;")
    assert installed.wishes(the_pi) == expected


def test_changing_one_option_keeps_the_data_folder_and_the_hotspot(setup, the_pi):
    setup(*OPTIONS, "--data", "/home/ana/games", "--hotspot", "Table", "--yes")
    before, password = vars(installed.wishes(the_pi)), hotspot.password(the_pi)
    setup("--port", "9000")
    assert vars(installed.wishes(the_pi)) == before | {"port": 9000}
    assert hotspot.password(the_pi) == password
    setup("--reset", "--yes")
    now = installed.wishes(the_pi)
    assert (now.port, now.hotspot, now.kiosk, now.serial) == (8080, None, True, ())


def test_an_upgrade_changes_only_the_program_and_keeps_a_copy_of_the_data(
    new_release, setup, the_pi, root
):
    before, password = vars(installed.wishes(the_pi)), hotspot.password(the_pi)
    assert "The new hub is running." in setup("--keep").stdout
    assert vars(installed.wishes(the_pi)) == before | {"program": Path("/new/bin/tablebell")}
    assert hotspot.password(the_pi) == password
    backup = root / "home/ana/.local/share/tablebell.before-upgrade/journal"
    assert backup.read_text() == "last night's games"


@pytest.mark.usefixtures("new_release")
def test_an_option_that_is_given_replaces_only_itself(setup, the_pi):
    setup("--keep", "--port", "8080", "--no-hotspot", "--yes")
    now = installed.wishes(the_pi)
    assert (now.port, now.hotspot, now.kiosk, now.serial[0]) == (8080, None, False, "auto")


@pytest.mark.parametrize(
    ("answers", "cause"),
    [({"/": None}, "the TV's page"), ({"/api/state": '{"game": null}'}, "the game of dish")],
)
def test_a_new_hub_that_does_not_work_is_taken_back(
    new_release, setup, the_pi, root, answers, cause
):
    before = system(root)
    new_release |= answers
    result = setup("--keep")
    assert (result.exit_code, system(root)) == (1, before)
    assert cause in result.stderr
    assert (root / JOURNAL).read_text() == "last night's games"
    assert the_pi.ran[-1] == "systemctl restart tablebell.service"


@pytest.mark.parametrize(("answer", "name"), [("\n", "Tablebell"), ("n\n", None)])
def test_a_first_install_recommends_the_hotspot(setup, the_pi, answer, name):
    the_pi.wifi = "Home"
    assert setup("--keep", answer=answer).exit_code == 0
    assert installed.wishes(the_pi).hotspot == name


def test_the_hub_is_handed_the_hotspots_password(setup, the_pi, tmp_path, monkeypatch):
    setup("--hotspot", "Café", "--yes")
    assert f"LoadCredential=hotspot:{files.PROFILE}\n" in the_pi.read(files.UNIT).text
    (tmp_path / "hotspot").write_text(the_pi.read(files.PROFILE).text)
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
    assert running_hotspot.of_this_hub() == running_hotspot.Hotspot(
        "Café", hotspot.password(the_pi)
    )


def test_borrowing_tries_the_last_used_network_first_and_needs_one(setup, the_pi, monkeypatch):
    with pytest.raises(SetupError, match="no hotspot"):
        borrow.begin(the_pi, 30)
    setup("--hotspot", "Table", "--yes")
    saved = [f"9:802-11-wireless:u0:{hotspot.ID}", "8:802-3-ethernet:u1:Wired"]
    monkeypatch.setattr(the_pi, "ask", lambda *_: "\n".join(saved))
    with pytest.raises(SetupError, match="knows no other"):
        borrow.begin(the_pi, 30)
    saved += ["0:802-11-wireless:u2:Gran", "7:802-11-wireless:u3:Home: upstairs"]
    assert borrow.begin(the_pi, 30) == ["Home: upstairs", "Gran"]
    assert the_pi.ran[-1].endswith(" 1800 u3 u2")


def test_make_pi_never_builds_over_the_hub_that_runs(tmp_path, monkeypatch):
    link, unit, works = tmp_path / "tablebell", tmp_path / "unit", True

    def pi_setup(_sudo, program, *_):
        unit.write_text(f"ExecStart={program} serve") if works else sys.exit(1)

    monkeypatch.setattr(install, "UNIT", unit)
    monkeypatch.setattr(install, "build", lambda venv, _games: venv.mkdir(exist_ok=True))
    monkeypatch.setattr(install, "_run", pi_setup)
    link.mkdir()
    with pytest.raises(SystemExit, match=r"The new hub runs, but .* ln -s tablebell-a"):
        install.install(link, [])
    link.rmdir()
    for letter in "ba":
        install.install(link, [])
        assert link.readlink() == Path(f"tablebell-{letter}")
    works = False
    with pytest.raises(SystemExit):
        install.install(link, [])
    assert link.readlink() == Path("tablebell-a")
    assert [path.name for path in sorted(tmp_path.glob("*-*"))] == ["tablebell-a"]


@pytest.mark.parametrize(
    ("destination", "bits", "cause"),
    [("00002A0A", 64, "pi-online"), ("00000000", 32, "64-bit"), ("00000000", 64, "lines above")],
)
def test_a_failed_install_blames_the_hotspot_only_if_there_is_no_way_to_the_internet(
    tmp_path, monkeypatch, destination, bits, cause
):
    (tmp_path / "route").write_text(f"Iface\tDestination\tGateway\nwlan0\t{destination}\t0\n")
    monkeypatch.setattr(install, "ROUTES", tmp_path / "route")
    monkeypatch.setattr(install, "_run", lambda *_: sys.exit(1))
    monkeypatch.setattr(sys, "maxsize", 2 ** (bits - 1) - 1)
    with pytest.raises(SystemExit, match=cause):
        install.install(tmp_path / "tablebell", [])


def test_make_pi_brings_along_the_games_that_were_added(tmp_path):
    about = tmp_path / "site/biscuit-1.0.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text("Name: biscuit\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text("[tablebell.games]\nbiscuit = biscuit:GAME\n")
    (about / "direct_url.json").write_text('{"url": "file:///home/ana/biscuit", "dir_info": {}}')
    python = tmp_path / "bin/python"
    python.parent.mkdir()
    python.write_text(f'#!/bin/sh\nshift; PYTHONPATH={about.parent} exec {sys.executable} "$@"\n')
    python.chmod(0o755)
    assert install._added_games(tmp_path) == ["file:///home/ana/biscuit"]
