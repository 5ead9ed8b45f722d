"""Opens the journals that a release recorded, and compares them with what it showed."""

import json
import lzma
import sqlite3
import zlib
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random

from hub.engine.play.referee import Referee
from hub.engine.requests import read_request
from hub.games.moves import Move, listed
from hub.inputs.timing.timers import Timers
from hub.store.decks import Decks
from hub.store.journal.format import FILE
from tests.support.random_play import any_offer, never

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASED_SCHEMA = """
    PRAGMA synchronous = OFF;
    CREATE TABLE rows (
        id INTEGER PRIMARY KEY, game INTEGER NOT NULL, body TEXT NOT NULL, crc INTEGER NOT NULL
    );
    CREATE INDEX rows_by_game ON rows (game);
    PRAGMA user_version = 1;
"""
WORDING = {"prompt", "detail", "highlights", "text", "why", "label", "moment"}
LIKING = never("adjust", "leave", "redeal", "swap", "reorder")
RETIRED = ("stop_previous", "stop_next")
"""The changelog has an upgrade step for these moves of Dinner for One, and for its `previous`."""


@cache
def recording(folder, evening):
    return json.loads(lzma.decompress((folder / f"{evening}.json.xz").read_bytes()))


def evenings_in(folder):
    return sorted(path.name.removesuffix(".json.xz") for path in folder.glob("*.json.xz"))


def write(data, bodies):
    """A journal of these rows, as the release stored them."""
    for old in data.glob("journal*"):
        old.unlink()
    rows = [
        (id, json.loads(body)["game"], body, zlib.crc32(body.encode(), id))
        for id, body in enumerate(bodies, 1)
    ]
    with closing(sqlite3.connect(data / FILE)) as db, db:
        db.executescript(RELEASED_SCHEMA)
        db.executemany("INSERT INTO rows VALUES (?, ?, ?, ?)", rows)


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


def read_afresh(game):
    """The fields that may differ, as the release stored presses and not its reading of them."""
    if not game or "rings" not in game:
        return set()
    undecided = {"phase", "turn", "last_call", "orders", "plate", "worth"}
    if game["options"]["ring_with"] == "seats":
        return {"rings", "phase", "turn"} if game["phase"] == "deciding" else set()
    slams = {"rings", "previous", "may_ring", "locked_out"}
    racing = game["phase"] in ("cooking", "checking", "armed", "deciding", "claiming")
    return slams | undecided if racing else slams


def verdicts(rings):
    judged = (ring for ring in rings if ring["verdict"] in ("correct", "wrong"))
    return {ring["player"]: ring["verdict"] for ring in judged}


def check_shown(state, stop):
    state = json.loads(json.dumps(state))
    assert (state["rev"], state["sound"]) == (stop["rev"], stop["sound"])
    assert (bool(state["undo"]), bool(state["redo"])) == (bool(stop["undo"]), bool(stop["redo"]))
    for field in ("name", "seat", "animal"):
        assert [p[field] for p in state["players"]] == [p[field] for p in stop["players"]]
    assert bool(state["game"]) == bool(stop["game"])
    afresh = read_afresh(stop["game"])
    for field in {"rings", "previous"} & afresh & state["game"].keys() if afresh else ():
        assert verdicts(state["game"][field]) == verdicts(stop["game"][field])
    for field, released in (stop["game"] or {}).items():
        if field in afresh or (stop["game"]["id"], field) == ("dinner", "previous"):
            continue
        found, uncovered = state["game"][field], stop.get("uncovered", {}).get(field, released)
        if field not in WORDING and as_released(found, uncovered) != uncovered:
            assert {field: as_released(found, released)} == {field: released}


def referee_at(progress):
    return Referee(progress, 0, Timers(), Decks().read, Random(0))


def check_offers(progress, stop):
    referee = referee_at(progress)
    afresh = read_afresh(stop["game"])
    for body in stop["offers"]:
        if "phase" in afresh and body["move"] not in ("adjust", "leave"):
            continue
        if body["move"] in RETIRED or (afresh and body["move"] in ("ring", "overrule")):
            continue
        request = read_request("move", json.dumps(body).encode())
        referee.resume(progress)
        referee.play_asked(Move(request.move, request.player, request.args))
        assert referee.rev > stop["rev"], body


def play_to_the_end(progress):
    referee, rng = referee_at(progress), Random(0)
    for _ in range(3000):
        state = referee.match.state
        if state.phase == "over":
            return state.winners
        offers = listed(referee.match.offers)
        offer = any_offer(useful_flips(state, offers) or offers, rng, LIKING)
        referee.now += 2_000_000
        if not offer:  # Only the hub has a move, such as naming who was first.
            referee.play(next(o for o in referee.offers if not o.gestures), timed=True)
            continue
        referee.play_asked(offer.move)
    raise AssertionError("the game does not end")


def useful_flips(state, offers):
    """With a peek, as blind play at Dish It Up! takes thousands of moves."""
    flips = [offer for offer in offers if offer.move.name == "flip"]
    return [o for o in flips if state.tiles[o.move.args["tile"]] in state.needs(state.turn)]
