"""`POST /api/settings`: in play at once, and in the config file for good."""

import errno
import os

import pytest

from hub.inputs.timing.timers import Timers
from hub.setup.settings import config_file
from hub.setup.settings.changes import SetTimers
from hub.store.config import load
from hub.store.config.editing import edited
from tests.support.table import Table

OURS = """# Gran's table
[timers]
last_call = 20  # She is slow.
lock = 5

[pins]
bell = 4  # The old wire.
"""
PLAYERS = [{"name": "Ana"}, {"name": "Ben"}, {"name": "Cy"}]


def test_timers_hold_in_the_game_under_way_and_the_file_keeps_its_comments(start, tmp_path):
    post = start(OURS)
    post("game", game="omelette", players=PLAYERS)
    status, state = post("settings", language="de", timers={"last_call": 42, "lock": None})
    assert (status, state["language"]) == (200, "de")
    assert (tmp_path / "config.toml").read_text() == (
        OURS.replace("20", "42").replace("lock = 5\n", "")
    )
    post("move", move="deal")
    _, state = post("move", move="last_call")
    assert state["timer"]["seconds"] == 42


def test_a_longer_hold_holds_for_seats_that_are_already_there():
    table = Table(["Ana", "Ben"])
    for name in ("Ana", "Ben"):
        table.tap(name)
    table.ask(SetTimers(Timers(hold=3)))
    table.wait(2)
    table.hold("Ana")
    assert len(table.state["players"]) == 2
    table.wait(2)
    table.push("Ana", seconds=3.3)
    assert len(table.state["players"]) == 1
    assert [data["seconds"] for name, data in table.signals if name == "press"][-1] == 3


def test_a_table_with_no_config_file_gets_one(start, tmp_path):
    assert start()("settings", timers={"hold": 1.5})[0] == 200
    assert load(None, tmp_path).timers == Timers(hold=1.5)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"timers": {"hodl": 1}, "language": "de"}, 400, "unknown field `hodl`"),
        ({"timers": {"hold": "1"}}, 400, "got `str` - at `$.timers.hold`"),
        ({"timers": {"hold": {"a": None}}}, 400, "got `object` - at `$.timers.hold`"),
        ({"timers": {"hold": 10}}, 400, "must be longer than hold"),
        ({"timers": [1]}, 400, "timers"),
        ({"timers": {"hold": 2}, "language": "tlh"}, 400, "no language 'tlh'"),
        ({"timers": {"hold": 2}, "pins": {"bell": 5}}, 400, "unknown field `pins`"),
        ({"timers": {"hold": 2}, "rev": 99}, 409, "moved on"),
    ],
)
def test_a_refused_change_changes_nothing(start, tmp_path, body, status, cause):
    post = start(OURS)
    answered, answer = post("settings", **body)
    assert answered == status
    assert cause in answer["error"]
    assert (tmp_path / "config.toml").read_text() == OURS
    assert post("settings")[1]["language"] == "en"


def test_a_refused_change_leaves_no_file_where_there_was_none(start, tmp_path):
    assert start()("settings", timers={"hold": 2}, language="tlh")[0] == 400
    assert not (tmp_path / "config.toml").exists()


def test_the_language_stays_when_the_file_cannot_be_written(start, monkeypatch):
    def read_only(path, content):
        raise OSError(errno.EROFS, "Read-only file system")

    post = start(OURS)
    monkeypatch.setattr(config_file, "write_secret", read_only)
    status, answer = post("settings", language="de", timers={"last_call": 42})
    assert (status, "cannot be saved: Read-only" in answer["error"]) == (409, True)
    assert post("settings")[1]["language"] == "en"


def test_a_file_that_was_spoilt_by_hand_is_left_alone(start, tmp_path):
    post = start(OURS)
    (tmp_path / "config.toml").write_text("hold: 2")
    status, answer = post("settings", timers={"hold": 2})
    assert (status, (tmp_path / "config.toml").read_text()) == (409, "hold: 2")
    assert "config.toml, line 1" in answer["error"]


def test_the_old_file_stands_until_the_new_one_is_on_the_disk(start, tmp_path, monkeypatch):
    post, at_each_sync = start(OURS), []
    file = tmp_path / "config.toml"
    monkeypatch.setattr(os, "fsync", lambda _: at_each_sync.append(file.read_text()))
    post("settings", timers={"last_call": 42})
    assert at_each_sync == [OURS, OURS.replace("20", "42")]


@pytest.mark.parametrize(
    "text", ["", "timers.lock = 5", "timers = {lock = 5}", "[timers]\nlock = 5", "[pins]\nbell = 4"]
)
def test_a_key_lands_in_its_place_however_the_file_is_laid_out(text):
    _, config = edited(text, {"timers": {"hold": 2}, "serial": "auto"})
    assert (config.timers.hold, config.serial) == (2, ("auto",))


def test_a_key_that_is_taken_out_leaves_its_comment():
    text, config = edited(OURS, {"timers": {"last_call": None}})
    assert "# last_call: She is slow." in text
    assert config.timers.by_game == {"dinner": {"lock": 5}}


def test_the_address_under_the_tvs_code_changes_at_once_and_back(start, tmp_path):
    hub = start(OURS)
    hub.post("settings", address=" http://hub.local:80/")
    assert "hub.local:80" in hub.get("/").body.decode()
    assert load(None, tmp_path).address == "hub.local:80"
    assert hub("settings", address="not one")[0] == 400
    hub.post("settings", address="")
    assert "hub.local" not in hub.get("/").body.decode()
    assert load(None, tmp_path).address is None
