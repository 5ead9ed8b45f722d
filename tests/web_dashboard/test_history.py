import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from playwright.sync_api import expect

from hub.commands import main
from hub.games import GAMES
from hub.store.journal.format import FILE
from tests.support.browser import LONG_NAMES, PHONE, TV_SIZES, check_page
from tests.support.hub import Hub
from tests.support.journals import Past, history_client
from tests.support.playing import dealt_by

MARKUP = "<img src=x>{{7*7}}&amp;"


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    data = tmp_path_factory.mktemp("history") / "data"
    with Past(data) as past:
        for _ in range(11):
            past.win("Ana", "Ben", at="2020-01-01")
        past.win(MARKUP, "W" * 32)
        past.start("dinner", *LONG_NAMES)
        past.any_move()
        past.referee.undo()
        for player in LONG_NAMES[:1] * 20:
            if past.referee.match.offers:
                past.move("dropped", player)
        past.finish()
    with Hub(data) as hub:
        yield hub


@pytest.mark.parametrize("path", ["/history", "/history/13"])
def test_the_pages_fit_a_phone_and_a_tv(hub, visit, path):
    page = visit(f"{hub.url}{path}?key={hub.key}", PHONE)
    expect(page.locator(".standings").first).to_contain_text(LONG_NAMES[2])
    check_page(page, [(320, 568), *TV_SIZES.values()])


def test_a_player_can_browse_and_find_the_way_back(hub, visit):
    page = visit.phone(f"{hub.url}/history?key={hub.key}")
    expect(page.get_by_role("heading", level=1)).to_have_text("Tonight 2 games finished")
    page.get_by_role("link", name=f"{MARKUP} won").click()
    expect(page.get_by_text(f"{MARKUP} served a check")).to_have_count(5)
    page.get_by_role("link", name="Game 13").click()
    expect(page.locator(".story .undone")).to_contain_text("undone")
    page.get_by_role("link", name="All games").click()
    page.get_by_role("link", name="Older games").click()
    expect(page.locator(".games li")).to_have_count(1)
    page.get_by_role("link", name="Host page").click()
    expect(page).to_have_url(f"{hub.url}/host")


def test_a_move_is_in_the_history_once_it_is_answered(tmp_path):
    with Hub(tmp_path / "data") as hub:
        assert b"No games yet" in hub.fetch("GET", "/history").body
        hub.start_game("omelette", "Ana", "Ben")
        hub.play("deal")
        page = hub.fetch("GET", "/history/1")
    assert b"Order 1 was dealt" in page.body
    assert b"Not finished" in page.body
    assert "style-src 'self'" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize("game", GAMES)
def test_nothing_dealt_and_no_argument_leaves(tmp_path, game):
    with Past(tmp_path) as past:
        past.start(game, "Ana", "Ben", "Cy", **dealt_by(game, "screen"))
        for _ in range(20):
            if past.referee.match.offers:
                past.any_move()
        rows = past.referee.rows
        rows[:] = [replace(row, entry=replace(row.entry, dealt=["SECRET"])) for row in rows]
        rows[1:] = [replace(r, entry=replace(r.entry, args={"pan": "SECRET"})) for r in rows[1:]]
    assert b"SECRET" in (tmp_path / FILE).read_bytes()
    shown = [history_client(tmp_path).get(path).text for path in ("/history", "/history/1")]
    for words in ([], ["1"], ["--json"], ["--csv"], ["1", "--csv"]):
        shown.append(CliRunner().invoke(main, ["history", "--data", str(tmp_path), *words]).output)
    for text in shown:
        assert GAMES[game].title in text
        assert "SECRET" not in text


def test_trouble_and_wrong_addresses_get_a_sentence(tmp_path):
    get = history_client(tmp_path).get
    assert "There is no journal yet" in get("/history").text
    with Past(tmp_path) as past:
        past.win("Ana", "Ben", at="2020-01-01")
        past.win("Ben", "Ana")
    with closing(sqlite3.connect(tmp_path / FILE, isolation_level=None)) as db:
        db.execute("UPDATE rows SET crc = 0 WHERE game = 2 OR id = 1")
    for path in ("/history", "/history?before=soon", "/history/1"):
        assert "The journal is damaged" in get(path).text
        assert "Ana won" in get(path).text
    assert "Last time" in get("/history").text
    assert {get(f"/history/{number}").status_code for number in (0, 3, 10**30)} == {404}
