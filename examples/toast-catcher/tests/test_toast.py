"""Run these with `pytest`, once the game is installed."""

from hub.testing import start


def toasting():
    table = start("toast", "Ana", "Ben")
    table.slam()
    return table


def until_it_pops(table):
    while table.phase == "toasting":
        table.wait(0.1)


def test_the_first_to_catch_three_wins():
    table = start("toast", "Ana", "Ben")
    for _ in range(3):
        table.slam()
        until_it_pops(table)
        table.tap("Ben")
        table.tap("Ana")
        table.wait(2)
    assert (table.game["scores"], table.game["winners"]) == ({"Ana": 0, "Ben": 3}, ["Ben"])


def test_whoever_grabs_too_soon_is_locked_out_for_a_second():
    table = toasting()
    table.tap("Ben")
    until_it_pops(table)
    table.tap("Ben")
    table.tap("Ana")
    assert table.game["scores"] == {"Ana": 1, "Ben": 0}


def test_no_screen_counts_down_to_the_pop():
    assert toasting().state["timer"] is None
