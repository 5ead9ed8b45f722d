"""The report that an owner can send us."""

import getpass
import json
import re
import socket
from importlib.metadata import version

from hub.inputs.devices import hotspot
from hub.inputs.devices.inputs import Trouble
from hub.inputs.devices.wifi import credentials
from hub.language import Text
from hub.store.config.broker import BrokerAddress
from tests.support.board import Board
from tests.support.waiting import free_port, until


def test_the_report_has_what_we_need_and_nothing_that_is_private(start, tmp_path, monkeypatch):
    (tmp_path / hotspot.CREDENTIAL).write_text("ssid=SECRET-net\npsk=SECRET-sesame\n")
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
    login = credentials.add_seat(tmp_path, "SECRET-absent")
    with Board.on_cable("SECRET-seat") as board:
        (board.files / "firmware/__init__.py").write_text('VERSION = "0.1.7-SECRET"')
        board.reboot()
        hub = start('address = "SECRET.local"', serial=[board.port])
        hub.hub.join_broker(BrokerAddress("127.0.0.1", free_port()))
        players = [{"name": "SECRET Zoë", "seat": "SECRET-seat"}, {"name": "SECRET Ben"}]
        hub.when(lambda state: any(seat["error_ms"] for seat in state["seats"]))
        hub.post("game", game="buzzer", players=players, options={"ring_with": "seats"})
        until(lambda: board.tap() or hub.state["game"]["turn"], "the seat's ring")
        hub.play("ring", "SECRET Ben")
        hub.play("overrule", "SECRET Ben")
        hub.hub.post(Trouble("one", "Plain SECRET words"))
        hub.hub.post(Trouble("two", Text("The seat {seat} is stuck down.", seat="SECRET-2")))
        hub.when(lambda state: len(state["faults"]) == 3)
        (tmp_path / "config.toml").write_text('SECRET = "SECRET-password"')
        assert hub.words.count("SECRET") > 5
        answer = hub.get(re.search(r'href="([^"]*report[^"]*)"', hub.html)[1])

    text, report = answer.body.decode(), json.loads(answer.body)
    private = ["secret", hub.key, login.password, login.topic.split("/")[1], "127.0.0.1"]
    private += [tmp_path.name, board.port, f"/{getpass.getuser()}", f'"{socket.gethostname()}']
    assert [word for word in private if word.lower() in text.lower()] == []

    assert report["versions"]["tablebell"] == version("tablebell")
    (seat,) = (seat for seat in report["seats"] if seat["link"] == "serial")
    assert (seat["firmware"], seat["online"], seat["error_ms"] > 0) == ("0.1.7", True, True)
    found = {(one["about"], one["text"].split(".")[0]) for one in report["doctor"]}
    assert ("config", "The config file will stop the next start") in found
    assert ("hub", "The seat … is stuck down") in found
    assert f"seat {seat['seat']}" in dict(found)
    (race,) = report["races"]
    assert [step["move"] for step in race["steps"] if step.get("player") == 2] == [
        "ring",
        "overrule",
    ]
