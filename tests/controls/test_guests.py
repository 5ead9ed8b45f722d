"""Late guests and those who sit out, by the API and by buttons."""

from contextlib import closing
from dataclasses import replace
from random import Random

import pytest
from msgspec import convert, json

from hub.engine.play.entries import Row, encode
from hub.engine.play.table_state import replay
from hub.games import GAMES
from hub.games.contract import Game
from hub.games.moves import Malformed, Refused
from hub.store.saved import SavedTable
from tests.support.table import Table, start

SIX = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo")


def names(table):
    return [player["name"] for player in table.state["players"]]


def player(table, name):
    return next(one for one in table.state["players"] if one["name"] == name)


def with_a_spare(game, *players, **options):
    return start(game, *players, table=Table([*players, "spare"]), **options)


def win_an_order(table, cook):
    table.play("ring", cook)
    table.play("check")
    table.play("correct", cook)


def test_a_guest_in_the_lobby_sits_after_whom_they_say():
    table = Table()
    for name, after in (("Ana", None), ("Ben", None), ("Eve", "Ana")):
        table.request("join", name=name, after=after)
    assert names(table) == ["Ana", "Eve", "Ben"]


def test_a_late_cook_is_in_from_the_next_order_level_with_the_last():
    table = start("omelette", "Ana", "Ben", dealer="screen")
    table.play("adjust", "Ana", by=1)
    table.play("adjust", "Ben", by=1)
    table.play("deal")
    table.request("join", name="Eve", after="Ana")
    assert player(table, "Eve")["waiting"] == "Eve is in from the next round."
    with pytest.raises(Refused, match="Eve is not in this game"):
        table.play("ring", "Eve")
    orders = table.game["orders"]
    win_an_order(table, "Ben")
    assert list(table.game["scores"].items()) == [("Ana", 1), ("Eve", 1), ("Ben", 2)]
    assert player(table, "Eve")["waiting"] is None
    eve = table.game["orders"].pop("Eve")
    assert (table.game["orders"], eve) == (orders, orders["Ana"][1:] + orders["Ana"][:1])


def test_a_late_diner_is_level_with_the_tipsiest_and_does_not_empty_the_supply():
    table = start("dinner", "Ana", "Ben")
    for _ in range(8):
        table.play("adjust", "Ben", by=1)
    table.request("join", name="Eve", after="Ana")
    assert (table.game["scores"]["Eve"], table.game["chips_left"], table.phase) == (8, 7, "drink")
    for _ in range(4):
        table.play("next")
    assert (table.phase, table.game["turn"]) == ("draw", "Eve")


def test_a_late_child_is_dealt_in_with_the_next_round():
    table = start("dish", "Ana", "Ben", checks=3)
    table.request("join", name="Eve")
    table.request("join", name="Flo")
    assert list(table.game["scores"]) == ["Ana", "Ben"]
    table.play("served", "Ben")
    table.play("next")
    assert table.game["checks_left"] == {"Ana": 1, "Ben": 1, "Eve": 1}
    assert player(table, "Flo")["waiting"] == "Flo is in from the next game."


@pytest.mark.parametrize(("checks", "left"), [(5, [1, 1, 1]), (4, [1, 1, 1])])
def test_where_all_play_together_a_late_child_takes_over_a_check_at_once(checks, left):
    table = start("dish", "Ana", "Ben", cooperative=True, checks=checks)
    table.request("join", name="Eve")
    assert list(table.game["checks_left"].values()) == left


def test_a_game_with_no_ruling_keeps_the_guest_for_the_next_game(monkeypatch):
    default = Game.__dataclass_fields__["join"].default
    monkeypatch.setitem(GAMES, "dinner", replace(GAMES["dinner"], join=default))
    table = start("dinner", "Ana", "Ben")
    table.request("join", name="Eve")
    assert player(table, "Eve")["waiting"] == "Eve is in from the next game."
    table.request("end")
    assert list(table.request("start")["game"]["scores"]) == ["Ana", "Ben", "Eve"]


