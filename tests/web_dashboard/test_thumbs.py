"""What lies under a thumb on real pages, when somebody else or a timer has been quicker."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import shows_rev
from tests.support.hub import Hub
from tests.support.phones import middle


@pytest.fixture(scope="module")
def running_hub(tmp_path_factory):
    with Hub(tmp_path_factory.mktemp("hub") / "data") as hub:
        yield hub


@pytest.fixture
def phones(hub, visit):
    visit.allow("409")
    return [visit.phone(hub.host, reduced_motion="reduce") for _ in range(2)]


def spot(hub, page, label):
    shows_rev(page, hub.state)
    button = page.get_by_role("button", name=label)
    button.scroll_into_view_if_needed()
    return middle(button)


def both_tap(hub, phones, label):
    """The second comes down 1.5 s after the first. Gives how many changes that made."""
    spots = [spot(hub, page, label) for page in phones]
    phones[0].wait_for_timeout(1600)
    rev = hub.state["rev"]
    phones[0].touchscreen.tap(**spots[0])
    phones[1].locator(f'[data-rev="{rev + 1}"]').wait_for()
    phones[1].wait_for_timeout(1500)
    phones[1].touchscreen.tap(**spots[1])
    expect(phones[1].get_by_role("alert")).to_contain_text("Another screen has just done that")
    return hub.state["rev"] - rev


def test_the_second_phone_is_told_whether_its_place_is_taken_or_empty(hub, phones):
    hub.start_game("dish", "Ana", "Ben", "Cy")
    assert both_tap(hub, phones, "Pass the turn to Ben") == 1
    hub.start_game("buzzer", "Ana", "Ben", "Cy", target=None)
    hub.play("ring", "Ana")
    hub.when(lambda state: state["game"]["turn"])
    expect(phones[1].get_by_role("alert")).to_be_hidden(timeout=8000)
    assert both_tap(hub, phones, "Ana is right") == 1


def test_a_ring_for_one_player_does_not_make_room_for_the_next(hub, phones):
    hub.start_game("omelette", "Ana", "Ben", "Cy", ring_with="seats")
    hub.play("deal")
    for page in phones:
        page.get_by_text("Ring for a player").tap()
    assert both_tap(hub, phones, "Ana rings") == 1


def test_a_verdict_just_after_the_time_to_answer_is_refused_and_ends_nothing(hub, visit):
    visit.allow("409")
    phone = visit.phone(hub.host, reduced_motion="reduce")
    hub.start_game("buzzer", "Ana", "Ben", target=None, answer_time=3)
    hub.play("ring", "Ana")
    hub.when(lambda state: state["game"]["turn"])
    verdicts = [spot(hub, phone, f"Ana is {verdict}") for verdict in ("right", "wrong")]
    phone.get_by_role("button", name="Ana was right in time").wait_for()
    rev = hub.state["rev"]
    phone.wait_for_timeout(650)
    for verdict in verdicts:
        phone.touchscreen.tap(**verdict)
    expect(phone.get_by_role("alert")).to_contain_text("The game has moved on")
    assert hub.state["rev"] == rev


def test_two_phones_on_one_cross_remove_one_player(hub, phones):
    hub.post("lobby", players=[{"name": name} for name in ("Ana", "Ben", "Cy")])
    asked = []
    for page in phones:
        page.on("dialog", lambda dialog: asked.append(dialog.message) or dialog.accept())
    assert both_tap(hub, phones, "Remove Ana") == 1
    assert asked[0] == "Remove Ana: are you sure?"


def test_a_quiz_is_not_finished_without_asking_and_quick_corrections_add_up(hub, visit):
    hub.start_game("buzzer", "Ana", "Ben", target=None)
    phone = visit.phone(hub.host, reduced_motion="reduce")
    phone.get_by_role("button", name="Finish").tap()  # Its question is answered with no.
    phone.get_by_text("Correct a score").tap()
    more = spot(hub, phone, "One point more for Ana")
    for _ in range(3):
        phone.wait_for_timeout(600)
        phone.touchscreen.tap(**more)
    game = hub.when(lambda state: state["game"]["scores"]["Ana"] == 3)["game"]
    assert game["phase"] == "armed"
