"""A slow cook's ring counts as earlier, by as much as the evening's rings call for."""

import pytest
from msgspec import json

from hub.bench import head_start as bench
from hub.engine.play.entries import Row, encode
from hub.engine.play.standings import BREAK
from hub.engine.play.table_state import replay
from hub.games.moves import Refused
from hub.games.omelette import state as omelette_state
from hub.games.omelette.head_starts import head_starts
from hub.games.race import Race
from hub.inputs.devices.inputs import Slept
from hub.inputs.timing.span import SECOND
from tests.games.omelette.cooks import Cooks
from tests.support.screens import Screens
from tests.support.table import Table

NAMES = ("Ana", "Ben", "Cy")


def orders(*times):
    return [dict(zip(NAMES, one, strict=True)) for one in times]


@pytest.mark.parametrize(
    ("times", "seconds"),
    [
        ([], 0),
        (orders((10, 12, 25.04)), 15),
        (orders((10, 14, 13)), 0),
        (orders((10, 14, 8)), 0),
        (orders((10, 12, 30), (11, 10, 25), (9, 12, 34), (12, 10, 22), (10, 11, 28)), 15),
        (orders(*[(10, 12, 30)] * 11, (10, 300, 30)), 20),
        (orders(*[(10, 12, 40)] * 30, *[(10, 12, 11)] * 12), 0),
        ([{"Cy": 30}, {"Ana": 10, "Ben": 11}], 0),
    ],
)
def test_the_seconds_would_have_made_the_cook_first_in_a_third_of_recent_orders(times, seconds):
    assert head_starts(times, NAMES, ["Cy"]) == {"Cy": seconds}


def test_each_helped_cook_is_measured_against_the_rest_or_else_the_quickest():
    times = orders((10, 20, 30))
    assert head_starts(times, NAMES, ["Ben", "Cy", "Di"]) == {"Ben": 10, "Cy": 20}
    assert head_starts(times, NAMES, NAMES) == {"Ana": 0, "Ben": 10, "Cy": 20}


def helped(**options):
    """An order has been dealt, and Cy has 15 seconds."""
    cooks = Cooks(**options)
    rules = cooks.match.game
    cooks.state = rules.with_notes(cooks.state, {"Ana": [10], "Ben": [12], "Cy": [25]})
    cooks.state = rules.with_head_starts(cooks.state, ("Cy",))
    return cooks.play("deal")


def test_the_ring_counts_as_earlier_and_keeps_its_true_time_and_a_wrong_pan_still_loses():
    cooks = helped(ring_with="seats").press("ring", "Ana", 10_000).press("ring", "Ben", 24_000)
    cooks.press("ring", "Cy", 24_000)
    told = [(one["player"], one["ms"], one["behind_ms"]) for one in cooks.rings]
    assert told == [("Cy", 24_000, 0), ("Ana", 10_000, 1000), ("Ben", 24_000, 15_000)]
    assert not any(cooks.photo)
    assert cooks.play("wrong").play("correct").state.scores == {"Ana": 1, "Ben": 0, "Cy": 0}


def test_a_photo_finish_goes_by_the_times_that_count():
    cooks = helped(ring_with="seats").press("ring", "Ana", 10_000).press("ring", "Cy", 25_000.2)
    assert (cooks.order, cooks.photo) == (["Ana", "Cy"], [True, True])


def test_with_no_seats_nobody_flips_until_the_helped_cooks_slam_is_named():
    cooks = helped().slam(10_000, 12_000, 20_000).play("check").play("claim", "Ana")
    assert (cooks.view().prompt, cooks.view().turn) == ("Who rang 2nd?", None)
    assert [one["verdict"] for one in cooks.rings] == [None, "checking", None]
    cooks.play("claim", "Ben")
    assert (cooks.order, cooks.now) == (["Cy", "Ana", "Ben"], ("checking", "Cy"))


def test_nobody_rang_drops_the_slam_that_is_asked_about():
    cooks = helped().slam(10_000, 12_000, 20_000).play("check").play("claim", "Ana").play("dismiss")
    assert [one["ms"] for one in cooks.rings] == [10_000, 20_000]


def test_the_order_that_the_table_sets_stands():
    cooks = helped(ring_with="seats").ring("Ana", "Ben", "Cy").play("reorder")
    assert cooks.view().prompt == "Who is 1st, with the head start?"
    assert cooks.play("pick", "Ben").play("pick", "Ana").order == ["Ben", "Ana", "Cy"]


def test_a_final_race_refuses_head_starts():
    with pytest.raises(ValueError, match="final race"):
        Race(1, final=True, head_starts={"Ana": 1})


def family(seats=(), **options):
    table = Table(seats)
    players = [
        {"name": name, "seat": name.lower() if seats else None, "head_start": name == "Cy"}
        for name in NAMES
    ]
    table.request("game", game="omelette", players=players, options=options)
    return table


def cook(table, **seconds):
    table.play("deal")
    now = 0
    for name, took in seconds.items():
        table.wait(took - now)
        table.play("ring", name)
        now = took


def restarted(table):
    table.restart(replay(json.decode(encode(table.rows), type=list[Row])))
    return table


