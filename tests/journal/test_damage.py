"""Whatever has happened to the journal, the hub starts, keeps the file, and says what it lost."""

import shutil
import sqlite3
import stat
from contextlib import closing
from functools import cache
from random import Random

import pytest

from hub.engine.play.entries import FORMAT
from hub.engine.play.table_state import replay
from hub.store.journal.errors import JournalError
from hub.store.journal.format import FILE
from hub.store.journal.latest import rows_up_to
from hub.store.journal.writing import Journal
from hub.store.saved import SavedTable
from tests.support.devices import as_ordinary_user, ordinary_users_folder
from tests.support.journals import every_row
from tests.support.playing import random_game
from tests.support.programs import ROOT
from tests.support.released import write
from tests.support.sampling import sizes


@cache
def long_game():
    games = (list(random_game("dinner", seed, "screen"))[-1].rows for seed in range(100))
    return next(rows for rows in games if len(rows) > 150)[:150]


@cache
def state_after(count):
    return replay(long_game()[:count]).match.state


@pytest.fixture(scope="module")
def rows():
    return long_game()


@pytest.fixture(scope="module")
def stopped(rows, tmp_path_factory):
    """A data folder after a clean stop."""
    data = tmp_path_factory.mktemp("stopped")
    with closing(SavedTable(data)) as saved:
        saved.append(rows)
    return data


@pytest.fixture(scope="module")
def unplugged(rows, tmp_path_factory):
    """A data folder after a power cut: most rows are still in the WAL."""
    live, data = tmp_path_factory.mktemp("live"), tmp_path_factory.mktemp("unplugged")
    with closing(SavedTable(live)) as saved:
        for start in range(0, len(rows), 10):
            saved.append(rows[start : start + 10])
        shutil.copytree(live, data, dirs_exist_ok=True)
    return data


def harmed(data, name, harm, folder):
    shutil.copytree(data, folder)
    (folder / name).write_bytes(harm((data / name).read_bytes()))
    return folder


def resume(data, rows, name=FILE):
    """How many rows are left, after checking that they are a beginning, and that nothing is hid."""
    before = (data / name).read_bytes()
    with closing(SavedTable(data)) as saved:
        left, warning = saved.table_state.rev, saved.warning
        assert left == 0 or saved.table_state.match.state == state_after(left)
        saved.append(rows[left : left + 1])
    assert left == len(rows) or warning, "rows were lost in silence"
    if warning:
        assert (data / name.replace("journal", "journal-damaged-1")).read_bytes() == before
    with closing(SavedTable(data)) as saved:
        assert (saved.table_state.rev, saved.warning) == (min(left + 1, len(rows)), None)
    return left


def test_a_whole_journal_resumes_whole(stopped, unplugged, rows, tmp_path):
    for data in (stopped, unplugged):
        assert resume(harmed(data, FILE, bytes, tmp_path / data.name), rows) == len(rows)


@pytest.mark.unix
def test_a_journal_is_its_owners_alone(unplugged):
    assert {stat.S_IMODE(file.stat().st_mode) for file in unplugged.iterdir()} == {0o600}


def cut_at(lengths, data, name, rows, tmp_path):
    return [
        resume(harmed(data, name, lambda whole, n=n: whole[:n], tmp_path / str(n)), rows, name)
        for n in lengths
    ]


@pytest.mark.slow
@pytest.mark.parametrize("step", sizes(4999, 37))
def test_a_journal_cut_at_any_byte_resumes_from_its_beginning(stopped, rows, tmp_path, step):
    size = (stopped / FILE).stat().st_size
    left = cut_at([*range(0, size, step), size - 1], stopped, FILE, rows, tmp_path)
    assert left == sorted(left)
    assert left[0] == 0
    assert left[-1] > len(rows) * 0.7


def test_a_torn_page_costs_no_row_of_the_page_before(stopped, rows, tmp_path):
    whole, torn = cut_at([7 * 4096, 7 * 4096 + 40], stopped, FILE, rows, tmp_path)
    assert whole == torn > 0


@pytest.mark.slow
@pytest.mark.parametrize("step", sizes(29_989, 211))
def test_a_wal_cut_short_is_noticed(unplugged, rows, tmp_path, step):
    size = (unplugged / f"{FILE}-wal").stat().st_size
    left = cut_at([*range(1, size, step), size - 1], unplugged, f"{FILE}-wal", rows, tmp_path)
    assert left == sorted(left)
    assert len(rows) - 10 <= left[-1] < len(rows)


