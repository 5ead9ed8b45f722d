import subprocess
import sys

import pytest

from hub.games import GAMES
from hub.sim.bots import bot_of
from hub.sim.networks import NETWORKS
from tests.support.hub import Demo
from tests.support.programs import ROOT
from tests.support.sampling import sample
from tests.support.table import Table, start
from tests.support.waiting import until


@pytest.mark.parametrize("language", sample(["en", "de"], "de"))
@pytest.mark.parametrize("game", GAMES)
def test_the_bots_play_to_a_winner_and_a_rematch_by_buttons(game, language):
    names = ("Ana", "Ben", "Cy")
    table = start(game, *names, table=Table(names, NETWORKS["party"]), **bot_of(game).options)
    table.request("settings", language=language)
    table.add_bots(seed=1)
    table.wait(500)
    assert any(row.result for row in table.rows)
    assert table.game["number"] > 1


@pytest.mark.parametrize("game", GAMES)
def test_the_demo_has_a_game_under_way_and_leaves_nothing_behind(tmp_path, game):
    with Demo(tmp_path / "demo", "--game", game, "--auto") as demo:
        state = demo.when(lambda state: state["log"], "a bot's move")
        assert (state["game"]["id"], state["seats"][0]["link"]) == (game, "sim")
        assert demo.fetch("GET", "/").status == 200
    assert (demo.process.returncode, list(demo.data.iterdir())) == (0, [])


@pytest.mark.long
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_elsewhere_the_demo_plays_to_a_winner(tmp_path, source):
    subprocess.check_call([sys.executable, "-m", "venv", tmp_path / "venv"])
    pip, package = tmp_path / "venv/bin/pip", f"git+file://{ROOT}"
    if source == "wheel":
        subprocess.check_call([pip, "wheel", "--quiet", "--no-deps", "-w", tmp_path, ROOT])
        package = next(tmp_path.glob("*.whl"))
    subprocess.check_call([pip, "install", "--quiet", package])
    with Demo(tmp_path / "demo", "--auto", program=[tmp_path / "venv/bin/tablebell"]) as demo:
        until(lambda: " wins!" in demo.log.read_text(), "a winner", seconds=600)
        assert b" wins!" in demo.fetch("GET", "/").body
        for path in ("/static/art/bell.svg", "/static/fonts/nunito.woff2", "/static/js/tv.js"):
            assert demo.fetch("GET", path).status == 200
