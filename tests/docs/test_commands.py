"""The manual's shell examples, run as they are printed, in a home folder of their own."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.hub import Hub
from tests.support.manual import examples


@pytest.fixture
def run(tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}

    def run(page):
        script = examples(page, "sh")[0]
        return subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=env, text=True)

    return run


def test_the_deck_example_writes_a_deck_that_passes_its_check(run, tmp_path):
    assert "Miss Sophie" in run("decks.md")
    assert (tmp_path / "party/decks/ours.xlsx").exists()


@pytest.mark.long
def test_the_print_example_makes_both_pdfs(run, tmp_path):
    run("print.md")
    for name in ("tablebell-sheets.pdf", "omelette.pdf"):
        assert (tmp_path / name).read_bytes().startswith(b"%PDF")


@pytest.mark.skipif(sys.platform != "linux", reason="The default data folder is Linux's here.")
def test_the_history_example_exports_a_game_beside_its_hub(run, tmp_path):
    with Hub(tmp_path / "tablebell") as hub:
        hub.start_game("buzzer", "Ana", "Ben", target=1)
        hub.play("ring", "Ben")
        hub.play("correct")
        assert "Buzzer" in run("history.md")
    with (tmp_path / "results.csv").open(encoding="utf-8-sig") as file:
        scores = {row["player"]: row["score"] for row in csv.DictReader(file)}
    assert scores == {"Ana": "0", "Ben": "1"}
    (game,) = json.loads((tmp_path / "games.json").read_text())["games"]
    assert game["status"] == "finished"
