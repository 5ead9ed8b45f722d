"""A final race names a player as soon as no earlier press can be on its way."""

from dataclasses import dataclass, replace
from functools import partial

import pytest

from hub import games
from hub.games.contract import Game, State, View
from hub.games.race import Race
from hub.inputs.devices.inputs import PinChanged
from hub.inputs.devices.protocol import Edge, Pong
from hub.inputs.timing.span import MS
from hub.sim.networks import CABLE, Network
from hub.sim.page import TOUCH, SimPage
from tests.support.table import Table, start


@dataclass(frozen=True, kw_only=True)
class Racing(State):
    first: str | None = None


RACE = Game(
    id="race",
    title="Race",
    players=range(2, 8),
    unit="point",
    start=lambda players, options, dealt: Racing(scores=dict.fromkeys(players, 0), phase="racing"),
    offers=lambda state: (),
    apply=lambda state, move: state,
    race=lambda state: Race(1, final=True),
    rang=lambda state, ranking: replace(state, first=ranking.turn),
    view=lambda race, covered: View("Ring", turn=race.first),
)


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    monkeypatch.setitem(games.GAMES, "race", RACE)


def racing(**networks):
    table = Table()
    for name, network in networks.items():
        table.add_seat(name, network)
    table.wait(4)
    return start("race", *networks, table=table)


def until_named(table):
    """Who, and after how many ms."""
    for ms in range(1200):
        if table.game["turn"]:
            return table.game["turn"], ms
        table.wait(0.001)
    return None


def test_a_name_takes_one_round_trip_to_the_slowest_seat():
    table = racing(Ana=CABLE, Ben=Network(20, 20))
    table.move("Ana", True)
    name, ms = until_named(table)
    assert name == "Ana"
    assert 40 <= ms <= 47


def test_the_ding_does_not_wait_and_the_earlier_press_on_the_slower_line_wins():
    table = racing(Ana=CABLE, Ben=CABLE)
    table.seat("Ben").up.network = Network(0.1, 300)
    table.move("Ben", True)
    table.wait(0.02)
    table.move("Ana", True)
    table.wait(0.002)
    assert [ding["player"] for ding in table.dings] == ["Ana"]
    assert until_named(table)[0] == "Ben"


def wired(**equipment):
    table = Table(**equipment)
    players = [{"name": "Ana", "seat": "wired-1"}, {"name": "Ben", "seat": "wired-2"}]
    table.request("game", game="race", players=players)
    table.wait(2)
    return table


def test_wired_seats_are_named_with_the_ding():
    table = wired()
    table.pin("wired-2", True)
    assert until_named(table) == ("Ben", 2)


@pytest.mark.parametrize("bounces", [(0.5, 1.5, 1.5, 1.5), (0.5, 6)])
def test_a_switch_that_closed_first_is_waited_for_while_it_bounces(bounces):
    table = wired()
    at = table.agenda.now
    table.agenda.at(at + 600, lambda: table.pin("wired-2", True))
    for number, ms in enumerate((0, *bounces)):
        at += round(ms * MS)
        table.agenda.at(at, partial(table.pin, "wired-1", number % 2 == 0))
    assert until_named(table)[0] == "Ana"
    assert table.dings[0]["player"] == "Ben"


def test_a_glitch_on_another_pin_holds_the_name_up_only_for_a_bounce():
    table = wired()
    table.pin("wired-1", True)
    table.pin("wired-1", False)
    table.pin("wired-2", True)
    assert until_named(table) == ("Ben", 11)


def test_a_pin_that_reads_as_down_is_waited_for_until_its_edge_comes():
    down = set()
    table = wired(read_pin=down.__contains__)
    down |= {"wired-1", "wired-2"}
    edge = PinChanged("wired-1", True, table.agenda.now - MS)
    table.agenda.at(table.agenda.now + 30 * MS, lambda: table.post(edge))
    table.pin("wired-2", True)
    assert until_named(table)[0] == "Ana"


def drop(seat, kind, count=1):
    """The next messages of that kind never leave it."""
    say, left = seat._say, [kind] * count
    seat._say = lambda message: left.pop() if left and isinstance(message, kind) else say(message)