@pytest.mark.parametrize(
    ("body", "error", "words"),
    [
        ({"name": "Ana"}, Malformed, "used twice"),
        ({"name": " "}, Malformed, "blank"),
        ({"name": "Eve", "seat": "ben"}, Malformed, "Ben's seat"),
        ({"name": "Eve", "after": "Zed"}, Refused, "Zed is not at the table"),
        ({"after": "Ana"}, Malformed, "name"),
    ],
)
def test_a_refused_guest_changes_nothing(body, error, words):
    table = start("dinner", "Ana", "Ben")
    before = table.state
    with pytest.raises(error, match=words):
        table.request("join", **body)
    assert table.state == before


def test_those_who_wait_count_towards_a_full_game():
    table = with_a_spare("omelette", *SIX[:4])
    table.play("deal")
    table.request("join", name="Ed")
    with pytest.raises(Refused, match="full with 5"):
        table.request("join", name="Flo")
    table.tap("spare")
    assert table.state["newcomer"] == {"seat": "spare", "after": None, "team": "Ed"}


def test_undo_takes_a_guest_away_and_redo_brings_them_back():
    table = start("dinner", "Ana", "Ben")
    joined = table.request("join", name="Eve", seat="e", after="Ana")
    assert joined["undo"] == "Undo: Eve joined"
    table.request("undo")
    assert names(table) == list(table.game["scores"]) == ["Ana", "Ben"]
    table.request("redo")
    assert (table.state["players"], table.game) == (joined["players"], joined["game"])


def test_whoever_left_comes_back_as_they_were_but_cannot_shed_their_chips():
    table = start("dinner", "Ana", "Ben", "Cy")
    ben = player(table, "Ben")
    table.play("adjust", "Ben", by=1)
    table.play("leave", "Ben")
    table.tap("Ben")
    assert table.notice == "Ben: Hold your seat to join in."
    table.hold("Ben")
    assert (table.state["players"][1], table.game["scores"]["Ben"]) == (ben, 1)


@pytest.mark.parametrize("typed", ["Ana", " ana", "\u0410NA"])
@pytest.mark.parametrize("game", ["omelette", "dinner", "dish", "buzzer"])
def test_whoever_comes_back_is_the_same_person_with_the_same_score(game, typed):
    table = start(game, "Ana", "Ben", "Cy", table=Table())
    for name in ("Ana", "Ana", "Ben", "Ben", "Ben", "Cy"):
        table.play("adjust", name, by=1)
    players = table.state["players"]
    table.play("leave", "Ana")
    table.request("join", name=typed)
    if game == "dish":  # She is in from the next deal.
        table.play("redeal")
    assert table.game["scores"] == {"Ana": 2, "Ben": 3, "Cy": 1}
    assert [one["animal"] for one in table.state["players"]] == [one["animal"] for one in players]
    assert replay(table.rows).match.state == table.table_state.match.state


def test_a_score_is_kept_for_someone_whose_place_at_a_full_table_was_given_away():
    table = start("buzzer", *SIX, "Gus", table=Table())
    table.play("adjust", "Ana", by=1)
    table.play("leave", "Ana")
    table.request("join", name="Eve")
    table.play("leave", "Eve")
    table.request("join", name="ana", after="BEN")
    assert list(table.game["scores"].items())[:2] == [("Ben", 0), ("Ana", 1)]


def test_whoever_sits_out_comes_back_under_a_name_that_looks_the_same():
    table = Table()
    table.request("lobby", players=[{"name": "Ana", "out": True}, {"name": "Ben"}])
    table.request("join", name="ana")
    assert (names(table), player(table, "Ana")["out"]) == (["Ana", "Ben"], False)


def test_a_game_that_is_taken_up_finds_its_players_however_they_are_spelled_today():
    table = start("dinner", "Ana", "Ben", table=Table())
    table.play("next")
    table.request("end")
    table.request("lobby", players=[{"name": "ana", "seat": "new"}])
    table.request("resume")
    assert player(table, "Ana")["seat"] == "new"


