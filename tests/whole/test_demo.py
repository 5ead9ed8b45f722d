import pytest

from hub.games import GAMES
from hub.sim.bots import bot_of
from hub.sim.networks import NETWORKS
from tests.support.hub import Demo
from tests.support.sampling import sample
from tests.support.table import Table, start


@pytest.mark.parametrize("language", sample(["en", "de"], "de"))
@pytest.mark.parametrize("game", sample(GAMES, "omelette", "buzzer"))
def test_the_bots_play_to_a_winner_and_a_rematch_by_buttons(game, language):
    names = ("Ana", "Ben", "Cy")
    table = start(game, *names, table=Table(names, NETWORKS["party"]), **bot_of(game).options)
    table.request("settings", language=language)
    table.add_bots(seed=1)
    table.wait(500)
    assert any(row.result for row in table.rows)
    assert table.game["number"] > 1


@pytest.mark.parametrize("game", sample(GAMES, "omelette"))
def test_the_demo_has_a_game_under_way_and_leaves_nothing_behind(tmp_path, game):
    with Demo(tmp_path / "demo", "--game", game, "--auto") as demo:
        state = demo.when(lambda state: state["log"], "a bot's move")
        assert (state["game"]["id"], state["seats"][0]["link"]) == (game, "sim")
        assert demo.fetch("GET", "/").status == 200
    assert (demo.process.returncode, list(demo.data.iterdir())) == (0, [])
