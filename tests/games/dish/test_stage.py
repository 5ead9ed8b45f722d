"""The diner on a TV and a tablet, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    LONG_NAMES,
    TV_SIZES,
    browser,
    check_layout,
    check_page,
    shows_rev,
    visit,
)
from tests.support.hub import Hub
from tests.support.phones import Phone

__all__ = ["browser", "visit"]

TABLET = (1024, 768)
SIZES = [TV_SIZES["720p"], TABLET]


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dish")
    config = folder / "patient.toml"
    config.write_text("[timers]\nshowing = 60\necho = 0\nverdict_guard = 0\n")
    with Hub(folder / "data", "--config", config) as running:
        yield running


def check(page, state):
    shows_rev(page, state)
    check_page(page, SIZES)


def tile(page, row, column):
    return page.get_by_role("button", name=f"Row {row}, tile {column}")


def test_the_box_stage_fits_in_every_phase(hub, visit):
    names = LONG_NAMES[:4]
    hub.start_game("dish", *names, target=10)
    tv = visit(hub.tv)
    hub.play("mitt", names[2])
    check(tv, hub.play("served", names[2]))
    booth = tv.get_by_role("region", name=names[2])
    expect(booth.get_by_role("img", name="$2 of $10")).to_be_visible()
    expect(booth.get_by_alt_text("served")).to_have_count(1)
    check(tv, hub.play("served", names[2]))
    tv.get_by_role("button", name="Round 2", exact=True).click()
    expect(tv.get_by_role("heading", name="Round 2")).to_be_visible()


@pytest.mark.long
def test_four_winners_fit_beside_their_highlights(hub, visit):
    names = LONG_NAMES[:4]
    hub.start_game("dish", *names, cooperative=True, checks=4)
    hub.play("mitt", names[1])
    hub.play("mitt", names[2])
    for name in names:
        state = hub.play("served", name)
    assert state["game"]["winners"] == names
    check(visit(hub.tv), state)


@pytest.mark.long
def test_five_booths_fit_beside_a_question(hub, visit):
    state = hub.start_game("dish", *LONG_NAMES[:4], cooperative=True, checks=7)
    tv = visit(hub.tv)
    check(tv, state)
    hub.hold("bell")
    expect(tv.locator(".question-picker")).to_be_visible()
    check_page(tv, SIZES)


def test_a_child_flips_tiles_by_touch_and_they_stay_where_they_are(hub, visit):
    hub.start_game("dish", *LONG_NAMES[:3], dealer="screen", cooperative=True)
    tablet = visit(hub.tv, TABLET, has_touch=True)
    last = tile(tablet, 5, 8).bounding_box()
    assert min(last["width"], last["height"]) >= 60
    tile(tablet, 1, 2).tap()
    check(tablet, hub.when(lambda state: state["game"]["turned"] == [1]))
    tile(tablet, 4, 1).tap()
    state = hub.when(lambda state: state["game"]["turned"] == [1, 24])
    face = f"/games/dish/art/{state['game']['tiles'][24]}.svg"
    expect(tablet.get_by_alt_text("Row 4, tile 1: ")).to_have_attribute("src", face)
    expect(tile(tablet, 5, 8)).to_be_disabled()
    assert tile(tablet, 5, 8).bounding_box() == last
    check(tablet, state)


def test_the_buttons_point_at_a_row_and_then_a_tile(hub, visit):
    hub.start_game("dish", "Ana", "Ben", dealer="screen")
    tv = visit(hub.tv)
    hub.when(lambda _: hub.tap("challenge")["picker"]["cursor"] == 1)
    expect(tv.locator(".row.picked")).to_have_text("2")
    hub.when(lambda state: not state["picker"]["items"][0]["opens"] or not hub.tap("bell"))
    hub.when(lambda _: hub.tap("challenge")["picker"]["cursor"] == 1)
    expect(tile(tv, 2, 2)).to_have_attribute("aria-current", "true")


def test_forty_tiles_are_big_enough_for_a_finger_on_the_smallest_phone(hub, visit):
    phone = Phone(visit, hub)
    phone.page.set_viewport_size({"width": 320, "height": 568})
    hub.start_game("dish", ("Ana", phone.id), "Ben", dealer="screen")
    tile(phone.page, 5, 8).wait_for()
    check_layout(phone.page)
    box = tile(phone.page, 5, 8).bounding_box()
    assert min(box["width"], box["height"]) >= 44
