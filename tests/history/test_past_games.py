import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from shutil import copy

import msgspec
import pytest

from hub.games import GAMES
from hub.games.moves import Refused
from hub.store.history import PAGE, History, archive
from hub.store.journal import reading
from hub.store.journal.format import FILE
from hub.store.saved import SavedTable
from hub.system import WINDOWS
from tests.support.journals import Past, every_row, told
from tests.support.sampling import sample
from tests.support.table import Table, start


def only(data, number=1):
    story = History(data).story(number)
    return story.game, story.moves


def statuses(data):
    return [game.status for game, _ in told(data)[0]]


def tamper(data, statement):
    with closing(sqlite3.connect(data / FILE, isolation_level=None)) as db:
        db.execute(statement)


@pytest.fixture
def three(tmp_path):
    with Past(tmp_path) as past:
        for winner in ("Ana", "Ben", "Cy"):
            past.win(winner, "Di")
    return tmp_path


def test_the_result_is_that_of_the_last_move(tmp_path):
    with Past(tmp_path) as past:
        past.win("Ana", "Ben")
        past.lobby.reseat("Ana", "a1")
        past.lobby.end()
        past.win("Ana", "Ben")
        past.referee.undo()
        past.win("Ben", "Ana")
        past.referee.undo()
        past.referee.redo()
        past.start("dinner", "Ana", "Ben", "Cy")
    page = History(tmp_path).page()
    outcomes = [game.outcome for game in page.games]
    assert outcomes == ["Not finished", "Ben won", "Not finished", "Ana won"]
    assert [(one.wins, one.played, one.place) for one in page.night.standings] == [(1, 2, 1)] * 2
    assert [(one.score, one.won) for one in page.games[2].players] == [(None, False)] * 2
    assert [move.status for move in only(tmp_path, 2)[1][-3:]] == ["played", "undone", "played"]


def test_a_player_who_left_has_no_score_and_no_standing(tmp_path):
    with Past(tmp_path) as past:
        past.start("dish", "Ana", "Ben", "Cy")
        past.move("leave", "Ben")
        past.finish()
    page = History(tmp_path).page()
    assert [one.name for one in page.games[0].players if one.score is None] == ["Ben"]
    assert {one.name for one in page.night.standings} == {"Ana", "Cy"}


def test_a_press_that_only_began_the_chord_is_withdrawn(tmp_path):
    with closing(SavedTable(tmp_path)) as saved:
        table = start("omelette", "Ana", "Ben", table=Table(saved=saved))
        table.play("deal")
        table.wait(2)
        table.chord()
        moves = only(tmp_path)[1]
    assert [(move.move, move.status) for move in moves[-2:]] == [
        ("ring", "withdrawn"),
        ("withdraw", "played"),
    ]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", sample(range(4), 0))
def test_the_moves_that_stand_are_those_that_stand_at_the_table(tmp_path, game, seed):
    rng = Random(seed)
    with Past(tmp_path, seed) as past:
        past.start(game, "Ana", "Ben", "Cy")
        referee = past.referee

        def wait():
            referee.now += 60_000_000
            if timed := [offer for offer in referee.match.offers if offer.after]:
                referee.play(timed[0], timed=True)

        def withdraw():
            past.any_move()
            referee.withdraw([referee.rev])

        steps = [past.any_move, wait, referee.undo, referee.redo, withdraw]
        for _ in range(15):
            for step in rng.choices(steps, [6, 3, 3, 2, 2], k=10):
                with suppress(Refused):
                    (step if referee.match.offers else referee.undo)()
            past.save()
            plays = [move for move in only(tmp_path)[1] if move.seconds is not None]
            standing = [(move.label, move.seconds) for move in plays if move.status == "played"]
            assert standing[::-1] == [
                (p.label, round(p.at / 1e6, 3)) for p in referee.match.plays()
            ]
    assert {move.status for move in plays} == {"played", "undone", "withdrawn"}


def test_a_game_reads_after_its_rules_are_gone(three, monkeypatch):
    before = only(three)
    monkeypatch.delitem(GAMES, "dish")
    game, moves = only(three)
    assert (game.title, game.outcome, game.players) == ("Dish It Up!", "Ana won", before[0].players)
    assert moves == before[1]


def test_the_first_format_still_reads(tmp_path):
    copy(Path(__file__).parents[1] / "fixtures" / "format-1" / FILE, tmp_path)
    games, trouble = told(tmp_path)
    assert trouble is None
    assert {game.game for game, _ in games} == {"omelette", "dinner", "dish"}


def test_pages_cover_every_game_once_and_lead_back(tmp_path):
    with Past(tmp_path) as past:
        for _ in range(2 * PAGE + 1):
            past.start("dish", "Ana", "Ben")
    history = History(tmp_path)
    pages = [history.page()]
    while pages[-1].older:
        pages.append(history.page(pages[-1].older))
    assert [game.number for p in pages for game in p.games] == list(range(2 * PAGE + 1, 0, -1))
    assert [history.page(page.newer) for page in pages[1:]] == pages[:-1]
    assert (history.page(10**30), history.page(-5)) == (pages[0], pages[-1])