def test_a_diner_who_comes_back_takes_her_next_chip_from_the_supply():
    table = start("dinner", "Ana", "Ben", "Cy")
    for name in ("Ana", "Ben", "Ben", "Ben"):
        table.play("adjust", name, by=1)
    table.play("leave", "Ana")
    left = table.game["chips_left"]
    assert table.request("join", name="Ana")["game"]["chips_left"] == left
    assert table.play("adjust", "Ana", by=1)["game"]["chips_left"] == left - 1


def test_an_arrival_that_was_saved_with_no_score_is_still_level_with_the_last():
    table = start("buzzer", "Ana", "Ben", "Cy", table=Table())
    table.play("adjust", "Ana", by=1)
    table.play("leave", "Ana")
    table.request("join", name="Ana")
    stored = json.decode(encode(table.rows))
    del stored[-1]["entry"]["arrival"]["score"]
    assert replay(convert(stored, list[Row])).match.state.scores["Ana"] == 0


def together(*players, served=(), **options):
    table = start("dish", *players, table=Table(), cooperative=True, **options)
    for name in served:
        table.play("served", name)
    return table


@pytest.mark.parametrize(
    ("served", "says", "tips"),
    [
        ((), "Ana gives Eve 2 checks. Ben puts 2 checks in the middle.", 2),
        (
            ("Ana",) * 4,
            "Ben gives Eve 2 checks. Ben gets $2 to catch up. Eve gets $2 to catch up.",
            4,
        ),
    ],
)
def test_where_all_play_together_the_tv_says_what_to_hand_a_late_child(served, says, tips):
    table = together("Ana", "Ben", served=served)
    assert table.request("join", name="Eve")["game"]["detail"] == says
    while table.phase != "over":
        table.request(
            "move", **next(o for o in table.state["offers"] if o["move"] == "served")["body"]
        )
    assert table.game["scores"] == dict.fromkeys(["Ana", "Ben", "Eve"], tips)


@pytest.mark.parametrize("seed", range(12))
def test_where_all_play_together_tips_end_equal_whoever_comes_and_goes(seed):
    rng = Random(seed)
    table = together(*SIX[: 1 + seed % 3], checks=rng.randint(5, 8))
    while table.phase != "over":
        had = table.game["scores"]
        moves = [o["body"] for o in table.state["offers"] if o["move"] in ("served", "leave")]
        if len(had) < 4 and rng.random() < 0.4:
            table.request("join", name=rng.choice([name for name in SIX[:4] if name not in had]))
            assert all(table.game["scores"][name] >= tips for name, tips in had.items())
        else:
            table.request("move", **rng.choice(moves))
        game = table.game
        assert len({tips + game["checks_left"][p] for p, tips in game["scores"].items()}) == 1


def test_a_guest_takes_the_place_and_seat_of_one_who_left_a_full_table():
    table = start("dinner", *SIX, "Gus")
    before = table.state["players"]
    table.play("leave", "Cy")
    table.request("join", name="Eve", seat="cy", after="Ben")
    assert names(table) == ["Ana", "Ben", "Eve", "Di", "Ed", "Flo", "Gus"]
    table.request("undo")
    assert table.request("undo")["players"] == before


def test_a_waiting_guest_outlasts_a_restart_and_can_still_be_undone(tmp_path):
    with closing(SavedTable(tmp_path)) as saved:
        table = start("omelette", "Ana", "Ben", table=Table(saved=saved))
        table.play("deal")
        before = table.request("join", name="Eve", seat="e", after="Ana")
    with closing(SavedTable(tmp_path)) as saved:
        table = Table(saved=saved)
        assert table.state["players"] == before["players"]
        table.request("undo")
        assert names(table) == ["Ana", "Ben"]


def test_a_guest_chooses_a_place_with_their_own_seat_while_the_race_goes_on():
    table = with_a_spare("omelette", "Ana", "Ben", "Cy", ring_with="seats")
    table.play("deal")
    table.wait(2)
    places = []
    for _ in range(2):
        table.tap("spare")
        places.append(table.state["newcomer"]["after"])
    table.tap("Ben")
    table.hold("spare")
    assert (places, names(table)) == (["Cy", "Ana"], ["Ana", "Bear", "Ben", "Cy"])
    assert (table.notice, table.state["newcomer"]) == ("Bear is in from the next round.", None)
    assert [ring["player"] for ring in table.game["rings"]] == ["Ben"]


