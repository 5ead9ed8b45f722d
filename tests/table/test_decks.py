"""The table's thread is handed decks that others have read and checked."""

import threading
import tomllib
from contextlib import ExitStack
from pathlib import Path

import pytest

from hub.commands.wiring import Hub
from hub.engine.requests import read_request
from hub.file_reader import FileReader
from hub.games.dinner.house_deck import HOUSE_CARDS, HOUSE_DECK
from hub.games.moves import Malformed
from hub.state import Pressed, state_json
from hub.store.config import Config
from hub.store.decks import Decks
from hub.text_file import MAX_BYTES
from tests.support.table import Table, start
from tests.support.waiting import until

GAME = b"""{"game": "dinner", "players": [{"name": "Ana"}, {"name": "Ben"}],
    "options": {"dealer": "screen", "deck": "ours"}}"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "decks").mkdir()
    return tmp_path / "decks"


@pytest.fixture
def loop(folder):
    with ExitStack() as parts:
        yield Hub(parts, folder.parent, Config(), "off").loop


def test_a_deck_starts_as_soon_as_it_is_saved_and_no_file_is_touched_on_the_tables_thread(
    folder, loop, monkeypatch
):
    threads = set()

    def spy(owner, name):
        def noted(*args, **more):
            threads.add((name, threading.current_thread().name))
            return real(*args, **more)

        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, noted)

    for watched in ((tomllib, "loads"), (Path, "iterdir"), (Path, "open")):
        spy(*watched)
    for wedge in ("under your chin", "behind your ear"):
        (folder / "ours.toml").write_text(HOUSE_DECK.replace("under your left arm", wedge))
        assert (
            state_json(loop.ask(read_request("game", GAME)))["game"]["bottles"][0]["wedge"] == wedge
        )
    (folder / "ours.toml").write_text("version = 0x" + "f" * 5000)
    with pytest.raises(Malformed, match=r"ours\.toml, line 1: this line is far too long"):
        loop.ask(read_request("game", GAME))
    assert {name for name, _ in threads} == {"loads", "iterdir", "open"}
    assert "table" not in {thread for _, thread in threads}


def test_a_table_with_only_buttons_sees_a_new_deck_and_a_deleted_one(folder):
    decks, table = Decks(folder), Table()
    press = Pressed(button="bell", seat=None, player=None, down=True, hold=None, seconds=1)
    (folder / "ours.toml").write_bytes(HOUSE_DECK.encode())
    decks.on_event(press)
    until(lambda: decks.names() == ["ours.toml"], "the new deck")
    assert decks.read("dinner", "ours") == HOUSE_CARDS
    (folder / "ours.toml").unlink()
    until(lambda: decks.on_event(table.typed_state) or decks.names() == [], "the empty folder")
    decks.close()


def test_the_folder_is_left_alone_during_a_game(folder):
    decks = Decks(folder)
    (folder / "ours.toml").write_bytes(HOUSE_DECK.encode())
    decks.on_event(start("dinner", "Ana", "Ben").typed_state)
    decks.close()
    assert decks.names() == []


def test_the_hub_reads_the_folder_when_its_lobby_changes(folder, loop):
    def offered():
        return "ours.toml" in str(state_json(loop.ask(read_request("seating", move_up)))["lobby"])

    move_up = b'{"edit": "up", "animal": "fox"}'
    lobby = b'{"game": "dinner", "box": false, "players": [{"name": "Ana"}, {"name": "Ben"}]}'
    loop.ask(read_request("lobby", lobby))
    (folder / "ours.toml").write_bytes(HOUSE_DECK.encode())
    until(offered, "the new deck")


def test_a_file_is_checked_once_until_it_changes(folder, monkeypatch):
    checked = []
    monkeypatch.setattr(FileReader, "read", lambda _, how, data, *more: checked.append(data))
    decks = Decks(folder)
    for text in ("one", "one", "two"):
        (folder / "ours.toml").write_text(text)
        decks.refresh()
    assert checked == [b"one", b"two"]


def test_big_strays_neither_fill_the_memory_nor_crowd_out_a_deck(folder):
    for n in range(10):
        with (folder / f"film-{n}").open("wb") as film:
            film.truncate(2 * MAX_BYTES + n)
    (folder / "ours.toml").write_bytes(HOUSE_DECK.encode())
    decks = Decks(folder)
    decks.refresh()
    assert decks.read("dinner", "ours.toml") == HOUSE_CARDS
    assert decks.files["film-0"].size == MAX_BYTES + 1
    with pytest.raises(Malformed, match="holds over 8 MB"):
        decks.read("dinner", "film-9")


@pytest.fixture
def table_with_ours(folder):
    """A table in Dinner's lobby, which has chosen ours.toml. `change` changes the folder."""
    decks = Decks(folder)
    (folder / "ours.toml").write_bytes(HOUSE_DECK.encode())
    decks.refresh()
    table = Table(decks=decks)
    players, options = [{"name": "Ana"}, {"name": "Ben"}], {"deck": "ours.toml"}
    table.request("lobby", game="dinner", players=players, box=False, options=options)
    table.change = lambda how, *more: (how(folder / "ours.toml", *more), decks.refresh())
    return table


GONE = "The deck ours.toml is gone, so the deck is now “Built in”."


def chosen_deck(table):
    return next(one["value"] for one in table.state["lobby"]["choices"] if one["name"] == "deck")


def test_the_lobby_goes_back_to_our_deck_when_the_chosen_one_is_deleted(table_with_ours):
    table = table_with_ours
    table.change(Path.unlink)
    table.wait(1)
    assert (chosen_deck(table), table.state["lobby"]["problem"], table.notice) == (None, None, GONE)


def test_the_lobby_follows_a_deck_that_is_saved_as_another_kind_of_file(table_with_ours, folder):
    table = table_with_ours
    table.change(Path.rename, folder / "ours.txt")
    table.wait(1)
    assert chosen_deck(table) == "ours.txt"


def test_a_deck_that_is_deleted_during_its_game_is_replaced_when_that_is_ended(table_with_ours):
    table = table_with_ours
    table.request("start")
    table.change(Path.unlink)
    table.wait(1)
    assert (table.game["options"]["deck"], table.notice) == ("ours.toml", None)
    table.request("end")
    assert (chosen_deck(table), table.notice) == (None, GONE)


def test_a_rematch_deals_our_deck_when_the_chosen_one_is_deleted(table_with_ours):
    table = table_with_ours
    table.request("lobby", options={"chip_limit": 2})
    table.request("start")
    table.change(Path.unlink)
    table.play("adjust", "Ana", by=2)
    assert table.phase == "over"
    table.request("start")
    assert (table.game["options"]["deck"], table.notice) == (None, GONE)
