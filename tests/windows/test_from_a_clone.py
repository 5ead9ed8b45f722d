"""The README's two commands for Windows, in a fresh clone on a machine that has only Python."""

import re
import shutil
import subprocess

import pytest

from tests.support.programs import ROOT
from tests.windows.wine import WindowsHub


@pytest.fixture(scope="module")
def run_py(wine):
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file() and not (ROOT / name).is_symlink():
            copy = wine.home / "tablebell" / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy)
    return [wine.python, wine.home / "tablebell/run.py"]


def test_one_command_installs_and_serves_and_the_next_time_only_serves(wine, run_py):
    for _ in range(2):
        with WindowsHub(wine, run_py, wine.home / "data") as hub:
            assert hub.fetch("GET", "/host").status == 200
    assert hub.log.read_text().count("Installing") == 1


def test_one_command_runs_the_quick_tests_with_no_flashing_tools(wine, run_py):
    said = wine.run(*run_py, "test-quick", "-q", "--tb=short")
    print(said)
    assert int(re.search(r"(\d+) passed", said)[1]) > 1000
    assert not list(wine.home.glob("tablebell/.venv/Lib/site-packages/esptool*"))
