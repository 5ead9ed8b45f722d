"""Names: which count as the same, how they are typed, and how they stand in a sentence."""

import json
import re
from contextlib import closing

import pytest
from msgspec.structs import replace

from hub.engine.play.setup import Player, Setup
from hub.games.moves import Malformed, Refused
from hub.language import ENGLISH, Text
from hub.store.history import History
from hub.store.history.games import read_game
from hub.store.history.moves import read_moves
from hub.store.saved import SavedTable
from tests.support.screens import Screens
from tests.support.table import Table, start

DANA = "דנה!"
FENCED = f"\u2068{DANA}\u2069"


def lobby(*names, **more):
    table = Table()
    table.request("lobby", players=[{"name": name} for name in names], **more)
    return table


def names(table):
    return [player["name"] for player in table.state["players"]]


def type_in(table, animal, name):
    for end in range(len(name)):
        table.request("name", animal=animal, name=name[: end + 1], finished=False)


@pytest.mark.parametrize(
    "pair",
    [
        ("Sam", "sam"),
        ("Ida", "Ida\u200b"),
        ("Ida", "I\u00adda\ufe0f"),
        ("Zoë", "ZOE\u0308"),
        ("Groß", "GROSS"),
        ("Ann Lee", "Ann\u00a0 Lee"),
        ("Ana", "\uff21na"),
        ("Ana", "\u0410na"),
        ("O'Neil", "O\u2019Neil"),
        ("Eva", "\u202aEva\u202c"),
    ],
)
def test_names_that_look_alike_are_one_name(pair):
    with pytest.raises(Malformed, match="is used twice"):
        lobby(*pair)


def test_names_that_can_be_told_apart_are_kept_as_they_were_typed():
    typed = ["Zoe", "Zoë", "Анна", "Anna", "علی\u200cرضا", "👩\u200d👧", "李"]
    assert names(lobby(*typed)) == typed


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800 \u2060", "\u0301", "\u202e"])
def test_a_name_that_shows_nothing_is_blank(name):
    with pytest.raises(Malformed, match="cannot be blank"):
        lobby(name)


def test_nobody_is_called_fox_by_default_beside_someone_who_typed_it():
    table = Table()
    table.request("lobby", players=[{"name": "FOX", "animal": "cat"}, {}])
    assert names(table) == ["FOX", "Owl"]


def test_an_animal_is_not_translated_into_somebody_elses_name():
    table = lobby(None, "fuchs", None)
    table.request("settings", language="de")
    assert [player["label"] for player in table.state["players"]] == ["Fox", "fuchs", "Frosch"]


def test_names_that_an_earlier_release_took_stay_at_the_table():
    old = (Player("Sam", None, "fox"), Player("sam", None, "owl"), Player("\u200b", None, "frog"))
    setup = replace(Setup(), players=old).joined("a").with_seat("sam", "b").without("Bear")
    assert setup.order == ("Sam", "sam", "\u200b")
    with pytest.raises(Malformed, match="SAM is used twice"):
        setup.with_players([*old, Player("SAM", None, "cat")])


def test_two_phones_type_at_once():
    table = lobby(None, None)
    for end in range(1, 5):
        table.request("name", animal="fox", name="Anna"[:end], finished=False)
        table.request("name", animal="owl", name="Anni"[:end], finished=False)
    assert names(table) == ["Anna", "Anni"]


def test_two_players_swap_names_and_the_starter_stays_who_they_were():
    table = lobby("Ana", "Ben", starter="Ben")
    type_in(table, "fox", "Ben")
    with pytest.raises(Malformed, match="Ben is used twice"):
        table.request("name", animal="fox", name="Ben")
    type_in(table, "owl", "Ana")
    assert (names(table), table.state["lobby"]["starter"]) == (["Ben", "Ana"], "Ana")


def test_a_name_that_is_taken_is_numbered_if_the_game_starts_meanwhile():
    table = lobby("Sam", None)
    type_in(table, "owl", "sam")
    table.request("start")
    assert list(table.game["scores"]) == ["Sam", "sam 2"]


def test_a_name_that_start_has_overtaken_counts_until_the_first_move():
    table = lobby("Ana", None)
    type_in(table, "owl", "Ben")
    table.request("start")
    table.request("name", animal="owl", name="Benjamin")
    assert list(table.game["scores"]) == ["Ana", "Benjamin"]
    table.play("deal")
    table.request("name", animal="owl", name="Benjamin")
    with pytest.raises(Refused, match="The game has begun"):
        table.request("name", animal="owl", name="Benny")
    assert table.phase == "cooking"


@pytest.mark.parametrize("game", ["omelette", "dinner", "dish", "buzzer"])
def test_a_name_that_is_finished_after_start_renames_the_one_game(game, tmp_path):
    with closing(SavedTable(tmp_path)) as saved:
        options = {} if game == "buzzer" else {"dealer": "screen"}
        table = start(game, "Ana", "B", table=Table(saved=saved), **options)
        began = json.dumps(table.game).replace('"B"', '"Benjamin"')
        type_in(table, "owl", "Benjamin")
        renamed = table.game
    assert renamed == json.loads(began)
    assert [name for name, _ in table.signals].count("start") == 1
    with closing(SavedTable(tmp_path)) as saved:
        assert Table(saved=saved).game == renamed
    with History(tmp_path).open() as archive:
        players, moves = read_game(archive, 1).players, read_moves(archive, 1)
        assert (archive.total, [player.name for player in players]) == (1, ["Ana", "Benjamin"])
    assert [move.label for move in moves] == [f"Ana and Benjamin began {renamed['title']}"]


def test_an_edit_of_a_player_who_has_left_changes_nobody_else():
    table = lobby("Ana", "Ben")
    table.request("seating", edit="remove", animal="fox")
    with pytest.raises(Refused, match="has left the table"):
        table.request("name", animal="fox", name="Anna")
    assert names(table) == ["Ben"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Zoë", "Zoë"), (DANA, FENCED), (f"\u2069{DANA}", FENCED), ("\u202eAna", "Ana")],
)
def test_a_name_cannot_turn_the_sentence_round_it(name, shown):
    said = Text("{players} have {count}", players=[name, name], count=3)
    assert ENGLISH(said) == f"{shown} and {shown} have 3"


@pytest.mark.parametrize("game", ["omelette", "dinner", "dish"])
def test_no_screen_shows_a_right_to_left_name_unfenced(game):
    table = start(game, DANA, "Ben")
    table.request("settings", language="de")
    table.play("adjust", DANA, by=1)
    assert names(table)[0] == table.state["players"][0]["label"] == DANA
    words = re.sub("<[^>]*>", "", "".join(Screens(table).all()))
    assert FENCED in words
    assert DANA not in words.replace(FENCED, "")
