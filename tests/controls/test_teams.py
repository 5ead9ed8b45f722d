"""A team is one player with several seats."""

from functools import partial
from random import Random

import pytest

from hub.engine.play.setup import MOST_SEATS
from hub.engine.play.table_state import replay
from hub.games.moves import Malformed, Refused
from hub.inputs.timing.span import MS
from hub.sim.networks import NETWORKS, Network
from hub.sim.page import TOUCH, SimPage
from hub.store.decks import Decks
from tests.games.buzzer.quiz import decks_with
from tests.support.page import Page
from tests.support.sampling import sizes
from tests.support.screens import Screens
from tests.support.table import Table, start


def teams(table):
    return {one["name"]: [one["seat"], *one["teammates"]] for one in table.state["players"]}


def with_teammates(game="buzzer", decks=None, **options):
    """Ann and Amy are in Ana's team, and Ben is alone."""
    table = Table(["ana", "ann", "amy", "ben", "spare"], decks=decks or Decks())
    start(game, "Ana", "Ben", table=table, **options)
    for seat in ("ann", "amy"):
        table.request("join", team="Ana", seat=seat)
    table.wait(2)
    return table


def test_any_member_rings_for_the_team_and_a_wrong_answer_locks_them_all_out():
    table = with_teammates()
    table.tap("amy")
    assert table.game["turn"] == "Ana"
    assert {table.seat(seat).light.mode for seat in ("ana", "ann", "amy")} == {"blink"}
    table.play("wrong")
    table.wait(2)
    for seat in ("ana", "ann", "amy"):
        table.tap(seat)
    assert (table.game["turn"], table.game["may_ring"]) == (None, ["Ben"])
    table.request("undo")
    assert table.game["turn"] == "Ana"


def test_members_who_press_together_ding_once_and_are_not_told_off():
    table = with_teammates()
    table.push("ann", "ana")
    table.tap("amy")
    assert ([ding["player"] for ding in table.dings], table.notice) == (["Ana"], None)


def test_the_name_waits_for_a_member_on_a_slow_network():
    table = with_teammates()
    table.seat("amy").up.network = Network(0.1, 300)
    table.move("amy", True)
    table.wait(0.05)
    table.move("ben", True)
    table.wait(0.2)
    assert table.game["turn"] is None
    table.wait(0.2)
    assert [ring["player"] for ring in table.game["rings"]] == ["Ana", "Ben"]
    assert (table.game["turn"], len(table.dings)) == ("Ana", 2)


@pytest.mark.parametrize("races", sizes(3, 300))
def test_twenty_phones_get_the_right_name_and_it_stays(races):
    table, rng = Table(), Random(21)
    seats = [f"seat-{number}" for number in range(MOST_SEATS)]
    for seat in seats:
        table.link.add(seat, NETWORKS["party"], partial(SimPage, latency=TOUCH))
    players = [{"name": f"T{n}", "teammates": seats[n::7]} for n in range(7)]
    table.request("game", game="buzzer", players=players)
    named = set()
    table.watchers.append(lambda state: named.add(state["game"]["turn"]))
    for _ in range(races):
        table.wait(1.5)
        named.clear()
        first, second = rng.sample(range(MOST_SEATS), 2)
        for number in (first, second):
            phone, stamped = table.seat(seats[number]), rng.randint(0, TOUCH)
            phone.touch(True, stamped, stamped + 20 * MS)
            table.wait(0.1)
            phone.touch(False, 0, 0)
        table.wait(1)
        assert named - {None} == {f"T{first % 7}"}
        table.play("pass")


@pytest.mark.parametrize("picks", [("5", "4"), ("5", "5"), ("4", "5")])
def test_two_members_who_answer_at_once_make_one_move(tmp_path, picks):
    table = with_teammates(decks=decks_with(tmp_path, [("2 + 2?", 4, 5, 6)]), deck="ours.csv")
    table.tap("ann")
    table.tap("ben")
    phones = [Page(table, seat) for seat in ("ana", "amy")]
    table.wait(2)
    before = len(table.rows)
    for phone, pick in zip(phones, picks, strict=True):
        phone.tap(next(label for label in phone.controls if label.endswith(pick)))
    table.wait(0.5)
    assert [row.entry.name for row in table.rows[before:]].count("answer") == 1
    assert table.game["scores"] == {"Ana": int(picks[0] == "4"), "Ben": 0}
    assert [phone.told is None for phone in phones] == [True, False]


def test_joining_in_mid_race_is_no_move_and_disturbs_nothing():
    table = with_teammates()
    table.tap("ben")
    before = table.state
    table.request("join", team="ben", seat="spare")
    assert (table.game, table.state["undo"]) == (before["game"], before["undo"])
    table.request("undo")
    assert teams(table)["Ben"] == ["ben", "spare"]


def test_teams_outlast_a_restart_an_undone_guest_and_the_game():
    table = with_teammates()
    table.request("join", name="Cy")
    table.request("leave-team", seat="ana")
    table.request("join", team="Ben", seat="ana")
    table.request("undo")
    expected = {"Ana": ["ann", "amy"], "Ben": ["ben", "ana"]}
    assert teams(table) == expected
    table.restart(replay(table.rows))
    table.wait(6)
    table.tap("amy")
    assert table.game["turn"] == "Ana"
    table.request("end")
    table.request("resume")
    assert teams(table) == expected


