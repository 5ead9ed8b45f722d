"""All that release 0.2.0 stored opens whole: its games in any phase, and its data folder."""

import json
import shutil
from collections import defaultdict
from contextlib import closing
from functools import cache, partial
from random import Random

import msgspec
import pytest

from hub import testing
from hub.games import GAMES
from hub.inputs.devices.web.table_key import table_key
from hub.inputs.devices.wifi import credentials
from hub.store import config
from hub.store.decks import Decks
from hub.store.history import History
from hub.store.saved import SavedTable
from tests.support.released import (
    FIXTURES,
    as_released,
    check_offers,
    check_shown,
    evenings_in,
    play_to_the_end,
    recording,
    write,
)

FOLDER = FIXTURES / "release-0.2"
EVENINGS = evenings_in(FOLDER)
AS_READ = json.loads((FOLDER / "as-read.json").read_bytes())
SAMPLE = 2
recorded = partial(recording, FOLDER)


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(FOLDER, tmp_path / "data", ignore=shutil.ignore_patterns("*.xz"))


@cache
def released_decks():
    decks = Decks(FOLDER / "decks")
    decks.refresh()
    return decks


class Reopened(testing.Table):
    """What is done at it is not saved, so the journal stays as the release left it."""

    def __init__(self, data):
        with closing(SavedTable(data)) as saved:
            assert (saved.warning, saved.set_aside) == (None, None)
        super().__init__(decks=released_decks())
        self.restart(saved.table_state)


def check_table(table, stop):
    state, game = table.state, stop["game"]
    if game and game["id"] == "buzzer" and not any(game["scores"].values()):
        stop = stop | {"game": game | {"winners": []}}  # The release gave them all a win.
    if game and game["options"].get("scoring") is False:
        stop = stop | {"game": game | {"title": "Just the bell"}}
    check_shown(state, stop)
    for field in ("language", "gamepad", "paused"):
        assert state[field] == stop[field]
    assert bool(state["resume"]) == bool(stop["resume"])
    for found, released in zip(state["players"], stop["players"], strict=True):
        assert (found["out"], bool(found["waiting"])) == (
            released["out"],
            bool(released["waiting"]),
        )
    assert as_released(state["lobby"], stop["lobby"]) == stop["lobby"]


def check_opens_whole(data, stop):
    table, going_on = Reopened(data), stop
    if stop["paused"]:  # An interval may cover anything, so the game is compared after it.
        assert table.state["paused"]
        assert table.game["scores"] == stop["game"]["scores"]
        table.request("pause", paused=False)
        going_on = stop["unpaused"]
    check_table(table, going_on)
    table_state = table.table_state
    if stop["undo"]:
        table.request("undo")
        check_table(table, stop["undone"])
    if stop["game"]:
        check_offers(table_state, going_on)
        if stop["game"]["options"].get("scoring", True):  # Without it, a quiz has no end.
            play_to_the_end(table_state)


def check_stops(evening, stops, data):
    for stop in stops:
        print("After row", stop["rows"], recorded(evening)["rows"][stop["rows"] - 1][:300])
        write(data, recorded(evening)["rows"][: stop["rows"]])
        check_opens_whole(data, stop)


def check_history(data, released):
    history = History(data)
    assert history.story(1).total == len(released["games"])
    for number, then in enumerate(released["games"], 1):
        story = as_json(history.story(number))
        assert story["trouble"] is None
        if {"name": "scoring", "value": False} in only(("name", "value"), then["game"]["options"]):
            then["game"]["status"] = "played"  # The release called such a game unfinished.
        for field in ("number", "game", "status", "started", "ended"):
            assert story["game"][field] == then["game"][field]
        for part, fields in {
            "players": ("name", "animal", "score", "won"),
            "options": ("name", "value"),
            "highlights": ("title", "players", "text"),
        }.items():
            assert only(fields, story["game"][part]) == only(fields, then["game"][part])
        fields = ("move", "label", "player", "date", "seconds", "status")
        assert only(fields, story["moves"]) == only(fields, then["moves"])
    standings, fields = as_json(history.page().night.standings), ("name", "wins", "played")
    assert only(fields, standings) == only(fields, released["standings"])


def as_json(record):
    return msgspec.json.decode(msgspec.json.encode(record, enc_hook=str.__str__))


def only(fields, records):
    return [{field: record[field] for field in fields} for record in records]


@pytest.mark.slow
@pytest.mark.parametrize("evening", EVENINGS)
def test_a_sample_of_stops_opens_whole_and_so_does_the_history(evening, tmp_path):
    *stops, last = recorded(evening)["stops"]
    sample = sorted(Random(evening).sample(stops, SAMPLE), key=lambda stop: stop["rows"])
    check_stops(evening, [*sample, last], tmp_path)
    check_history(tmp_path, recorded(evening)["history"])


