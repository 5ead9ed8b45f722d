"""An older journal is migrated once, and from then on replay reads no press and no sentence."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import msgspec
import pytest

from hub.engine.play import match
from hub.engine.play.entries import FORMAT, Play, Row, encode
from hub.engine.play.table_state import replay
from hub.engine.race import odds, slams
from hub.language import Text
from hub.sim.virtual import VirtualTable
from hub.store.journal.format import FILE
from hub.store.journal.migration import OLD_COPY
from hub.store.saved import SavedTable
from tests.games.omelette.sloppy import both, cooking, hands, one
from tests.support.programs import ROOT
from tests.support.released import FIXTURES, evenings_in, recording, write
from tests.support.table import start

FOLDERS = (FIXTURES / "games-under-way", FIXTURES / "release-0.2")
EVENINGS = [(folder, evening) for folder in FOLDERS for evening in evenings_in(folder)]
KILLED_AT = """
import os, sqlite3, sys
from pathlib import Path
from hub.store.saved import SavedTable

def connect(*args, connect=sqlite3.connect, **options):
    db = connect(*args, **options)
    db.set_trace_callback(lambda sql: sql.startswith(sys.argv[2]) and os._exit(9))
    return db

sqlite3.connect = connect
SavedTable(Path(sys.argv[1]))
"""


def in_mid_game(data, folder=FOLDERS[1], evening="omelette-box-bell", nth=-1):
    recorded = recording(folder, evening)
    stop = [stop for stop in recorded["stops"] if stop["game"]][nth]
    write(data, recorded["rows"][: stop["rows"]])
    return recorded["rows"][: stop["rows"]]


def stored(path):
    with closing(sqlite3.connect(path)) as db:
        bodies = [body for (body,) in db.execute("SELECT body FROM rows ORDER BY id")]
        return db.execute("PRAGMA user_version").fetchone()[0], bodies


def opened(data):
    with closing(SavedTable(data)) as saved:
        assert (saved.warning, saved.set_aside) == (None, None)
    return saved.table_state


def shown(table_state):
    """All that the table shows, but for the words that are taken from the journal's labels."""
    table = VirtualTable()
    table.restart(table_state)
    return table.state | dict.fromkeys(("log", "undo", "redo"))


def scramble(monkeypatch):
    rng = Random(0)
    for name, value in vars(odds).items():
        if name.isupper() and isinstance(value, int):
            monkeypatch.setattr(odds, name, rng.randrange(10**6))
    monkeypatch.setattr(slams, "readings", lambda *_: pytest.fail("the presses were read again"))
    slams.read.cache_clear()


def reworded(row):
    words = f"Other words {row.rev}"
    entry = row.entry
    entry = msgspec.structs.replace(entry, label=words) if isinstance(entry, Play) else entry
    return msgspec.structs.replace(row, label=words, text=None, entry=entry)


def test_it_is_migrated_once_and_the_old_file_is_kept(tmp_path):
    released = in_mid_game(tmp_path)
    opened(tmp_path)
    assert stored(tmp_path / OLD_COPY) == (1, released)
    version, migrated = stored(tmp_path / FILE)
    assert (version, len(migrated)) == (FORMAT, len(released))
    assert '"decided"' in "".join(migrated)
    (tmp_path / OLD_COPY).unlink()
    opened(tmp_path)
    assert (stored(tmp_path / FILE)[1], (tmp_path / OLD_COPY).exists()) == (migrated, False)


@pytest.mark.slow
@pytest.mark.parametrize("statement", ["BEGIN", "UPDATE", "PRAGMA user_version =", "COMMIT"])
def test_a_hub_that_is_killed_in_the_middle_of_it_loses_nothing(statement, tmp_path):
    released = in_mid_game(tmp_path)
    whole = shown(opened(tmp_path))
    in_mid_game(tmp_path)
    killed = subprocess.run([sys.executable, "-c", KILLED_AT, tmp_path, statement], cwd=ROOT)
    assert killed.returncode == 9
    assert shown(opened(tmp_path)) == whole
    assert stored(tmp_path / OLD_COPY) == (1, released)


def check_resumes_unchanged(data, monkeypatch):
    before = shown(opened(data))
    rows = [msgspec.json.decode(body, type=Row) for body in stored(data / FILE)[1]]
    write(data, [encode(reworded(row)).decode() for row in rows])
    with monkeypatch.context() as scrambled:
        scramble(scrambled)
        assert shown(opened(data)) == before


@pytest.mark.slow
@pytest.mark.parametrize(("folder", "evening"), EVENINGS, ids=lambda one: getattr(one, "name", one))
def test_with_other_odds_and_other_words_a_saved_game_resumes_unchanged(
    folder, evening, tmp_path, monkeypatch
):
    in_mid_game(tmp_path, folder, evening, nth=Random(evening).randrange(12))
    check_resumes_unchanged(tmp_path, monkeypatch)


@pytest.mark.long
@pytest.mark.parametrize(("folder", "evening"), EVENINGS, ids=lambda one: getattr(one, "name", one))
def test_so_does_every_saved_game(folder, evening, tmp_path, monkeypatch):
    recorded = recording(folder, evening)
    for stop in recorded["stops"]:
        write(tmp_path, recorded["rows"][: stop["rows"]])
        check_resumes_unchanged(tmp_path, monkeypatch)


def test_a_row_has_the_decision_and_the_presses_beside_it(monkeypatch):
    table = hands(cooking("Ana", "Ben", "Cy"), *one("Ana", 0), *both("Ben", 2))
    (decision,) = json.loads(encode(table.rows[-1]))["entry"]["decided"]
    assert [ring["player"] for ring in decision["ranking"]["rings"]] == ["Ana", "Ben"]
    assert [len(decision["evidence"][name]) for name in ("edges", "seats")] == [2, 2]
    scramble(monkeypatch)
    assert replay(table.rows).match.state == table.table_state.match.state


def test_a_card_that_was_shown_again_does_not_depend_on_the_words_for_that(monkeypatch):
    table = start("dinner", "Ana", "Ben", dealer="screen")
    for _ in range(2):
        table.play("next")
    table.request("undo")
    table.play("show_again")
    other_words = match.replace(match.SHOW_AGAIN, done=Text("It is face up again"))
    monkeypatch.setattr(match, "SHOW_AGAIN", other_words)
    assert not replay(table.rows).match.covered