def test_a_stray_press_of_a_spare_seat_seats_nobody():
    table = with_a_spare("dinner", "Ana", "Ben")
    table.hold("spare")
    table.wait(21)
    assert (table.state["newcomer"], names(table)) == (None, ["Ana", "Ben"])


def test_the_menu_adds_a_guest_who_has_no_seat():
    table = start("dinner", "Ana", "Ben")
    table.menu("Players", "Add a player with no seat", "Ana")
    assert (list(table.game["scores"]), table.state["picker"]) == (["Ana", "Frog", "Ben"], None)


def test_whoever_sits_out_keeps_name_colour_seat_and_place():
    table = Table(SIX)
    guests = [{"name": name, "seat": name.lower(), "out": name == "Ana"} for name in SIX]
    before = table.request("lobby", game="omelette", players=guests)["players"]
    table.request("start")
    assert list(table.game["scores"]) == list(SIX[1:])
    assert table.request("end")["players"] == before
    table.request("lobby", game="dinner")
    table.tap("Ana")
    assert list(table.request("start")["game"]["scores"]) == list(SIX)


def test_with_too_many_the_bell_asks_who_sits_out():
    table = Table(SIX)
    for name in SIX:
        table.request("join", name=name, seat=name.lower())
    table.hold("bell")
    assert (table.state["picker"]["title"], table.state["lobby"]["too_many"]) == (
        "Who sits out?",
        1,
    )
    table.pick("Cy")
    table.hold("bell")
    assert list(table.game["scores"]) == ["Ana", "Ben", "Di", "Ed", "Flo"]


def test_with_too_many_a_hold_sits_out_and_does_not_leave():
    table = Table(SIX)
    for name in SIX:
        table.request("join", name=name, seat=name.lower())
    table.hold("Di")
    assert (names(table), player(table, "Di")["out"]) == (list(SIX), True)


def test_a_rematch_with_too_many_leads_to_the_lobby():
    table = start("omelette", *SIX[:5])
    for _ in range(5):
        table.play("adjust", "Ana", by=1)
    table.request("join", name="Flo")
    assert (table.game["winners"], "Flo" in table.game["scores"]) == (["Ana"], False)
    table.request("start")
    assert (table.phase, table.state["lobby"]["too_many"]) == ("lobby", 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options"),
    [
        *((game, {"dealer": "screen"}) for game in ("omelette", "dinner", "dish")),
        ("dish", {"dealer": "screen", "cooperative": True}),
        ("buzzer", {}),
    ],
)
def test_any_coming_and_going_keeps_the_table_in_order_and_replays(game, options):
    rng, table = Random(1), start(game, "Ana", "Ben", table=Table(), **options)
    for _ in range(250):
        state = table.state
        asks = [
            ("join", {"name": rng.choice(SIX), "after": rng.choice([None, *names(table)])}),
            ("pause", {"paused": not state["paused"] and rng.random() < 0.3}),
            (rng.choice(["undo", "undo", "redo"]), {}),
        ]
        moves = [o["body"] for o in state["offers"] if o["move"] != "adjust"]
        route, body = (
            ("move", rng.choice(moves)) if moves and rng.random() < 0.7 else rng.choice(asks)
        )
        try:
            table.request(route, **body)
        except (Refused, Malformed):
            assert table.state == state
        playing = list(table.game["scores"])
        clockwise = [name for name in names(table) if name in playing]
        first = clockwise.index(playing[0])
        assert clockwise[first:] + clockwise[:first] == playing
    again = replay(table.rows)
    assert (again.setup, again.match.state) == (
        table.table_state.setup,
        table.table_state.match.state,
    )
    assert sum(row.label.endswith("joined") for row in table.rows) > 1