def test_the_last_call_waits_for_the_head_start_on_the_one_bell():
    table = family(NAMES)
    assert table.game["detail"].startswith("The head start begins after this order.")
    cook(table, Ana=2, Ben=3, Cy=7)
    table.play("correct")
    assert table.game["head_starts"] == {"Cy": 5}
    assert "Cy has a head start of 5.0 seconds." in Screens(table).tv()
    for cy_rings in (True, False):
        table.play("deal")
        table.wait(2)
        table.push("bell", "Ana")
        table.wait(1)
        table.push("bell", "Ben")
        table.wait(1)
        table.tap("challenge")
        assert table.notice == "The last call waits for Cy's head start."
        assert table.game["detail"] == "Cy can still be first!"
        if cy_rings:
            assert table.state["timer"]["left"] == pytest.approx(2.7, abs=0.5)
            table.push("bell", "Cy")
            assert (table.game["turn"], table.dings[-1]["place"]) == ("Cy", 1)
            table.play("correct")
    table.wait(3)
    table.tap("challenge")
    assert (table.game["catching_up"], table.game["last_call"]) == (None, True)
    assert table.request("undo")["undo"] != "Undo: Cy's head start ran out"


def test_a_cook_who_is_cut_off_by_the_last_call_gets_a_head_start_all_the_same():
    table = family(ring_with="seats")
    cook(table, Ana=2, Ben=3)
    table.play("last_call")
    table.wait(16)
    assert table.play("correct")["game"]["head_starts"]["Cy"] == pytest.approx(16, abs=0.2)


def test_an_undo_takes_an_orders_times_back():
    table = family(ring_with="seats")
    cook(table, Ana=2, Ben=3, Cy=7)
    table.play("correct")
    while table.state["undo"]:
        table.request("undo")
    assert table.game["head_starts"] == {"Cy": 0}


def test_the_times_last_the_evening_through_other_games_and_restarts_and_no_longer():
    table = family(ring_with="seats")
    cook(table, Ana=2, Ben=3, Cy=7)
    table.request("end")
    restarted(table).request("lobby", game="dinner")
    table.request("start")
    table.play("adjust", "Ana", by=1)
    table.request("end")
    restarted(table).request("lobby", game="omelette")
    assert table.request("start")["game"]["head_starts"] == {"Cy": 5}
    table.request("end")
    table.post(Slept(BREAK * SECOND))
    table.wait(1)
    assert table.request("start")["game"]["head_starts"] == {"Cy": 0}


def test_a_cooks_times_follow_a_new_name_in_the_lobby_and_before_the_first_move():
    table = family(ring_with="seats")
    cook(table, Ana=2, Ben=3, Cy=7)
    animal = table.request("end")["players"][2]["animal"]
    table.request("name", animal=animal, name="Cyril")
    assert restarted(table).request("start")["game"]["head_starts"] == {"Cyril": 5}
    assert table.request("name", animal=animal, name="C")["game"]["head_starts"] == {"C": 5}
    table.request("end")
    assert restarted(table).request("start")["game"]["head_starts"] == {"C": 5}


@pytest.mark.parametrize("rung", [(), ("Ana",)])
def test_nobody_waits_for_the_head_start_of_a_cook_who_has_left(rung):
    cooks = helped(ring_with="seats").ring(*rung).play("leave", "Cy")
    cooks.ring(*{"Ana"} - {*rung})
    assert (cooks.fields["catching_up"], cooks.fields["head_starts"]) == (None, {})
    assert "last_call" in cooks.moves


def test_a_replay_keeps_the_head_start_that_was_decided_whatever_the_rule_is_now(monkeypatch):
    table = family(ring_with="seats")
    cook(table, Ana=2, Ben=3, Cy=7)
    table.play("correct")
    cook(table, Ana=2, Ben=3)
    monkeypatch.setattr(omelette_state, "head_starts", lambda *_: {"Cy": 0.1})
    assert restarted(table).game["head_starts"] == {"Cy": 5}
    assert table.play("ring", "Cy")["game"]["turn"] == "Cy"


def test_the_lobby_gives_one_by_a_tap_by_buttons_and_only_between_games():
    table = Table()
    table.request("lobby", players=[{"name": "Ana", "seat": "phone-a"}, {"name": "Ben"}])
    screens = Screens(table)
    for html in (screens.tv(), screens.host(), screens.draw("seat", seat="phone-a")):
        assert 'data-post="/api/head-start"' in html
    table.request("head-start", player="Ana")
    table.pick("Players", "Head start", "Ben")
    assert [one["head_start"] for one in table.state["players"]] == [True, True]
    table.request("head-start", player="Ana", on=False)
    table.request("start")
    assert table.game["head_starts"] == {"Ben": 0}
    with pytest.raises(Refused, match="under way"):
        table.request("head-start", player="Ana")


def test_the_benchmarks_slow_cook_wins_only_with_a_head_start():
    without, slow = (bench.play((one, range(4))) for one in (bench.WITHOUT, bench.SLOW))
    assert (without.games, without.wins, without.seconds) == (12, 0, 0)
    assert 0.2 < slow.firsts / slow.orders < 0.45