def test_a_lost_pong_is_asked_for_again():
    table = racing(Ana=CABLE, Ben=CABLE)
    table.wait(0.01)
    drop(table.seat("Ben"), Pong)
    table.move("Ana", True)
    assert 50 <= until_named(table)[1] <= 60


def test_a_pong_that_names_a_lost_press_does_not_vouch_until_it_is_sent_again():
    table = racing(Ana=CABLE, Ben=CABLE)
    drop(table.seat("Ben"), Edge, count=3)
    table.move("Ben", True)
    table.wait(0.05)
    table.move("Ben", False)  # Its second try overtakes the press.
    table.move("Ana", True)
    assert until_named(table)[0] == "Ben"


def test_a_seat_that_falls_silent_is_waited_for_a_second_and_its_press_still_arrives():
    table = racing(Ana=CABLE, Ben=CABLE)
    table.seat("Ben").connected = False
    table.tap("Ben")
    table.move("Ana", True)
    name, ms = until_named(table)
    assert (name, round(ms, -1)) == ("Ana", 1000)
    table.seat("Ben").connected = True
    table.wait(0.5)
    ranking = table.table_state.match.race.ranking
    assert (ranking.turn, ranking.overlooked) == ("Ana", "Ben")


def test_nobody_waits_for_a_seat_that_has_gone_offline_or_has_no_player():
    table = racing(Ana=CABLE, Ben=CABLE)
    table.add_seat("spare", Network(400, 400))
    table.seat("Ben").connected = False
    table.wait(4)
    table.move("Ana", True)
    assert until_named(table)[1] <= 2


@pytest.mark.parametrize("before", [0.002, 0.03])
def test_a_phone_is_waited_for_until_it_must_have_noticed_a_touch(before):
    table = Table(["Ana"])
    phone = table.link.add("ben", CABLE, partial(SimPage, latency=TOUCH))
    table.wait(6)
    start("race", "Ana", "Ben", table=table)
    phone.touch(True, stamped_after=0, told_after=60 * MS)
    table.wait(before)
    table.move("Ana", True)
    assert until_named(table)[0] == "Ben"


def test_seats_vouch_again_after_a_restart_though_their_first_edges_went_to_the_old_hub():
    table = racing(Ana=CABLE, Ben=CABLE, Cy=CABLE)
    table.push("Ana", "Ben", "Cy")
    start("race", "Ana", "Ben", "Cy", table=table)
    table.restart(table.table_state)
    table.wait(6)
    table.move("Ana", True)
    assert until_named(table)[1] <= 10


def test_just_after_a_restart_a_seat_that_has_not_spoken_yet_is_waited_for():
    table = racing(Ana=CABLE, Ben=CABLE)
    table.restart(table.table_state)
    table.seat("Ben").connected = False
    table.wait(0.1)
    table.tap("Ben")
    table.tap("Ana")
    assert table.dings[-1]["player"] == "Ana"
    table.seat("Ben").connected = True
    assert until_named(table)[0] == "Ben"


def test_a_restart_in_the_wait_names_whoever_the_journal_has():
    table = racing(Ana=CABLE, Ben=Network(200, 200))
    table.tap("Ana")
    assert table.game["turn"] is None
    table.restart(table.table_state)
    assert until_named(table) == ("Ana", 1)


def test_an_undo_takes_the_name_back_with_the_ring_and_keeps_redo():
    table = racing(Ana=CABLE, Ben=CABLE, Cy=Network(200, 200))
    table.tap("Ana")
    table.tap("Ben")
    assert until_named(table)[0] == "Ana"
    table.request("undo")
    table.wait(2)
    assert (table.game["turn"], table.state["redo"]) == (None, "Redo: Ana rang")


def test_after_an_undo_the_name_waits_for_the_bell():
    table = racing(Ana=CABLE, Ben=Network(200, 200))
    table.tap("Ana")
    table.play("adjust", "Ben", by=1)
    table.request("undo")
    table.wait(2)
    assert table.game["turn"] is None
    table.slam()
    assert table.game["turn"] == "Ana"
