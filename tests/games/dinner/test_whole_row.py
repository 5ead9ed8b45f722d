"""A table that rings once for each row, and says which card a Stop was about."""

import pytest

from hub.engine.play.table_state import replay
from hub.games.moves import Malformed, Refused
from hub.sim.networks import Network
from tests.games.dinner.party import FOUR, Party, ring_until
from tests.support.screens import Screens
from tests.support.table import Table, start


def in_row(cards, *players, table=None, **options):
    table = start("dinner", *players or FOUR, table=table, **options)
    while (table.phase, table.game["row"]) != ("acting", cards):
        table.play("row_done" if table.phase == "acting" else "next")
    table.wait(1.1)
    return table


@pytest.fixture
def table():
    """The row of five is acted by Cy, Di, Ana, Ben and Cy."""
    return in_row(5, dealer="screen")


def asked(table, caller="Ana"):
    table.tap(caller)
    table.wait(1.6)
    return table


def stopped(table):
    return table.phase, table.game["james"], table.game["turn"], table.game["challengers"]


def seat_lines(table):
    lines = (line for line in table.state["legend"] if line["button"] == "seat")
    return {line["label"]: sorted(line["players"]) for line in lines}


def test_one_bell_ends_the_row_and_the_next_card_is_drawn(table):
    assert table.game["cast"] == ["Cy", "Di", "Ana", "Ben", "Cy"]
    table.slam()
    assert (table.state["last"]["move"], table.phase, table.game["turn"]) == (
        "row_done",
        "drink",
        "Di",
    )


def test_a_scene_can_be_marked_and_the_bell_still_ends_the_row(table):
    assert table.play("next")["game"]["turn"] == "Di"
    assert table.play("row_done")["game"]["turn"] == "Di"


def test_nothing_is_turned_and_nobody_accused_until_the_table_answers(table):
    asked(table).wait(60)
    assert (table.game["prompt"], table.game["card"]) == ("Which card was it?", None)
    assert (table.game["turn"], table.state["timer"]) == (None, None)
    with pytest.raises(Refused, match="which card"):
        table.play("lock")
    table.play("move_james", card=4)
    table.wait(3.1)
    assert stopped(table) == ("verdict", 4, "Ben", ["Ana"])
    assert table.play("mistake")["game"]["row"] == 2


def test_the_first_actor_can_stop_a_later_card(table):
    asked(table, "Cy").tap("Di")
    assert stopped(table) == ("challenge", 2, "Di", ["Cy"])


def test_a_seat_steps_through_its_cards_and_the_card_waits_for_the_last_step(table):
    asked(table)
    for card in (1, 5, 1, 5):
        table.tap("Cy")
        table.wait(2.5)
        assert stopped(table) == ("challenge", card, "Cy", ["Ana"])
    table.wait(0.6)
    assert table.phase == "verdict"
    table.request("undo")
    assert (table.game["prompt"], table.game["card"]) == ("Which card was it?", None)


def test_another_seat_corrects_the_answer(table):
    asked(table).tap("Di")
    table.tap("Ben")
    assert stopped(table) == ("challenge", 4, "Ben", ["Ana"])


def test_seats_that_are_hit_together_all_challenge_and_name_no_card(table):
    table.tap("Ana")
    table.wait(1)
    assert seat_lines(table) == {"Me too!": ["Ben", "Cy", "Di"]}
    table.tap("Ben")
    table.wait(1)
    assert seat_lines(table) == {"It was my card": ["Cy", "Di"]}
    table.tap("Ana")
    assert (table.game["challengers"], table.game["asks_card"]) == (["Ana", "Ben"], True)


def test_two_buttons_say_who_called_and_which_card():
    table = asked(in_row(3, table=Table()), "challenge")
    table.pick("Ben called Stop")
    table.wait(1.5)
    table.pick("Card 2, acted by Ana")
    table.wait(3)
    assert stopped(table) == ("verdict", 2, "Ana", ["Ben"])


def test_between_two_the_card_tells_who_pressed_the_shared_button():
    table = asked(in_row(2, "Ana", "Ben"), "challenge")
    table.tap("Ana")
    assert stopped(table) == ("challenge", 2, "Ana", ["Ben"])


def test_a_stop_by_accident_is_withdrawn_for_nothing(table):
    before = table.game
    asked(table).pick("Never mind: play on")
    assert table.game | {"moment": before["moment"]} == before


def test_after_a_false_alarm_the_row_goes_on_from_that_card(table):
    table.play("stop", "Ana", card=4)
    table.play("lock")
    table.play("no_mistake")
    assert (stopped(table), table.game["scores"]["Ana"]) == (("acting", 4, "Ben", []), 1)


@pytest.mark.parametrize(
    ("card", "error"), [(0, Refused), (6, Refused), (3, Refused), ("2", Malformed)]
)
def test_a_stop_names_a_card_of_the_row_that_somebody_else_acted(table, card, error):
    with pytest.raises(error):
        table.play("stop", "Ana", card=card)