@pytest.mark.slow
@pytest.mark.parametrize("times", sizes(20, 2000, minutes=12))
@pytest.mark.parametrize("name", [FILE, f"{FILE}-wal"])
def test_scribbles_never_stop_the_hub_or_change_a_move(
    stopped, unplugged, rows, tmp_path, name, times
):
    rng, data = Random(name), stopped if name == FILE else unplugged

    def scribble(whole):
        page = rng.randrange(len(whole) // 4096) * 4096
        at, length = page + rng.randrange(rng.choice([120, 4096])), rng.choice([1, 1, 16, 4096])
        after = (whole[:at] + rng.randbytes(length) + whole[at + length :])[: len(whole)]
        # Nothing can tell this one from a newer version's journal, which is refused.
        seems_newer = name == FILE and FORMAT < int.from_bytes(after[60:64]) < 10_000
        return scribble(whole) if seems_newer else after

    left = [
        resume(harmed(data, name, scribble, tmp_path / str(n)), rows, name) for n in range(times)
    ]
    assert any(0 < count < len(rows) for count in left)


def test_a_damaged_header_loses_no_row(stopped, rows, tmp_path):
    data = harmed(stopped, FILE, lambda whole: bytes(100) + whole[100:], tmp_path / "data")
    assert resume(data, rows) == len(rows)


def without_its_root(whole):
    """The second page leads SQLite to every row."""
    return whole[:4096] + bytes(4096) + whole[2 * 4096 :]


def test_a_damaged_root_page_loses_no_row(stopped, rows, tmp_path):
    assert resume(harmed(stopped, FILE, without_its_root, tmp_path / "data"), rows) == len(rows)


def test_rows_that_were_cut_off_are_not_found_again(stopped, rows, tmp_path):
    data = harmed(stopped, FILE, bytes, tmp_path / "data")
    with closing(Journal(data / FILE)) as journal:
        journal.cut_after(20)
        found = {id for id, _, _ in journal.reader(forgiving=True).rows_page_by_page()}
    assert found == set(range(1, 21))


def test_a_journal_from_a_newer_version_is_refused_and_left_alone(stopped, tmp_path):
    data = harmed(stopped, FILE, bytes, tmp_path / "data")
    with closing(sqlite3.connect(data / FILE)) as db:
        db.execute("PRAGMA user_version = 3")
    before = (data / FILE).read_bytes()
    with pytest.raises(JournalError, match="written by a newer Tablebell"):
        SavedTable(data)
    assert (data / FILE).read_bytes() == before


def test_a_second_hub_on_the_folder_is_refused(tmp_path):
    with closing(SavedTable(tmp_path)), pytest.raises(JournalError, match="Another hub is using"):
        SavedTable(tmp_path)
    SavedTable(tmp_path).close()


@pytest.mark.parametrize("locked", [".", FILE])
@pytest.mark.unix
def test_a_read_only_folder_or_journal_is_named_as_the_cause(locked):
    with ordinary_users_folder() as data:
        said = as_ordinary_user(
            "from pathlib import Path; from hub.store.saved import *",
            f"""
            data = Path({str(data)!r})
            SavedTable(data).close()
            (data / {locked!r}).chmod(0o500)
            try:
                SavedTable(data)
            except JournalError as error:
                print(error, sorted(path.name for path in data.glob("*damaged*")))
            data.chmod(0o700)
            """,
        )
    assert "cannot be written" in said
    assert said.endswith(" []\n")


def test_start_up_reads_only_the_last_game(rows, tmp_path):
    with closing(Journal(tmp_path / FILE)) as journal:
        journal.prepare()
        journal.append([*rows, *rows[:7]])
        found = list(rows_up_to(journal.reader(), journal.length).values())
    assert [row.label for row in found] == [row.label for row in rows[:7]]


def test_the_journal_of_format_1_opens_whole(tmp_path):
    shutil.copy(ROOT / "tests/fixtures/format-1" / FILE, tmp_path)
    with closing(Journal(tmp_path / FILE)) as journal:
        stored = every_row(journal)
    assert len({type(row.entry) for row in stored}) == 7
    with closing(sqlite3.connect(tmp_path / FILE)) as db:
        bodies = [body for (body,) in db.execute("SELECT body FROM rows ORDER BY id")]
    (earlier := tmp_path / "earlier").mkdir()
    for end, row in enumerate(stored, 1):
        if row.result:
            write(earlier, bodies[:end])
            with closing(SavedTable(earlier)) as saved:
                state = saved.table_state.match.state
            assert (state.scores, state.winners) == (row.result.scores, row.result.winners)
    assert len({row.game for row in stored if row.result}) == 6
    with closing(SavedTable(tmp_path)) as saved:
        match = saved.table_state.match
    assert saved.warning is None
    assert [ring.player for ring in match.view.fields.rings] == ["Zoë", "Ana"]
    assert match.redo_label == "Redo: Ben rang"
