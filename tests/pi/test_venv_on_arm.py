"""Debian 13 for arm64, on which Raspberry Pi OS is built, under QEMU's user-mode emulation.

It has no kernel of its own, so the pins are mock ones. Unlike the guest, it reaches the package
index, as it is the ARM builds of the locked versions that are on trial.
"""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tests.pi import image, room
from tests.pi.guest import PATIENCE, packed_clone
from tests.support.hub import Hub

SYSTEM = image.FOLDER / "arm"
HOME = SYSTEM / "home/pi"
VENV = "/home/pi/.venvs/tablebell-a"
USER = 1000
AS_USER = [
    *("unshare", "--mount-proc", f"--root={SYSTEM}", "--wd=/home/pi/tablebell"),
    *(f"--setuid={USER}", f"--setgid={USER}", "env", "HOME=/home/pi", "PATH=/usr/bin"),
]
WAY_TO_THE_INDEX = ("etc/resolv.conf", "etc/hosts", "etc/ssl/certs/ca-certificates.crt")


class EmulatedHub(Hub):
    seconds_to_start = PATIENCE


def run(*command):
    return subprocess.check_output([*AS_USER, *command], text=True).strip()


@pytest.fixture(scope="module")
def _a_pis_processor():
    """QEMU's own signs every pointer, which a Pi cannot do and which takes most of the time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QEMU_CPU", "cortex-a72")
        yield


@pytest.fixture(scope="module")
def _system(_a_pis_processor):
    if subprocess.run(["arch-test", "arm64"], capture_output=True).returncode:
        pytest.fail("First run `update-binfmts --enable qemu-aarch64`.")
    image.build_arm(SYSTEM)
    for file in WAY_TO_THE_INDEX:
        shutil.copy(Path("/", file), SYSTEM / file)
    shutil.rmtree(HOME, ignore_errors=True)
    (HOME / "tablebell").mkdir(parents=True)
    subprocess.run(["tar", "-xC", HOME / "tablebell"], input=packed_clone(), check=True)
    for folder in (HOME, HOME / "tablebell"):
        os.chown(folder, USER, USER)


@pytest.mark.usefixtures("_system")
def test_the_locked_versions_install_on_arm_and_a_game_is_won_on_mock_pins(saw):
    system = run("cat", "/etc/debian_version"), run("uname", "-m"), run("python3", "-V")
    assert (system[0].split(".")[0], system[1]) == ("13", "aarch64")
    began = time.monotonic()
    build = f"import hub.setup.pi.install as it; it.build(it.Path({VENV!r}), [])"
    run("python3", "-c", build)
    saw(f"on Debian {', '.join(system)}, the venv took {time.monotonic() - began:.0f} s")
    assert run(f"{VENV}/bin/esptool", "version").startswith("esptool v5")

    program = [*AS_USER, f"{VENV}/bin/tablebell"]
    with EmulatedHub(HOME / "data", "--data", "/home/pi/data", program=program) as hub:
        hub.start_game("omelette", ("Ana", "wired-1"), ("Ben", "wired-2"), ring_with="seats")
        for _ in range(5):
            hub.play("deal")
            time.sleep(room.PAUSE)
            hub.tap("wired-2")
            hub.tap("wired-1")
            game = hub.when(lambda state: state["game"]["phase"] == "checking")["game"]
            assert [ring["player"] for ring in game["rings"]] == ["Ben", "Ana"]
            game = hub.play("correct", "Ben")["game"]
        assert (game["winners"], hub.state["faults"]) == (["Ben"], [])
        assert b"Ben" in hub.fetch("GET", "/").body
        # These two load the compiled libraries that play does not.
        assert hub.fetch("GET", "/sheets/omelette.pdf").body.startswith(b"%PDF")
        assert hub.fetch("GET", "/history.xlsx").body.startswith(b"PK")
    saw(f"{game['scores']} on mock pins; the sheets and the history's workbook were made")
