"""The manual's messages, files and limits are the ones that the hub reads, gives and keeps."""

import json
import re
import tomllib

import pytest
from click.testing import CliRunner

from hub.commands import main
from hub.engine.play import setup
from hub.inputs.devices import protocol
from hub.inputs.devices.web import seats as web_seats
from hub.inputs.devices.wifi import credentials
from hub.inputs.seats import buttons, throttle
from hub.setup.settings import deck_files
from hub.spreadsheet import pages
from hub.store.config import load
from hub.testing import start
from hub.text_file import BadFile
from tests.support.manual import examples, page
from web_dashboard import api, pacing, server, streams


def deck(*words):
    return CliRunner().invoke(main, ["deck", *map(str, words)])


def test_every_message_of_the_seat_protocol_is_understood():
    rows = re.findall(r"(?m)^\| (seat|hub) \| `(\{.*?\})` \|", page("seat-protocol.md"))
    read = {"seat": protocol.read_up, "hub": protocol.read_down}
    messages = [read[sender](message.encode()) for sender, message in rows]
    assert {type(one) for one in messages} == {*protocol.Up.__args__, *protocol.Down.__args__}


def test_the_example_ring_brings_its_pan_to_the_check():
    ring = json.loads(examples("game-reference.md", "json")[0])
    table = start("omelette", "Ana", "Ben", dealer="screen", ring_with="seats")
    table.play("deal")
    table.request("move", **ring)
    table.play("ring", "Ben")
    assert table.game["plate"]["pan"] == ring["pan"]


def test_the_example_cards_fit_into_a_deck(tmp_path):
    file = tmp_path / "ours.toml"
    deck("new", file)
    (cards,) = examples("decks.md", "toml")
    others = re.sub(r"(?ms)^\[sherry\.(drink|toby)\].*?(?=^\[)", "", file.read_text())
    file.write_text(f"{others}\n{cards}")
    assert tomllib.loads(cards)["sherry"]["toby"]["say"] in deck("check", file).output


def test_a_mistake_in_a_deck_is_named_as_the_manual_shows(tmp_path):
    file = tmp_path / "ours.csv"
    deck("new", file)
    file.write_bytes(file.read_bytes().replace(b"toby", b"tobby", 1))
    result = deck("check", file)
    assert result.exit_code == 1
    assert f"    {result.output.replace(f'{tmp_path}/', '')}" in page("decks.md")


def test_a_mistake_in_the_config_is_named_as_the_manual_shows(tmp_path):
    (tmp_path / "config.toml").write_text("[pins]\nbel = 4\n")
    with pytest.raises(BadFile) as fault:
        load(None, tmp_path)
    assert f"    {str(fault.value).replace(f'{tmp_path}/', '')}\n" in page("configure.md")


def test_the_example_strip_is_read(tmp_path):
    (tmp_path / "config.toml").write_text(examples("room.md", "toml")[0])
    assert load(None, tmp_path).wled.host == "wled-kitchen.local"


def test_the_limits_are_the_hubs_own():
    rows = re.findall(r"(?m)^\| ([^|]+) \| ([^|]+) \|", page("security.md"))
    given = {
        what: [int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", most)]
        for what, most in rows
    }
    kept = {
        "A request's body": [api.BODY_BYTES // 1024],
        "Players": [len(setup.COLOURS), setup.NAME_LENGTH, setup.SEAT_LENGTH],
        "Event streams": [streams.MAX_STREAMS],
        "Unread events in one stream": [server.UNSENT_BYTES // 1024],
        "People waiting for a history page": [pacing.MAX_WAITING],
        "HTTP connections": [server.CONNECTIONS],
        "Seats in touch at once": [buttons.MAX_SEATS, web_seats.MOST_SEATS],
        "A seat's messages": [protocol.MAX_MESSAGE, throttle.PER_SECOND, throttle.BURST],
        "The hub's broker": [credentials.MAX_SEATS],
        "A deck": [pages.MOST_ROWS, pages.MOST_UNPACKED // 1_000_000],
        "An uploaded deck": [deck_files.LONGEST_NAME, deck_files.MOST_DECKS],
    }
    assert {what: given[what][: len(most)] for what, most in kept.items()} == kept
