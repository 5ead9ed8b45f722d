"""A game that the first release left under way, in any phase, resumes as it was."""

import json
import lzma
import sqlite3
import zlib
from collections import defaultdict
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random

import pytest

from hub.games.moves import Move
from hub.journal.format import FILE
from hub.play.referee import Referee
from hub.sim.virtual import VirtualTable
from hub.table.decks import Decks
from hub.table.requests import read_request
from hub.table.saved import SavedTable
from hub.timing.timers import Timers

FOLDER = Path(__file__).parents[1] / "fixtures" / "games-under-way"
EVENINGS = sorted(path.name.removesuffix(".json.xz") for path in FOLDER.glob("*.json.xz"))
RELEASED_SCHEMA = """
    PRAGMA synchronous = OFF;
    CREATE TABLE rows (
        id INTEGER PRIMARY KEY, game INTEGER NOT NULL, body TEXT NOT NULL, crc INTEGER NOT NULL
    );
    CREATE INDEX rows_by_game ON rows (game);
    PRAGMA user_version = 1;
"""
WORDING = {"prompt", "detail", "highlights", "text", "why"}
CORRECTIONS = {"adjust", "leave", "redeal", "move_james", "swap"}


@cache
def recorded(evening):
    return json.loads(lzma.decompress((FOLDER / f"{evening}.json.xz").read_bytes()))


def write(data, bodies):
    """Adds those that the journal lacks, as the release stored them."""
    is_new = not (data / FILE).exists()
    with closing(sqlite3.connect(data / FILE)) as db, db:
        db.executescript(RELEASED_SCHEMA if is_new else "PRAGMA synchronous = OFF")
        (had,) = db.execute("SELECT count(*) FROM rows").fetchone()
        for id, body in enumerate(bodies[had:], had + 1):
            row = id, json.loads(body)["game"], body, zlib.crc32(body.encode(), id)
            db.execute("INSERT INTO rows VALUES (?, ?, ?, ?)", row)


def as_released(found, released):
    """Without the fields that have been added since, and with the release's wording."""
    if isinstance(found, dict) and isinstance(released, dict):
        return {
            key: released[key] if key in WORDING else as_released(found[key], released[key])
            for key in released
            if key in found
        }
    if isinstance(found, list) and isinstance(released, list) and len(found) == len(released):
        return list(map(as_released, found, released))
    return found


def check_shown(state, stop):
    state = json.loads(json.dumps(state))
    assert (state["rev"], state["sound"]) == (stop["rev"], stop["sound"])
    assert (bool(state["undo"]), bool(state["redo"])) == (bool(stop["undo"]), bool(stop["redo"]))
    for field in ("name", "seat", "animal"):
        assert [p[field] for p in state["players"]] == [p[field] for p in stop["players"]]
    assert bool(state["game"]) == bool(stop["game"])
    for field, released in (stop["game"] or {}).items():
        found, uncovered = state["game"][field], stop.get("uncovered", {}).get(field, released)
        if field not in WORDING and as_released(found, uncovered) != uncovered:
            assert {field: as_released(found, released)} == {field: released}


def keeper_at(progress):
    return Referee(progress, 0, Timers(), Decks(), Random(0))


def check_offers(progress, stop):
    referee = keeper_at(progress)
    for body in stop["offers"]:
        request = read_request("move", json.dumps(body).encode())
        referee.resume(progress)
        referee.play_asked(Move(request.move, request.player, request.args))
        assert referee.rev > stop["rev"], body


def play_to_the_end(progress):
    referee, rng = keeper_at(progress), Random(0)
    for _ in range(3000):
        state = referee.match.state
        if state.phase == "over":
            return state.winners
        moves = [
            o.move for o in referee.match.offers if o.listed and o.move.name not in CORRECTIONS
        ]
        referee.advance(referee.now + 2_000_000)
        referee.play_asked(rng.choice(useful_flips(state, moves) or moves))
    raise AssertionError("the game does not end")


def useful_flips(state, moves):
    """With a peek, as blind play at Dish It Up! takes thousands of moves."""
    flips = [move for move in moves if move.name == "flip"]
    return [move for move in flips if state.tiles[move.args["tile"]] in state.needs(state.turn)]


@pytest.mark.slow
@pytest.mark.parametrize("evening", EVENINGS)
def test_a_released_game_resumes_as_it_was_and_can_be_played_to_its_end(evening, tmp_path):
    for stop in recorded(evening)["stops"]:
        print("After row", stop["rows"], recorded(evening)["rows"][stop["rows"] - 1][:300])
        write(tmp_path, recorded(evening)["rows"][: stop["rows"]])
        with closing(SavedTable(tmp_path)) as saved:
            assert (saved.warning, saved.set_aside) == (None, None)
            check_shown(VirtualTable(saved=saved).state, stop)
        if stop["game"]:
            check_offers(saved.progress, stop)
            assert play_to_the_end(saved.progress)


@pytest.mark.slow
@pytest.mark.parametrize("evening", EVENINGS)
def test_a_game_that_was_ended_under_the_release_can_be_taken_up(evening, tmp_path):
    *before, ending = recorded(evening)["rows"]
    write(tmp_path, before)
    with closing(SavedTable(tmp_path)) as saved:
        under_way = saved.progress
    write(tmp_path, [*before, ending])
    with closing(SavedTable(tmp_path)) as saved:
        assert saved.progress.match is None
        again = saved.progress.after(saved.progress.resume_entry())
    written_out = under_way.setup.with_options({})  # With the options that are newer than it.
    assert (again.number, again.setup) == (under_way.number, written_out)
    assert again.match.undid().state == under_way.match.undid().state


def test_the_recordings_stop_in_every_phase_of_every_game_and_dealer():
    phases = defaultdict(set)
    for game in (stop["game"] for evening in EVENINGS for stop in recorded(evening)["stops"]):
        if game:
            phases[game["id"], game["options"]["dealer"]].add(game["phase"])
    omelette = {"ready", "memorise", "cooking", "checking", "over"}
    dinner = {"drink", "draw", "acting", "curtain", "challenge", "verdict", "review", "over"}
    assert phases == {
        ("omelette", "box"): omelette,
        ("omelette", "screen"): omelette,
        ("dinner", "box"): dinner,
        ("dinner", "screen"): dinner,
        ("dish", "box"): {"playing", "shuffle", "over"},
        ("dish", "screen"): {"playing", "showing", "shuffle", "over"},
    }