def test_a_page_reads_only_the_ends_of_a_few_of_1000_games(tmp_path, monkeypatch):
    with Past(tmp_path) as past:
        past.win("Ana", "Ben")
        rows = every_row(past.journal)
        dates = {
            n: f"{2000 + (n - 1) // 50}-03-06T20:00:00Z" for n in range(2, 1001)
        }  # 50 an evening.
        past.journal.append(
            [
                msgspec.structs.replace(row, game=n, date=date, stamp=None)
                for n, date in dates.items()
                for row in rows
            ]
        )
    read, history = [], History(tmp_path)
    assert history.page().all_time.finished == 1000  # The first page reads every game's ends once.
    monkeypatch.setattr(reading, "intact", lambda id, *_: read.append(id) or True)
    assert history.page().games[0].number == 1000
    assert len(set(read)) < 350  # Three rows of a game: its start, the next one and its end.


def test_reading_leaves_the_folder_as_it_was(three):
    before = {file: file.read_bytes() for file in three.iterdir()}
    assert statuses(three) == ["finished"] * 3
    assert {file: file.read_bytes() for file in three.iterdir()} == before


def test_the_hub_writes_while_a_reader_is_in_mid_game_and_the_other_way_round(tmp_path):
    with Past(tmp_path) as past:
        past.win("Ana", "Ben")
        with closing(archive.Archive(tmp_path / FILE)) as reader:
            rows = reader.of_game(1)
            next(rows)
            past.win("Ben", "Ana")
            assert all(rows)
        with closing(sqlite3.connect(tmp_path / FILE)) as writer:
            writer.execute("BEGIN IMMEDIATE")
            assert statuses(tmp_path) == ["finished"] * 2


def test_what_a_killed_hub_left_in_its_wal_is_read_and_not_touched(tmp_path):
    (left := tmp_path / f"what{'' if WINDOWS else '?'}#% was left").mkdir()
    with Past(tmp_path) as past:
        past.win("Ana", "Ben")
        files = [Path(copy(tmp_path / name, left)) for name in (FILE, f"{FILE}-wal")]
    before = [file.read_bytes() for file in files]
    assert statuses(left) == ["finished"]
    assert [file.read_bytes() for file in files] == before


def test_a_missing_journal_is_not_created_and_an_empty_one_is_no_trouble(tmp_path):
    assert History(tmp_path).page().trouble == archive.MISSING
    assert not list(tmp_path.iterdir())
    (tmp_path / FILE).touch()
    assert (statuses(tmp_path), History(tmp_path).page().trouble) == ([], None)


def test_a_newer_journal_is_read_as_far_as_it_goes(three):
    tamper(three, "PRAGMA user_version = 3")
    assert (statuses(three), History(three).page().trouble) == (["finished"] * 3, archive.NEWER)
    tamper(three, "ALTER TABLE rows RENAME TO others")
    assert (statuses(three), History(three).page().trouble) == ([], archive.NEWER)


@pytest.mark.parametrize("harm", ["UPDATE rows SET crc = 1", "DELETE FROM rows"])
def test_a_lost_undo_does_not_bring_the_win_back(tmp_path, harm):
    with Past(tmp_path) as past:
        past.win("Ana", "Ben")
        past.referee.undo()
        past.win("Ben", "Ana")
    tamper(tmp_path, f"{harm} WHERE body LIKE '%Undo:%'")
    assert statuses(tmp_path) == ["damaged", "finished"]
    assert History(tmp_path).page().trouble == archive.DAMAGED
    assert [move.status for move in only(tmp_path)[1][-2:]] == ["played", "damaged"]


@pytest.mark.slow
def test_any_damage_gives_a_sentence_and_never_a_false_result(tmp_path):
    with Past(tmp_path) as past:
        for number in range(30):
            past.win("Ana", "Ben")
            if number % 2:
                past.referee.undo()
    whole, (truth, _), rng = (tmp_path / FILE).read_bytes(), told(tmp_path), Random(1)
    harmed = [whole[:size] for size in range(50, len(whole), 9001)]
    harmed += [whole[:at] + bytes(4096) + whole[at + 4096 :] for at in range(0, len(whole), 4096)]
    for at in rng.sample(range(len(whole)), 30) + rng.sample(range(100), 15):
        harmed.append(whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :])
    rescued = 0
    for contents in harmed:
        (tmp_path / FILE).write_bytes(contents)
        games, trouble = told(tmp_path)
        assert trouble or games == truth
        for (game, _), (true, _) in zip(games, truth, strict=False):
            assert game.status == "damaged" or game.outcome == true.outcome
        rescued += bool(trouble and any(g.status == "finished" for g, _ in games))
    assert rescued > len(harmed) / 2