@pytest.mark.long(minutes=10)
@pytest.mark.parametrize("evening", EVENINGS)
def test_every_stop_opens_whole(evening, tmp_path):
    check_stops(evening, recorded(evening)["stops"], tmp_path)


def test_the_journal_file_itself_opens_whole(data):
    check_history(data, recorded("every-game")["history"])
    check_opens_whole(data, recorded("every-game")["stops"][-1])
    check_history(data, recorded("every-game")["history"])


def test_the_config_keeps_its_meaning(data):
    read = config.load(None, data)
    assert (read.pins["bell"], read.normally_closed, read.address) == (4, {"bell"}, "hub.local")
    assert ("wired-7" in read.pins, "challenge" in read.lamps) == (False, False)
    assert (read.serial, read.wled.host) == (("auto",), "strip.example")
    assert (read.timers.hold, read.timers.stuck) == (1.2, 12)
    assert "mitt = 7" in (data / "config.toml").read_text()
    assert read.timers.by_game == {
        "omelette": {"countdown": 6, "cover_echo": 2.5, "last_call": 30, "judging": 8},
        "dinner": {"curtain": 5, "lock": 4},
        "dish": {"showing": 4.5, "pointing": 2},
        "buzzer": {"first_shown": 10},
    }


def test_the_key_and_the_logins_stay_the_same(data):
    logins = msgspec.to_builtins(credentials.list_seats(data))
    assert logins == sorted(AS_READ["logins"], key=lambda login: login["id"])
    assert credentials.add_listener(data) == AS_READ["listener"]
    assert table_key(data) == AS_READ["key"]


@pytest.mark.parametrize("name", AS_READ["decks"])
def test_a_deck_deals_the_same_words(name, data):
    decks = Decks(data / "decks")
    decks.refresh()
    read_deck = partial(decks.read, "dinner")
    pile = GAMES["dinner"].shuffle({"dealer": "screen", "deck": name}, Random(0), read_deck)
    by_card = partial(sorted, key=lambda card: (card["course"], card["role"]))
    assert by_card(pile) == by_card(AS_READ["decks"][name])


def stops_in_a_game():
    return [stop for evening in EVENINGS for stop in recorded(evening)["stops"] if stop["game"]]


def test_the_recordings_stop_in_every_phase_of_every_mode():
    modes = ("dealer", "ring_with", "cooperative", "scoring")
    phases = defaultdict(set)
    for game in (stop["game"] for stop in stops_in_a_game()):
        mode = (game["options"][name] for name in modes if name in game["options"])
        phases[game["id"], *mode].add(game["phase"])
    omelette = {"ready", "memorise", "cooking", "checking", "over"}
    dinner = {"drink", "draw", "acting", "curtain", "challenge", "verdict", "review", "over"}
    dish = {"playing", "shuffle", "over"}
    buzzer = {"ready", "armed", "deciding", "answering"}
    assert phases == {
        **{("omelette", d, r): omelette for d in ("box", "screen") for r in ("bell", "seats")},
        **{("dinner", dealer): dinner for dealer in ("box", "screen")},
        **{("dish", "box", together): dish for together in (False, True)},
        ("dish", "screen", False): dish | {"showing"},
        ("dish", "screen", True): {"playing", "showing", "over"},  # It has only one round.
        ("buzzer", "seats", False): buzzer,
        ("buzzer", "seats", True): buzzer | {"over"},
        ("buzzer", "bell", False): buzzer | {"claiming"},
        ("buzzer", "bell", True): buzzer | {"claiming", "over"},
    }


def test_the_recordings_stop_after_all_that_can_happen_to_a_game():
    seen = defaultdict(set)
    for evening in EVENINGS:
        for stop in (stop for stop in recorded(evening)["stops"] if stop["game"]):
            entry = json.loads(recorded(evening)["rows"][stop["rows"] - 1])["entry"]
            rings = stop["game"].get("rings", ())
            found = {
                entry["kind"]: True,
                "button": "press" in entry,
                "request": entry["kind"] == "play" and not {"press", "timed"} & entry.keys(),
                "interval": stop["paused"],
                "late guest": "arrival" in entry,
                "leaver": entry.get("name") == "leave",
                "nameless slam": any(ring["player"] is None for ring in rings),
                "photo finish": any(ring["photo_finish"] for ring in rings),
                "time up": entry.get("name") == "time_up",
            }
            seen[stop["game"]["id"]] |= {what for what, there in found.items() if there}
    anywhere = {"start", "arrange", "resume", "undo", "redo", "request", "interval"}
    anywhere |= {"late guest", "leaver"}
    races = {"button", "withdraw", "nameless slam", "photo finish"}
    wanted = {
        "omelette": anywhere | races,
        "dinner": anywhere | {"button"},
        "dish": anywhere,
        "buzzer": anywhere | races | {"time up"},
    }
    assert {game: wanted[game] - seen[game] for game in wanted} == {game: set() for game in seen}
