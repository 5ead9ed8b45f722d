"""A journal that is deleted during play is noticed, and no move is lost."""

import shutil
from contextlib import closing

import pytest

from hub.store.journal.errors import JournalError
from hub.store.journal.format import FILE
from hub.store.saved import DELETED, SavedTable
from tests.support.hub import Hub
from tests.support.table import Table, start

pytestmark = pytest.mark.unix

LOSSES = {
    "the folder is deleted": shutil.rmtree,
    "the folder is moved": lambda data: data.rename(data.with_name("elsewhere")),
    "the journal is deleted": lambda data: (data / FILE).unlink(),
    "its WAL is deleted": lambda data: (data / f"{FILE}-wal").unlink(),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_it_is_written_again_before_the_next_move_counts(tmp_path, loss):
    with closing(SavedTable(data := tmp_path / "data")) as saved:
        table = start("dish", "Ana", "Ben", table=Table(saved=saved))
        table.play("served", "Ana")
        assert saved.warning is None
        LOSSES[loss](data)
        table.play("served", "Ben")
        assert saved.warning == DELETED
        with pytest.raises(JournalError, match="Another hub"):
            SavedTable(data)
        shutil.copytree(data, tmp_path / "unplugged")
    for folder in (data, tmp_path / "unplugged"):
        with closing(SavedTable(folder)) as saved:
            assert (saved.table_state.match.state.scores, saved.warning) == (
                {"Ana": 1, "Ben": 1},
                None,
            )
        assert (folder / FILE).stat().st_mode & 0o077 == 0


def test_another_file_in_its_place_is_left_alone_and_moves_are_refused(tmp_path):
    with closing(SavedTable(tmp_path)) as saved:
        table = start("dish", "Ana", "Ben", table=Table(saved=saved))
        (tmp_path / FILE).rename(tmp_path / "ours")
        (tmp_path / FILE).write_text("a backup")
        with pytest.raises(JournalError, match="Another file has taken"):
            table.play("served", "Ana")
    assert (tmp_path / FILE).read_text() == "a backup"


@pytest.mark.slow
def test_the_tv_says_so_even_if_nobody_moves(tmp_path):
    with Hub(tmp_path / "data") as hub:
        hub.start_game("dish", "Ana", "Ben")
        game = hub.play("served", "Ana")["game"]
        hub.data.rename(tmp_path / "elsewhere")
        hub.when(lambda state: state["faults"] == [DELETED])
        hub.kill()
        hub.start()
        assert (hub.state["game"], hub.state["faults"]) == (game, [])