@pytest.mark.parametrize(("bells", "put_back"), [(1, 1), (2, 2)], ids=["drink", "draw"])
def test_a_finished_row_can_be_stopped_and_what_was_drawn_goes_back(table, bells, put_back):
    pile = table.game["pile"]
    for _ in range(bells):
        table.slam()
        table.wait(10)
    drawn = table.game["card"]
    asked(table)
    assert (table.game["row"], table.game["pile"], table.game["put_back"]) == (5, pile, put_back)
    assert table.game["card"] is None
    assert "back on the pile" in Screens(table).tv()
    table.tap("Di")
    table.wait(5)
    table.hold("bell")
    table.wait(3)
    assert ring_until(table, "draw" if bells == 2 else "drink").game["card"] == drawn


def test_once_the_next_card_is_laid_down_a_stop_is_against_the_new_row(table):
    asked(ring_until(table, "acting", row=6))
    assert (table.game["row"], table.game["put_back"]) == (6, 0)


def test_a_stop_made_before_that_bell_counts_when_it_arrives_after_it():
    table = ring_until(in_row(2), "draw")
    table.seat("Ana").up.network = Network(down=0, up=800)
    table.tap("Ana")
    table.slam()
    assert (table.phase, table.game["row"]) == ("acting", 3)
    table.wait(1)
    assert (table.phase, table.game["cast"]) == ("challenge", ["Ben", "Cy"])


def test_the_last_row_waits_for_one_more_bell():
    table = start("dinner", *FOUR)
    while table.phase != "curtain":
        table.play("row_done" if table.phase == "acting" else "next")
    table.wait(20)
    assert (table.phase, table.game["row"]) == ("curtain", 20)
    asked(table).request("undo")
    table.slam()
    assert table.game["winners"] == list(FOUR)


def test_a_dropped_bottle_cuts_the_row_at_the_card_that_the_table_names(table):
    assert table.play("dropped", "Ana")["game"]["prompt"] == "Which card was it?"
    table.wait(1.6)
    table.tap("Ben")
    table.wait(3.1)
    assert (table.phase, table.game["row"], table.game["turn"]) == ("review", 2, "Ben")
    assert table.game["scores"] == {"Ana": 1, "Ben": 0, "Cy": 0, "Di": 0}


def test_the_question_and_its_answer_survive_a_restart(table):
    for act in (asked, lambda table: table.tap("Di")):
        act(table)
        before = table.game
        table.restart(replay(table.rows))
        table.wait(2)
        assert table.game == before


def test_a_phone_can_name_whoever_has_none_but_no_player_with_a_seat():
    table = in_row(3, table=Table(["Ana", "Ben"]))
    buttons = Screens(table).phone("Ana").partition('class="stop-for"')[2].partition("</div>")[0]
    assert [name for name in FOUR if f"{name} calls Stop" in buttons] == ["Cy", "Di"]


def test_the_phones_show_the_card_at_the_verdict_with_its_map(table):
    table.play("stop", "Ana", card=2)
    screens = Screens(table)
    assert "scene-card" not in screens.phone("Ben")
    card = table.play("lock")["game"]["card"]
    for page in (screens.tv(), screens.phone("Ben")):
        assert f">{card['title']}</h2>" in page
        assert "clockwise to" in page.partition('class="map"')[2].partition("</svg>")[0]


@pytest.mark.parametrize("ending", ["row", "mistake"])
def test_a_late_guest_to_the_left_of_whoever_ended_the_round_starts(ending):
    table = in_row(2)
    table.request("join", name="Eve", after="Cy")
    table.request("join", name="Flo", after="Ana")
    if ending == "mistake":
        table.play("stop", "Ana", card=2)
        table.play("lock")
    table.play("row_done" if ending == "row" else "mistake")
    assert table.game["turn"] == "Eve"


def interval(table):
    table.request("pause", paused=True)
    table.request("pause", paused=False)


def test_a_review_after_an_interval_discards_no_card_from_the_box():
    table = in_row(4)
    interval(table)
    table.play("review")
    tv = Screens(table).tv()
    assert ("go on where you were" in tv, "Keep" in tv, "card 1" in tv) == (True, False, False)
    table.play("next")
    table.play("stop", "Cy", card=2)
    table.play("lock")
    table.play("mistake")
    assert "Keep only the last 3 cards." in Screens(table).tv()


def test_a_review_that_an_interval_broke_into_starts_again(table):
    table.play("stop", "Ana", card=2)
    for move in ("lock", "mistake", "next", "next"):
        table.play(move)
    interval(table)
    table.wait(3.1)
    assert (table.phase, table.game["james"], table.state["picker"]) == ("review", 1, None)


def test_the_lobby_suggests_the_short_game_and_the_api_keeps_the_full_one():
    table = Table()
    assert table.request("lobby", game="dinner")["lobby"]["options"]["chip_limit"] == 3
    table.request("lobby", options={"chip_limit": None})
    table.request("lobby", game="dish")
    assert table.request("lobby", game="dinner")["lobby"]["options"]["chip_limit"] is None
    assert start("dinner", "Ana", "Ben").game["options"]["chip_limit"] is None


def test_a_row_that_is_rung_once_counts_all_its_scenes():
    party = Party()
    while party.phase != "over":
        party.play("row_done" if party.phase == "acting" else "next")
    assert [best.value for best in party.whole_tally.records()] == [210]
