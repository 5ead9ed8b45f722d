"""The lobby's list, the printed sheets, and buttons that keep their places."""

import subprocess

import pytest
from playwright.sync_api import expect

from hub.games import GAMES
from tests.support.browser import TV_SIZES, check_layout, shows_rev
from tests.support.hub import Hub
from tests.support.programs import need
from tests.support.screens import Screens
from tests.support.table import Table, start
from tests.support.tablet import HELD, check_tablet, open_tablet
from web_dashboard.phones import bottom_row, in_columns

NAMES = ["Ana", "Oma Käthe", "Maximilian", "Jürgen", "Opa Wilhelm", "Ben", "Charlotte"]
SCROLLS = """() => [...document.querySelectorAll(".lobby-picker ol")]
    .some((list) => list.scrollHeight > list.clientHeight + 1)"""


def every_list(pick, state):
    """Opens each list of the lobby in turn, and yields its state."""
    yield state
    lines = state["picker"]["items"]
    for line, item in enumerate(lines):
        if item["opens"]:
            inner = pick(line=line, lines=len(lines))
            yield from every_list(pick, inner)
            count = len(inner["picker"]["items"])
            pick(line=count - 1, lines=count)


@pytest.mark.parametrize("game", GAMES)
def test_no_list_of_the_lobby_has_more_than_eight_lines(game):
    table = Table()
    state = table.request("lobby", game=game, players=[{}] * 7)
    lists = every_list(lambda **line: table.request("pick", **line), state)
    assert max(len(one["picker"]["items"]) for one in lists) == 8


def test_the_lobbys_lines_stay_put_while_people_join():
    table = Table()
    labels = table.labels
    for count in range(1, 8):
        table.request("lobby", players=[{}] * count)
        assert table.labels == labels


@pytest.mark.long
def test_every_list_of_the_lobby_fits_in_german_with_seven_players(tmp_path, visit):
    with Hub(tmp_path / "data") as hub:
        hub.post("settings", language="de")
        hub.pin("bell", False)
        tv, tablets = visit(hub.tv), [open_tablet(visit, hub, held) for held in HELD]
        tablets.append(visit(hub.tv, TV_SIZES["720p"], is_mobile=True, has_touch=True))
        for game in GAMES:
            first = hub.post("lobby", game=game, players=[{"name": n} for n in NAMES])
            for state in every_list(lambda **line: hub.post("pick", **line), first):
                for page in (tv, *tablets):
                    shows_rev(page, state)
                    page.get_by_role("heading", name=state["picker"]["title"], level=2).wait_for()
                    (check_layout if page is tv else check_tablet)(page)
                    assert page.locator(".lobby-picker li").count() == len(state["picker"]["items"])
                    assert not page.evaluate(SCROLLS)


def test_a_touch_on_a_player_puts_the_cursor_in_their_name(hub, visit):
    hub.post("lobby", players=[{"name": "Ana"}, {"name": "Ben"}])
    tablet = open_tablet(visit, hub)
    tablet.locator('.place[data-player="Ben"] .name').tap()
    expect(tablet.get_by_label("Name of the Owl")).to_be_focused()


def test_only_a_game_that_has_sheets_offers_them():
    table = Table(["ana"])
    for game in GAMES:
        table.request("lobby", game=game, players=[{"seat": "ana"}])
        screens = Screens(table)
        pages = screens.tv(), screens.host(), screens.phone("Ana")
        offered = {f"/sheets/{game}.pdf" in page for page in pages}
        assert offered == {game in ("omelette", "dinner")}


def test_the_sheets_are_for_the_tables_players_and_language_on_the_readers_paper(tmp_path):
    with Hub(tmp_path / "data") as hub:
        hub.post("settings", language="de")
        hub.post("lobby", players=[{}] * 3)
        assert hub.fetch("GET", "/sheets/dish.pdf").status == 404
        american = hub.bearer | {"Accept-Language": "en-US,en;q=0.9"}
        pdf = hub.fetch("GET", "/sheets/omelette.pdf", headers=american).body
    need("pdftoppm")  # pdftotext comes with it.
    command = [need("pdftotext"), "-bbox", "-", "-"]
    text = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()
    assert (text.count("<page "), "Pfanne" in text, 'width="612.0' in text) == (5, True, True)


def test_a_button_of_the_bottom_row_stays_put_when_its_neighbour_goes():
    table = start("dish", "Ana", "Ben", "Cy", cooperative=True, matts=1)

    def columns():
        return {one.body["move"]: at for one, at in in_columns(bottom_row(table.state, "Ana"))}

    assert columns() == {"served": 1, "mitt": 2, "next": 3}
    table.play("mitt", "Ben")
    assert columns() == {"served": 1, "next": 3}


def test_undo_comes_first_under_moves():
    table = start("dish", "Ana", "Ben")
    table.play("next")
    moves = Screens(table).phone("Ana").partition('<div class="controls">')[2]
    assert "Undo: The turn passed to Ben" in moves.partition("</button>")[0]
