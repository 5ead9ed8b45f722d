"""What a phone is sent, with no browser."""

import pytest

from hub.games import GAMES
from tests.support.screens import Screens
from tests.support.table import start


@pytest.mark.parametrize("game", GAMES)
def test_a_phone_has_its_own_copy_of_how_to_play_and_opens_nobody_elses(game):
    html = Screens(start(game, "Ana", "Ben")).phone("Ana")
    assert html.count('class="lesson"') == len(GAMES[game].how_to)
    assert "/api/how-to" not in html


def test_only_the_phone_of_whoever_is_up_buzzes():
    table = start("dish", "Ana", "Ben")
    screens = Screens(table)
    for up in ("Ana", "Ben"):
        assert [name for name in ("Ana", "Ben") if "data-buzz" in screens.phone(name)] == [up]
        table.play("next")


@pytest.mark.parametrize(("dealer", "move"), [("box", "deal"), ("screen", "count_down")])
def test_before_an_order_the_big_button_rings_for_it(dealer, move):
    html = Screens(start("omelette", "Ana", "Ben", dealer=dealer)).phone("Ana")
    dome = html.partition('<button class="dome')[2].partition("</button>")[0]
    assert f'"move":"{move}"' in dome
    assert "First order" in dome


@pytest.mark.parametrize(
    ("link", "error", "shown"),
    [("mqtt", 2.3, False), ("mqtt", 35.2, True), ("web", 35.2, False), ("web", 80.0, True)],
)
def test_a_seats_error_is_shown_only_when_it_is_poor(link, error, shown):
    table = start("dish", "Ana", "Ben")
    state = table.state | {
        "seats": [seat | {"link": link, "error_ms": error} for seat in table.state["seats"]]
    }
    for page in ("tv", "host"):
        assert ("±" in Screens(table).draw(page, state=state)) == shown


def test_an_actor_gets_the_bell_with_nobody_to_stop_and_can_otherwise_mark_a_scene():
    table = start("dinner", "Ana", "Ben", "Cy")
    screens = Screens(table)

    def big_button(row):
        while (table.phase, table.game["row"]) != ("acting", row):
            table.play("next")
        html = screens.phone(table.game["turn"])
        return html.partition('<button class="dome')[2].partition("</button>")[0]

    assert '"move":"row_done"' in big_button(1)
    assert "Stop!" in big_button(2)
    assert screens.phone(table.game["turn"]).count('"move":"next"') == 2  # And among Moves.
