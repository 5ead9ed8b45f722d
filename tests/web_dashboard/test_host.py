"""The host page on a phone, in Chromium, on a real hub."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import stop_clock
from tests.support.waiting import until

OVERTAKEN = "import('/static/js/typing.js').then((typing) => typing.isOvertaken())"


@pytest.fixture
def phone(hub, visit):
    return visit.phone(hub.host)


def button(phone, name):
    return phone.get_by_role("button", name=name)


def names(state):
    return [player["name"] for player in state["players"]]


def test_from_an_empty_lobby_to_a_game(hub, phone):
    for seated in range(1, 5):
        button(phone, "Add a player").tap()
        expect(phone.get_by_role("textbox")).to_have_count(seated)
    for animal, name in [("fox", "Ana"), ("owl", "Ben"), ("frog", " Cleo ")]:
        phone.get_by_label(f"Name of the {animal}").fill(name)
    button(phone, "Remove Bear").tap()
    button(phone, "Move Cleo up").tap()
    hub.when(lambda state: names(state) == ["Ana", "Cleo", "Ben"])
    button(phone, "Dinner for One").tap()
    phone.get_by_role("group", name="Who is the oldest?").get_by_text("Cleo").tap()
    button(phone, "On the screen").tap()
    expect(button(phone, "On the screen")).to_have_attribute("aria-pressed", "true")
    button(phone, "Start Dinner for One").tap()
    game = hub.when(lambda state: state["game"])["game"]
    assert list(game["scores"]) == ["Cleo", "Ben", "Ana"]
    assert (game["id"], game["options"]["dealer"]) == ("dinner", "screen")


def test_a_name_typed_just_before_start_is_in_the_game(hub, phone):
    hub.post("lobby", players=[{"name": "Old"}, {}])
    phone.get_by_label("Name of the fox").fill("")
    phone.get_by_label("Name of the owl").fill("Ben")
    button(phone, "Start Omelette").tap()
    assert list(hub.when(lambda state: state["game"])["game"]["scores"]) == ["Fox", "Ben"]


def test_a_name_is_finished_although_another_phone_starts_the_game(hub, visit):
    hub.post("lobby", players=[{"name": "Ana"}, {}])
    phone = visit.phone(hub.host, before=stop_clock)
    phone.get_by_label("Name of the owl").press_sequentially("Ben")
    hub.when(lambda state: names(state) == ["Ana", "Ben"])
    hub.post("start")
    until(lambda: phone.evaluate(OVERTAKEN), "the game to reach the phone")
    phone.keyboard.type("jamin")
    phone.clock.run_for(2000)
    expect(phone.locator(".scores")).to_contain_text("Benjamin")
    assert list(hub.state["game"]["scores"]) == ["Ana", "Benjamin"]


def test_two_names_are_swapped_and_the_game_opens_at_its_headline(hub, visit, phone):
    visit.allow("400")
    hub.post("lobby", game="dish", players=[{"name": "Ana"}, {"name": "Ben"}])
    phone.get_by_label("Name of the fox").fill("Ben")
    phone.get_by_label("Name of the owl").fill("Ana")
    phone.locator(".starter").last.tap()
    expect(phone.locator(".ready")).to_contain_text("Ana goes first.")
    expect(phone.locator("input:invalid")).to_have_count(0)
    expect(phone.locator("#refusal")).to_be_hidden()
    button(phone, "Start Dish").tap()
    expect(button(phone, "Pass the turn to Ben")).to_be_in_viewport()
    expect(phone.get_by_role("heading", level=1)).to_be_in_viewport()


def test_typing_survives_screen_updates(hub, phone):
    hub.post("lobby", players=[{"animal": "fox"}, {"animal": "owl"}])
    box = phone.get_by_label("Name of the owl")
    box.press_sequentially("Bna")
    phone.keyboard.press("ArrowLeft")
    phone.keyboard.press("ArrowLeft")
    others = [{"animal": "cat"}, {"animal": "fox", "name": "Ana"}]
    hub.post("lobby", game="dish", players=[{"animal": "owl"}, *others])
    expect(phone.get_by_label("Name of the fox")).to_have_value("Ana")
    phone.keyboard.type("ria\n")
    hub.when(lambda state: names(state) == ["Briana", "Cat", "Ana"])


def test_a_refused_name_says_why_and_stays_to_be_mended(hub, visit, phone):
    visit.allow("400")
    hub.post("lobby", players=[{"name": "Ana"}, {}])
    box = phone.get_by_label("Name of the owl")
    box.press_sequentially("Ana\n")
    expect(phone.get_by_role("alert")).to_contain_text("The name Ana is used twice.")
    hub.post("lobby", game="dish")
    expect(button(phone, "Start Dish")).to_be_visible()
    expect(phone.locator("input:invalid")).to_have_value("Ana")
    button(phone, "Start Dish").tap()
    expect(box).to_be_focused()
    assert hub.state["game"] is None
    box.fill("Ana B")
    box.press("Enter")
    expect(phone.locator("input:invalid")).to_have_count(0)
    assert names(hub.state) == ["Ana", "Ana B"]


@pytest.mark.parametrize("game", ["omelette", "dinner", "dish"])
def test_every_offer_is_a_large_button_and_groups_are_folded(hub, phone, game):
    offers = hub.start_game(game, "Ana", "Ben", "Cleo", dealer="screen")["offers"]
    moves = phone.get_by_role("region", name="Moves")
    plays = moves.locator('button[data-post="/api/move"]')
    expect(plays).to_have_count(len(offers))
    unfolded = sum(not offer["group"] for offer in offers)
    expect(moves.get_by_role("button")).to_have_count(1 + unfolded)  # The first is Undo.
    for summary in moves.locator("summary").all():
        summary.tap()
    shown = plays.locator("visible=true").evaluate_all(
        "all => all.map((one) => [one.textContent.trim(), one.offsetHeight >= 48])"
    )
    assert sorted(shown) == sorted([offer["label"], True] for offer in offers)


def test_two_phones_that_tap_the_same_move_at_once_play_it_once(hub, visit):
    visit.allow("409")
    hub.start_game("dish", "Ana", "Ben")
    phones, held = [visit.phone(hub.host) for _ in range(2)], []
    for phone in phones:
        phone.route("**/api/move", lambda route: held.append(route))
        phone.get_by_text("Correct a score").tap()
        button(phone, "more for Ana").tap()
    until(lambda: phones[0].evaluate("0") or len(held) == 2, "both taps")
    for route in held:
        route.continue_()
    refused = until(lambda: [p for p in phones if p.get_by_text("has just counted").is_visible()])
    assert len(refused) == 1
    assert hub.state["game"]["scores"]["Ana"] == 1


def test_undo_and_redo_are_named_and_the_log_follows(hub, phone):
    hub.start_game("omelette", "Ana", "Ben")
    button(phone, "First order").tap()
    phone.get_by_text("What happened").tap()
    expect(phone.locator(".log li").first).to_have_text("Order 1 was dealt")
    button(phone, "Undo: Order 1 was dealt").tap()
    expect(button(phone, "First order")).to_be_visible()
    button(phone, "Redo: Order 1 was dealt").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Cook!")


def test_rematch_and_ending_a_game_after_a_question(hub, phone):
    hub.start_game("omelette", "Ana", "Ben")
    for _ in range(5):
        hub.play("adjust", "Ben", by=1)
    button(phone, "Rematch").tap()
    hub.when(lambda state: state["game"]["scores"] == {"Ana": 0, "Ben": 0})
    phone.once("dialog", lambda dialog: dialog.dismiss())
    button(phone, "End the game").tap()
    button(phone, "First order").tap()
    hub.when(lambda state: state["game"]["phase"] == "cooking")
    phone.once("dialog", lambda dialog: dialog.accept())
    button(phone, "End the game").tap()
    expect(phone.get_by_label("Name of the owl")).to_have_value("Ben")


def test_sound_how_to_play_and_the_other_pages(hub, phone):
    button(phone, "With a voice").tap()
    button(phone, "Explain it on the TV").tap()
    expect(phone.locator(".lesson:visible")).to_be_in_viewport()
    button(phone, "Next").tap()
    state = hub.when(lambda state: state["how_to"]["page"] == 2)
    assert state["sound"] == "voice"
    expect(phone.locator(".lesson:visible")).to_contain_text(state["how_to"]["text"])
    button(phone, "Skip").tap()
    expect(phone.locator(".lesson:visible")).to_have_count(0)
    for name, address in [("Play on this phone", "/seat"), ("Past games", "/history")]:
        expect(phone.get_by_role("link", name=name)).to_have_attribute("href", address)
