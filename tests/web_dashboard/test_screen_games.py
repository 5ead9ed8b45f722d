"""Each game from the lobby to a winner with the screen dealer: a TV, two phones and no more."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import check_page
from tests.support.hub import Hub
from tests.support.phones import QUICK_TIMERS, Phone, quick_tv
from tests.support.playing import best_tile

NO_BOX = ("Do you have the box?", "No, on the screen")


@pytest.fixture(scope="module")
def running_hub(tmp_path_factory):
    config = tmp_path_factory.mktemp("hub") / "quick.toml"
    config.write_text(QUICK_TIMERS)
    with Hub(config.with_name("data"), "--config", config) as hub:
        yield hub


@pytest.fixture
def table(hub, visit):
    """The TV, the fox and the owl."""
    return quick_tv(visit, hub), Phone(visit, hub).join(), Phone(visit, hub).join()


def set_up(phone, title, *choices):
    phone.tap("Choose the game")
    phone.tap(title)
    for question, answer in choices:
        group = phone.page.get_by_role("group", name=question)
        choice = group.get_by_role("button", name=answer, exact=True)
        choice.tap()
        expect(choice).to_have_attribute("aria-pressed", "true")
    phone.tap(f"Start {title}")


def check_win(tv, winner, loser):
    expect(tv.get_by_role("heading", level=1)).to_contain_text(f"{winner.player} wins")
    expect(winner.heading).to_have_text("You win!")
    expect(loser.heading).to_contain_text(f"{winner.player} wins")
    assert winner.hub.state["game"]["options"]["dealer"] == "screen"


@pytest.mark.long
def test_omelette_express(hub, table):
    tv, fox, owl = table
    owl.tap("Start without it")
    for card in range(5):
        owl.tap("Next order" if card else "First order")
        for phone in (fox, owl):
            expect(phone.heading).to_have_text("Cook!")
        fox.cook(fox.seen_order())
        owl.tile("tomato").tap()
        owl.drag(owl.tile("tomato"), owl.place(0))
        owl.button.tap()
        expect(owl.button).to_contain_text("You rang 1st")
        fox.button.tap()
        hub.when(lambda state, card=card: state["game"]["scores"] == {"Fox": card + 1, "Owl": 0})
    check_win(tv, fox, owl)
    check_page(fox.page)
    owl.tap("Rematch")
    expect(fox.heading).to_have_text("Pans ready?")


@pytest.mark.long
def test_dinner_for_one(hub, table):
    tv, fox, owl = table
    set_up(owl, "Dinner for One", NO_BOX, ("Short or full?", "Very short, 5–25 min"))
    fox.tap("Bottles are wedged")
    fox.tap("Curtain up!")
    for chips in (1, 2):  # The owl's false alarms.
        owl.tap("Stop!")
        expect(owl.heading).to_have_text("Did Fox get it right?")
        expect(tv.get_by_text(hub.state["game"]["card"]["title"]).first).to_be_visible()
        for answer in ("Yes, no mistake", "No, Fox made a mistake"):
            expect(owl.page.get_by_role("button", name=answer).first).to_be_in_viewport(ratio=1)
        owl.tap("Yes, no mistake")
        hub.when(lambda state, chips=chips: state["game"]["scores"]["Owl"] == chips)
    check_win(tv, fox, owl)


@pytest.mark.long
def test_dish_it_up(hub, table):
    tv, fox, owl = table
    phones, seen = {"Fox": fox, "Owl": owl}, {}
    hub.post("lobby", game="dish", options={"target": 1})  # Shorter than any that the lobby lists.
    set_up(fox, "Dish It Up!", NO_BOX, ("Guest checks", "2"), ("Cranks", "None"))
    expect(owl.page.get_by_role("button", name="Row 1, tile 1")).to_be_disabled()
    while not (game := hub.when(at_rest)["game"])["winners"]:
        place = best_tile(game, seen)
        row, column = divmod(place, game["columns"])
        name = f"Row {row + 1}, tile {column + 1}"
        with phones[game["turn"]].page.expect_response("**/api/move") as answer:
            phones[game["turn"]].tap(re.compile(f"^{name}$"))
        seen[place] = answer.value.json()["game"]["tiles"][place]
    winner = phones.pop(game["winners"][0])
    check_win(tv, winner, *phones.values())


def at_rest(state):
    return state["game"] and state["game"]["phase"] != "showing"