def test_a_team_that_left_comes_back_whole_by_any_of_its_seats():
    table = with_teammates()
    table.request("join", name="Cy")
    table.play("leave", "Ana")
    with pytest.raises(Refused, match="Ana is not in this game"):
        table.request("join", team="Ana", seat="spare")
    table.request("join", team="Ben", seat="ann")
    table.wait(1)
    table.hold("amy")
    assert "Ana" in table.game["scores"]
    assert (teams(table)["Ana"], teams(table)["Ben"]) == (["ana", "amy"], ["ben", "ann"])


@pytest.mark.parametrize("ring_with", ["seats", "bell"])
def test_a_press_that_arrives_after_its_team_has_left_is_no_ring(ring_with):
    table = with_teammates(ring_with=ring_with)
    table.request("join", name="Cy")
    table.seat("amy").up.network = Network(0.1, 100)
    table.push("amy", *["bell"] * (ring_with == "bell"), seconds=0.01)
    table.play("leave", "Ana")
    table.wait(2)
    assert "Ana" not in [table.game["turn"], *(ring["player"] for ring in table.game["rings"])]


@pytest.mark.parametrize(
    ("route", "body", "error", "words"),
    [
        ("join", {"team": "Zoe", "seat": "x"}, Refused, "Zoe is not at the table"),
        ("join", {"team": "Ana", "seat": "b"}, Malformed, "That is Ben's seat"),
        ("join", {"team": "Ana"}, Malformed, "give a `seat`"),
        ("join", {"team": "Ana", "seat": " "}, Malformed, "cannot be blank"),
        ("join", {"seat": "x"}, Malformed, "a `name` or a `team`"),
        ("join", {"team": "Ana", "seat": "x"}, Refused, "room for 20 phones and buttons"),
        ("join", {"name": "Cy", "seat": "x"}, Refused, "room for 20 phones and buttons"),
        ("leave-team", {"seat": "x"}, Refused, "in no team"),
        ("lobby", {"players": [{"seat": "a", "teammates": ["a"]}]}, Malformed, "used twice"),
    ],
)
def test_what_cannot_be_done_says_why_and_changes_nothing(route, body, error, words):
    table = Table()
    ana = {"name": "Ana", "teammates": [f"a{number}" for number in range(MOST_SEATS - 1)]}
    before = table.request("lobby", players=[ana, {"name": "Ben", "seat": "b"}])
    with pytest.raises(error, match=words):
        table.request(route, **body)
    assert table.state == before


@pytest.mark.parametrize("playing", [False, True])
def test_the_eighth_button_chooses_a_team_by_itself(playing):
    table = Table("abcdefgh")
    for seat in "abcdefg":
        table.tap(seat)
    if playing:
        table.request("lobby", game="buzzer")
        table.request("start")
    offered = []
    for _ in range(3):
        table.wait(0.5)
        table.tap("h")
        offered.append(table.state["newcomer"]["team"])
    assert offered == ["Rabbit", "Fox", "Owl"]
    assert "choose a team" in table.notice
    assert "Here?" in Screens(table).tv()
    table.hold("h")
    assert (teams(table)["Owl"], table.state["newcomer"]) == (["b", "h"], None)
    assert table.seat("h").light.rgb == table.seat("b").light.rgb


def test_buttons_join_and_leave_teams_in_the_lobby_and_in_a_game():
    table = Table("abcd")
    for seat in "ab":
        table.tap(seat)
    table.pick("Players", "Teams", "Fox")
    assert [line["label"] for line in table.state["legend"]].count("Join") == 0
    for seat in "cd":
        table.tap(seat)
    assert teams(table) == {"Fox": ["a", "c", "d"], "Owl": ["b"]}
    table.hold("a")
    assert teams(table) == {"Fox": ["c", "d"], "Owl": ["b"]}
    table.request("lobby", game="buzzer")
    table.request("start")
    for team, seat in (("Fox", "d"), ("Owl", "d")):
        table.menu("Teams", team)
        table.tap(seat)
    assert teams(table) == {"Fox": ["c"], "Owl": ["b", "d"]}


def test_every_member_sees_the_teams_order_and_may_ring_in_omelette():
    table = with_teammates("omelette", dealer="screen", ring_with="seats")
    table.play("deal")
    table.wait(4)
    screens = Screens(table)
    assert screens.phone("Amy") == screens.phone("Ana") != screens.phone("Ben")
    table.tap("amy")
    assert [ring["player"] for ring in table.game["rings"]] == ["Ana"]


def test_the_tv_counts_a_teams_seats_and_those_that_are_offline():
    table = with_teammates()
    assert "team of 3" in Screens(table).tv()
    table.seat("ana").connected = False
    table.wait(4)
    table.request("settings", language="de")
    screens = Screens(table)
    assert "1 von 3 getrennt" in screens.tv()
    assert "data-take" not in screens.phone()
